// Walking and seeing on a height field.
import { formatNumber } from '../../base/text.ts';
import { flatDistance, length2, length3, type Point } from '../../math/geometry.ts';
import { cos, PI, sin } from '../../math/trig.ts';
import { MinHeap } from '../routes/min-heap.ts';
import { failedRoute, type Route } from '../routes/route.ts';
import { type HeightField, sampleHeight } from '../shapes/height-field.ts';

/** A height field, on which samples that are not 0 in `gaps` have no ground. */
export interface Terrain extends HeightField {
  gaps?: ArrayLike<number>;
}

/** The steepest slope in degrees, and the highest step. */
export interface Gait {
  slope: number;
  climb: number;
}

/** The straight ones first. */
const NEIGHBOURS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
];
const MAX_SEARCHED = 5_000_000;

export const pointOf = (
  { originX, originY, spacingX, spacingY, countX, samples }: HeightField,
  sample: number,
): Point => ({
  x: originX + (sample % countX) * spacingX,
  y: originY + Math.floor(sample / countX) * spacingY,
  z: samples[sample],
});

/** Which samples one can step between. A step that is too high to climb is too high to jump down as well. */
export class Steps {
  /** For each neighbour, how far off it is, and how much higher or lower it may be. */
  readonly runs: number[];
  readonly allowed: number[];

  constructor(
    readonly terrain: Terrain,
    { slope, climb }: Gait,
  ) {
    const angle = (Math.min(slope, 89.99) * PI) / 180;
    this.runs = NEIGHBOURS.map(([dx, dy]) => length2(dx * terrain.spacingX, dy * terrain.spacingY));
    // A slope that is exactly the limit must not fail by rounding.
    this.allowed = this.runs.map((run) => 1.000_001 * Math.max(climb, (run * sin(angle)) / cos(angle)));
  }

  /** The sample beside one, or -1 where there is no ground. */
  beside(sample: number, way: number): number {
    const { countX, countY, gaps } = this.terrain;
    const x = (sample % countX) + NEIGHBOURS[way][0];
    const y = Math.floor(sample / countX) + NEIGHBOURS[way][1];
    return x < 0 || y < 0 || x >= countX || y >= countY || gaps?.[y * countX + x] ? -1 : y * countX + x;
  }

  /** The same, and -1 too where it is too steep. A diagonal step needs one of the straight ways round it. */
  next(sample: number, way: number): number {
    const [other, { samples }] = [this.beside(sample, way), this.terrain];
    if (other < 0 || Math.abs(samples[other] - samples[sample]) > this.allowed[way]) return -1;
    const goesRound = (first: number, second: number): boolean => {
      const corner = this.next(sample, first);
      return corner >= 0 && this.next(corner, second) >= 0;
    };
    return way < 4 || goesRound(way - 4, (way - 3) % 4) || goesRound((way - 3) % 4, way - 4) ? other : -1;
  }
}

function nearestSample(
  { originX, originY, spacingX, spacingY, countX, countY, gaps }: Terrain,
  { x, y }: Pick<Point, 'x' | 'y'>,
): number {
  const [column, row] = [Math.round((x - originX) / spacingX), Math.round((y - originY) / spacingY)];
  return column >= 0 && row >= 0 && column < countX && row < countY && !gaps?.[row * countX + column]
    ? row * countX + column
    : -1;
}

/** The shortest way from sample to sample, by A*. */
export function routeOver(
  terrain: Terrain,
  gait: Gait,
  from: Pick<Point, 'x' | 'y'>,
  to: Pick<Point, 'x' | 'y'>,
): Route {
  const [start, goal] = [nearestSample(terrain, from), nearestSample(terrain, to)];
  if (start < 0 || goal < 0) return failedRoute(`the ${start < 0 ? 'start' : 'goal'} has no ground`);
  const [steps, open, { samples, countX }] = [new Steps(terrain, gait), new MinHeap(), terrain];
  const [costs, arrivals, closed] = [
    new Float32Array(samples.length),
    new Uint8Array(samples.length),
    new Uint8Array(samples.length),
  ];
  const target = pointOf(terrain, goal);
  const remaining = (sample: number): number => flatDistance(pointOf(terrain, sample), target);
  let [nearest, searched] = [start, 0];
  for (open.push(start, 0); open.size > 0 && nearest !== goal && searched < MAX_SEARCHED;) {
    const sample = open.pop();
    if (closed[sample]) continue;
    closed[sample] = 1;
    searched++;
    if (remaining(sample) < remaining(nearest)) nearest = sample;
    for (let way = 0; way < NEIGHBOURS.length; way++) {
      const other = steps.next(sample, way);
      if (other < 0 || closed[other]) continue;
      const cost = costs[sample] + length3(steps.runs[way], 0, samples[other] - samples[sample]);
      if (arrivals[other] && cost >= costs[other]) continue;
      [costs[other], arrivals[other]] = [cost, way + 1];
      open.push(other, cost + remaining(other));
    }
  }
  const points = [pointOf(terrain, nearest)];
  for (let sample = nearest; sample !== start; points.push(pointOf(terrain, sample))) {
    const [dx, dy] = NEIGHBOURS[arrivals[sample] - 1];
    sample -= dy * countX + dx;
  }
  const standingAt = ({ x, y }: typeof from): Point => ({ x, y, z: sampleHeight(terrain, x, y) });
  points.reverse()[0] = standingAt(from);
  if (nearest === goal)
    return { status: 'complete', points: [points[0], ...points.slice(1, -1), standingAt(to)] };
  const cause =
    searched < MAX_SEARCHED
      ? `no way has only slopes up to ${formatNumber(gait.slope)}° and steps up to ${formatNumber(gait.climb)}`
      : `the search stops after ${MAX_SEARCHED} samples`;
  return {
    status: 'partial',
    reason: `${cause}, so the route ends ${formatNumber(remaining(nearest), 1)} short`,
    points,
  };
}

/** 1 for each sample that is seen from an eye. Rays go to each sample on the edge of the range, and judge those that they pass. */
export function viewshed(terrain: Terrain, eye: Point, range: number): Uint8Array {
  const { spacingX, spacingY, countX, countY, samples } = terrain;
  const visible = new Uint8Array(samples.length);
  const [across, down] = [
    Math.min(countX, Math.ceil(range / spacingX)),
    Math.min(countY, Math.ceil(range / spacingY)),
  ];
  const look = (columns: number, rows: number): void => {
    const count = Math.max(Math.abs(columns), Math.abs(rows));
    let horizon = -Infinity;
    for (let step = 1; step <= count; step++) {
      const place = {
        x: eye.x + (columns * spacingX * step) / count,
        y: eye.y + (rows * spacingY * step) / count,
      };
      const [sample, reach] = [nearestSample(terrain, place), length2(place.x - eye.x, place.y - eye.y)];
      if (reach > range) return;
      if (sample < 0) continue;
      const rise = (sampleHeight(terrain, place.x, place.y) - eye.z) / reach;
      if (rise >= horizon) [horizon, visible[sample]] = [rise, 1];
    }
  };
  for (let column = -across; column <= across; column++) for (const row of [-down, down]) look(column, row);
  for (let row = -down; row <= down; row++) for (const column of [-across, across]) look(column, row);
  const own = nearestSample(terrain, eye);
  if (own >= 0) visible[own] = 1;
  return visible;
}
