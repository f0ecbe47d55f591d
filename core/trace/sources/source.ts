import { namesPosition, namesTime } from '../column-names.ts';
import type { Row } from '../layout.ts';
import type { TraceReading } from '../reading.ts';
import type { Sample } from '../sample.ts';

/** A kind of file or stream that a recording can be made of. */
export interface TraceSource {
  /** Whether a file that has this among its first lines is one. The line may be cut off. */
  matches(line: string): boolean;
  open(stream: Stream): LineReader;
}

/** What a source reads for. */
export interface Stream {
  reading: TraceReading;
  /** Whether a header or an object with these names, in lower case, is where the data begins. */
  beginsData(names: string[], format: 'table' | 'json'): boolean;
  /** For a source whose names are the user's. */
  takeRow(row: Row): void;
  takeRecord(record: Record<string, unknown>, line: number): void;
  emit(sample: Sample): void;
  /** Records may be held back. Call it before a line changes how the others are read. */
  flush(): void;
}

/** Reads one stream. It throws `BadLineError` for a line that reading can go on without. */
export interface LineReader {
  /** Every reader is asked about each line, until one says that the stream is its own. */
  claims(text: string, line: number): boolean;
  /** Takes the line that it has claimed, and each after it. */
  read(text: string, line: number): void;
  /** Whether text that no line ending has followed is a whole line all the same. */
  isWhole?(text: string): boolean;
  /** After the last line, unless another has claimed the stream. */
  end?(): void;
}

export const COMMENT = /^\s*(#|\/\/|%|```)/;

export function namesIn(line: string): string[] {
  const lower = line.slice(0, 20_000).replace(COMMENT, '').trim().toLowerCase();
  if (lower.startsWith('{')) return [...lower.matchAll(/"([^"]{1,100})"\s*:/g)].map(([, name]) => name);
  return lower.split(/[,;\t|]/.test(lower) ? /[,;\t|]/ : / +/).map((cell) => cell.replaceAll('"', '').trim());
}

/** Whether the names, in lower case, are those of a trace: a time, and who or where. */
export const namesTrace = (names: string[]): boolean =>
  (names.includes('id') && names.some((name) => /^(t|tick|time|frame)$/.test(name))) ||
  (namesTime(names) && namesPosition(names));
