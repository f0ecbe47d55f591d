import { groupBy } from '../../base/collections.ts';
import { creatureId, type RowRef, type SubjectId } from '../../base/ids.ts';
import type { Notices } from '../../base/notices.ts';
import type { ContentRow, ContentRows } from '../rows/rows.ts';
import { noteFault } from './faults.ts';
import { sharedPathId } from './paths.ts';
import { MOVEMENT_TYPES, type MovementType, type Spawn, type SpawnKind } from './spawns.ts';

export const FORMATION_SHAPES = [
  'random',
  'single file',
  'side by side',
  'like geese',
  'fanned out behind',
  'fanned out in front',
  'circle the leader',
] as const;
export type FormationShape = (typeof FORMATION_SHAPES)[number];

/** Scripts can change a group's formation, so a copy is part of the state: it must stay plain JSON. */
export interface Formation {
  /** With `fixed offsets`, each member has its own. */
  shape: FormationShape | 'fixed offsets';
  spread: number;
  followersSkipRouting: boolean;
  keepCompact: boolean;
  movement: MovementType;
  pathId: string;
  source: RowRef;
}

export interface Member {
  id: SubjectId;
  /** Numbered from 0 without gaps, or -1 outside the formation. */
  slot: number;
  /** Percent; 0 means always. */
  chance: number;
  offset?: { angle: number; distance: number };
  source: RowRef;
}

export interface GroupEntry {
  entry: number;
  minCount: number;
  /** 0 means no cap. */
  maxCount: number;
  chance: number;
  source: RowRef;
}

/** One line-up of members and their entries. */
export interface Squad {
  id: number;
  entries: Map<SubjectId, number>;
  source: RowRef;
}

export interface Group {
  id: number;
  name: string;
  /** False for VMaNGOS's groups, whose members spawn by themselves. */
  spawnsMembers: boolean;
  /** With 0 already resolved. */
  maxCount: number;
  /** A row of `conditions`, or 0. It wins over the expression. */
  conditionId: number;
  expressionId: number;
  aggroTogether: boolean;
  respawnTogether: boolean;
  evadeTogether: boolean;
  /** Whose evade brings back the dead. Only VMaNGOS has it. */
  respawnOnEvade?: 'leader' | 'anyone';
  /** Whose AI hears of a member's death. Only VMaNGOS has it. */
  mourners?: 'leader' | 'everyone';
  /** The groups that aggro when this one does. */
  linked: { id: number; source: RowRef }[];
  despawnsOnFailure: boolean;
  mirrorsOnReturn: boolean;
  respawnSeconds: [min: number, max: number] | undefined;
  /** The name that scripts know its members by. */
  stringId: { id: number; name: string } | undefined;
  /** In guid order. */
  members: Member[];
  entries: GroupEntry[];
  squads: Squad[];
  formation: Formation | undefined;
  source: RowRef;
}

const MAX_SPREAD = 15;
export const GROUP_FLAGS = {
  aggroTogether: 1,
  respawnTogether: 2,
  evadeTogether: 4,
  despawnOnFailure: 8,
  mirrorOnReturn: 16,
};

export const formationOptions = (bits: number): Pick<Formation, 'followersSkipRouting' | 'keepCompact'> => ({
  followersSkipRouting: (bits & 1) !== 0,
  keepCompact: (bits & 2) !== 0,
});

function readFormation(row: ContentRow, notices: Notices): Formation | undefined {
  const [type, spread, movementType] = row.numbers('FormationType', 'FormationSpread', 'MovementType');
  const fault =
    (!(type in FORMATION_SHAPES) && `FormationType ${type} is not 0 to 6`) ||
    (!(movementType in MOVEMENT_TYPES) && `MovementType ${movementType} is not 0 to 4`) ||
    (Math.abs(spread) > MAX_SPREAD && `FormationSpread ${spread} is outside ±${MAX_SPREAD}`);
  if (fault) {
    const id = row.number('Id');
    noteFault(notices, 'formation-dropped', row, [id], `formation of group ${id}: ${fault}`);
    return undefined;
  }
  return {
    shape: FORMATION_SHAPES[type],
    spread,
    ...formationOptions(row.number('FormationOptions')),
    movement: MOVEMENT_TYPES[movementType],
    pathId: sharedPathId(row.number('PathId')),
    source: row.ref,
  };
}

function readEntries(rows: ContentRow[]): GroupEntry[] {
  return rows
    .filter((row) => row.number('Entry') > 0)
    .map((row) => ({
      entry: row.number('Entry'),
      minCount: row.number('MinCount'),
      maxCount: row.number('MaxCount'),
      chance: row.number('Chance'),
      source: row.ref,
    }));
}

function readSquads(kind: SpawnKind, members: Member[], rows: ContentRow[]): Squad[] {
  const idOf = (row: ContentRow): SubjectId => `${kind}:${row.number('Guid')}`;
  const usable = rows.filter((row) => row.number('Entry') > 0 && members.some(({ id }) => id === idOf(row)));
  return [...groupBy(usable, (row) => row.number('SquadId'))].map(([id, squadRows]) => ({
    id,
    entries: new Map(squadRows.map((row) => [idOf(row), row.number('Entry')])),
    source: squadRows[0].ref,
  }));
}

function resolveMaxCount(stated: number, members: Member[], entries: GroupEntry[]): number {
  if (stated > 0) return stated;
  if (entries.length === 0 || entries.some(({ chance }) => chance === 0)) return members.length;
  const room = entries.reduce((sum, { maxCount }) => sum + maxCount, 0);
  return Math.min(members.length, room);
}

function renumberSlots(members: Member[]): void {
  const slotted = members.filter(({ slot }) => slot >= 0).sort((a, b) => a.slot - b.slot);
  slotted.forEach((member, slot) => (member.slot = slot));
}

/** The minimum alone is a fixed delay. */
function respawnOverride(row: ContentRow): Group['respawnSeconds'] {
  const [least, most] = row.numbers('RespawnOverrideMin', 'RespawnOverrideMax');
  return row.has('RespawnOverrideMin') ? [least, Math.max(least, most)] : undefined;
}

/** In id order, after the checks that the server makes when it loads them. */
export function readGroups(rows: ContentRows, spawns: Map<SubjectId, Spawn>, notices: Notices): Group[] {
  const known = new Set(rows.table('spawn_group').map((row) => row.number('Id')));
  for (const suffix of ['spawn', 'entry', 'formation', 'squad', 'linked_group']) {
    const table = `spawn_group_${suffix}`;
    for (const [id, [first]] of rows.groupedBy(table, 'Id'))
      if (!known.has(id)) noteFault(notices, 'unknown-reference', first, [id], `${table} names group ${id}`);
  }
  const owners = new Map<SubjectId, string>();
  for (const row of rows.table('pool_creature'))
    owners.set(creatureId(row.number('guid')), `pool ${row.number('pool_entry')}`);
  for (const { id, gameEvents } of spawns.values()) if (gameEvents.length > 0) owners.set(id, 'a game event');

  const readMember = (kind: SpawnKind, row: ContentRow): Member[] => {
    const [group, guid] = [row.number('Id'), row.number('Guid')];
    const id = `${kind}:${guid}`;
    if (!spawns.has(id))
      noteFault(notices, 'unknown-reference', row, [group, guid], `group ${group} names ${kind} ${guid}`);
    else if (owners.has(id)) {
      const text = `guid ${guid} of group ${group} is already in ${owners.get(id)}`;
      noteFault(notices, 'member-dropped', row, [group, guid], text);
    } else {
      owners.set(id, `group ${group}`);
      const slot = kind === 'creature' ? Math.max(-1, row.number('SlotId')) : -1;
      return [{ id, slot, chance: row.number('Chance'), source: row.ref }];
    }
    return [];
  };

  const readLink = (row: ContentRow): Group['linked'] => {
    const [from, id] = [row.number('Id'), row.number('LinkedId')];
    if (known.has(id)) return [{ id, source: row.ref }];
    noteFault(notices, 'unknown-reference', row, [from, id], `group ${from} is linked to group ${id}`);
    return [];
  };

  return rows.table('spawn_group').flatMap((row) => {
    const [id, type, flags, stringId] = row.numbers('Id', 'Type', 'Flags', 'StringId');
    const name = row.text('Name');
    const childrenIn = (suffix: string): ContentRow[] => rows.where(`spawn_group_${suffix}`, 'Id', id);
    const fault =
      (!name && 'its Name is empty') || (type !== 0 && type !== 1 && `Type ${type} is not 0 or 1`);
    if (fault) noteFault(notices, 'group-dropped', row, [id], `group ${id}: ${fault}`);
    const kind = type === 0 ? 'creature' : 'gameobject';
    const members = fault ? [] : childrenIn('spawn').flatMap((member) => readMember(kind, member));
    if (members.length === 0) return [];
    renumberSlots(members);
    const entries = readEntries(childrenIn('entry'));
    const [formationRow] = childrenIn('formation');
    const stringName = rows.find(`string_id/${stringId}`)?.text('Name') ?? String(stringId);
    const creatureFlags = kind === 'creature' ? flags : 0;
    return {
      id,
      name,
      spawnsMembers: true,
      maxCount: resolveMaxCount(row.number('MaxCount'), members, entries),
      conditionId: row.number('WorldState'),
      expressionId: row.number('WorldStateExpression'),
      aggroTogether: (creatureFlags & GROUP_FLAGS.aggroTogether) !== 0,
      respawnTogether: (creatureFlags & GROUP_FLAGS.respawnTogether) !== 0,
      evadeTogether: (creatureFlags & GROUP_FLAGS.evadeTogether) !== 0,
      linked: childrenIn('linked_group').flatMap(readLink),
      despawnsOnFailure: (flags & GROUP_FLAGS.despawnOnFailure) !== 0,
      mirrorsOnReturn: (flags & GROUP_FLAGS.mirrorOnReturn) !== 0,
      respawnSeconds: respawnOverride(row),
      stringId: stringId === 0 ? undefined : { id: stringId, name: stringName },
      members,
      entries,
      squads: readSquads(kind, members, childrenIn('squad')),
      formation: formationRow && readFormation(formationRow, notices),
      source: row.ref,
    } satisfies Group;
  });
}
