// Spawning, dying and despawning. What others make of these is in population.ts.
import { selectCreatureAi } from '../ai/selection/select-creature-ai.ts';
import { assignTasks } from '../ai/tasks/task-system.ts';
import type { EventId, RowRef } from '../base/events.ts';
import { formatNumber } from '../base/text.ts';
import { ownPath } from '../content/world/paths.ts';
import { NEVER } from '../sim/columns.ts';
import { teleport } from '../sim/movement/locomotion.ts';
import { beginMovement, setMovement } from '../sim/movement/movement.ts';
import type { World } from '../sim/world.ts';
import { type EntryChoice, entryLabel } from './entry-choice.ts';

export interface Reason {
  text: string;
  source?: RowRef;
  cause?: EventId | null;
}

export function noteAbsence(world: World, entity: number, { text, source, cause }: Reason): void {
  world.emit(world.entities[entity], { type: 'absent', text: `Does not spawn: ${text}`, source, cause });
}

/** What the creature's own row asks for. */
export function beginOwnMovement(world: World, entity: number, cause: EventId): void {
  const { movement: type, guid, home: centre, wanderRadius: radius, source } = world.spawnOf(entity);
  const path = ownPath(world.definitions.paths, guid, world.columns.entry[entity]);
  beginMovement(world, entity, { type, path, centre, radius, source }, cause);
}

export function spawn(
  world: World,
  entity: number,
  { entry, decision }: EntryChoice,
  cause?: EventId | null,
): void {
  const { columns } = world;
  const { id, kind, home, heading, movement, source } = world.spawnOf(entity);
  const state = world.entities[entity];
  columns.respawnAt[entity] = NEVER;
  if (entry === 0) {
    world.emit(state, {
      type: 'absent',
      text: 'Does not spawn: no entry is left for it',
      decision,
      cause,
      source,
    });
    return;
  }
  Object.assign(state, { draws: {}, held: false, respawnCause: null });
  columns.generation[entity]++;
  columns.alive[entity] = 1;
  columns.entry[entity] = entry;
  columns.heading[entity] = heading;
  world.setState(entity, kind === 'creature' ? 'idle' : 'object');
  teleport(world, entity, home, movement === 'spline' || kind === 'gameobject');
  const text = `Spawns as ${entryLabel(world, entity, entry)}`;
  const event = world.emit(state, { type: 'spawn', text, data: { entry }, decision, cause, source });
  world.lifeChanges.push({ entity, change: 'spawned', event, cause: cause ?? null });
  if (kind === 'gameobject') return;

  selectCreatureAi(world, entity, event);
  const group = world.definitions.groupOf.get(id);
  const isLed =
    group &&
    world.groupState(group.id).formation &&
    group.members.some((member) => member.id === id && member.slot >= 0);
  if (!assignTasks(world, entity, event) && !isLed) beginOwnMovement(world, entity, event);
}

/** Takes a creature out of the living. `respawnSeconds` replaces the roll from its own or its group's range. */
export function remove(
  world: World,
  entity: number,
  change: 'died' | 'despawned',
  reason: Reason,
  respawnSeconds?: number,
): void {
  const { columns } = world;
  if (!columns.alive[entity]) return;
  const own = world.spawnOf(entity);
  const [least, most] = world.definitions.groupOf.get(own.id)?.respawnSeconds ?? own.respawnSeconds;
  const seconds = respawnSeconds ?? world.randomOf(entity, 'respawn').integer(least, most);
  const rolled = respawnSeconds === undefined && most > least ? `, rolled from ${least} to ${most}` : '';
  const state = world.entities[entity];
  const event = world.emit(state, {
    type: change === 'died' ? 'death' : 'despawn',
    text: `${change === 'died' ? 'Dies' : 'Despawns'} ${reason.text}. It may respawn in ${formatNumber(seconds)} s${rolled}`,
    data: { respawnSeconds: seconds },
    cause: reason.cause,
    source: reason.source ?? own.source,
  });
  setMovement(world, entity, { kind: 'none' }, event);
  Object.assign(state, { tasks: null, respawnCause: event });
  for (const column of [columns.alive, columns.hasTasks, columns.task, columns.running]) column[entity] = 0;
  columns.slot[entity] = -1;
  columns.despawnAt[entity] = NEVER;
  // At least a tick, so that links in a circle cannot go round for ever within one.
  columns.respawnAt[entity] = world.tickAfter(Math.max(1, seconds * 1000));
  world.setState(entity, change === 'died' ? 'dead' : 'absent');
  world.lifeChanges.push({ entity, change, event, cause: reason.cause ?? null });
}

/** Ends the wait of one that is not alive. Its group, pool or links may still hold it back. */
export function clearRespawnTimer(world: World, entity: number, cause: EventId): void {
  const { columns, entities } = world;
  const isWaiting = columns.respawnAt[entity] !== NEVER || entities[entity].held;
  if (columns.alive[entity] || !isWaiting) return;
  columns.respawnAt[entity] = Math.min(columns.respawnAt[entity], world.tick);
  entities[entity].respawnCause = cause;
  const group = world.definitions.groupOf.get(entities[entity].id);
  if (group) world.groupState(group.id).dueAt = world.tick;
}
