import type { Cell } from '../tables/values.ts';

/** One table's rows as a file spells them. */
export interface TableExport {
  /** The table's name, if the file gives one. */
  name?: string;
  columns: string[];
  /** Where the columns are named. */
  line: number;
  rows: { line: number; cells: Cell[] }[];
  /** Text as a number, by the file's conventions. Undefined if it is none. */
  number(text: string, line: number): number | undefined;
  /** Throws if the numbers that were read leave their decimal mark in doubt. */
  end?(): void;
}
