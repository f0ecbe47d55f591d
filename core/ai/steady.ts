// At most ticks of a fight, a creature's AI would come to what it did at the last. Finding that out means
// fetching its fight, threats and auras from all over memory, which is most of what a large battle costs. So
// a creature notes how long it is steady, and until then only columns are read. It must change no behaviour.
import { NEVER } from '../base/columns.ts';
import { stateIndex } from '../sim/columns.ts';
import { isInMelee, isRooted } from '../sim/combat/body.ts';
import { hasClosedIn, RANGED_MODE } from '../sim/combat/chase.ts';
import { leashesHoldUntil } from '../sim/combat/leash.ts';
import { firstExpiry } from '../sim/combat/spells.ts';
import { keepsTarget } from '../sim/combat/threat.ts';
import { conductOf } from '../sim/conduct.ts';
import { faceTowards } from '../sim/movement/locomotion.ts';
import { STIRRED } from '../sim/stir.ts';
import type { Fight } from '../sim/unit-state.ts';
import type { World } from '../sim/world.ts';
import type { Behaviour } from './builtin/behaviour.ts';
import { decideByThreat, fightTarget } from './builtin/fighter.ts';
import { castsByItself } from './builtin/spell-list.ts';

const [ATTACK, CHASE, CAST, FLEE, EVADE] = (['attack', 'chase', 'cast', 'flee', 'evade'] as const).map(
  stateIndex,
);

/** Whether its AI would change nothing but the way that it faces. EventAI's rows are polled regardless. */
export function isSteady(world: World, entity: number): boolean {
  const { steadyUntil, state, moving, target } = world.columns;
  if (world.tick >= steadyUntil[entity]) return false;
  switch (state[entity]) {
    case ATTACK:
      return (
        isInMelee(world, entity, target[entity]) &&
        !(moving[entity] && hasClosedIn(world, entity, target[entity]))
      );
    case CHASE:
      return moving[entity] === 1 && !isInMelee(world, entity, target[entity]);
    case CAST:
      return !moving[entity];
    default:
      return state[entity] === FLEE || (state[entity] === EVADE && moving[entity] === 1);
  }
}

export function goOnSteadily(world: World, entity: number): void {
  const { state, moving, target } = world.columns;
  if (state[entity] === ATTACK && !moving[entity]) faceTowards(world, entity, target[entity]);
}

/** When `fightTarget`, or the end of a cast, next has something to do. */
function nextActAt(world: World, entity: number, fight: Fight): number {
  const { magic, errand } = world.entities[entity];
  const state = world.columns.state[entity];
  if (state === CAST)
    return magic?.casting && fight.reportedEnemy === world.columns.target[entity]
      ? magic.casting.endsAt
      : STIRRED;
  const isMoving = world.columns.moving[entity] === 1;
  if (fight.flight) {
    const { until, pausedUntil } = fight.flight;
    if (state !== FLEE || errand) return STIRRED;
    return isMoving || isRooted(world, entity) ? until : Math.min(until, pausedUntil);
  }
  const { rangedMode, melees } = conductOf(world, entity);
  if (errand || rangedMode !== RANGED_MODE.off || castsByItself(world, entity)) return STIRRED;
  if (state === CHASE) return fight.replanAt;
  if (state !== ATTACK || (!isMoving && fight.standingSince < 0)) return STIRRED;
  return Math.min(melees ? fight.swingAt : NEVER, isMoving ? fight.replanAt : NEVER);
}

/** The tick at which its AI must next run, unless something stirs it first. Ask just after it has run. */
export function steadyUntil(world: World, entity: number, behaviour: Behaviour): number {
  const { fight, homing, magic, memory } = world.entities[entity];
  if (memory !== null) return STIRRED;
  const aurasHoldUntil = magic ? firstExpiry(magic) : NEVER;
  if (homing) return aurasHoldUntil;
  const isPlainFighter = behaviour.decide === decideByThreat && behaviour.act === fightTarget;
  if (!fight || !isPlainFighter || !keepsTarget(world, entity, fight)) return STIRRED;
  // Roots make its choice of target depend on distances, which only standing in melee takes care of.
  if (fight.threats.length > 1 && world.columns.state[entity] !== ATTACK && isRooted(world, entity))
    return STIRRED;
  return Math.min(aurasHoldUntil, leashesHoldUntil(world, entity, fight), nextActAt(world, entity, fight));
}
