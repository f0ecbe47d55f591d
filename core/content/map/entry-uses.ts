// Which rows ask for which creature entries, and what their comments call them.
import { groupBy } from '../../base/collections.ts';
import type { ContentRow, ContentRows } from '../rows/rows.ts';
import { nameInComment, ownEntries } from '../world/spawns.ts';
import { entriesMadeBy } from './script-references.ts';

interface EntryUse {
  entry: number;
  row: ContentRow;
}

const useOfEntry = (row: ContentRow): EntryUse => ({ entry: row.number('entry'), row });

/** The rows that use each entry, those most likely to name it first. */
export function usesOfEntries(rows: ContentRows): EntryUse[] {
  const ofObjects = rows.table('spawn_group').filter((row) => row.number('Type') !== 0);
  const objectGroups = new Set(ofObjects.map((row) => row.number('Id')));
  const madeBy = (table: string, row: ContentRow): EntryUse[] =>
    entriesMadeBy(table, (column) => row.number(column)).map((entry) => ({ entry, row }));
  const uses = [
    ...rows.table('creature').flatMap((row) => ownEntries(row).map((entry) => ({ entry, row }))),
    ...[...rows.table('spawn_group_entry'), ...rows.table('spawn_group_squad')]
      .filter((row) => !objectGroups.has(row.number('Id')))
      .map(useOfEntry),
    ...rows.table('creature_spawn_entry').map(useOfEntry),
    ...rows.table('creature_conditional_spawn').map((row) => ({ entry: row.number('EntryAlliance'), row })),
    ...Object.keys(rows.stored.tables).flatMap((table) =>
      rows.table(table).flatMap((row) => madeBy(table, row)),
    ),
  ];
  return uses.filter(({ entry }) => entry > 0);
}

/** One line often holds all of a guid's entries, and then lists their names in the same order. */
export function namesInComments(rows: ContentRows, uses: EntryUse[]): Map<number, string> {
  const names = new Map<number, string>();
  const lineOf = ({ place }: ContentRow): string => `${place.file}:${place.line}`;
  const lines = groupBy(rows.table('creature_spawn_entry'), lineOf);
  for (const { entry, row } of uses) {
    if (names.has(entry) || row.comment === undefined || row.has('command')) continue;
    const sharing = lines.get(lineOf(row)) ?? [row];
    const listed = row.comment.split(/, | \| /);
    const position = listed.length === sharing.length ? sharing.indexOf(row) : -1;
    const name = nameInComment(sharing.length > 1 ? listed[position] : row.comment);
    if (name) names.set(entry, name);
  }
  return names;
}
