// What a creature's AI makes of the things that happen to it.

import type { EventId } from '../base/events.ts';
import { makeFirstCall } from '../sim/combat/help.ts';
import { showAggroRadius } from '../sim/combat/senses.ts';
import type { Signal } from '../sim/signals.ts';
import type { World } from '../sim/world.ts';
import { CRITTER, startle } from './builtin/critter.ts';
import { behaviourOf } from './builtin/registry.ts';
import { createMind, hearRules } from './events/engine.ts';
import { callScript, SCRIPT_HOOKS, startUserScript } from './user/user-script.ts';

/** Builds a fresh AI for whichever has just been selected. */
export function startAi(world: World, entity: number, cause: EventId): void {
  createMind(world, entity, cause);
  startUserScript(world, entity);
  showAggroRadius(world, entity);
  world.columns.thinkAt[entity] = world.tick;
}

export function hear(world: World, signal: Signal): void {
  const { what, entity, other, event } = signal;
  if (!world.columns.alive[entity] && what !== 'died') return;
  if (what === 'spawned') startAi(world, entity, event);
  if (what === 'aggro') makeFirstCall(world, entity, other, event);
  if (what === 'hit' && behaviourOf(world, entity) === CRITTER) startle(world, signal);
  hearRules(world, signal);
  const hook = SCRIPT_HOOKS[what];
  if (hook) callScript(world, entity, hook, event, other);
  const summoner = what === 'died' ? (world.entities[entity].summoning?.summoner ?? -1) : -1;
  if (summoner >= 0) world.signals.push({ what: 'summonDied', entity: summoner, other: entity, event });
}
