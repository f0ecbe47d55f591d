import { NEVER } from '../base/columns.ts';
import { continueHome } from '../sim/combat/evade.ts';
import { isIncapacitated, updateMagic } from '../sim/combat/spells.ts';
import { STIRRED } from '../sim/stir.ts';
import type { World } from '../sim/world.ts';
import type { Behaviour } from './builtin/behaviour.ts';
import { behaviourOf } from './builtin/registry.ts';
import { pollRules } from './events/engine.ts';
import { goOnSteadily, isSteady, steadyUntil } from './steady.ts';
import { callScript } from './user/user-script.ts';

/** All that comes after EventAI's rows. `wakeAt` is the latest that it must think again. */
function act(world: World, entity: number, behaviour: Behaviour, wakeAt: number): void {
  const { alive, thinkAt, pollAt } = world.columns;
  const state = world.entities[entity];
  if (alive[entity] && state.memory !== null)
    callScript(world, entity, 'update', state.fight?.targetCause ?? state.cause);
  if (alive[entity] && !state.homing && !isIncapacitated(world, entity)) behaviour.act(world, entity);
  if (!alive[entity]) return;
  const isBusy = state.fight || state.homing || state.memory !== null || behaviour.restless;
  thinkAt[entity] = isBusy ? world.tick + 1 : Math.min(thinkAt[entity], wakeAt, pollAt[entity]);
}

function thinkAfresh(world: World, entity: number): void {
  const { columns } = world;
  const behaviour = behaviourOf(world, entity);
  columns.thinkAt[entity] = columns.steadyUntil[entity] = NEVER;
  const magicAt = updateMagic(world, entity);
  if (!columns.alive[entity]) return;
  if (world.entities[entity].homing) continueHome(world, entity);
  else behaviour.decide(world, entity);
  pollRules(world, entity);
  act(world, entity, behaviour, magicAt);
  // It may have stirred itself, by what it has just done.
  if (columns.steadyUntil[entity] !== STIRRED)
    columns.steadyUntil[entity] = steadyUntil(world, entity, behaviour);
}

/** One tick of a creature's AI. */
export function think(world: World, entity: number): void {
  if (!isSteady(world, entity)) return thinkAfresh(world, entity);
  pollRules(world, entity);
  if (world.columns.steadyUntil[entity] === STIRRED)
    act(world, entity, behaviourOf(world, entity), world.tick + 1);
  else goOnSteadily(world, entity);
}
