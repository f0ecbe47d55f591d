// Where two grounds differ in height.
import { formatNumber } from '../../base/text.ts';
import type { Point } from '../../math/geometry.ts';
import type { Ground } from '../ground.ts';
import { cellAt, cellCentre, type NavGrid } from '../navgrid/navgrid.ts';

/** Something to look at on the ground. */
export interface Landmark {
  at: Point;
  text: string;
}

export interface Difference {
  /** For each cell of the surface, the greatest within it. NaN where either has no ground. */
  values: Float32Array;
  /** How many places were compared, and how many have ground on one side only. */
  compared: number;
  oneSided: number;
  /** How many differ by more than the tolerance. */
  beyond: number;
  /** The largest first, and none right next to a larger. */
  largest: (Landmark & { by: number })[];
}

const MAX_LISTED = 50;
/** In cells. */
const APART = 6;

function largestIn(values: Float32Array, { countX }: NavGrid, tolerance: number): number[] {
  const cells: number[] = [];
  for (let cell = 0; cell < values.length; cell++) if (Math.abs(values[cell]) > tolerance) cells.push(cell);
  const listed: number[] = [];
  const isNear = (a: number, b: number): boolean =>
    Math.max(
      Math.abs((a % countX) - (b % countX)),
      Math.abs(Math.floor(a / countX) - Math.floor(b / countX)),
    ) < APART;
  for (const cell of cells.sort((a, b) => Math.abs(values[b]) - Math.abs(values[a])))
    if (listed.length < MAX_LISTED && !listed.some((other) => isNear(cell, other))) listed.push(cell);
  return listed;
}

/** The other's height less the surface's, at the centre of each cell. Without `other`, the ground's own meshes are the other. */
export function differenceOf(
  ground: Ground,
  other: Ground | undefined,
  tolerance = 0,
): Difference | undefined {
  const surface = ground.surfaceWith([]);
  if (!surface) return undefined;
  const fine = ground.gridWith([]) ?? surface;
  const [values, worst] = [
    new Float32Array(surface.flags.length).fill(Number.NaN),
    new Int32Array(surface.flags.length),
  ];
  const otherAt = (x: number, y: number, near: number | undefined): number | undefined =>
    other
      ? (other.surfaceHeight(x, y) ?? other.heightAt(x, y, near))
      : ground
          .floorsAt(x, y)
          .sort((a, b) => Math.abs(a - (near ?? 0)) - Math.abs(b - (near ?? 0)))
          .at(0);
  let [compared, oneSided, beyond] = [0, 0, 0];
  for (let cell = 0; cell < fine.flags.length; cell++) {
    const { x, y } = cellCentre(fine, cell);
    const own = ground.surfaceHeight(x, y);
    const theirs = otherAt(x, y, own);
    if ((own === undefined) !== (theirs === undefined)) oneSided++;
    if (own === undefined || theirs === undefined) continue;
    const drawn = fine === surface ? cell : cellAt(surface, x, y);
    compared++;
    if (Math.abs(theirs - own) > tolerance) beyond++;
    if (Math.abs(values[drawn]) >= Math.abs(theirs - own)) continue;
    values[drawn] = theirs - own;
    worst[drawn] = cell;
  }
  const largest = largestIn(values, surface, tolerance).map((cell) => {
    const [{ x, y }, by] = [cellCentre(fine, worst[cell]), values[cell]];
    return {
      at: { x, y, z: ground.surfaceHeight(x, y) ?? 0 },
      by,
      text: `${formatNumber(Math.abs(by), 3)} ${by > 0 ? 'higher' : 'lower'}`,
    };
  });
  return { values, compared, oneSided, beyond, largest };
}
