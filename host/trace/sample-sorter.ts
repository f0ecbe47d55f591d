import { closeSync, openSync, readSync, writeFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { sizeOf } from '../../core/trace/crowd.ts';
import type { Sample } from '../../core/trace/sample.ts';
import { onFile } from '../files/file-errors.ts';

/** In characters of the lines read. It bounds the memory that an import takes. */
const HELD_TEXT = 16_000_000;
/** A page ends at either. Its crowds share their ids, so it should hold many. */
const [SAMPLES_PER_PAGE, MEMBERS_PER_PAGE] = [256, 200_000];

type Position = Pick<Sample, 'time' | 'line'>;

const byTime = (a: Position, b: Position): number => a.time - b.time || a.line - b.line;

interface Page extends Position {
  offset: number;
  length: number;
  isJson: boolean;
}

/** Sorts any number of samples by time. What does not fit in memory goes to a file as sorted runs, which are merged. */
export class SampleSorter {
  private held: Sample[] = [];
  private heldText = 0;
  private readonly runs: Page[][] = [];
  private descriptor: number | undefined;
  private size = 0;

  constructor(
    private readonly scratchPath: string,
    private readonly capacity = HELD_TEXT,
  ) {}

  add(sample: Sample, textLength: number): void {
    this.held.push(sample);
    this.heldText += textLength;
    if (this.heldText > this.capacity) this.spill();
  }

  /** A run is not read until its turn comes, so a trace that is in order has one page in memory. */
  *sorted(): Generator<Sample> {
    const heads: { run: Iterator<Sample, undefined>; next: Position; isRead?: boolean }[] = [
      ...this.runs.map((pages) => ({ run: this.read(pages), next: pages[0] })),
      ...this.held
        .sort(byTime)
        .slice(0, 1)
        .map((next) => ({ run: this.held.values(), next })),
    ];
    heads.sort((a, b) => byTime(a.next, b.next));
    while (heads.length > 0) {
      const head = heads[0];
      if (head.isRead) yield head.next as Sample;
      const { value: next } = head.run.next();
      if (!next) {
        heads.shift();
        continue;
      }
      head.next = next;
      head.isRead = true;
      for (let i = 1; i < heads.length && byTime(heads[i].next, next) < 0; i++)
        [heads[i - 1], heads[i]] = [heads[i], head];
    }
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
  }

  private spill(): void {
    const { scratchPath, held } = this;
    const descriptor = (this.descriptor ??= onFile(scratchPath, 'write', () => openSync(scratchPath, 'w+')));
    const pages: Page[] = [];
    held.sort(byTime);
    for (let start = 0, end = 0; start < held.length; start = end) {
      for (
        let members = 0;
        end < held.length && end - start < SAMPLES_PER_PAGE && members < MEMBERS_PER_PAGE;
      )
        members += sizeOf(held[end++]);
      const samples = held.slice(start, end);
      // JSON is twice as quick, and cannot hold a crowd's columns.
      const isJson = samples.every(({ crowd }) => !crowd);
      const bytes = isJson ? Buffer.from(JSON.stringify(samples)) : serialize(samples);
      onFile(scratchPath, 'write', () => writeFileSync(descriptor, bytes));
      pages.push({
        time: held[start].time,
        line: held[start].line,
        offset: this.size,
        length: bytes.length,
        isJson,
      });
      this.size += bytes.length;
    }
    this.runs.push(pages);
    [this.held, this.heldText] = [[], 0];
  }

  private *read(pages: Page[]): Generator<Sample, undefined> {
    for (const { offset, length, isJson } of pages) {
      const bytes = Buffer.allocUnsafe(length);
      onFile(this.scratchPath, 'read', () => readSync(this.descriptor ?? -1, bytes, 0, length, offset));
      yield* (isJson ? JSON.parse(bytes.toString()) : deserialize(bytes)) as Sample[];
    }
  }
}
