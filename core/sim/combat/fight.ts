// Entering and leaving combat.
import { AI_NAMES, NEVER_ATTACK } from '../../ai/selection/ai-names.ts';
import type { EventId } from '../../base/events.ts';
import { AGGRO_REASONS, type AggroReason, COMBAT, CONTROL } from '../columns.ts';
import { conductOf } from '../conduct.ts';
import { suspendMovement } from '../movement/movement.ts';
import { stir } from '../stir.ts';
import type { Fight } from '../unit-state.ts';
import type { Reason, World } from '../world.ts';
import { fightObstacle } from './hostility.ts';

interface Provocation extends Reason {
  how: AggroReason;
  /** Who brought it in, if not the enemy. */
  from?: number;
}

export const attackOption = (world: World, enemy: number): string => `attack ${world.entities[enemy].id}`;

export const isTaskDriven = ({ entities, columns }: World, entity: number): boolean =>
  !!entities[entity].tasks && columns.control[entity] === CONTROL.none;

/** By the value of the driver column. */
const PICKS_NO_VICTIM = [false, ...AI_NAMES.map((name) => NEVER_ATTACK.includes(name))];

/** Why it never picks a target. */
export function pacifism(world: World, entity: number): string | undefined {
  const driver = world.columns.driver[entity];
  if (isTaskDriven(world, entity)) return 'its tasks decide what it does';
  if (PICKS_NO_VICTIM[driver]) return `${AI_NAMES[driver - 1]} picks no victim`;
  return conductOf(world, entity).stance === 'passive' ? 'it is passive' : undefined;
}

/** Whoever is on a threat list has its owner on their own. */
export function areFighting(world: World, entity: number, enemy: number): boolean {
  for (const threat of world.entities[entity].fight?.threats ?? []) if (threat.enemy === enemy) return true;
  return false;
}

function enter(
  world: World,
  entity: number,
  enemy: number,
  { how, from = enemy, text, cause, source }: Provocation,
): EventId {
  const { columns, tick } = world;
  const state = world.entities[entity];
  const { fight } = state;
  if (fight && areFighting(world, entity, enemy)) return fight.cause;
  stir(world, entity);
  const aside = !!fight || !!pacifism(world, entity);
  const event = world.report(entity, {
    type: fight ? 'enemy' : 'aggro',
    data: { how },
    aside,
    routine: !!state.unit,
    option: attackOption(world, enemy),
    text,
    cause,
    source,
  });
  if (fight) {
    fight.threats.push({ enemy, amount: 0 });
    if (columns.target[entity] < 0) fight.targetCause = event;
    return event;
  }
  const origin = world.positionOf(entity);
  state.fight = {
    threats: [{ enemy, amount: 0 }],
    cause: event,
    targetCause: event,
    startedAt: tick,
    origin,
    extendedAt: tick,
    extendedFrom: origin,
    caller: -1,
    standingSince: -1,
    unreachableSince: -1,
    replanAt: 0,
    swingAt: tick,
    taunt: null,
    flight: null,
    spellsReadyAt: null,
    reportedState: null,
    reportedEnemy: -1,
  };
  columns.combat[entity] = COMBAT.fighting;
  columns.thinkAt[entity] = tick;
  columns.pulledBy[entity] = from;
  columns.aggroReason[entity] = AGGRO_REASONS.indexOf(how);
  if (!aside) {
    columns.target[entity] = enemy;
    suspendMovement(world, entity);
  }
  world.signals.push({ what: 'aggro', entity, other: enemy, event });
  return event;
}

/** Puts both in combat, and each on the other's threat list. Returns what prevents that, if anything. */
export function engage(
  world: World,
  entity: number,
  enemy: number,
  provocation: Provocation,
): string | undefined {
  const obstacle = fightObstacle(world, entity, enemy);
  if (obstacle) return obstacle;
  const cause = enter(world, entity, enemy, provocation);
  const how = provocation.how === 'pull' ? 'pull' : 'attacked';
  enter(world, enemy, entity, {
    how,
    text: `Is ${how === 'pull' ? 'pulled' : how} by ${world.mention(entity)}`,
    cause,
  });
  return undefined;
}

/** As `engage`, for one that means to fight. */
export const startAttack = (
  world: World,
  entity: number,
  enemy: number,
  provocation: Provocation,
): string | undefined => pacifism(world, entity) ?? engage(world, entity, enemy, provocation);

export function changeThreat({ threats }: Fight, enemy: number, change: (amount: number) => number): void {
  for (const threat of threats)
    if (threat.enemy === enemy) threat.amount = Math.max(0, change(threat.amount));
  if (threats.some(({ amount }, i) => i > 0 && amount > threats[i - 1].amount))
    threats.sort((a, b) => b.amount - a.amount);
}

function forget(world: World, entity: number, enemy: number, cause: EventId): void {
  const { fight } = world.entities[entity];
  if (!fight) return;
  stir(world, entity);
  fight.threats = fight.threats.filter((threat) => threat.enemy !== enemy);
  if (world.columns.target[entity] === enemy) world.columns.target[entity] = -1;
  if (world.columns.target[entity] < 0) fight.targetCause = cause;
}

export function dropEnemy(world: World, entity: number, enemy: number, cause: EventId): void {
  forget(world, entity, enemy, cause);
  forget(world, enemy, entity, cause);
}

/** Takes it off every threat list. Its enemies notice when they next choose a target. */
export function leaveFight(world: World, entity: number, cause: EventId): void {
  const { columns } = world;
  const state = world.entities[entity];
  for (const { enemy } of state.fight?.threats ?? []) forget(world, enemy, entity, cause);
  state.fight = state.homing = null;
  stir(world, entity);
  if (state.magic) state.magic.casting = null;
  for (const column of [columns.combat, columns.aggroReason, columns.leashRadius]) column[entity] = 0;
  columns.target[entity] = columns.pulledBy[entity] = -1;
}

export const callersFight = (world: World, { caller }: Fight): Fight | null =>
  caller < 0 ? null : world.entities[caller].fight;

/** A hostile exchange restarts the soft leash's clock, which those who answered a first call share. */
export function extendLeash(world: World, entity: number): void {
  const { fight } = world.entities[entity];
  if (!fight) return;
  const here = world.positionOf(entity);
  // Its AI redraws the leash's circle.
  if (here.x !== world.columns.leashX[entity] || here.y !== world.columns.leashY[entity]) stir(world, entity);
  fight.extendedFrom = here;
  fight.extendedAt = world.tick;
  const shared = callersFight(world, fight);
  if (shared) shared.extendedAt = world.tick;
}
