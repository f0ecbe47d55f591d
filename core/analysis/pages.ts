// Lists that can outgrow memory. Their full pages share one cache, and what falls out of it goes to a file.
import { getOrAdd, lastIndexAtOrBefore } from '../base/collections.ts';
import type { Tick } from '../base/ids.ts';

/** Small, since every list keeps its last page in memory. It holds whole rows of two or of three. */
const PAGE_VALUES = 192;
const CACHED_PAGES = 16_384;

/** Where numbered pages are put by. They are all of one size, and each is written once. */
export interface PageFile {
  write(page: number, values: Int32Array): void;
  read(page: number, into: Int32Array): void;
}

/** For an index that is only needed for a moment. */
export function memoryPageFile(): PageFile {
  const pages = new Map<number, Int32Array>();
  return {
    write: (page, values) => pages.set(page, values.slice()),
    read: (page, into) => into.set(pages.get(page) ?? []),
  };
}

/** Each page has one place in the cache, by its number. The file is not touched until the cache is full. */
export class Pages {
  private readonly cache: Int32Array;
  private readonly held: Int32Array;
  private readonly isUnwritten: Uint8Array;
  count = 0;

  constructor(
    private file = memoryPageFile(),
    capacity = CACHED_PAGES,
  ) {
    this.cache = new Int32Array(capacity * PAGE_VALUES);
    this.held = new Int32Array(capacity);
    this.isUnwritten = new Uint8Array(capacity);
  }

  add(values: number[]): number {
    const slot = this.count % this.held.length;
    this.vacate(slot).set(values);
    this.isUnwritten[slot] = 1;
    return (this.held[slot] = this.count++);
  }

  valueAt(page: number, offset: number): number {
    const slot = page % this.held.length;
    if (this.held[slot] !== page) {
      this.file.read(page, this.vacate(slot));
      this.held[slot] = page;
    }
    return this.cache[slot * PAGE_VALUES + offset];
  }

  /** Takes up a file that has so many pages already. Nothing can be added then. */
  restore(file: PageFile, count: number): void {
    [this.file, this.count] = [file, count];
    this.held.fill(-1);
  }

  /** Each is good only until the next is taken. */
  *all(): Generator<Int32Array> {
    for (let page = 0; page < this.count; page++) {
      this.valueAt(page, 0);
      const start = (page % this.held.length) * PAGE_VALUES;
      yield this.cache.subarray(start, start + PAGE_VALUES);
    }
  }

  private vacate(slot: number): Int32Array {
    const values = this.cache.subarray(slot * PAGE_VALUES, (slot + 1) * PAGE_VALUES);
    if (this.isUnwritten[slot]) this.file.write(this.held[slot], values);
    this.isUnwritten[slot] = 0;
    return values;
  }
}

/** Rows of whole numbers, added in order of time. The first of each row is its tick. */
export class TickRows {
  length = 0;
  private full: number[] = [];
  /** It is written over when it has been put by, so that a long run makes no garbage. */
  private last: number[] = [];

  constructor(
    private readonly pages: Pages,
    private readonly width: 2 | 3,
  ) {}

  add(row: number[]): void {
    // Most lists never get a second row, and an array that has to grow takes room for many.
    if (this.length === 0) this.last = row.slice();
    const offset = (this.length++ * this.width) % PAGE_VALUES;
    for (let field = 0; field < this.width; field++) this.last[offset + field] = row[field];
    if (offset + this.width === PAGE_VALUES) this.full.push(this.pages.add(this.last));
  }

  save(): number[] {
    return [this.length, this.full.length].concat(this.full, this.last);
  }

  restore(saved: number[]): this {
    const end = 2 + saved[1];
    [this.length, this.full, this.last] = [saved[0], saved.slice(2, end), saved.slice(end)];
    return this;
  }

  valueAt(row: number, field: number): number {
    const at = row * this.width + field;
    const [page, offset] = [Math.floor(at / PAGE_VALUES), at % PAGE_VALUES];
    return page < this.full.length ? this.pages.valueAt(this.full[page], offset) : this.last[offset];
  }

  tickAt(row: number): number {
    return this.valueAt(row, 0);
  }
}

/** How many of a list's items lie at or before a tick. */
export const countUpTo = (list: Pick<TickRows, 'length' | 'tickAt'>, tick: Tick): number =>
  1 + lastIndexAtOrBefore(list.length, (i) => list.tickAt(i), tick);

/** Gives each value a number, so that a row can hold it. */
export class Numbering<Value> {
  readonly values: Value[] = [];
  private readonly numbers = new Map<string, number>();

  numberOf(key: string, value: Value): number {
    return getOrAdd(this.numbers, key, () => this.values.push(value) - 1);
  }
}

export const saveEach = <Key>(lists: Map<Key, TickRows>): [Key, number[]][] =>
  [...lists].map(([key, rows]) => [key, rows.save()]);
