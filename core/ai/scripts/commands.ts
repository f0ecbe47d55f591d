// The database script commands that Spoor runs.
import { type EventId, mention } from '../../base/events.ts';
import { formatNumber } from '../../base/text.ts';
import { type Formation, FORMATION_SHAPES, formationOptions } from '../../content/world/groups.ts';
import { entryPathId, ownPath, sharedPathId } from '../../content/world/paths.ts';
import type { ContentRow } from '../../content/world/rows.ts';
import { scriptKey } from '../../content/world/scripts.ts';
import { MOVEMENT_TYPES } from '../../content/world/spawns.ts';
import { bearing, wrapAngle } from '../../math/trig.ts';
import { setWorldstate } from '../../sim/facts.ts';
import { halt, teleport } from '../../sim/movement/locomotion.ts';
import { beginMovement, runErrand } from '../../sim/movement/movement.ts';
import { startScript } from '../../sim/script-queue.ts';
import type { World } from '../../sim/world.ts';
import { arrangeFormation } from '../../spawn/formation.ts';

/** One row of a script, with who it is about. `source` and `target` are entities, or -1. */
export interface Step {
  world: World;
  row: ContentRow;
  source: number;
  target: number;
  /** Records what the step did, and returns that event. */
  record(text: string): EventId;
}

interface Command {
  /** Whether it needs a source that is alive. */
  needsBody: boolean;
  /** Returns why it could not run, if it could not. */
  run(step: Step): string | void;
}

const OPTION_FLAG = 8;
const FORMATION_ACTION = { shape: 100, spread: 101, options: 102, create: 150, remove: 151 };
const hasOption = (row: ContentRow): boolean => (row.number('data_flags') & OPTION_FLAG) !== 0;

function moveTo({ world, row, source, record }: Step): void {
  const goal = { x: row.number('x'), y: row.number('y'), z: row.number('z') };
  const facing = row.number('o') === 0 ? null : wrapAngle(row.number('o'));
  const place = Object.values(goal)
    .map((value) => formatNumber(value, 1))
    .join(', ');
  const isTurn = Object.values(goal).every((value) => value === 0);
  record(isTurn ? 'Turns on the spot' : `${hasOption(row) ? 'Teleports' : 'Moves'} to ${place}`);
  if (!isTurn && !hasOption(row)) return runErrand(world, source, goal, facing);
  if (!isTurn) {
    teleport(world, source, goal);
    world.columns.wakeAt[source] = world.tick;
  }
  world.columns.heading[source] = facing ?? world.columns.heading[source];
}

function changeMovement({ world, row, source, record }: Step): string | void {
  const [type, parameter] = [MOVEMENT_TYPES.at(row.number('datalong')), row.number('datalong2')];
  if (!type) return `movement type ${row.number('datalong')} is not simulated`;
  const { paths } = world.definitions;
  const { guid, home, wanderRadius } = world.spawnOf(source);
  const entry = world.columns.entry[source];
  const path =
    parameter === 0
      ? ownPath(paths, guid, entry)
      : (paths.get(entryPathId(entry, parameter)) ?? paths.get(sharedPathId(parameter)));
  const centre = hasOption(row) ? world.positionOf(source) : home;
  beginMovement(
    world,
    source,
    { type, path, centre, radius: parameter || wanderRadius, source: row.ref },
    record('Changes its movement'),
  );
}

function pauseWaypoints({ world, row, source, record }: Step): string | void {
  const { movement } = world.entities[source];
  if (movement.kind !== 'path') return 'it is not following waypoints';
  const wasPaused = movement.paused;
  movement.paused = row.number('datalong') !== 0;
  record(movement.paused ? 'Pauses its waypoints' : 'Resumes its waypoints');
  if (movement.paused) {
    halt(world, source);
    world.setState(source, 'wait');
  } else if (wasPaused) world.columns.wakeAt[source] = world.tick;
}

function face({ world, row, source, target, record }: Step): string | void {
  const resets = row.number('datalong') !== 0;
  if (!resets && (target < 0 || target === source)) return 'it has no target to face';
  const { x, y, heading } = world.columns;
  heading[source] = resets
    ? world.spawnOf(source).heading
    : bearing(x[target] - x[source], y[target] - y[source]);
  record(resets ? 'Faces the way that it spawned' : `Faces ${mention(world.entities[target].id)}`);
}

/** Undefined for a change that cannot be made. Null is no formation. */
function changedFormation(row: ContentRow, current: Formation | null): Formation | null | undefined {
  const [action, value] = [row.number('datalong'), row.number('datalong2')];
  if (action === FORMATION_ACTION.remove) return null;
  if (action === FORMATION_ACTION.create) {
    const shape = FORMATION_SHAPES[row.number('dataint')];
    const options = formationOptions(row.number('dataint2'));
    return (
      shape && { shape, spread: row.number('x'), ...options, movement: 'stand', pathId: '', source: row.ref }
    );
  }
  if (!current) return undefined;
  if (action === FORMATION_ACTION.shape)
    return FORMATION_SHAPES[value] && { ...current, shape: FORMATION_SHAPES[value] };
  if (action === FORMATION_ACTION.spread) return { ...current, spread: row.number('x') };
  return action === FORMATION_ACTION.options ? { ...current, ...formationOptions(value) } : undefined;
}

function changeFormation({ world, row, source, record }: Step): string | void {
  const { groups, groupOf } = world.definitions;
  const named =
    row.number('datalong') >= FORMATION_ACTION.create ? groups.get(row.number('datalong2')) : undefined;
  const group = named ?? groupOf.get(world.entities[source]?.id);
  if (!group) return 'there is no such group';
  const state = world.groupState(group.id);
  const formation = changedFormation(row, state.formation);
  if (formation === undefined) return `formation action ${row.number('datalong')} does not apply`;
  state.formation = formation;
  const now = formation ? `${formation.shape}, spread ${formatNumber(formation.spread)}` : 'none';
  arrangeFormation(world, group.id, record(`Sets the formation of ${mention(state.id)} to ${now}`));
}

const onBody = (run: Command['run']): Command => ({ needsBody: true, run });
const anywhere = (run: Command['run']): Command => ({ needsBody: false, run });

export const COMMANDS = new Map<number, Command>([
  [0, anywhere(({ row, record }) => void record(`Says text ${row.number('dataint')}`))],
  [1, onBody(({ row, record }) => void record(`Plays emote ${row.number('datalong')}`))],
  [3, onBody(moveTo)],
  [
    18,
    onBody(({ world, row, source, record }) => {
      world.columns.despawnAt[source] = world.tickAfter(row.number('datalong'));
      world.entities[source].respawnCause = record(
        `Is to despawn in ${formatNumber(row.number('datalong') / 1000)} s`,
      );
    }),
  ],
  [20, onBody(changeMovement)],
  [
    25,
    onBody(({ world, row, source, record }) => {
      const { running, speed } = world.columns;
      running[source] = Number(row.number('datalong') !== 0);
      speed[source] = world.speedOf(source);
      record(running[source] ? 'Runs from now on' : 'Walks from now on');
    }),
  ],
  [32, onBody(pauseWaypoints)],
  [36, onBody(face)],
  [
    45,
    anywhere(({ world, row, source, target, record }) => {
      const key = scriptKey('relay', row.number('datalong'));
      if (!world.definitions.scripts.has(key)) return `no input has relay script ${row.number('datalong')}`;
      return startScript(world, key, source, target, record('Calls a relay script'));
    }),
  ],
  [51, anywhere(changeFormation)],
  [
    53,
    anywhere(({ world, row, record }) => {
      const [variable, value] = [row.number('dataint'), row.number('dataint2')];
      setWorldstate(world, variable, value, record(`Sets worldstate ${variable} to ${value}`));
    }),
  ],
]);
