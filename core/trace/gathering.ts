// Lines that follow each other and have one time, collected by column.
import type { Columns } from './crowd-line.ts';

const MAX_CROWD = 100_000;
/** Lines with ever new keys would make columns of little but holes. */
const MAX_COLUMNS = 128;

const isNested = (value: unknown): boolean => typeof value === 'object' && value !== null;

/** All lines have the same `time`, and all or none have a key that is `needed`. */
export type KeyKind = 'time' | 'needed' | 'optional';

export interface Keys {
  kindOf(name: string): KeyKind;
  /** A key that no line has had yet may be one too many, and the lines before it must be read first. */
  isKnown(name: string): boolean;
}

/** The keys of each line are in the order of `names`. */
export class Gathering implements Columns {
  readonly lineStep = 1;
  readonly names: string[];
  /** One that says the time holds its one value. */
  readonly values: unknown[][];
  count = 1;
  private readonly kinds: KeyKind[];
  private readonly requiredCount: number;

  /** Undefined for a line that has more than plain values. */
  static from(record: Record<string, unknown>, line: number, keys: Keys): Gathering | undefined {
    return Object.values(record).some(isNested) ? undefined : new Gathering(record, line, keys);
  }

  private constructor(
    record: Record<string, unknown>,
    readonly line: number,
    private readonly keys: Keys,
  ) {
    this.names = Object.keys(record);
    this.values = Object.values(record).map((value) => [value]);
    this.kinds = this.names.map((name) => keys.kindOf(name));
    this.requiredCount = this.kinds.filter((kind) => kind !== 'optional').length;
  }

  /** Whether the line belongs with the others. It is then added. Otherwise only `end` may follow. */
  join(record: Record<string, unknown>, line: number): boolean {
    const { names, values, kinds, count } = this;
    if (line !== this.line + count || count === MAX_CROWD) return false;
    let i = 0;
    let required = 0;
    for (const name in record) {
      const value = record[name];
      if (isNested(value) || (name !== names[i] && (i = this.placeOf(name, i)) < 0)) return false;
      if (kinds[i] !== 'time') values[i][count] = value;
      else if (value !== values[i][0]) return false;
      if (kinds[i++] !== 'optional') required++;
    }
    if (required === this.requiredCount) this.count++;
    return required === this.requiredCount;
  }

  /** Drops what a line that did not join has left. */
  end(): Columns {
    this.values.forEach((values, i) => (values.length = this.kinds[i] === 'time' ? 1 : this.count));
    return this;
  }

  /** The column of a key, from `from` on. One that it lacks gets one there. It is -1 for a key that is out of order. */
  private placeOf(name: string, from: number): number {
    const known = this.names.indexOf(name);
    if (known >= 0) return known >= from ? known : -1;
    if (this.names.length >= MAX_COLUMNS || !this.keys.isKnown(name) || this.keys.kindOf(name) !== 'optional')
      return -1;
    this.names.splice(from, 0, name);
    this.values.splice(from, 0, []);
    this.kinds.splice(from, 0, 'optional');
    return from;
  }
}
