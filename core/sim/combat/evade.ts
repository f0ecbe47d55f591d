import type { EventId } from '../../base/events.ts';
import { flatDistance, type Point } from '../../math/geometry.ts';
import { COMBAT } from '../columns.ts';
import { conductOf } from '../conduct.ts';
import { teleport, walk } from '../movement/locomotion.ts';
import { resumeMovement, suspendMovement } from '../movement/movement.ts';
import { wayBetween } from '../movement/travel.ts';
import type { Pose } from '../unit-state.ts';
import type { Reason, World } from '../world.ts';
import { maxManaOf, restoreFaction } from './body.ts';
import { leaveFight } from './fight.ts';

const HOME_WITHIN = 0.01;
export const EVADE_OPTION = 'evade';

export function homeOf(world: World, entity: number): Pose {
  const { home, heading } = world.spawnOf(entity);
  return conductOf(world, entity).home ?? { ...home, heading };
}

function finishFight(world: World, entity: number, event: EventId): void {
  const { fight, conduct, summoning, respawnCause } = world.entities[entity];
  leaveFight(world, entity, event);
  if (!fight) return;
  if (conduct?.temporary.includes('faction')) restoreFaction(world, entity);
  if (conduct?.temporary.includes('rooted')) conduct.rooted = world.templateOf(entity).immobile;
  if (conduct) conduct.temporary = [];
  if (summoning?.lifetime?.idle && !respawnCause)
    world.columns.despawnAt[entity] = world.tickAfter(summoning.lifetime.ms);
  world.signals.push({ what: 'leftCombat', entity, other: -1, event });
}

/** Leaves combat, and goes on from where it stands. The reason's text follows "Stops fighting". */
export function stopFighting(world: World, entity: number, { text, ...reason }: Reason): void {
  const wasSteered = world.columns.steered[entity] === 1;
  const event = world.report(entity, {
    type: 'peace',
    text: `Stops fighting ${text}`,
    aside: !wasSteered,
    ...reason,
  });
  finishFight(world, entity, event);
  if (wasSteered) resumeMovement(world, entity);
}

/** Runs to where its movement was interrupted, or else to its spawn point. With no way there, it teleports. */
export function goHome(world: World, entity: number, interruptedAt: Point, cause: EventId): void {
  const state = world.entities[entity];
  const home = state.movement.kind === 'none' ? homeOf(world, entity) : undefined;
  const goal = home ? { x: home.x, y: home.y, z: home.z } : interruptedAt;
  suspendMovement(world, entity);
  state.errand = null;
  state.homing = { facing: home?.heading ?? null, cause };
  world.columns.combat[entity] = COMBAT.evading;
  world.columns.thinkAt[entity] = world.tick;
  world.setState(entity, 'evade');
  const { flies, runSpeed } = world.templateOf(entity);
  const { status, points } = flies
    ? { status: 'complete', points: [goal] }
    : wayBetween(world, world.positionOf(entity), goal);
  if (status === 'partial' || flatDistance(world.positionOf(entity), goal) < HOME_WITHIN)
    teleport(world, entity, goal, flies);
  else walk(world, entity, points, { speed: runSpeed, flying: flies });
  if (status === 'partial')
    world.report(entity, { type: 'teleport', text: 'Teleports home, having no way there', cause });
}

/** Gives up its fight, loses its auras and goes home. The reason's text follows "Evades". */
export function evade(world: World, entity: number, { text, ...reason }: Reason): void {
  const { columns } = world;
  const { fight, magic, tasks } = world.entities[entity];
  if (!columns.alive[entity] || columns.combat[entity] === COMBAT.evading) return;
  if (tasks || columns.owner[entity] >= 0 || world.isPlayer(entity))
    return stopFighting(world, entity, { text, ...reason });
  const interruptedAt = fight && columns.steered[entity] ? fight.origin : world.positionOf(entity);
  const event = world.report(entity, {
    type: 'evade',
    text: `Evades ${text}`,
    option: EVADE_OPTION,
    ...reason,
  });
  world.signals.push({ what: 'evade', entity, other: -1, event });
  finishFight(world, entity, event);
  if (magic) magic.auras = [];
  columns.mana[entity] = Number(maxManaOf(world, entity) > 0);
  goHome(world, entity, interruptedAt, event);
}

export function continueHome(world: World, entity: number): void {
  const state = world.entities[entity];
  if (!state.homing || world.columns.moving[entity]) return;
  const { facing, cause } = state.homing;
  state.homing = null;
  world.columns.combat[entity] = COMBAT.none;
  world.columns.heading[entity] = facing ?? world.columns.heading[entity];
  resumeMovement(world, entity);
  const text = state.movement.kind === 'none' ? 'Is back home' : 'Is back where it left off, and goes on';
  world.signals.push({
    what: 'home',
    entity,
    other: -1,
    event: world.report(entity, { type: 'home', text, cause }),
  });
}
