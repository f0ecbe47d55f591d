import { groupBy } from '../../base/collections.ts';
import type { RowRef } from '../../base/events.ts';
import type { Notices } from '../../base/notices.ts';
import { sharedPathId } from './paths.ts';
import type { ContentRow, ContentRows } from './rows.ts';
import { MOVEMENT_TYPES, type MovementType, type Spawn } from './spawns.ts';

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

export interface Formation {
  shape: FormationShape;
  spread: number;
  followersSkipRouting: boolean;
  keepCompact: boolean;
  movement: MovementType;
  pathId: string;
  source: RowRef;
}

export interface Member {
  guid: number;
  /** Numbered from 0 without gaps, or -1 outside the formation. */
  slot: number;
  /** Percent; 0 means always. */
  chance: number;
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

export interface Group {
  id: number;
  name: string;
  /** With 0 already resolved. */
  maxCount: number;
  /** A row of `conditions`, or 0. */
  conditionId: number;
  /** In guid order. */
  members: Member[];
  entries: GroupEntry[];
  formation: Formation | undefined;
  source: RowRef;
}

export const DANGLING = 'References to rows that no input has; they may be defined in another file';
const DROPPED = 'Rows that the server drops when it loads them';
const MAX_SPREAD = 15;

function readFormation(row: ContentRow, notices: Notices): Formation | undefined {
  const [type, spread, movementType, options] = [
    'FormationType',
    'FormationSpread',
    'MovementType',
    'FormationOptions',
  ].map((column) => row.number(column));
  const fault =
    (!(type in FORMATION_SHAPES) && `FormationType ${type} is not 0 to 6`) ||
    (!(movementType in MOVEMENT_TYPES) && `MovementType ${movementType} is not 0 to 4`) ||
    (Math.abs(spread) > MAX_SPREAD && `FormationSpread ${spread} is outside ±${MAX_SPREAD}`);
  if (fault) {
    notices.add('warning', DROPPED, `formation of group ${row.number('Id')}: ${fault}`, row.place);
    return undefined;
  }
  return {
    shape: FORMATION_SHAPES[type],
    spread,
    followersSkipRouting: (options & 1) !== 0,
    keepCompact: (options & 2) !== 0,
    movement: MOVEMENT_TYPES[movementType],
    pathId: sharedPathId(row.number('PathId')),
    source: row.ref,
  };
}

function resolveMaxCount(stated: number, members: Member[], entries: GroupEntry[]): number {
  if (stated > 0) return stated;
  if (entries.length === 0 || entries.some(({ chance }) => chance === 0)) return members.length;
  return Math.min(
    members.length,
    entries.reduce((sum, { maxCount }) => sum + maxCount, 0),
  );
}

function renumberSlots(members: Member[]): void {
  const slotted = members.filter(({ slot }) => slot >= 0).sort((a, b) => a.slot - b.slot);
  slotted.forEach((member, slot) => (member.slot = slot));
}

/** Creature groups in id order, after the checks that the server makes when it loads them. */
export function readGroups(
  rows: ContentRows,
  spawns: Map<number, Spawn>,
  notices: Notices,
): Map<number, Group> {
  const known = new Set(rows.table('spawn_group').map((row) => row.number('Id')));
  const childrenIn = (table: string): Map<number, ContentRow[]> => {
    const children = groupBy(rows.table(table), (row) => row.number('Id'));
    for (const [id, [first]] of children) {
      if (!known.has(id)) notices.add('warning', DANGLING, `${table} names group ${id}`, first.place);
    }
    return children;
  };
  const [memberRows, entryRows, formationRows] = ['spawn', 'entry', 'formation'].map((suffix) =>
    childrenIn(`spawn_group_${suffix}`),
  );
  const owners = new Map<number, string>([
    ...rows
      .table('pool_creature')
      .map((row) => [row.number('guid'), `pool ${row.number('pool_entry')}`] as const),
    ...rows.table('game_event_creature').map((row) => [row.number('guid'), 'a game event'] as const),
  ]);

  const readMember = (row: ContentRow): Member[] => {
    const [id, guid] = [row.number('Id'), row.number('Guid')];
    if (!spawns.has(guid)) notices.add('warning', DANGLING, `group ${id} names guid ${guid}`, row.place);
    else if (owners.has(guid)) {
      notices.add(
        'warning',
        DROPPED,
        `guid ${guid} of group ${id} is already in ${owners.get(guid)}`,
        row.place,
      );
    } else {
      owners.set(guid, `group ${id}`);
      return [
        { guid, slot: Math.max(-1, row.number('SlotId')), chance: row.number('Chance'), source: row.ref },
      ];
    }
    return [];
  };

  const groups = new Map<number, Group>();
  for (const row of rows.table('spawn_group')) {
    const [id, name, type] = [row.number('Id'), row.text('Name'), row.number('Type')];
    const fault =
      (!name && 'its Name is empty') || (type !== 0 && type !== 1 && `Type ${type} is not 0 or 1`);
    if (fault) notices.add('warning', DROPPED, `group ${id}: ${fault}`, row.place);
    if (fault || type !== 0) continue;
    const members = (memberRows.get(id) ?? []).flatMap(readMember);
    if (members.length === 0) continue;
    renumberSlots(members);
    const entries = (entryRows.get(id) ?? [])
      .map((entry) => ({
        entry: entry.number('Entry'),
        minCount: entry.number('MinCount'),
        maxCount: entry.number('MaxCount'),
        chance: entry.number('Chance'),
        source: entry.ref,
      }))
      .filter(({ entry }) => entry > 0);
    const [formationRow] = formationRows.get(id) ?? [];
    groups.set(id, {
      id,
      name,
      maxCount: resolveMaxCount(row.number('MaxCount'), members, entries),
      conditionId: row.number('WorldState'),
      members,
      entries,
      formation: formationRow && readFormation(formationRow, notices),
      source: row.ref,
    });
  }
  return groups;
}
