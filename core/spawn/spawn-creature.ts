import { selectCreatureAi } from '../ai/selection/select-creature-ai.ts';
import { assignTasks } from '../ai/tasks/task-system.ts';
import type { EventId, RowRef } from '../base/events.ts';
import { ownPath } from '../content/world/definitions.ts';
import { teleport } from '../sim/movement/locomotion.ts';
import { beginMovement } from '../sim/movement/movement.ts';
import type { World } from '../sim/world.ts';
import { chooseOwnEntry, type EntryChoice, entryLabel } from './entry-choice.ts';

export function noteAbsence(
  world: World,
  entity: number,
  reason: string,
  source: RowRef,
  cause?: EventId,
): void {
  world.emit(world.entities[entity], { type: 'absent', text: `Does not spawn: ${reason}`, source, cause });
}

/** Brings a creature into the world. One that is `inFormation` gets its movement from the formation. */
export function spawnCreature(
  world: World,
  entity: number,
  { entry, decision }: EntryChoice,
  { cause, inFormation = false }: { cause?: EventId; inFormation?: boolean } = {},
): void {
  const { columns } = world;
  const spawn = world.spawnOf(entity);
  const { source } = spawn;
  const state = world.entities[entity];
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
  state.draws = {};
  columns.generation[entity]++;
  columns.alive[entity] = 1;
  columns.entry[entity] = entry;
  columns.heading[entity] = spawn.heading;
  world.setState(entity, 'idle');
  teleport(world, entity, spawn.home, spawn.movement === 'spline');
  const text = `Spawns as ${entryLabel(world, entry)}`;
  const spawned = world.emit(state, { type: 'spawn', text, data: { entry }, decision, cause, source });

  selectCreatureAi(world, entity, spawned);
  if (assignTasks(world, entity, spawned) || inFormation) return;
  const path = ownPath(world.definitions, spawn.guid, entry);
  const order = { type: spawn.movement, path, centre: spawn.home, radius: spawn.wanderRadius, source };
  beginMovement(world, entity, order, spawned);
}

export function spawnUngrouped(world: World): void {
  const groups = [...world.definitions.groups.values()];
  const grouped = new Set(groups.flatMap(({ members }) => members.map(({ guid }) => guid)));
  world.entities.forEach(({ guid }, entity) => {
    if (grouped.has(guid)) return;
    const { withheld } = world.spawnOf(entity);
    if (withheld) noteAbsence(world, entity, withheld.reason, withheld.source);
    else spawnCreature(world, entity, chooseOwnEntry(world, entity, false) ?? { entry: 0 });
  });
}
