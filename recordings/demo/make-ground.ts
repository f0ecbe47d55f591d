// Generates the demo's ground and its overlay. Run it with `npm run demo:ground`.
import { writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { bytesOf, concatBytes } from '../../core/base/bytes.ts';
import { FLAG, type NavGrid } from '../../core/ground/navgrid/navgrid.ts';
import { writeNgrid } from '../../core/ground/navgrid/ngrid-file.ts';
import { length2 } from '../../core/math/geometry.ts';
import { sin } from '../../core/math/trig.ts';

const [WIDTH, DEPTH] = [160, 110];
type Disc = [x: number, y: number, radius: number];
type Box = [left: number, near: number, right: number, far: number];

const HILLS: [...Disc, height: number][] = [
  [28, 84, 34, 11],
  [128, 88, 36, 8],
  [132, 22, 28, 6],
  [30, 24, 26, -3],
  [80, 104, 22, 5],
];
const ROCKS: Disc[] = [
  [28, 84, 4],
  [131, 24, 3.5],
  [57, 99, 3],
  [104, 8, 3],
];
const BRUSH: Disc[] = [
  [10, 52, 6],
  [17, 47, 4],
  [58, 11, 5],
  [149, 54, 6],
  [100, 98, 5],
  [30, 24, 5],
];
const KEEP: Box = [67, 44, 93, 66];
const KEEP_GATE: Box = [77, 43, 83, 47];
const FENCE: Box = [118, 76, 138, 77];

/** Shapes are bent a little, so that they look grown and not drawn. */
const wobble = (x: number, y: number): number => sin(x * 0.31 + y * 0.17) + sin(x * 0.13 - y * 0.37);
const inDisc =
  (x: number, y: number) =>
  ([centreX, centreY, radius]: Disc): boolean =>
    length2(x - centreX, y - centreY) < radius + 0.6 * wobble(2 * x, 2 * y);
const inBox = (x: number, y: number, [left, near, right, far]: Box, inset = 0): boolean =>
  x >= left + inset && x <= right - inset && y >= near + inset && y <= far - inset;

function flagsAt(x: number, y: number): number {
  if (!inBox(x, y, [0, 0, WIDTH, DEPTH], 2.5 + 0.7 * wobble(x, y)) || ROCKS.some(inDisc(x, y)))
    return FLAG.wall;
  if (inBox(x, y, KEEP) && !inBox(x, y, KEEP, 2) && !inBox(x, y, KEEP_GATE)) return FLAG.wall;
  if (inBox(x, y, FENCE)) return FLAG.wall | FLAG.transparent;
  return BRUSH.some(inDisc(x, y)) ? FLAG.brush : 0;
}

function heightAt(x: number, y: number): number {
  let height = 0.22 * wobble(x * 0.6, y * 0.6);
  for (const [centreX, centreY, radius, peak] of HILLS) {
    const near = Math.max(0, 1 - length2(x - centreX, y - centreY) / radius);
    height += peak * near * near * (3 - 2 * near);
  }
  // Only where a wall is all around, so that the ground beside it stays level.
  const deepInWall = [-0.6, 0.6].every((dx) =>
    [-0.6, 0.6].every((dy) => flagsAt(x + dx, y + dy) === FLAG.wall),
  );
  return Math.round(64 * (height + (deepInWall ? 2.5 : 0))) / 64;
}

const [samplesX, samplesY] = [2 * WIDTH + 1, 2 * DEPTH + 1];
const grid: NavGrid = {
  bounds: { min: { x: 0, y: 0, z: -3 }, max: { x: WIDTH, y: DEPTH, z: 14 } },
  cellSize: 1,
  countX: WIDTH,
  countY: DEPTH,
  flags: new Uint16Array(WIDTH * DEPTH).map((_, cell) =>
    flagsAt((cell % WIDTH) + 0.5, Math.floor(cell / WIDTH) + 0.5),
  ),
  regions: undefined,
  heights: {
    originX: 0,
    originY: 0,
    spacingX: 0.5,
    spacingY: 0.5,
    countX: samplesX,
    countY: samplesY,
    samples: new Float32Array(samplesX * samplesY).map((_, i) =>
      heightAt((i % samplesX) / 2, Math.floor(i / samplesX) / 2),
    ),
  },
};
writeFileSync('recordings/demo/hollow.aimesh_ngrid.gz', gzipSync(writeNgrid(grid), { level: 9 }));

// A tree falls across the courier's road: version 1, one rectangle, and its flags.
const [column, row, width, height] = [91, 21, 2, 12];
const tree = [
  Uint8Array.of(1, 1),
  Int32Array.of(column, row, width, height),
  new Uint16Array(width * height).fill(FLAG.wall | FLAG.transparent),
];
writeFileSync('recordings/demo/fallen-tree.ngrid_overlay', concatBytes(tree.map(bytesOf)));
