import { formatNumber } from '../../base/text.ts';
import { remove } from '../../spawn/life.ts';
import { conductOf, coreOf } from '../conduct.ts';
import { stir } from '../stir.ts';
import type { Fight } from '../unit-state.ts';
import type { Reason, World } from '../world.ts';
import { isInMelee, setHitPoints } from './body.ts';
import { areFighting, changeThreat, engage, extendLeash } from './fight.ts';
import { fightObstacle } from './hostility.ts';
import { keepsTarget } from './threat.ts';

/** `attacker` may be -1. A blow with no damage still starts a fight. The reason's text names the blow. */
export function hurt(
  world: World,
  attacker: number,
  victim: number,
  damage: number,
  { text, cause, source }: Reason,
): void {
  const { alive, hitPoints, maxHitPoints } = world.columns;
  if (!alive[victim]) return;
  const isExchange = attacker >= 0 && attacker !== victim && alive[attacker] === 1;
  const start = (): string | undefined =>
    engage(world, attacker, victim, {
      how: 'script',
      text: `Attacks ${world.mention(victim)}`,
      cause,
      source,
    });
  if (isExchange && (areFighting(world, attacker, victim) ? fightObstacle(world, attacker, victim) : start()))
    return;

  const floor = world.actorOf(victim)?.invulnerable ? Infinity : conductOf(world, victim).healthFloor;
  setHitPoints(world, victim, Math.max(hitPoints[victim] - damage, Math.min(floor, hitPoints[victim])));
  const left = `${formatNumber(hitPoints[victim], 0)} of ${maxHitPoints[victim]}`;
  const event = world.report(victim, {
    type: 'hit',
    text: `Takes ${formatNumber(damage, 0)} damage from ${text}, and has ${left} left`,
    data: { damage },
    routine: isExchange,
    aside: true,
    cause,
    source,
  });
  const { fight } = world.entities[victim];
  if (isExchange && fight) {
    changeThreat(fight, attacker, (amount) => amount + damage);
    if (attacker !== world.columns.target[victim] && !keepsTarget(world, victim, fight)) stir(world, victim);
    extendLeash(world, victim);
  }
  if (hitPoints[victim] > 0) world.signals.push({ what: 'hit', entity: victim, other: attacker, event });
  else remove(world, victim, 'died', { text: 'of its wounds', cause: event, by: attacker });
}

export function rollDamage(world: World, entity: number): number {
  const { damage } = world.templateOf(entity);
  return Math.round(world.randomOf(entity, 'damage').between(damage[0], damage[1]));
}

export function swingIfReady(world: World, entity: number, fight: Fight, enemy: number): void {
  if (world.tick < fight.swingAt || !conductOf(world, entity).melees || !isInMelee(world, entity, enemy))
    return;
  fight.swingAt = world.tickAfter(world.templateOf(entity).swingMs);
  if (coreOf(world, entity) === 'cmangos') extendLeash(world, entity);
  hurt(world, entity, enemy, rollDamage(world, entity), {
    text: `a swing by ${world.mention(entity)}`,
    cause: fight.targetCause,
  });
}
