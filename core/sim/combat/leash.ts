import { formatNumber } from '../../base/text.ts';
import { distance, flatDistance, type Point } from '../../math/geometry.ts';
import { coreOf } from '../conduct.ts';
import type { Fight } from '../unit-state.ts';
import type { World } from '../world.ts';
import { isRooted, isStunned, unreachableFor } from './body.ts';
import { extendLeash } from './fight.ts';
import { aggroRadius, yards } from './senses.ts';

const HARD_CHECK_MS = 3000;
const STANDING_EXTENDS_MS = 5000;
const VMANGOS = { minRadius: 50, aggroFactor: 1.5, patienceMs: 12_000, unreachableMs: 24_000 };
const CMANGOS = { radius: 30, unreachableMs: 10_000 };

export interface Leash {
  name: string;
  broken: boolean;
  /** Where it stands against its limits. */
  text(): string;
  circle?: { centre: Point; radius: number };
}

const seconds = (milliseconds: number): string => `${formatNumber(milliseconds / 1000, 1)} s`;

function hardLeash(world: World, entity: number, { origin, startedAt }: Fight): Leash | undefined {
  const radius = world.templateOf(entity).leashRange;
  if (radius === 0) return undefined;
  const away = (coreOf(world, entity) === 'cmangos' ? flatDistance : distance)(
    world.positionOf(entity),
    origin,
  );
  return {
    name: 'Hard leash',
    broken: away > radius && (world.tick - startedAt) % world.ticksIn(HARD_CHECK_MS) === 0,
    text: () =>
      `it is ${yards(away)} from where the fight began (limit ${formatNumber(radius, 1)}, checked every 3 s)`,
    circle: { centre: origin, radius },
  };
}

function softLeash(world: World, entity: number, fight: Fight, enemy: number): Leash | undefined {
  const { actsAsInDungeon, pursuitMs } = world.templateOf(entity);
  if (world.settings.dungeon || actsAsInDungeon) return undefined;
  const extendedAt = Math.max(fight.extendedAt, world.entities[fight.caller]?.fight?.extendedAt ?? 0);
  const quietMs = (world.tick - extendedAt) * world.settings.tickMs;
  const isCmangos = coreOf(world, entity) === 'cmangos';
  const [centre, patienceMs] = isCmangos
    ? [fight.extendedFrom, pursuitMs]
    : [fight.origin, VMANGOS.patienceMs];
  const radius = isCmangos
    ? CMANGOS.radius
    : Math.max(VMANGOS.minRadius, VMANGOS.aggroFactor * aggroRadius(world, entity, enemy));
  const theirs = distance(world.positionOf(enemy), centre);
  const away = isCmangos ? theirs : Math.min(theirs, distance(world.positionOf(entity), centre));
  const where = isCmangos
    ? `its target is ${yards(away)} from their last exchange`
    : `it and its target are at least ${yards(away)} from where the fight began`;
  return {
    name: 'Soft leash',
    broken: away > radius && quietMs > patienceMs,
    text: () =>
      `${where} (limit ${formatNumber(radius, 1)}), after ${seconds(quietMs)} without an exchange (limit ${seconds(patienceMs)})`,
    circle: { centre, radius },
  };
}

function noWay(world: World, entity: number): Leash | undefined {
  const waitedMs = unreachableFor(world, entity);
  if (waitedMs < 0 || !world.templateOf(entity).evadesUnreachable) return undefined;
  const { unreachableMs } = coreOf(world, entity) === 'cmangos' ? CMANGOS : VMANGOS;
  return {
    name: 'Unreachable target',
    broken: waitedMs >= unreachableMs,
    text: () => `it has had no way to its target for ${seconds(waitedMs)} (limit ${seconds(unreachableMs)})`,
  };
}

/** Everything that could make it give up on its target. */
export const leashesOf = (world: World, entity: number, fight: Fight, enemy: number): Leash[] =>
  [hardLeash(world, entity, fight), softLeash(world, entity, fight, enemy), noWay(world, entity)].filter(
    (leash) => !!leash,
  );

/** Keeps the leash's clock and its recorded circle. Returns a leash that is broken. */
export function checkLeashes(world: World, entity: number, fight: Fight, enemy: number): Leash | undefined {
  const stood = fight.standingSince < 0 ? 0 : world.tick - fight.standingSince;
  const hasStood = stood > 0 && stood % world.ticksIn(STANDING_EXTENDS_MS) === 0;
  if (
    coreOf(world, entity) === 'vmangos' &&
    (hasStood || isRooted(world, entity) || isStunned(world, entity))
  )
    extendLeash(world, entity);
  const leashes = leashesOf(world, entity, fight, enemy);
  const circle = leashes[0]?.circle;
  if (circle) {
    const { leashX, leashY, leashRadius } = world.columns;
    [leashX[entity], leashY[entity], leashRadius[entity]] = [circle.centre.x, circle.centre.y, circle.radius];
  }
  return leashes.find(({ broken }) => broken);
}

/** One that does not chase has no leash to break. Its fight ends once its enemies are as far and as quiet. */
export function isLeftBehind(world: World, entity: number, { threats, extendedAt }: Fight): boolean {
  const isQuiet = world.tick > extendedAt + world.ticksIn(VMANGOS.patienceMs);
  const isAlone = (): boolean =>
    threats.every(
      ({ enemy }) =>
        world.columns.target[enemy] !== entity && world.distanceBetween(entity, enemy) > VMANGOS.minRadius,
    );
  return isQuiet && !world.settings.dungeon && isAlone();
}
