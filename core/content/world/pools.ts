import { groupBy } from '../../base/collections.ts';
import { creatureId, type RowRef, type SubjectId } from '../../base/ids.ts';
import type { Notices } from '../../base/notices.ts';
import type { ContentRow, ContentRows } from '../rows/rows.ts';
import { noteFault } from './faults.ts';
import { isInPatch, type Spawn } from './spawns.ts';

/** Keeps at most `limit` of its members in the world. A member is a creature or another pool. */
export interface Pool {
  id: SubjectId;
  limit: number;
  members: { id: SubjectId; chance: number; source: RowRef }[];
  source: RowRef;
}

const poolId = (entry: number): SubjectId => `pool:${entry}`;

/** The pools that hold creatures, and their mothers, in id order. `grouped` are the spawns that a group has taken. */
export function readPools(
  rows: ContentRows,
  spawns: Map<SubjectId, Spawn>,
  grouped: (id: SubjectId) => boolean,
  notices: Notices,
): Pool[] {
  const current = (table: string): ContentRow[] =>
    rows.table(table).filter((row) => !rows.have('poolPatches') || isInPatch(row));
  const templates = new Map(current('pool_template').map((row) => [row.number('entry'), row]));
  const byEntry = new Map(current('pool_creature_template').map((row) => [row.number('id'), row]));
  const byGuid = new Map(current('pool_creature').map((row) => [creatureId(row.number('guid')), row]));
  const poolIn = (row: ContentRow): number => row.number('pool_entry', 'mother_pool');
  const memberships = [...spawns.values()].flatMap(({ id, kind, entry }) => {
    const row = kind === 'creature' && !grouped(id) && (byGuid.get(id) ?? byEntry.get(entry));
    return row ? { id, row } : [];
  });

  const motherOf = new Map<number, number>();
  const isWithin = (inner: number | undefined, outer: number): boolean =>
    inner !== undefined && (inner === outer || isWithin(motherOf.get(inner), outer));
  // A set's loop also visits what is added to it meanwhile.
  const entries = new Set(memberships.map(({ row }) => poolIn(row)));
  for (const entry of entries) {
    const row = templates.has(entry) && rows.find(`pool_pool/${entry}`);
    if (!row) continue;
    if (isWithin(poolIn(row), entry)) {
      noteFault(notices, 'pool-cycle', row, [entry], `pool ${entry} would be within itself`);
      continue;
    }
    motherOf.set(entry, poolIn(row));
    memberships.push({ id: poolId(entry), row });
    entries.add(poolIn(row));
  }

  return [...groupBy(memberships, ({ row }) => poolIn(row))]
    .sort(([a], [b]) => a - b)
    .flatMap(([entry, members]) => {
      const template = templates.get(entry);
      if (!template) {
        const text = `pool ${entry} has no pool_template${rows.find(`pool_template/${entry}`) ? ' for the last patch' : ''}, so all of it spawns`;
        noteFault(notices, 'unknown-reference', members[0].row, [entry], text);
        return [];
      }
      return {
        id: poolId(entry),
        limit: template.number('max_limit'),
        members: members.map(({ id, row }) => ({ id, chance: row.number('chance'), source: row.ref })),
        source: template.ref,
      };
    });
}
