import { layoutsOf } from '../dialects/registry.ts';
import { extractMap } from '../map/extract.ts';
import type { StoredRows } from '../rows/rows.ts';
import { Database } from '../sql/database.ts';
import { openLayout } from '../tables/layouts.ts';
import { type Origin, Table } from '../tables/table.ts';
import type { RowChange } from './row-change.ts';

/** Leaves out what changes have put out of a run's reach, such as a path that nobody has any more. Loading the same rows from files would. */
export function reachable(rows: StoredRows, map: number, otherEntries: readonly number[]): StoredRows {
  const database = new Database();
  const originOf = ([file, line]: [number, number]): Origin => ({ file: rows.files[file], line });
  const [modelled, others] = [true, false].map((wanted) =>
    Object.entries(rows.tables).filter(([name]) => layoutsOf(name).length > 0 === wanted),
  );
  for (const [name, { columns, key, rows: own }] of modelled) {
    const table = new Table(name, {
      ...openLayout(columns),
      primaryKey: key.map((column) => columns[column]),
    });
    for (const { cells, created, changed, comment } of own)
      table.insert({ cells, created: originOf(created), changed: changed && originOf(changed), comment });
    database.add(table);
  }
  const { tables } = extractMap(database, map, otherEntries, undefined, rows.files);
  return { ...rows, tables: { ...tables, ...Object.fromEntries(others) } };
}

/** Whether it could change what is within reach. */
export const mayRearrange = ({ was, is }: RowChange): boolean =>
  !was ||
  !is ||
  Object.keys(is).some((column) => !/^(position_?.|orientation|waittime|point)$/i.test(column));
