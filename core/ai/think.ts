import { NEVER } from '../sim/columns.ts';
import { continueHome } from '../sim/combat/evade.ts';
import { isIncapacitated, updateMagic } from '../sim/combat/spells.ts';
import type { World } from '../sim/world.ts';
import { behaviourOf } from './builtin/registry.ts';
import { pollRules } from './events/engine.ts';
import { callScript } from './user/user-script.ts';

/** One tick of a creature's AI. */
export function think(world: World, entity: number): void {
  const { alive, thinkAt } = world.columns;
  const state = world.entities[entity];
  const behaviour = behaviourOf(world, entity);
  thinkAt[entity] = NEVER;
  const magicAt = updateMagic(world, entity);
  if (!alive[entity]) return;
  if (state.homing) continueHome(world, entity);
  else behaviour.decide(world, entity);
  pollRules(world, entity);
  if (alive[entity] && state.memory !== null)
    callScript(world, entity, 'update', state.fight?.targetCause ?? state.cause);
  if (alive[entity] && !state.homing && !isIncapacitated(world, entity)) behaviour.act(world, entity);
  if (!alive[entity]) return;
  const isBusy = state.fight || state.homing || state.memory !== null || behaviour.restless;
  thinkAt[entity] = isBusy ? world.tick + 1 : Math.min(thinkAt[entity], magicAt, state.mind?.pollAt ?? NEVER);
}
