// Editing paths. Points keep their waits and scripts when they are renumbered.
import { InputError } from '../base/errors.ts';
import type { Guid, RowRef } from '../base/ids.ts';
import { plural } from '../base/text.ts';
import type { Values } from '../content/edit/row-change.ts';
import type { ContentRow } from '../content/rows/rows.ts';
import type { Group } from '../content/world/groups.ts';
import type { Path } from '../content/world/paths.ts';
import { MOVEMENT_TYPES, type Spawn } from '../content/world/spawns.ts';
import type { Point } from '../math/geometry.ts';
import { type Draft, placed, tableOf, valuesOf } from './draft.ts';

export const [STANDS, WANDERS, LOOPS] = (['stand', 'wander', 'loop'] as const).map((type) =>
  MOVEMENT_TYPES.indexOf(type),
);
/** The orientation with which a walker does not turn at a point. TrinityCore's is none at all. */
const KEEP_HEADING = 100;
/** TrinityCore's paths are numbered by their spawn's guid. */
const PATHS_PER_GUID = 10;

const pointOf = (row: ContentRow): number => row.number('Point', 'NodeId');
export const titleOf = ({ id }: Path): string => id.split('/').slice(0, 2).join(' ');

function pathWith(draft: Draft, ref: RowRef): { path: Path; rows: ContentRow[]; index: number } {
  const path =
    draft.world.definitions.paths.get(ref.replace(/\/\d+$/, '')) ??
    [...draft.world.definitions.paths.values()].find(({ nodes }) =>
      nodes.some(({ source }) => source === ref),
    );
  const index = path?.nodes.findIndex(({ source }) => source === ref) ?? -1;
  if (!path || index < 0) throw new InputError(`${ref} is no point of a path`);
  return { path, rows: path.nodes.map(({ source }) => draft.row(source)), index };
}

function addPoint(draft: Draft, table: string, owner: Values, point: number, at: Point): void {
  const facing: Values =
    table.startsWith('waypoint_data') || table.endsWith('_node')
      ? { delay: 0 }
      : { Orientation: KEEP_HEADING };
  draft.insert(table, {
    ...owner,
    [table.endsWith('_node') ? 'NodeId' : 'point']: point,
    ...placed(at),
    ...facing,
  });
}

export function insertPoint(draft: Draft, { after, at }: { after: RowRef; at: Point }): string {
  const { path, rows, index } = pathWith(draft, after);
  const point = pointOf(rows[index]) + 1;
  for (const row of rows.slice(index + 1)) draft.update(row, { Point: pointOf(row) + 1 });
  const owner = Object.entries(valuesOf(rows[0])).filter(([column]) =>
    rows[0].describe().key.slice(0, -1).includes(column),
  );
  addPoint(draft, tableOf(rows[0]), Object.fromEntries(owner), point, at);
  return `Insert point ${point} of ${titleOf(path)}`;
}

/** A walker whose path loses its last point stands. */
export function deletePoints(draft: Draft, refs: RowRef[]): void {
  for (const { path, rows } of new Map(
    refs.map((ref) => pathWith(draft, ref)).map((each) => [each.path, each]),
  ).values()) {
    let gone = 0;
    for (const row of rows)
      if (refs.includes(row.ref)) {
        draft.remove(row);
        gone++;
      } else draft.update(row, { Point: pointOf(row) - gone });
    const walkers =
      gone < rows.length
        ? []
        : draft.world.haunts.creatures.filter((spawn) => draft.world.haunts.pathOf(spawn) === path);
    for (const spawn of walkers)
      draft.update(draft.row(formationLedBy(draft, spawn)?.formation?.source ?? spawn.source), {
        MovementType: STANDS,
      });
  }
}

export function reversePath(draft: Draft, { point }: { point: RowRef }): string {
  const { path, rows } = pathWith(draft, point);
  rows.forEach((row, i) => draft.update(row, { Point: pointOf(rows[rows.length - 1 - i]) }));
  return `Reverse ${titleOf(path)}`;
}

/** Of those whose formation has a row, and a path, of its own. */
function formationLedBy({ world }: Draft, { id }: Spawn): Group | undefined {
  const group = world.definitions.groupOf.get(id);
  return group?.spawnsMembers &&
    group.formation &&
    group.members.some((member) => member.id === id && member.slot === 0)
    ? group
    : undefined;
}

/** The id for a formation's path: the one that it has to itself, emptied, or else a new one. */
function sharedPathFor(draft: Draft, group: Group | undefined): number {
  const { rows } = draft.world;
  const id = group?.formation ? draft.row(group.formation.source).number('PathId') : 0;
  if (id === 0 || rows.where('spawn_group_formation', 'PathId', id).length > 1) return draft.nextId('path');
  draft.remove(...rows.where('waypoint_path', 'PathId', id));
  return id;
}

/** It takes the place of the spawn's own path. A follower's goes to its leader. */
export function drawPath(draft: Draft, { guid, points }: { guid: Guid; points: Point[] }): string {
  const { rows, haunts, editing } = draft.world;
  const spawn = haunts.leaderOf(draft.spawn(guid)) ?? draft.spawn(guid);
  const group = formationLedBy(draft, spawn);
  const write = (table: string, owner: Values): void =>
    points.forEach((at, i) => addPoint(draft, table, owner, i + 1, at));
  if (group?.formation) {
    const PathId = sharedPathFor(draft, group);
    write('waypoint_path', { PathId });
    draft.update(draft.row(group.formation.source), { PathId, MovementType: LOOPS });
    return `Draw a path of ${plural(points.length, 'point')} for group ${group.id}`;
  }
  if (editing?.hasAddonPaths) {
    if (rows.table('waypoint_path_node').length > 0)
      throw new InputError('Spoor cannot yet draw a new path in waypoint_path_node');
    const [id, addon] = [PATHS_PER_GUID * spawn.guid, rows.find(`creature_addon/${spawn.guid}`)];
    draft.remove(...rows.where('waypoint_data', 'id', id));
    write('waypoint_data', { id });
    if (addon) draft.update(addon, { path_id: id });
    else draft.insert('creature_addon', { guid: spawn.guid, path_id: id });
  } else {
    draft.remove(...rows.where('creature_movement', 'Id', spawn.guid));
    write('creature_movement', { Id: spawn.guid });
  }
  draft.update(draft.row(spawn.source), { MovementType: LOOPS, spawndist: 0 });
  return `Draw a path of ${plural(points.length, 'point')} for ${spawn.guid}`;
}
