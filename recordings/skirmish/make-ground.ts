// Generates the skirmish's map: two banks, and a river with a ford. Run it with `npm run demo:ground`.
import { writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { FLAG } from '../../core/ground/navgrid/navgrid.ts';
import { writeNgrid } from '../../core/ground/navgrid/ngrid-file.ts';
import { length2 } from '../../core/math/geometry.ts';
import { sin } from '../../core/math/trig.ts';

const [countX, countY] = [200, 120];
const CRAGS = [
  [62, 30],
  [138, 90],
  [70, 96],
  [130, 24],
];

/** 1 at the middle, falling smoothly to 0 at the radius. */
function bump(away: number, radius: number): number {
  const near = Math.max(0, 1 - Math.abs(away) / radius);
  return near * near * (3 - 2 * near);
}

const isCrag = (x: number, y: number): boolean =>
  CRAGS.some(([atX, atY]) => length2(x - atX, y - atY) < 5 + sin(x * 0.9 + y * 0.6));

function heightAt(x: number, y: number): number {
  const river = bump(x - countX / 2 - 7 * sin((y - countY / 2) / 14), 20) * (1 - bump(y - countY / 2, 22));
  const banks = 2 + 0.5 * sin(x * 0.11) * sin(y * 0.13) + 4 * bump(Math.min(x, countX - x), 60);
  return Math.round(64 * (banks - 8 * river + (isCrag(x, y) ? 3 : 0))) / 64;
}

const samples = new Float32Array((countX + 1) * (countY + 1)).map((_, i) =>
  heightAt(i % (countX + 1), Math.floor(i / (countX + 1))),
);
const bytes = writeNgrid({
  bounds: { min: { x: 0, y: 0, z: -7 }, max: { x: countX, y: countY, z: 10 } },
  cellSize: 1,
  countX,
  countY,
  flags: new Uint16Array(countX * countY).map((_, cell) =>
    isCrag((cell % countX) + 0.5, Math.floor(cell / countX) + 0.5) ? FLAG.wall : 0,
  ),
  regions: undefined,
  heights: {
    originX: 0,
    originY: 0,
    spacingX: 1,
    spacingY: 1,
    countX: countX + 1,
    countY: countY + 1,
    samples,
  },
});
writeFileSync('recordings/skirmish/ford.aimesh_ngrid.gz', gzipSync(bytes, { level: 9 }));
