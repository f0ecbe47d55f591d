import { groupBy } from '../../base/collections.ts';
import type { RowRef } from '../../base/events.ts';
import type { Notices } from '../../base/notices.ts';
import type { Point } from '../../math/geometry.ts';
import { wrapAngle } from '../../math/trig.ts';
import { MAP_EDGE } from './paths.ts';
import type { ContentRow, ContentRows } from './rows.ts';
import { nameInComment } from './templates.ts';

export const MOVEMENT_TYPES = ['stand', 'wander', 'loop', 'spline', 'outAndBack'] as const;
export type MovementType = (typeof MOVEMENT_TYPES)[number];

export interface Spawn {
  guid: number;
  /** 0 when it is chosen at spawn time. */
  entry: number;
  entryChoices: { entry: number; source: RowRef }[];
  home: Point;
  heading: number;
  wanderRadius: number;
  movement: MovementType;
  /** Why it does not spawn by itself, if it does not. */
  withheld: { reason: string; source: RowRef } | undefined;
  /** From the row's comment. Never hashed. */
  name: string | undefined;
  source: RowRef;
}

function movementOf(row: ContentRow, radius: number, notices: Notices): MovementType {
  const type = row.number('MovementType');
  const movement = MOVEMENT_TYPES.at(type);
  if (!movement) {
    const text = `guid ${row.number('guid')} has MovementType ${type}`;
    notices.add('warning', 'Unknown movement types, which stand still', text, row.place);
  }
  return !movement || (movement === 'wander' && radius === 0) ? 'stand' : movement;
}

function withheldBy(row: ContentRow, eventRows: ContentRow[] = []): Spawn['withheld'] {
  if (row.has('spawnMask') && row.number('spawnMask') === 0) {
    return { reason: 'spawnMask is 0, so only a script spawns it', source: row.ref };
  }
  const event = eventRows.find((each) => each.number('event') > 0);
  return event && { reason: `game event ${event.number('event')} is not running`, source: event.ref };
}

/** In guid order. */
export function readSpawns(rows: ContentRows, notices: Notices): Map<number, Spawn> {
  const byGuid = (table: string): Map<number, ContentRow[]> =>
    groupBy(rows.table(table), (row) => row.number('guid'));
  const [choices, events] = [byGuid('creature_spawn_entry'), byGuid('game_event_creature')];
  const spawns = new Map<number, Spawn>();
  for (const row of rows.table('creature')) {
    const guid = row.number('guid');
    const home = { x: row.number('position_x'), y: row.number('position_y'), z: row.number('position_z') };
    if (Math.max(Math.abs(home.x), Math.abs(home.y), Math.abs(home.z)) > MAP_EDGE) {
      notices.add('warning', 'Spawns skipped because they lie outside the map', `guid ${guid}`, row.place);
      continue;
    }
    const radius = Math.min(Math.max(0, row.number('spawndist', 'wander_distance')), MAP_EDGE);
    const movement = movementOf(row, radius, notices);
    spawns.set(guid, {
      guid,
      entry: row.number('id'),
      entryChoices: (choices.get(guid) ?? [])
        .map((choice) => ({ entry: choice.number('entry'), source: choice.ref }))
        .filter(({ entry }) => entry > 0),
      home,
      heading: wrapAngle(row.number('orientation')),
      wanderRadius: movement === 'stand' ? 0 : radius,
      movement,
      withheld: withheldBy(row, events.get(guid)),
      name: nameInComment(row.comment),
      source: row.ref,
    });
  }
  return spawns;
}
