import { isRecord } from '../../base/collections.ts';
import { InputError } from '../../base/errors.ts';
import { BadLineError, refuse } from '../bad-line.ts';
import { namesPosition } from '../column-names.ts';
import { columnsOfLine, isCrowdLine, rowOf } from '../crowd-line.ts';
import { findLayout, type Layout, type Row, Table } from '../layout.ts';
import { TRACE_LIMITS } from '../limits.ts';
import type { TraceOptions } from '../options.ts';
import { readTree } from '../read-tree.ts';
import { TraceReading } from '../reading.ts';
import type { Head } from '../recognise.ts';
import { RowReader } from '../row-reader.ts';
import type { Sample } from '../sample.ts';
import { PLAIN_NOTATION } from '../values.ts';
import { CAPTURE } from './capture.ts';
import { JSON_LINES, objectIn } from './json-lines.ts';
import { PAIRS, UNREAL_VECTOR } from './pairs.ts';
import { type LineReader, namesIn, namesTrace, type Stream } from './source.ts';
import { TABLE } from './table.ts';

/** The first to claim a line reads the stream. */
const SOURCES = [CAPTURE, JSON_LINES, PAIRS, TABLE];
const LINES_LOOKED_AT = 60;
const HEAD_ROWS = 3000;
const DECLARES_TREE = /^\s*\{\s*"tree"\s*:\s*\{/;

/** Whether the start of a file is that of a trace. The text may be cut off anywhere. */
export const looksLikeTrace = (text: string): boolean =>
  text.split('\n', LINES_LOOKED_AT).some((line) => SOURCES.some(({ matches }) => matches(line)));

/** For text that is nothing else. Its fields may have other names, which the user can then give. */
export function mayBeTrace(text: string): boolean {
  const [names, ...rows] = text.trimStart().split('\n', LINES_LOOKED_AT).map(namesIn);
  if (names.some((name) => /^t$|time|tick|frame|seconds/.test(name))) return true;
  const hasCoordinates = (cells: string[]): boolean =>
    cells.filter((cell) => /^-?\d+[.,]\d/.test(cell)).length > 1;
  const isContent = names.some((name) => /^(guid|entry)$/.test(name));
  return !isContent && (namesPosition(names) || rows.some(hasCoordinates));
}

/** How much a line must look like a header, or like a line of data, to be taken for the first. */
const DEMANDS = ['time and place', 'place', 'anything'] as const;

export interface Approach {
  demand?: (typeof DEMANDS)[number];
  /** Without it, the first row decides. */
  layout?: Layout;
  /** It gets the rows as they are, and no samples are made of them. */
  onRow?(row: Row): void;
}

const asRow = (record: Record<string, unknown>, line: number): Row => ({
  entries: Object.entries(record),
  notation: PLAIN_NOTATION,
  line,
});

/** Reads one stream of lines, of any source. */
export class TraceParser {
  /** Those that the stream may still belong to. */
  private readers: LineReader[];
  private reader: LineReader | undefined;
  private rows: RowReader | undefined;
  /** The number of the next line. */
  line = 1;

  constructor(
    private readonly reading: TraceReading,
    onSample: (sample: Sample) => void,
    { demand, layout, onRow }: Approach = {},
  ) {
    const { lineOffset } = reading;
    const emit = (sample: Sample): void => {
      reading.lines += sample.crowd?.lineStep ? sample.crowd.ids.length : 1;
      sample.line += lineOffset;
      onSample(sample);
    };
    this.rows = layout && new RowReader(reading, layout, emit);
    const rowsFor = (first: () => Row): RowReader =>
      (this.rows ??= new RowReader(reading, layoutOfFirst(first(), reading), emit));
    const takeRow = onRow ?? ((row: Row): void => rowsFor(() => row).takeRow(row));
    const takeRecord: Stream['takeRecord'] = (record, line) => {
      if (!isCrowdLine(record))
        return onRow
          ? onRow(asRow(record, line))
          : (this.rows ?? rowsFor(() => asRow(record, line))).takeRecord(record, line);
      const columns = columnsOfLine(record, line);
      if (onRow) for (let i = 0; i < Math.min(columns.count, HEAD_ROWS); i++) onRow(rowOf(columns, i));
      else if (columns.count > 0) rowsFor(() => rowOf(columns, 0)).takeColumns(columns);
    };
    const beginsData: Stream['beginsData'] = (own, format) => {
      if (demand === 'anything' || (!demand && format === 'json')) return format === 'json' || own.length > 1;
      const roles = new Map(
        Object.entries(reading.settings.columns ?? {}).map(([role, name]) => [name.toLowerCase(), role]),
      );
      const names = own.map((name) => roles.get(name) ?? name);
      if (format === 'json' && names.some((name) => /^(t|tick)$/.test(name))) return true;
      return demand === 'place' ? namesPosition(names) : namesTrace(names);
    };
    this.readers = SOURCES.map(({ open }) =>
      open({ reading, emit, beginsData, takeRow, takeRecord, flush: () => this.flush() }),
    );
  }

  /** Takes each line in turn, without its ending. */
  take(text: string): void {
    const line = this.line++;
    try {
      this.read(text, line);
    } catch (error) {
      if (!(error instanceof BadLineError)) throw error;
      // A fault in a line that was held back comes first.
      this.flush();
      this.reading.reject(error.reason, error.place?.line ?? line);
    }
  }

  /** Gives the samples of all lines that it has taken. */
  flush(): void {
    this.rows?.flush();
  }

  isWhole(text: string): boolean {
    return this.readers.some((reader) => reader.isWhole?.(text));
  }

  /** Call it after the last line. */
  end(): void {
    this.flush();
    for (const reader of this.readers) reader.end?.();
  }

  private read(text: string, line: number): void {
    if (text.length > TRACE_LIMITS.lineLength)
      refuse(`the line is longer than ${TRACE_LIMITS.lineLength} characters`);
    const record = DECLARES_TREE.test(text) && objectIn(text);
    if (!isRecord(record) || Object.keys(record).length !== 1)
      return (this.reader ??= this.choose(text, line))?.read(text, line);
    this.flush();
    this.reading.declareTree(readTree(record.tree));
  }

  private choose(text: string, line: number): LineReader | undefined {
    if (!text.trim()) return undefined;
    const record = objectIn(text);
    if (isRecord(record) && 'spoor' in record) return void this.reading.declare(record.spoor);
    const reader = this.readers.find((each) => each.claims(text, line));
    if (reader) this.readers = [reader];
    return reader;
  }
}

/** A live stream cannot be looked into. Its first row may be an event of the world's, so ids and times are still expected. */
function layoutOfFirst(row: Row, reading: TraceReading): Layout {
  const layout = findLayout(new Table([row]), reading.settings);
  const found = Object.entries(layout.columns).filter(
    ([role]) => !(role in (reading.settings.columns ?? {})),
  );
  if (found.length > 0 && !layout.isNative)
    reading.note(
      'assumed',
      'Columns were recognised',
      found.map((pair) => pair.join('=')).join(', '),
      row.line,
    );
  return { ...layout, hasIds: true, hasTimes: true };
}

/** The first rows of a file, and what it took to find them. Faults are left for the reading proper. */
export function readHead(file: string, text: string, options: TraceOptions): Head & Pick<Approach, 'demand'> {
  const lines = text.split('\n');
  const attempt = (demand: Approach['demand']): ReturnType<typeof readHead> & { isCapture: boolean } => {
    const [reading, rows] = [new TraceReading([file], { ...options, skipBad: true }), [] as Row[]];
    const parser = new TraceParser(reading, () => undefined, { demand, onRow: (row) => rows.push(row) });
    try {
      for (const line of lines) if (rows.length < HEAD_ROWS && !reading.isCapture) parser.take(line);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
    const first = (rows.at(0)?.line ?? 1) - 1;
    const { settings, isCapture } = reading;
    return {
      file,
      rows,
      demand,
      settings,
      isCapture,
      preamble: lines.slice(0, first),
      isUnreal: UNREAL_VECTOR.test(lines[first]),
    };
  };
  for (const demand of DEMANDS) {
    const head = attempt(demand);
    if (head.rows.length > 0 || head.isCapture) return head;
  }
  return attempt(DEMANDS[0]);
}
