// Inserts, updates and deletes of stored rows. Each says what it expects to find, so none is ever laid on the wrong row.
import * as z from 'zod';
import { groupBy } from '../../base/collections.ts';
import { InputError } from '../../base/errors.ts';
import type { RowRef } from '../../base/ids.ts';
import type { StoredRows, StoredTable } from '../rows/rows.ts';
import { NO_LINE } from '../tables/table.ts';
import { type Cell, compareCells, defaultOf } from '../tables/values.ts';
import { cellFor, columnIn, type Shape, shapeOf } from './table-shape.ts';

const cells = z.record(z.string(), z.union([z.number(), z.string(), z.null()]));

export const rowChangeSchema = z.strictObject({
  table: z.string(),
  was: cells
    .optional()
    .describe('Values that the row has: its key, and any others. Without them, the row is new.'),
  is: cells.optional().describe('Its new values. Without them, the row is deleted.'),
});
export type RowChange = z.infer<typeof rowChangeSchema>;
export type Values = z.infer<typeof cells>;
type StoredRow = StoredTable['rows'][number];

/** Stands for the file of the rows that are inserted. */
const YOUR_CHANGES = 'Your changes';

const byIndex = (shape: Shape, values: Values): [number, Cell][] =>
  Object.entries(values).map(([name, value]) => [columnIn(shape, name), value]);

const refOf = ({ name, key }: Shape, { cells: own }: StoredRow, ordinal: number): RowRef =>
  [name, ...(key.length > 0 ? key.map((column) => own[column]) : [ordinal])].join('/');

function find(shape: Shape, rows: StoredRow[], was: Values, taken: Map<StoredRow, unknown>): number {
  const wanted = byIndex(shape, was);
  const keys = wanted.filter(([column]) => shape.key.includes(column));
  if (keys.length < shape.key.length)
    throw new InputError(`a change of ${shape.name} lacks a part of its row's key`);
  const has = (row: StoredRow, some: typeof wanted): boolean =>
    some.every(([column, value]) => row.cells[column] === value);
  const found = rows.findIndex((row) => has(row, keys) && has(row, wanted) && !taken.has(row));
  if (found >= 0) return found;
  const [label, row] = [
    `${shape.name} ${(keys.length > 0 ? keys : wanted.slice(0, 1)).map(([, value]) => value).join('/')}`,
    rows.find((each) => has(each, keys)),
  ];
  const [column, value] = (keys.length > 0 && row && wanted.find((cell) => !has(row, [cell]))) || [];
  throw new InputError(
    row && column !== undefined
      ? `${label} has ${row.cells[column]} in ${shape.columns[column].name}, where this expects ${value}`
      : `${label} ${keys.length > 0 ? 'is not there' : 'has no such row'}`,
  );
}

function changeTable(
  all: StoredRows,
  name: string,
  changes: RowChange[],
  file: number,
): [StoredTable, RowRef[]] {
  const shape = shapeOf(
    all,
    name,
    changes.flatMap(({ is = {} }) => Object.keys(is)),
  );
  const blank = shape.columns.map(defaultOf);
  const widened = (row: StoredRow): StoredRow =>
    row.cells.length < blank.length
      ? { ...row, cells: [...row.cells, ...blank.slice(row.cells.length)] }
      : row;
  const before = all.tables[name]?.rows.map(widened) ?? [];
  const [replaced, inserted, refs] = [
    new Map<StoredRow, StoredRow | undefined>(),
    [] as StoredRow[],
    [] as RowRef[],
  ];
  for (const { was, is } of changes) {
    const ordinal = was ? find(shape, before, was, replaced) : before.length + inserted.length;
    const old: StoredRow = before[ordinal] ?? { cells: blank, created: [file, NO_LINE] };
    const row = { ...old, cells: [...old.cells] };
    for (const [column, value] of byIndex(shape, is ?? {}))
      row.cells[column] = cellFor(shape.columns[column], value, old.cells[column]);
    if (was) replaced.set(old, is && row);
    else if (is) inserted.push(row);
    refs.push(refOf(shape, row, ordinal));
  }
  const order = (a: StoredRow, b: StoredRow): number =>
    shape.key.reduce((found, column) => found || compareCells(a.cells[column], b.cells[column]), 0);
  const rows = [
    ...before.flatMap((row) => (replaced.has(row) ? (replaced.get(row) ?? []) : row)),
    ...inserted,
  ].sort(order);
  const twin = shape.key.length > 0 && rows.find((row, i) => i > 0 && order(rows[i - 1], row) === 0);
  if (twin) throw new InputError(`${refOf(shape, twin, 0).replace('/', ' ')} is there already`);
  return [{ columns: shape.columns.map((column) => column.name), key: shape.key, rows }, refs];
}

/** All at once, so that points can be renumbered past each other. Other rows are shared, not copied. */
export function withRowsChanged(
  rows: StoredRows,
  changes: RowChange[],
): { rows: StoredRows; refs: RowRef[] } {
  const files = rows.files.includes(YOUR_CHANGES) ? rows.files : [...rows.files, YOUR_CHANGES];
  const [tables, refs] = [{ ...rows.tables }, [] as RowRef[]];
  for (const [name, own] of groupBy(changes, ({ table }) => table)) {
    const [table, touched] = changeTable(rows, name, own, files.indexOf(YOUR_CHANGES));
    if (table.rows.length > 0) tables[name] = table;
    else delete tables[name];
    refs.push(...touched);
  }
  return { rows: { ...rows, files, tables }, refs };
}

/** What would undo it. */
export const reversed = ({ table, was, is }: RowChange): RowChange => ({
  table,
  was: is && { ...was, ...is },
  is: was,
});
