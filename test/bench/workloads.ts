// The patrol workload: single-file formations of five, each looping eight waypoints in a square of its own.
import { Random, randomStream } from '../../core/math/random.ts';
import { plan } from '../support/worlds.ts';

export const CREATURES = 10_000;
/** The rate at which the workload is compared with its peers. A scenario has half of it unless it says otherwise. */
export const PATROL_TICK_MS = 50;
export const FORMATION_SIZE = 5;
export const FORMATION_SPREAD = 3;
export const WALK_SPEED = 2.5;
const WAYPOINTS = 8;
const SQUARE_YARDS = 60;
const ROWS_PER_STATEMENT = 1000;
const SINGLE_FILE = 1;
const LOOP = 2;

export function seededRandom(purpose) {
  const wordAt = randomStream(1, 'bench', purpose);
  let position = 0;
  return new Random(() => wordAt(position++));
}

/** `rows` are objects with the same keys. */
export function inserts(table, rows) {
  const literal = (value) => (typeof value === 'string' ? `'${value}'` : Number(value.toFixed(4)));
  const statements = [];
  for (let first = 0; first < rows.length; first += ROWS_PER_STATEMENT) {
    const values = rows
      .slice(first, first + ROWS_PER_STATEMENT)
      .map((row) => `(${Object.values(row).map(literal)})`);
    statements.push(`INSERT INTO ${table} (${Object.keys(rows[0])}) VALUES\n${values.join(',\n')};\n`);
  }
  return statements.join('');
}

/** The waypoints of each formation, for Spoor and its peers alike. */
export function patrolLoops(creatures) {
  const random = seededRandom('patrols');
  const formations = creatures / FORMATION_SIZE;
  const across = Math.ceil(Math.sqrt(formations));
  return Array.from({ length: formations }, (_, i) =>
    Array.from({ length: WAYPOINTS }, () => ({
      x: SQUARE_YARDS * ((i % across) + random.fraction()),
      y: SQUARE_YARDS * (Math.floor(i / across) + random.fraction()),
    })),
  );
}

/** In CMaNGOS's tables. Guids and group ids count from 1. */
export function patrolSql(creatures = CREATURES) {
  const groups = patrolLoops(creatures).map((loop, i) => ({ Id: i + 1, loop }));
  const members = groups.flatMap(({ Id, loop }) =>
    Array.from({ length: FORMATION_SIZE }, (_, slot) => ({
      Id,
      slot,
      guid: FORMATION_SIZE * (Id - 1) + slot + 1,
      start: loop[0],
    })),
  );
  return [
    inserts('creature_template', [{ Entry: 1, Name: 'Watchman', MinLevel: 10, MaxLevel: 10 }]),
    inserts(
      'creature',
      members.map(({ guid, start }) => ({ guid, id: 1, map: 0, position_x: start.x, position_y: start.y })),
    ),
    inserts(
      'spawn_group',
      groups.map(({ Id }) => ({ Id, Name: `Patrol ${Id}`, Type: 0 })),
    ),
    inserts(
      'spawn_group_spawn',
      members.map(({ Id, guid, slot }) => ({ Id, Guid: guid, SlotId: slot })),
    ),
    inserts(
      'spawn_group_formation',
      groups.map(({ Id }) => ({
        Id,
        FormationType: SINGLE_FILE,
        FormationSpread: FORMATION_SPREAD,
        PathId: Id,
        MovementType: LOOP,
      })),
    ),
    inserts(
      'waypoint_path',
      groups.flatMap(({ Id, loop }) =>
        loop.map(({ x, y }, i) => ({
          PathId: Id,
          Point: i + 1,
          PositionX: x,
          PositionY: y,
          Orientation: 100,
        })),
      ),
    ),
  ].join('');
}

/** Ready for `Simulation.start(plan.setup)` or `recordToFile`. `settings` are a scenario's, such as `seconds`. */
export const planPatrols = (creatures = CREATURES, settings = {}) => plan(patrolSql(creatures), settings);
