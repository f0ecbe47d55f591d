// Lets a changed row or module take effect in a run that is under way.
import { reloadModule } from '../ai/groups/load-modules.ts';
import { hasSkirmish } from '../ai/groups/state.ts';
import type { EventId, RowRef } from '../base/events.ts';
import type { Definitions } from '../content/world/definitions.ts';
import type { Intervention } from '../scenario/interventions.ts';
import { luaRef } from '../scenario/lua-rows.ts';
import { arrangeFormation } from '../spawn/formation.ts';
import { beginOwnMovement } from '../spawn/life.ts';
import { required, type World } from './world.ts';

/** What the state has copied from a group's rows. */
function refreshGroups(world: World, before: Definitions, ref: RowRef, cause: EventId): void {
  for (const state of world.groups) {
    const [old, now] = [before, world.definitions].map(({ groups }) => required(groups, state.groupId));
    const isAffected =
      [now, ...now.members, ...now.entries].some(({ source }) => source === ref) ||
      ref === before.conditions.get(now.conditionId)?.source;
    const isReformed = JSON.stringify(old.formation) !== JSON.stringify(now.formation);
    if (!isAffected && !isReformed) continue;
    state.cause = cause;
    world.wakeGroup(state);
    if (isReformed) state.formation = now.formation ?? null;
    const movesOtherwise =
      old.formation?.movement !== now.formation?.movement || old.formation?.pathId !== now.formation?.pathId;
    // Without its slot, the leader is told afresh how to lead.
    if (movesOtherwise && state.leader >= 0) world.columns.slot[state.leader] = -1;
    arrangeFormation(world, state.groupId, cause);
  }
}

function refreshMovement(world: World, before: Definitions, ref: RowRef, cause: EventId): void {
  const { alive, slot, leader, moving, wakeAt } = world.columns;
  world.entities.forEach(({ id, movement, tasks, summoning }, entity) => {
    if (!alive[entity] || summoning) return;
    const goal =
      movement.kind === 'path' && world.definitions.paths.get(movement.pathId)?.nodes[movement.next];
    if (goal && goal.source === ref && moving[entity]) wakeAt[entity] = world.tick;
    const [old, now] = [required(before.spawns, id), world.spawnOf(entity)];
    const movesOtherwise = old.movement !== now.movement || old.wanderRadius !== now.wanderRadius;
    if (movesOtherwise && !tasks && slot[entity] < 0 && leader[entity] < 0)
      beginOwnMovement(world, entity, cause);
  });
}

export function applyEdit(world: World, { edit: ref, set = {}, module }: Intervention, index: number): void {
  const values = Object.entries(set).map(([column, value]) => `${column} to ${value}`);
  const cause = world.report(-1, {
    type: 'intervention',
    text: ref === undefined ? `Replaces ${module}` : `Sets ${values.join(', ')} in ${ref}`,
    source: ref ?? luaRef(module ?? '', 1),
  });
  // An edit at the start is in the content already.
  const content = world.edits.find(({ intervention }) => intervention === index);
  if (!content) return;
  const before = world.definitions;
  world.takeContent(content);
  if (ref !== undefined) {
    refreshGroups(world, before, ref, cause);
    refreshMovement(world, before, ref, cause);
  } else if (hasSkirmish(world) && module) reloadModule(world, module, cause);
}
