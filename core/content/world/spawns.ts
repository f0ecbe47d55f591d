import type { Guid, RowRef, SubjectId } from '../../base/ids.ts';
import type { Notices } from '../../base/notices.ts';
import type { Point } from '../../math/geometry.ts';
import { wrapAngle } from '../../math/trig.ts';
import type { ContentRow, ContentRows } from '../rows/rows.ts';
import { noteFault } from './faults.ts';
import { MAP_EDGE } from './paths.ts';
import type { Template } from './template.ts';

export const MOVEMENT_TYPES = ['stand', 'wander', 'loop', 'spline', 'outAndBack'] as const;
/** Only a scenario can ask for a path that is walked `once`. */
export type MovementType = (typeof MOVEMENT_TYPES)[number] | 'once';
export type SpawnKind = 'creature' | 'gameobject' | 'player';

export interface Spawn {
  id: SubjectId;
  kind: SpawnKind;
  /** 0 for actors and summons. */
  guid: Guid;
  /** 0 when it is chosen at spawn time. */
  entry: number;
  entryChoices: { entry: number; source: RowRef }[];
  home: Point;
  heading: number;
  wanderRadius: number;
  movement: MovementType;
  respawnSeconds: [min: number, max: number];
  /** Why it never spawns by itself, if it does not. */
  withheld: string | undefined;
  /** Two meet only if these share a bit. Without one it is in every phase. */
  phaseMask?: number;
  /** A positive event must be running for it to be there, and a negative one must not. */
  gameEvents: { event: number; source: RowRef }[];
  /** From the row's comment. Never hashed. */
  name: string | undefined;
  source: RowRef;
  /** A row of `creature_spawn_data_template`. */
  dataId?: number;
  /** For an actor, its place among the scenario's. */
  actor?: number;
  /** An actor's template is its entry's, with the scenario's changes. */
  template?: Template;
  /** It follows this path, whatever its guid and entry have. */
  pathId?: string;
  /** It is no entity until its intervention comes. */
  standsIn?: boolean;
  /** When it first spawns, if not at the start. */
  appearsAtMs?: number;
  /** No column makes a pet or a totem. A guardian is a pet that nobody controls. */
  minion?: { owner: SubjectId; role: 'pet' | 'guardian' | 'totem' };
}

/** VMaNGOS's content is read as of its last patch. */
const PATCH = 10;
const DISABLED_FLAG = 2;

export const isInPatch = (row: ContentRow): boolean =>
  row.number('patch_min') <= PATCH && (!row.has('patch_max') || row.number('patch_max') >= PATCH);

const MAX_NAME_LENGTH = 60;
/** A number, a time, or the table that chooses the spawn's entry. */
const NOT_A_NAME = /^[\d:]*$|^[a-z]+_[a-z_]+\b/;

/** Instance files end a spawn's line with its name, and sometimes add a remark after it. */
export function nameInComment(comment: string | undefined): string | undefined {
  const start = comment?.split(/ - | -- |, | \(| \| /)[0] ?? '';
  return NOT_A_NAME.test(start) ? undefined : start.replaceAll("\\'", "'").slice(0, MAX_NAME_LENGTH);
}

/** VMaNGOS lists a spawn's entries in its own row. */
export const ownEntries = (row: ContentRow): number[] =>
  row.numbers('id', 'id1', 'id2', 'id3', 'id4', 'id5').filter((entry) => entry > 0);

function movementOf(row: ContentRow, radius: number, notices: Notices): MovementType {
  const type = row.number('MovementType');
  const movement = type < 0 ? undefined : MOVEMENT_TYPES.at(type);
  if (!movement) {
    const guid = row.number('guid');
    noteFault(notices, 'unknown-movement-type', row, [guid], `guid ${guid} has MovementType ${type}`);
  }
  return !movement || (movement === 'wander' && radius === 0) ? 'stand' : movement;
}

function withheldBy(row: ContentRow): string | undefined {
  if (row.has('spawnMask') && row.number('spawnMask') === 0) return 'spawnMask is 0';
  if (row.number('spawn_flags') & DISABLED_FLAG) return 'spawn_flags disables it';
  return isInPatch(row) ? undefined : `its patch range leaves out patch ${PATCH}`;
}

function readKind(kind: SpawnKind, spawnRows: ContentRow[], rows: ContentRows, notices: Notices): Spawn[] {
  const choices = rows.groupedBy(`${kind}_spawn_entry`, 'guid');
  const events = rows.groupedBy(`game_event_${kind}`, 'guid');
  return spawnRows.flatMap((row) => {
    const guid = row.number('guid');
    const home = { x: row.number('position_x'), y: row.number('position_y'), z: row.number('position_z') };
    if (Math.max(Math.abs(home.x), Math.abs(home.y), Math.abs(home.z)) > MAP_EDGE) {
      noteFault(notices, 'outside-map', row, [guid], `guid ${guid} is at ${home.x}, ${home.y}, ${home.z}`);
      return [];
    }
    const radius = Math.min(Math.max(0, row.number('spawndist', 'wander_distance')), MAP_EDGE);
    const movement = movementOf(row, radius, notices);
    // An instance has one side's or the other's throughout. Spoor's players are of the Alliance.
    const sided = kind === 'creature' && rows.find(`creature_conditional_spawn/${guid}`);
    const own = sided && row.number('id') === 0 ? [sided.number('EntryAlliance')] : ownEntries(row);
    const data = kind === 'creature' ? rows.find(`creature_spawn_data/${guid}`) : undefined;
    const listed = (choices.get(guid) ?? []).map((choice) => ({
      entry: choice.number('entry'),
      source: choice.ref,
    }));
    // Gameobjects store some times as negative.
    const [least, most] = ['min', 'max'].map((end) =>
      Math.abs(row.number(`spawntimesecs${end}`, 'spawntimesecs')),
    );
    return {
      id: `${kind}:${guid}`,
      kind,
      guid,
      entry: own.length === 1 ? own[0] : 0,
      entryChoices:
        own.length > 1
          ? own.map((entry) => ({ entry, source: row.ref }))
          : listed.filter(({ entry }) => entry > 0),
      home,
      heading: wrapAngle(row.number('orientation')),
      wanderRadius: movement === 'stand' ? 0 : radius,
      movement,
      respawnSeconds: [least, Math.max(least, most)],
      withheld: withheldBy(row),
      // The server makes 0 the first phase.
      phaseMask:
        rows.have('phaseMasks') && row.spells('phaseMask') ? row.number('phaseMask') || 1 : undefined,
      gameEvents: (events.get(guid) ?? []).map((each) => ({
        event: each.number('event', 'eventEntry'),
        source: each.ref,
      })),
      dataId: data?.number('Id'),
      name: nameInComment(row.comment),
      source: row.ref,
    } satisfies Spawn;
  });
}

/** Every creature, then the gameobjects that belong to a group, each in guid order. Other gameobjects decide nothing. */
export function readSpawns(rows: ContentRows, notices: Notices): Map<SubjectId, Spawn> {
  const objectGroups = new Set(rows.where('spawn_group', 'Type', 1).map((row) => row.number('Id')));
  const members = rows.table('spawn_group_spawn').filter((row) => objectGroups.has(row.number('Id')));
  const grouped = new Set(members.map((row) => row.number('Guid')));
  const objects = rows.table('gameobject').filter((row) => grouped.has(row.number('guid')));
  const spawns = [
    ...readKind('creature', rows.table('creature'), rows, notices),
    ...readKind('gameobject', objects, rows, notices),
  ];
  return new Map(spawns.map((spawn) => [spawn.id, spawn]));
}

/** The first entities of a run, in order. */
export const openingSpawns = (spawns: ReadonlyMap<SubjectId, Spawn>): Spawn[] =>
  [...spawns.values()].filter(({ standsIn }) => !standsIn);

/** The entries that a spawn's own rows can give it. */
export const entriesOf = ({ entry, entryChoices }: Spawn): number[] =>
  [entry, ...entryChoices.map((choice) => choice.entry)].filter((each) => each > 0);
