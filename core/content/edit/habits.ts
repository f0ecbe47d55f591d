// How a map's files number things, so that new rows and their SQL can go on in the same way.
import { groupBy } from '../../base/collections.ts';
import { ContentRows, type StoredRows } from '../rows/rows.ts';
import type { Database } from '../sql/database.ts';
import type { FileReport } from '../sql/session.ts';

export type Habits = NonNullable<StoredRows['habits']>;
export type IdKind = keyof Habits['next'];

/** The tables and columns in which each kind of id is made. */
export const ID_COLUMNS: Record<IdKind, [table: string, column: string][]> = {
  guid: [['creature', 'guid']],
  group: [['spawn_group', 'Id']],
  path: [
    ['waypoint_path', 'PathId'],
    ['waypoint_data', 'id'],
  ],
};
/** So many ids must be free after a map's own, for new ones to go on from there. */
const ROOM = 200;

const highest = (ids: number[]): number => ids.reduce((most, id) => Math.max(most, id), 0);

export const highestIn = (rows: ContentRows, kind: IdKind): number =>
  highest(ID_COLUMNS[kind].flatMap(([table, column]) => rows.table(table).map((row) => row.number(column))));

/** `stored` is one map's part of the database. */
export function habitsOf(
  database: Database,
  reports: FileReport[],
  stored: StoredRows,
  entries: number[],
): Habits {
  const rows = new ContentRows(stored);
  const [[file] = []] = [...groupBy(rows.table('creature'), (row) => row.createdIn)].sort(
    ([, a], [, b]) => b.length - a.length,
  );
  const variables = reports.find((report) => report.file === file)?.variables ?? {};
  const nextOf = (kind: IdKind): number => {
    const used = ID_COLUMNS[kind].flatMap(([name, column]) => {
      const table = database.find(name);
      return [...(table?.rows ?? [])].map((row) => table?.readerOf(row)(column) ?? 0);
    });
    const first = 1 + (highestIn(rows, kind) || (variables.CGUID ?? 0));
    return used.some((id) => id >= first && id < first + ROOM) ? highest(used) + 1 : first;
  };
  return { variables, next: { guid: nextOf('guid'), group: nextOf('group'), path: nextOf('path') }, entries };
}
