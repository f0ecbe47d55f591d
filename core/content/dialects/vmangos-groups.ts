import { creatureId, type SubjectId } from '../../base/ids.ts';
import type { Notices } from '../../base/notices.ts';
import type { ContentRow, ContentRows } from '../rows/rows.ts';
import { noteFault } from '../world/faults.ts';
import { formationOptions, type Group } from '../world/groups.ts';
import { type Path, pathOf } from '../world/paths.ts';
import { entriesOf, type Spawn } from '../world/spawns.ts';

export const VMANGOS_GROUP_FLAGS = {
  formation: 1,
  aggroTogether: 2,
  evadeTogether: 4,
  respawnTogether: 8,
  respawnOnLeaderEvade: 16,
  respawnOnAnyEvade: 32,
  tellLeader: 64,
  tellMembers: 128,
};

/** A table with a row for each member, which names its leader. */
interface LeaderTable {
  table: string;
  columns: [leader: string, member: string];
  /** As VMaNGOS's. */
  flagsOf(row: ContentRow): number;
  angleOf(row: ContentRow): number;
}

const CREATURE_GROUPS: LeaderTable = {
  table: 'creature_groups',
  columns: ['leader_guid', 'member_guid'],
  flagsOf: (row) => row.number('flags'),
  angleOf: (row) => row.number('angle'),
};

/** The groups are numbered by their leader's guid. */
export function readLeaderGroups(
  rows: ContentRows,
  spawns: Map<SubjectId, Spawn>,
  paths: Map<string, Path>,
  notices: Notices,
  { table, columns: [leaderColumn, memberColumn], flagsOf, angleOf } = CREATURE_GROUPS,
): Group[] {
  const spawnIn = (row: ContentRow, column: string): Spawn | undefined => {
    const guid = row.number(column);
    const spawn = spawns.get(creatureId(guid));
    if (!spawn) noteFault(notices, 'unknown-reference', row, [guid], `${table} names guid ${guid}`);
    return spawn;
  };
  return [...rows.groupedBy(table, leaderColumn)].flatMap(([id, all]) => {
    const leader = spawnIn(all[0], leaderColumn);
    // The server ignores the leader's own row, flags included. Members take over by entry, then guid.
    const followers = all
      .filter((row) => row.number(memberColumn) !== id)
      .flatMap((row) => [spawnIn(row, memberColumn) ?? []].flat().map((spawn) => ({ row, spawn })))
      .sort((a, b) => (entriesOf(a.spawn)[0] ?? 0) - (entriesOf(b.spawn)[0] ?? 0));
    if (!leader || followers.length === 0) return [];
    const flags = followers.reduce((bits, { row }) => bits | flagsOf(row), 0);
    const has = (flag: number): boolean => (flags & flag) !== 0;
    const marches = has(VMANGOS_GROUP_FLAGS.formation);
    const pathId = pathOf(leader, paths)?.id ?? '';
    const walk = { movement: leader.movement, pathId, source: leader.source };
    return {
      id,
      name: `Group of ${leader.name ?? `guid ${id}`}`,
      spawnsMembers: false,
      maxCount: followers.length + 1,
      conditionId: 0,
      expressionId: 0,
      aggroTogether: has(VMANGOS_GROUP_FLAGS.aggroTogether),
      respawnTogether: has(VMANGOS_GROUP_FLAGS.respawnTogether),
      evadeTogether: has(VMANGOS_GROUP_FLAGS.evadeTogether),
      ...(has(VMANGOS_GROUP_FLAGS.respawnOnLeaderEvade) && { respawnOnEvade: 'leader' }),
      ...(has(VMANGOS_GROUP_FLAGS.respawnOnAnyEvade) && { respawnOnEvade: 'anyone' }),
      ...(has(VMANGOS_GROUP_FLAGS.tellLeader) && { mourners: 'leader' }),
      ...(has(VMANGOS_GROUP_FLAGS.tellMembers) && { mourners: 'everyone' }),
      linked: [],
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
          offset: { angle: angleOf(row), distance: row.number('dist') },
          source: row.ref,
        })),
      ],
      entries: rows.where('creature_groups_entry_limit', 'leader_guid', id).map((row) => ({
        entry: row.number('creature_id'),
        minCount: row.number('min_count'),
        maxCount: row.number('max_count'),
        chance: 0,
        source: row.ref,
      })),
      squads: [],
      formation: marches ? { shape: 'fixed offsets', spread: 0, ...formationOptions(0), ...walk } : undefined,
      source: followers[0].row.ref,
    } satisfies Group;
  });
}
