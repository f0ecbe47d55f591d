// One thing leads to another, through groups, links and AIs. This follows it all up within the tick.
import { tellOwned } from '../ai/control.ts';
import { tellSkirmish } from '../ai/groups/system.ts';
import { hear } from '../ai/hear.ts';
import { updatePopulation } from '../spawn/population.ts';
import { summon } from '../spawn/summons.ts';
import { tellCompany } from '../spawn/together.ts';
import type { World } from './world.ts';

/** Rows can set each other off without end: one after another, or several each. */
const MAX_ROUNDS = 32;
const MAX_SIGNALS_PER_ENTITY = 20;
const MAX_SIGNALS_BASE = 1000;

function cutOff(world: World): void {
  const [{ entity, event }] = world.signals.splice(0);
  const text =
    'Is cut off: events set each other off without end, and those still waiting in this tick are dropped';
  world.report(entity, { type: 'finding', text, data: { rule: 'event-loop' }, cause: event, aside: true });
}

/** It can add entities, so callers must not hold a column across it. */
export function settle(world: World): void {
  const { signals, summonRequests, lifeChanges } = world;
  if (signals.length + summonRequests.length + lifeChanges.length === 0) return;
  let budget = MAX_SIGNALS_BASE + MAX_SIGNALS_PER_ENTITY * world.entities.length;
  for (
    let round = 0;
    signals.length + summonRequests.length > 0 || (round === 0 && lifeChanges.length > 0);
    round++
  ) {
    for (const request of summonRequests.splice(0)) summon(world, request);
    if (lifeChanges.length > 0) updatePopulation(world);
    budget -= signals.length;
    if (signals.length > 0 && (round >= MAX_ROUNDS || budget < 0)) return cutOff(world);
    for (const signal of signals.splice(0)) {
      hear(world, signal);
      tellCompany(world, signal);
      tellOwned(world, signal);
      tellSkirmish(world, signal);
    }
    if (lifeChanges.length > 0) updatePopulation(world);
  }
}
