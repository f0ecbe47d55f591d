// Carries creatures along their routes. What route to take is decided elsewhere.
import type { Ground } from '../../ground/ground.ts';
import { length3, type Point } from '../../math/geometry.ts';
import { bearing } from '../../math/trig.ts';
import type { World } from '../world.ts';

/** Shorter legs than this say nothing about where a creature faces. */
const MIN_TURNING_LEG = 0.01;

export interface Gait {
  speed: number;
  /** Flying creatures keep their points' heights. */
  flying?: boolean;
}

function onGround(world: World, { x, y, z }: Point): Point {
  return { x, y, z: world.ground?.standingHeight(x, y, z) ?? z };
}

function place(world: World, entity: number, point: Point): void {
  const { x, y, z } = world.columns;
  x[entity] = point.x;
  y[entity] = point.y;
  z[entity] = point.z;
}

function beginLeg(world: World, entity: number): void {
  const { columns, ground } = world;
  const goal = world.entities[entity].route[0];
  const dx = goal.x - columns.x[entity];
  const dy = goal.y - columns.y[entity];
  const dz = goal.z - columns.z[entity];
  const length = length3(dx, dy, dz);
  const scale = length > 0 ? 1 / length : 0;
  columns.directionX[entity] = dx * scale;
  columns.directionY[entity] = dy * scale;
  columns.directionZ[entity] = dz * scale;
  columns.legLeft[entity] = length;
  const hugs =
    ground &&
    !columns.flying[entity] &&
    ground.isOnSurface(goal) &&
    ground.isOnSurface(world.positionOf(entity));
  columns.hugsSurface[entity] = hugs ? 1 : 0;
  if (Math.abs(dx) + Math.abs(dy) > MIN_TURNING_LEG) columns.heading[entity] = bearing(dx, dy);
}

/** Followers plan from their leader's route, so they must plan again when it changes. */
function wakeFollowers(world: World, entity: number): void {
  for (const follower of world.entities[entity].followers) world.columns.wakeAt[follower] = world.tick;
}

/** Sets off along straight legs through the points. */
export function walk(world: World, entity: number, points: Point[], { speed, flying = false }: Gait): void {
  const { columns, ground } = world;
  // Adding 0 turns -0 into 0, which is what a snapshot's JSON would make of it.
  const route = points.map(({ x, y, z }) => ({ x: x + 0, y: y + 0, z: z + 0 }));
  if (ground && !flying)
    for (const point of route) point.z = ground.standingHeight(point.x, point.y, point.z);
  world.entities[entity].route = route;
  columns.moving[entity] = 1;
  columns.flying[entity] = Number(flying);
  columns.speed[entity] = speed;
  beginLeg(world, entity);
  wakeFollowers(world, entity);
}

export function faceTowards({ columns: { x, y, heading } }: World, entity: number, other: number): void {
  const dx = x[other] - x[entity];
  const dy = y[other] - y[entity];
  if (Math.abs(dx) + Math.abs(dy) > MIN_TURNING_LEG) heading[entity] = bearing(dx, dy);
}

export function halt(world: World, entity: number): void {
  world.entities[entity].route = [];
  world.columns.moving[entity] = 0;
  wakeFollowers(world, entity);
}

export function teleport(world: World, entity: number, point: Point, flying = false): void {
  place(world, entity, flying ? point : onGround(world, point));
  world.neighbours.invalidate();
  halt(world, entity);
}

/** Off the surface, the straight line of the leg says which floor is meant. */
function heightOnLeg({ columns, entities }: World, ground: Ground, entity: number): number {
  const { x, y, z, directionZ, legLeft } = columns;
  if (columns.hugsSurface[entity]) return ground.surfaceHeight(x[entity], y[entity]) ?? z[entity];
  return ground.standingHeight(
    x[entity],
    y[entity],
    entities[entity].route[0].z - directionZ[entity] * legLeft[entity],
  );
}

/** Stops a path whose points all coincide from looping for ever within one tick. */
const MAX_ARRIVALS_PER_TICK = 4;
const STOPPED = -1;

type OnArrival = (world: World, entity: number) => void;

/** Walks every leg that ends within this tick. Returns the seconds that are left over, or `STOPPED`. */
function finishLegs(world: World, entity: number, onArrival: OnArrival): number {
  const { legLeft, speed, moving } = world.columns;
  let seconds = world.tickSeconds;
  for (let arrivals = 0; legLeft[entity] <= speed[entity] * seconds;) {
    seconds -= legLeft[entity] / speed[entity];
    const { route } = world.entities[entity];
    place(world, entity, route[0]);
    route.shift();
    if (route.length > 0) {
      beginLeg(world, entity);
      continue;
    }
    halt(world, entity);
    onArrival(world, entity);
    if (!moving[entity] || ++arrivals === MAX_ARRIVALS_PER_TICK) return STOPPED;
  }
  return seconds;
}

/** One tick of travel. Time left over at the end of a leg or a route goes into the next, so speed is exact. */
export function advanceEveryone(world: World, onArrival: OnArrival): void {
  const { ground, tickSeconds } = world;
  const { x, y, z, directionX, directionY, directionZ, legLeft, speed, moving, flying } = world.columns;
  for (let entity = 0; entity < moving.length; entity++) {
    if (!moving[entity]) continue;
    let stride = speed[entity] * tickSeconds;
    if (legLeft[entity] <= stride) {
      const seconds = finishLegs(world, entity, onArrival);
      if (seconds === STOPPED) continue;
      stride = speed[entity] * seconds;
    }
    legLeft[entity] -= stride;
    x[entity] += directionX[entity] * stride;
    y[entity] += directionY[entity] * stride;
    z[entity] += directionZ[entity] * stride;
    if (ground && !flying[entity]) z[entity] = heightOnLeg(world, ground, entity);
  }
}
