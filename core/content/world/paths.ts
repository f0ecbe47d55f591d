import { groupBy } from '../../base/collections.ts';
import type { Guid, RowRef } from '../../base/ids.ts';
import type { Notices } from '../../base/notices.ts';
import { clamp, type Point } from '../../math/geometry.ts';
import { wrapAngle } from '../../math/trig.ts';
import type { ContentRow, ContentRows } from '../rows/rows.ts';
import { noteFault } from './faults.ts';
import type { Spawn } from './spawns.ts';

export interface PathNode extends Point {
  point: number;
  /** The way to face while waiting here, if any. */
  facing: number | undefined;
  waitMs: number;
  /** Its row has no wait, and the server gives it one for its script's sake. */
  waitsForScript?: boolean;
  scriptId: number;
  /** How far it roams while it waits here. */
  wanderRadius: number;
  /** The way here, when it is laid down and not searched for. */
  via: Point[];
  source: RowRef;
}

export interface Path {
  /** The table and the path's part of the key, such as `waypoint_path/12`. */
  id: string;
  name: string;
  nodes: PathNode[];
}

/** A `waypoint_path` whose PathId is an entry times this belongs to that entry. */
export const TEMPLATE_PATH_FACTOR = 256;
/** Half the width of a map, in yards. */
export const MAP_EDGE = 17066.17;
const KEEP_TRAVEL_HEADING = 100;

export const guidPathId = (guid: Guid): string => `creature_movement/${guid}`;
export const entryPathId = (entry: number, path = 0): string => `creature_movement_template/${entry}/${path}`;
export const sharedPathId = (path: number): string => `waypoint_path/${path}`;

function readNode(row: ContentRow, detours?: Map<number, ContentRow[]>): PathNode {
  const coordinate = (column: string): number => clamp(row.number(column), -MAP_EDGE, MAP_EDGE);
  const [orientation, waitMs] = [row.number('Orientation'), row.number('WaitTime')];
  const detour = row.spells('path_id') ? detours?.get(row.number('path_id')) : undefined;
  return {
    x: coordinate('PositionX'),
    y: coordinate('PositionY'),
    z: coordinate('PositionZ'),
    point: row.number('Point'),
    facing: orientation !== KEEP_TRAVEL_HEADING ? wrapAngle(orientation) : undefined,
    waitMs,
    scriptId: row.number('ScriptId'),
    wanderRadius: clamp(row.number('wander_distance'), 0, MAP_EDGE),
    via: detour?.map((each) => readNode(each)) ?? [],
    source: row.ref,
  };
}

export function readPaths(rows: ContentRows, notices: Notices): Map<string, Path> {
  const names = new Map(
    rows.table('waypoint_path_name').map((row) => [row.number('PathId'), row.text('Name')]),
  );
  const tables: [string, (row: ContentRow) => string, (row: ContentRow) => string][] = [
    ['creature_movement', (row) => guidPathId(row.number('Id')), (row) => `Path of guid ${row.number('Id')}`],
    [
      'creature_movement_template',
      (row) => entryPathId(row.number('Entry'), row.spells('PathId') ? row.number('PathId') : 0),
      (row) => `Path of entry ${row.number('Entry')}`,
    ],
    [
      'waypoint_path',
      (row) => sharedPathId(row.number('PathId')),
      (row) => names.get(row.number('PathId')) || `Path ${row.number('PathId')}`,
    ],
  ];
  const detours = rows.groupedBy('creature_movement_special', 'id');
  const paths = new Map<string, Path>();
  for (const [table, idOf, nameOf] of tables) {
    for (const [id, nodeRows] of groupBy(rows.table(table), idOf)) {
      const [first] = nodeRows;
      const name = nameOf(first);
      // VMaNGOS renumbers its points, and waypoint_path only logs the fault.
      if (first.number('Point') === 0 && table !== 'waypoint_path' && first.spells('PositionX')) {
        noteFault(notices, 'point-zero', first, [first.number('Id', 'Entry')], `${name} has a point 0`);
      } else {
        paths.set(id, { id, name, nodes: nodeRows.map((row) => readNode(row, detours)) });
      }
    }
  }
  return paths;
}

/** The path of a creature that moves by itself: its guid's, else its entry's. */
export function ownPath(paths: ReadonlyMap<string, Path>, guid: Guid, entry: number): Path | undefined {
  return (
    paths.get(guidPathId(guid)) ??
    paths.get(entryPathId(entry)) ??
    paths.get(sharedPathId(entry * TEMPLATE_PATH_FACTOR))
  );
}

/** The path that a spawn follows by itself, with its first entry. */
export const pathOf = (
  { pathId = '', guid, entry, entryChoices }: Spawn,
  paths: ReadonlyMap<string, Path>,
): Path | undefined => paths.get(pathId) ?? ownPath(paths, guid, entry || (entryChoices.at(0)?.entry ?? 0));
