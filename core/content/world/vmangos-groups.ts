import { groupBy } from '../../base/collections.ts';
import { creatureId, type SubjectId } from '../../base/events.ts';
import type { Notices } from '../../base/notices.ts';
import { DANGLING, formationOptions, type Group } from './groups.ts';
import { ownPath, type Path } from './paths.ts';
import type { ContentRow, ContentRows } from './rows.ts';
import { entriesOf, type Spawn } from './spawns.ts';

const FLAG = { formation: 1, respawnTogether: 8 };

/** `creature_groups`, as groups numbered by their leader's guid. */
export function readVmangosGroups(
  rows: ContentRows,
  spawns: Map<SubjectId, Spawn>,
  paths: Map<string, Path>,
  notices: Notices,
): Group[] {
  const spawnIn = (row: ContentRow, column: string): Spawn | undefined => {
    const spawn = spawns.get(creatureId(row.number(column)));
    if (!spawn)
      notices.add('warning', DANGLING, `creature_groups names guid ${row.number(column)}`, row.place);
    return spawn;
  };
  return [...groupBy(rows.table('creature_groups'), (row) => row.number('leader_guid'))].flatMap(
    ([id, all]) => {
      const leader = spawnIn(all[0], 'leader_guid');
      // The server ignores the leader's own row, flags included. Members take over by entry, then guid.
      const followers = all
        .filter((row) => row.number('member_guid') !== id)
        .flatMap((row) => [spawnIn(row, 'member_guid') ?? []].flat().map((spawn) => ({ row, spawn })))
        .sort((a, b) => (entriesOf(a.spawn)[0] ?? 0) - (entriesOf(b.spawn)[0] ?? 0));
      if (!leader || followers.length === 0) return [];
      const flags = followers.reduce((bits, { row }) => bits | row.number('flags'), 0);
      const marches = (flags & FLAG.formation) !== 0;
      const source = followers[0].row.ref;
      const pathId = ownPath(paths, id, entriesOf(leader)[0])?.id ?? '';
      return {
        id,
        name: `Group of ${leader.name ?? `guid ${id}`}`,
        spawnsMembers: false,
        maxCount: followers.length + 1,
        conditionId: 0,
        expressionId: 0,
        respawnTogether: (flags & FLAG.respawnTogether) !== 0,
        despawnsOnFailure: false,
        mirrorsOnReturn: false,
        respawnSeconds: undefined,
        stringId: undefined,
        members: [
          { id: leader.id, slot: marches ? 0 : -1, chance: 0, source: leader.source },
          ...followers.map(({ row, spawn }, i) => ({
            id: spawn.id,
            slot: marches ? i + 1 : -1,
            chance: 0,
            offset: { angle: row.number('angle'), distance: row.number('dist') },
            source: row.ref,
          })),
        ],
        entries: [],
        squads: [],
        formation: marches
          ? {
              shape: 'fixed offsets',
              spread: 0,
              ...formationOptions(0),
              movement: leader.movement,
              pathId,
              source: leader.source,
            }
          : undefined,
        source,
      } satisfies Group;
    },
  );
}
