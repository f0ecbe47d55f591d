import * as z from 'zod';
import { getOrAdd, groupBy, isRecord } from '../../base/collections.ts';
import type { Place } from '../../base/errors.ts';
import type { RowRef } from '../../base/ids.ts';
import { placeOf } from '../tables/table.ts';
import type { Cell } from '../tables/values.ts';
import { SINCE } from './revision.ts';

/** An index into `files`, and a line, which is 0 for a row from a live database. */
type StoredOrigin = [number, number];

interface StoredRow {
  cells: Cell[];
  created: StoredOrigin;
  changed?: StoredOrigin;
  comment?: string;
}

const isOrigin = (value: unknown): boolean =>
  Array.isArray(value) && value.length === 2 && value.every(Number.isInteger);
const isCell = (cell: unknown): boolean => cell === null || typeof cell === 'string' || Number.isFinite(cell);

/** By hand, since a schema takes as long over a dungeon's cells as reading them does. */
const storedRow = z.custom<StoredRow>(
  (row) =>
    isRecord(row) &&
    Array.isArray(row.cells) &&
    row.cells.every(isCell) &&
    isOrigin(row.created) &&
    (row.changed === undefined || isOrigin(row.changed)) &&
    (row.comment === undefined || typeof row.comment === 'string'),
  'it is no row',
);
const storedTable = z.object({
  columns: z.array(z.string()),
  key: z.array(z.int()),
  rows: z.array(storedRow),
});

/** The rows that one run can reach, as a recording embeds them. */
export const storedRowsSchema = z.object({
  /** Of the simulation. Absent for the first. */
  revision: z.int().optional(),
  files: z.array(z.string()),
  tables: z.record(z.string(), storedTable),
  /** For editing: the variables of the map's main file, the first free ids, and entries that are here for an edit's sake. */
  habits: z
    .object({
      variables: z.record(z.string().regex(/^\w+$/), z.int()),
      next: z.object({ guid: z.int(), group: z.int(), path: z.int() }),
      entries: z.array(z.int()),
    })
    .optional(),
});
export type StoredRows = z.infer<typeof storedRowsSchema>;
export type StoredTable = StoredRows['tables'][string];

/** New values for a row, by column. */
export type RowChanges = Record<string, Cell>;

/** A row with its column names, for showing to people. */
export interface SourceRow {
  ref: RowRef;
  table: string;
  fields: { name: string; value: Cell; meaning?: string }[];
  created: Place;
  changed?: Place;
  comment?: string;
  /** The names of the columns that make its key. */
  key: string[];
}

/** The cores spell one column `PositionX` and `position_x`; this makes them the same name. */
export const plainName = (name: string): string => name.toLowerCase().replaceAll('_', '');

class TableView {
  readonly spellings: Set<string>;
  private plainNames: string[] | undefined;
  private readonly indexes = new Map<string, number>();

  constructor(
    readonly name: string,
    readonly stored: StoredTable,
    readonly files: string[],
  ) {
    this.spellings = new Set(stored.columns.map((column) => column.toLowerCase()));
  }

  indexOf(column: string): number {
    const known = this.indexes.get(column);
    if (known !== undefined) return known;
    const index = (this.plainNames ??= this.stored.columns.map(plainName)).indexOf(plainName(column));
    this.indexes.set(column, index);
    return index;
  }
}

export class ContentRow {
  constructor(
    private readonly table: TableView,
    readonly ordinal: number,
  ) {}

  private get stored(): StoredTable['rows'][number] {
    return this.table.stored.rows[this.ordinal];
  }

  /** A table without a key numbers its rows instead. */
  get ref(): RowRef {
    const { key } = this.table.stored;
    const parts = key.length > 0 ? key.map((column) => this.stored.cells[column]) : [this.ordinal];
    return `${this.table.name}/${parts.join('/')}`;
  }

  get place(): Place {
    return this.origin(this.stored.changed ?? this.stored.created);
  }

  get createdIn(): string {
    return this.table.files[this.stored.created[0]];
  }

  get comment(): string | undefined {
    return this.stored.comment;
  }

  /** The first of these columns that the row has a value for. */
  cell(...columns: string[]): Exclude<Cell, null> | undefined {
    for (const column of columns) {
      const index = this.table.indexOf(column);
      const cell = index < 0 ? null : this.stored.cells[index];
      if (cell !== undefined && cell !== null) return cell;
    }
    return undefined;
  }

  has(column: string): boolean {
    return this.cell(column) !== undefined;
  }

  /** 0 when the row has none of the columns. */
  number(...columns: string[]): number {
    const value = Number(this.cell(...columns));
    return Number.isFinite(value) ? value + 0 : 0;
  }

  numbers(...columns: string[]): number[] {
    return columns.map((column) => this.number(column));
  }

  text(...columns: string[]): string {
    return String(this.cell(...columns) ?? '');
  }

  /** Whether the table spells a column exactly so, apart from letter case. */
  spells(column: string): boolean {
    return this.table.spellings.has(column.toLowerCase());
  }

  describe(): SourceRow {
    const { cells, created, changed, comment } = this.stored;
    return {
      ref: this.ref,
      table: this.table.name,
      fields: this.table.stored.columns.map((name, i) => ({ name, value: cells[i] })),
      created: this.origin(created),
      changed: changed && this.origin(changed),
      comment,
      key: this.table.stored.key.map((column) => this.table.stored.columns[column]),
    };
  }

  private origin([file, line]: [number, number]): Place {
    return placeOf({ file: this.table.files[file], line });
  }
}

export class ContentRows {
  private readonly tables = new Map<string, ContentRow[]>();
  private readonly byRef = new Map<string, Map<RowRef, ContentRow>>();

  private readonly byValue = new Map<string, Map<number, ContentRow[]>>();

  constructor(readonly stored: StoredRows) {
    for (const [name, table] of Object.entries(stored.tables)) {
      const view = new TableView(name, table, stored.files);
      const rows = table.rows.map((_, ordinal) => new ContentRow(view, ordinal));
      this.tables.set(name, rows);
    }
  }

  get revision(): number {
    return this.stored.revision ?? 1;
  }

  /** Whether they are read by a revision that has this behaviour. */
  have(behaviour: keyof typeof SINCE): boolean {
    return this.revision >= SINCE[behaviour];
  }

  /** In key order. */
  table(name: string): ContentRow[] {
    return this.tables.get(name) ?? [];
  }

  /** Callers share the result, and must not change it. */
  groupedBy(table: string, column: string): Map<number, ContentRow[]> {
    const index = (): Map<number, ContentRow[]> => groupBy(this.table(table), (row) => row.number(column));
    return getOrAdd(this.byValue, `${table}/${column}`, index);
  }

  where(table: string, column: string, value: number): ContentRow[] {
    return this.groupedBy(table, column).get(value) ?? [];
  }

  find(ref: RowRef): ContentRow | undefined {
    const [table, entry, ...patches] = ref.split('/');
    const rows = getOrAdd(this.byRef, table, () => new Map(this.table(table).map((row) => [row.ref, row])));
    // A pool may be named without its patches, as it is where its key lacks them.
    const isPool = table === 'pool_template' && patches.length === 0;
    return rows.get(ref) ?? (isPool ? this.where(table, 'entry', Number(entry)).at(-1) : undefined);
  }
}
