import { groupBy } from '../../base/collections.ts';
import type { ContentRow, ContentRows } from './rows.ts';

const TABLE_PREFIX = 'dbscripts_on_';

/** `starter` is the end of the table's name, such as `quest_start`. */
export const scriptKey = (starter: string, id: number): string => `${starter}/${id}`;

export function parseScriptKey(key: string): { starter: string; id: number } {
  const [starter, id] = key.split('/');
  return { starter, id: Number(id) };
}

/** Each database script's rows, in the order that they run. What a column means depends on the command. */
export function readScripts(rows: ContentRows): Map<string, ContentRow[]> {
  const tables = Object.keys(rows.stored.tables).filter((table) => table.startsWith(TABLE_PREFIX));
  const inOrder = (a: ContentRow, b: ContentRow): number =>
    a.number('delay') - b.number('delay') || a.number('priority') - b.number('priority');
  return new Map(
    tables.flatMap((table) =>
      [...groupBy(rows.table(table), (row) => row.number('id'))].map(
        ([id, steps]) => [scriptKey(table.slice(TABLE_PREFIX.length), id), steps.sort(inOrder)] as const,
      ),
    ),
  );
}

/** The keys of the scripts with this id, in any table unless `starter` names one. */
export function findScripts(
  scripts: ReadonlyMap<string, unknown>,
  id: number,
  starter: string | undefined,
): string[] {
  return [...scripts.keys()].filter((key) => key === scriptKey(starter ?? parseScriptKey(key).starter, id));
}
