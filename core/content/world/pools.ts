import { groupBy } from '../../base/collections.ts';
import { creatureId, type RowRef, type SubjectId } from '../../base/events.ts';
import type { Notices } from '../../base/notices.ts';
import { DANGLING } from './groups.ts';
import type { ContentRows } from './rows.ts';
import type { Spawn } from './spawns.ts';

/** Keeps at most `limit` of its creatures in the world. */
export interface Pool {
  id: number;
  limit: number;
  members: { id: SubjectId; chance: number; source: RowRef }[];
  source: RowRef;
}

/** In id order. `grouped` are the spawns that a spawn group has taken. */
export function readPools(
  rows: ContentRows,
  spawns: Map<SubjectId, Spawn>,
  grouped: (id: SubjectId) => boolean,
  notices: Notices,
): Pool[] {
  const byEntry = new Map(rows.table('pool_creature_template').map((row) => [row.number('id'), row]));
  const byGuid = new Map(rows.table('pool_creature').map((row) => [creatureId(row.number('guid')), row]));
  const memberships = [...spawns.values()].flatMap(({ id, kind, entry }) => {
    const row = kind === 'creature' && !grouped(id) && (byGuid.get(id) ?? byEntry.get(entry));
    return row ? { id, row } : [];
  });
  return [...groupBy(memberships, ({ row }) => row.number('pool_entry'))]
    .sort(([a], [b]) => a - b)
    .flatMap(([id, members]) => {
      const template = rows.find(`pool_template/${id}`);
      if (!template)
        notices.add(
          'warning',
          DANGLING,
          `pool ${id} has no pool_template, so all of it spawns`,
          members[0].row.place,
        );
      if (!template) return [];
      return {
        id,
        limit: template.number('max_limit'),
        members: members.map((member) => ({
          id: member.id,
          chance: member.row.number('chance'),
          source: member.row.ref,
        })),
        source: template.ref,
      };
    });
}
