import { withRoom } from '../../base/collections.ts';
import { PLACING_EVENT } from '../../base/events.ts';
import type { Entity } from '../../base/ids.ts';
import { cellAt, type NavGrid } from '../../ground/navgrid/navgrid.ts';
import { isWalkable } from '../../ground/navgrid/pathing.ts';
import { flatDistance, length2, lerp, type Point } from '../../math/geometry.ts';
import type { Frame } from '../../recording/frame.ts';
import type { Moment } from '../moments.ts';
import type { Detector, DetectorContext, DetectorSet } from './detector.ts';
import { BODY, living, placesIn, valuesOf, waypointRowOf } from './signs.ts';

/** A navmesh lies up to this many yards off its floors. */
const NAVMESH_SLACK = 3;
const FLOAT_SECONDS = 1;
/** A sudden step is this many times as long as those before and after it. */
const SUDDEN = 4;
/** Positions are rounded, and a tick's step cuts corners, so a walker must be this fraction of a cell inside a wall. */
const WALL_MARGIN = 0.25;
const MAX_WALL_SAMPLES = 200;
/** On a level, a wall is what leans by less than 30 degrees, and stands higher than a step, in yards. */
const [STEEP, KNEE_HEIGHT] = [0.5, 0.7];

/** Those who must keep to the ground. One whose template no input has may fly, for all we know. */
function walking(context: DetectorContext, frame: Frame): (entity: Entity) => boolean {
  const [isAlive, flying, entries] = [living(frame), valuesOf(frame, 'flying'), valuesOf(frame, 'entry')];
  return (entity) => isAlive(entity) && !flying[entity] && !context.lookup.entryInfo(entries[entity])?.flies;
}

function floating(context: DetectorContext): Detector | undefined {
  const { ground } = context;
  if (!ground) return undefined;
  const starts: (number | undefined)[] = [];
  const { base, navmesh } = ground.parts;
  const isExact = !!base || ground.solids.length > 0;
  const limit = context.limit('floatHeight') + (isExact ? 0 : context.yards(NAVMESH_SLACK));
  const { skirmish, space } = context.recording.manifest;

  // Ships float at height 0.
  const gapAt = (at: Point): number => (skirmish && at.z === 0 ? 0 : (ground.gapBeyond(at, limit) ?? 0));

  if (!isExact && navmesh.length === 0) context.skip('Heights during the run', 'the ground has no navmesh');
  return {
    columns: [...BODY, 'moving', 'flying', 'entry', 'path', 'waypoint'],
    look({ frame }) {
      if (!context.isSample(frame)) return;
      const places = placesIn(frame);
      const [walks, moving] = [walking(context, frame), valuesOf(frame, 'moving')];
      for (let entity = 0; entity < frame.count; entity++) {
        const gap = moving[entity] !== 0 && walks(entity) ? gapAt(places.of(entity)) : 0;
        const since = (starts[entity] = Math.abs(gap) > limit ? (starts[entity] ?? frame.tick) : undefined);
        if (since === undefined || frame.tick - since < context.ticksIn(FLOAT_SECONDS)) continue;
        if (gap > 0 && context.isSimulated && !context.lookup.templateRowOf(entity, frame)) {
          context.skip('Some heights during the run', 'creatures whose templates no input has may fly');
          continue;
        }
        const says = `walks ${context.length(Math.abs(gap))} ${gap > 0 ? 'above' : 'below'} the nearest floor`;
        const leader = frame.number('leader', entity, -1);
        const head = leader < 0 ? entity : leader;
        context.report(frame, {
          rule: 'floating',
          subjects: [entity],
          key: head,
          since,
          measured: Math.abs(gap),
          limit,
          unit: space.unit,
          source: waypointRowOf(context, frame, head),
          says,
        });
      }
    },
  };
}

function isWallAt(grid: NavGrid, x: number, y: number): boolean {
  const cell = cellAt(grid, x, y);
  return cell >= 0 && !isWalkable(grid.flags[cell], 'blue') && !isWalkable(grid.flags[cell], 'red');
}

function isDeepInWall(grid: NavGrid, x: number, y: number): boolean {
  const margin = WALL_MARGIN * grid.cellSize;
  return (
    isWallAt(grid, x, y) &&
    isWallAt(grid, x - margin, y - margin) &&
    isWallAt(grid, x + margin, y + margin) &&
    isWallAt(grid, x - margin, y + margin) &&
    isWallAt(grid, x + margin, y - margin)
  );
}

function crossesWall(grid: NavGrid, from: Point, to: Point): boolean {
  const samples = Math.min(
    MAX_WALL_SAMPLES,
    Math.ceil(flatDistance(from, to) / (WALL_MARGIN * grid.cellSize)),
  );
  for (let i = 1; i <= samples; i++)
    if (isDeepInWall(grid, lerp(from.x, to.x, i / samples), lerp(from.y, to.y, i / samples))) return true;
  return false;
}

/** Those who have been put somewhere in this tick, and have not walked there. */
function placedIn({ lookup }: DetectorContext, { events }: Moment): Set<number | undefined> {
  const placings = events.filter(({ type, data }) => PLACING_EVENT.test(type) || data?.teleports === 1);
  return new Set(placings.map(({ subject }) => lookup.entityOf(subject)));
}

/** The stored x and y of a tick, and then those of the one before it. */
const coordinatesIn = ({ frame, before }: Moment): Int32Array[] => [
  valuesOf(frame, 'x'),
  valuesOf(frame, 'y'),
  valuesOf(before, 'x'),
  valuesOf(before, 'y'),
];

function walls(context: DetectorContext): Detector | undefined {
  const { ground } = context;
  if (!ground || (!ground.parts.base && ground.solids.length === 0)) return undefined;
  const raised = (point: Point): Point => ({ ...point, z: point.z + context.yards(KNEE_HEIGHT) });
  const meetsWall = (from: Point, to: Point): boolean =>
    !!ground.obstacleOn(raised(from), raised(to), ({ facing }) => Math.abs(facing) < STEEP);
  const { groundChanges } = context.recording.manifest;
  const inside: boolean[] = [];
  return {
    columns: [...BODY, 'flying', 'entry', 'path', 'waypoint'],
    look(moment) {
      const { frame, before } = moment;
      for (const entity of frame.newcomers) inside[entity] = false;
      const pending = groundChanges.filter(({ tick }) => tick > frame.tick).map(({ overlay }) => overlay);
      const grid = ground.gridWith(ground.overlayNames.filter((name) => !pending.includes(name)));
      const [places, formerPlaces] = [placesIn(frame), placesIn(before)];
      const [walks, wasAlive, placed] = [walking(context, frame), living(before), placedIn(context, moment)];
      const [xs, ys, oldXs, oldYs] = coordinatesIn(moment);
      for (let entity = 0; entity < before.count; entity++) {
        const hasMoved = xs[entity] !== oldXs[entity] || ys[entity] !== oldYs[entity];
        if (!hasMoved || !walks(entity) || !wasAlive(entity) || placed.has(entity)) continue;
        const from = formerPlaces.of(entity);
        const to = places.of(entity);
        // One that a wall has come down on, or that has spawned in one, may walk out of it.
        inside[entity] = grid
          ? crossesWall(grid, from, to) && (inside[entity] || !isDeepInWall(grid, from.x, from.y))
          : meetsWall(from, to);
        if (inside[entity])
          context.report(frame, {
            rule: 'through-wall',
            subjects: [entity],
            measured: flatDistance(from, to),
            limit: 0,
            unit: context.recording.manifest.space.unit,
            source: waypointRowOf(context, frame, entity),
            says: 'walks through a wall',
          });
      }
    },
  };
}

/** Those whose step is too long, and much longer than their last. It brings `lastSquares`, of steps as stored, up to date. */
function suddenSteps(
  [xs, ys, oldXs, oldYs]: Int32Array[],
  quantum: number,
  longest: number,
  lastSquares: Float64Array,
): { entity: Entity; step: number }[] {
  const found = [];
  const harmless = (0.99 * longest * longest) / (quantum * quantum);
  const count = Math.min(xs.length, oldXs.length);
  for (let entity = 0; entity < count; entity++) {
    const dx = xs[entity] - oldXs[entity];
    const dy = ys[entity] - oldYs[entity];
    const square = dx * dx + dy * dy;
    if (square > harmless) {
      const [step, last] = [square, lastSquares[entity]].map((each) => quantum * Math.sqrt(each));
      if (step > longest && step > SUDDEN * last) found.push({ entity, step });
    }
    lastSquares[entity] = square;
  }
  return found;
}

/** A fast creature is fast for many ticks. A jump is judged a tick later, when it is known to stand alone. */
function speedJumps(context: DetectorContext): Detector {
  const longest = context.limit('jumpSpeed') * context.secondsIn(1);
  let lastSquares = new Float64Array(0);
  let suspects: { entity: Entity; step: number }[] = [];
  return {
    columns: BODY,
    look(moment) {
      const { frame, before } = moment;
      const [xs, ys, oldXs, oldYs] = coordinatesIn(moment);
      const quantum = frame.columns.get('x')?.info.quantum ?? 1;
      const stepOf = (entity: Entity): number =>
        quantum * length2(xs[entity] - oldXs[entity], ys[entity] - oldYs[entity]);
      for (const { entity, step } of suspects.filter((each) => each.step > SUDDEN * stepOf(each.entity))) {
        const says = `jumps ${context.length(step)} in one tick`;
        context.report(before, {
          rule: 'speed-jump',
          subjects: [entity],
          measured: step / context.secondsIn(1),
          limit: 'jumpSpeed',
          says,
        });
      }
      lastSquares = withRoom(lastSquares, frame.count);
      suspects = suddenSteps([xs, ys, oldXs, oldYs], quantum, longest, lastSquares);
      for (const entity of frame.newcomers) lastSquares[entity] = 0;
      // The step that led up to the first frame after a gap is not known.
      if (frame === context.resumedAt) lastSquares.fill(Infinity, 0, before.count);
      if (suspects.length === 0) return;
      const [isAlive, wasAlive, placed] = [living(frame), living(before), placedIn(context, moment)];
      suspects = suspects.filter(({ entity }) => isAlive(entity) && wasAlive(entity) && !placed.has(entity));
    },
  };
}

export const TERRAIN: DetectorSet = {
  detectors: [speedJumps, floating, walls],
  rules: {
    floating: ['warning', 'It walks above or below the ground'],
    'through-wall': ['warning', 'It walks into a wall'],
    'speed-jump': ['warning', 'It jumps to another place without a teleport'],
  },
};
