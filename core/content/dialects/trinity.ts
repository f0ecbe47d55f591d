// TrinityCore and AzerothCore: spawns, paths and formations. They are taken to move as CMaNGOS's do.
import { groupBy } from '../../base/collections.ts';
import type { SubjectId } from '../../base/ids.ts';
import { PI, wrapAngle } from '../../math/trig.ts';
import type { ContentRow, ContentRows } from '../rows/rows.ts';
import { each, keyOnly, layout, OBJECT_PLACE, POSITION } from '../tables/layouts.ts';
import type { Path, PathNode } from '../world/paths.ts';
import { entriesOf, type Spawn } from '../world/spawns.ts';
import type { Dialect } from './dialect.ts';
import { readLeaderGroups, VMANGOS_GROUP_FLAGS } from './vmangos-groups.ts';

const ZONE = 'map:u16 zoneId:u16 areaId:u16 spawnMask:u8=1 phaseMask:u32=1';
const creature = (ids: string, model: string, last: string) =>
  layout(`*guid:u32=+ ${each('u32', ids)} ${ZONE} ${model} equipment_id:i8 ${each('float', POSITION)}
    spawntimesecs:i32=120 wander_distance:float currentwaypoint:u32 curhealth:u32=1 curmana:u32 MovementType:u8
    ${each('u32', 'npcflag unit_flags dynamicflags')} ScriptName:text ${last}`);
const FORMATION = 'leaderGUID:u32 *memberGUID:u32 dist:float angle:float groupAI:u32';
const OF_AZEROTH = 'VerifiedBuild:i32=? CreateObject:u8 Comment:text=?';

const LAYOUTS = {
  creature: [
    creature('id', 'modelid:u32', 'StringId:text=? VerifiedBuild:i32=?'),
    creature('id1 id2 id3', '', OF_AZEROTH),
  ],
  gameobject: [
    layout(`*guid:u32=+ id:u32 ${ZONE} ${each('float', OBJECT_PLACE)} spawntimesecs:i32 animprogress:u8 state:u8
      ScriptName:text VerifiedBuild:i32=? Comment:text=?`),
  ],
  creature_addon: [keyOnly('*guid:u32')],
  creature_template_addon: [keyOnly('*entry:u32')],
  creature_formations: [layout(`${FORMATION} point_1:u16 point_2:u16`), layout(FORMATION)],
  waypoint_data: [keyOnly('*id:u32 *point:u32')],
  waypoint_path_node: [keyOnly('*PathId:u32 *NodeId:u32')],
  smart_scripts: [keyOnly('*entryorguid:i32 *source_type:u8 *id:u16 *link:u16')],
  game_event_creature: [layout('*eventEntry:i16 *guid:u32')],
  game_event_gameobject: [layout('*eventEntry:i16 *guid:u32')],
  conditions: [
    layout(`${each('i32', '*SourceTypeOrReferenceId *SourceGroup *SourceEntry *SourceId *ElseGroup *ConditionTypeOrReference')}
      ${each('u32', '*ConditionTarget *ConditionValue1 *ConditionValue2 *ConditionValue3 NegativeCondition ErrorType ErrorTextId')}
      ScriptName:text Comment:text=?`),
  ],
  spawn_group: [layout('*groupId:u32 *spawnType:u8 *spawnId:u32')],
  waypoint_path: [layout('*PathId:u32 MoveType:u8 Flags:u8 Velocity:float=? Comment:text=?')],
};

const readNode = (row: ContentRow): PathNode => ({
  x: row.number('position_x'),
  y: row.number('position_y'),
  z: row.number('position_z'),
  point: row.number('point', 'NodeId'),
  facing: row.number('orientation') === 0 ? undefined : wrapAngle(row.number('orientation')),
  waitMs: row.number('delay'),
  scriptId: 0,
  wanderRadius: 0,
  via: [],
  source: row.ref,
});

/** A spawn's own addon replaces its entry's. */
function readPaths(rows: ContentRows, spawns: Map<SubjectId, Spawn>): Path[] {
  const nodes = [...rows.table('waypoint_data'), ...rows.table('waypoint_path_node')];
  const paths = new Map(
    [...groupBy(nodes, (row) => row.number('id', 'PathId'))].map(([id, own]): [number, Path] => [
      id,
      { id: `${own[0].ref.split('/')[0]}/${id}`, name: `Path ${id}`, nodes: own.map(readNode) },
    ]),
  );
  for (const spawn of paths.size > 0 ? spawns.values() : []) {
    const addon =
      rows.find(`creature_addon/${spawn.guid}`) ??
      rows.find(`creature_template_addon/${entriesOf(spawn)[0]}`);
    if (addon && spawn.kind === 'creature') spawn.pathId = paths.get(addon.number('path_id'))?.id;
  }
  return [...paths.values()];
}

const GROUP_AI = { assists: 0x3, follows: 0x200, onlyFights: 5 };
const GUARD = 0x8000;
const AI_NAMES =
  'AggressorAI ArcherAI CombatAI CritterAI GuardAI NullCreatureAI PassiveAI PetAI ReactorAI ScheduledChangeAI SmartAI TotemAI TriggerAI TurretAI VehicleAI';

/** Older databases have none. All follow then, but those that only fight together. */
const hasFollowingBit = (rows: ContentRows): boolean =>
  rows.table('creature_formations').some((row) => row.number('groupAI') & GROUP_AI.follows);

export const TRINITY: Dialect = {
  core: 'cmangos',
  layouts: LAYOUTS,
  sideTables: ['creature_addon', 'creature_template_addon', 'smart_scripts'],
  namesakes: { conditions: 'SourceEntry', spawn_group: 'spawnId', waypoint_path: 'MoveType' },
  template: {
    tellingColumns: 'difficulty_entry_1 unit_flags2 BaseAttackTime',
    read: (_, row) => ({ aiNames: AI_NAMES.split(' '), guard: (row.number('flags_extra') & GUARD) !== 0 }),
  },
  readPaths,
  editing: {
    hasAddonPaths: true,
    groups: {
      table: 'creature_formations',
      columns: ['leaderGUID', 'memberGUID'],
      valuesOf(rows, marches, angle) {
        const isOld = rows.table('creature_formations').length > 0 && !hasFollowingBit(rows);
        const marching = GROUP_AI.assists | (isOld ? 0 : GROUP_AI.follows);
        const groupAI = marches ? marching : hasFollowingBit(rows) ? GROUP_AI.assists : GROUP_AI.onlyFights;
        return { angle: Math.round((wrapAngle(angle - PI) * 180) / PI) % 360, groupAI };
      },
    },
  },
  readGroups(rows, spawns, paths, notices) {
    const hasBit = hasFollowingBit(rows);
    const { formation, aggroTogether } = VMANGOS_GROUP_FLAGS;
    return readLeaderGroups(rows, spawns, paths, notices, {
      table: 'creature_formations',
      columns: ['leaderGUID', 'memberGUID'],
      flagsOf(row) {
        const bits = row.number('groupAI');
        const follows = hasBit
          ? bits & GROUP_AI.follows
          : bits !== GROUP_AI.onlyFights && row.number('dist') > 0;
        return (follows ? formation : 0) | (bits & GROUP_AI.assists ? aggroTogether : 0);
      },
      // Degrees, from straight behind.
      angleOf: (row) => PI + (row.number('angle') * PI) / 180,
    });
  },
};
