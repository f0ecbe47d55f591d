import type { RowRef } from '../base/ids.ts';
import { type ContentRow, ContentRows, type StoredRows, type StoredTable } from '../content/rows/rows.ts';

/** A line of the trace itself, or of the game's own `file`. */
export const traceLineRef = (line: number, file?: string): RowRef => `trace/${line}${file ? `/${file}` : ''}`;

export const isTraceLine = (ref: RowRef | undefined): boolean => !!ref?.startsWith('trace/');

/** The rows of a trace's content, if it has any. Each line that it cites gets the look of one, so that readers can place it. */
export class TraceLines extends ContentRows {
  constructor(
    private readonly file: string,
    content: StoredRows,
  ) {
    super(content);
  }

  override find(ref: RowRef): ContentRow | undefined {
    const [, digits, file] = /^trace\/(\d+)(?:\/(.+))?$/s.exec(ref) ?? [];
    if (digits === undefined) return super.find(ref);
    const [line, columns] = [Number(digits), file ? ['line', 'file'] : ['line']];
    const trace: StoredTable = {
      columns,
      key: [...columns.keys()],
      rows: [{ cells: file ? [line, file] : [line], created: [0, line] }],
    };
    return new ContentRows({ files: [file ?? this.file], tables: { trace } }).find(ref);
  }
}
