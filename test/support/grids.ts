import { writeNgrid } from '../../core/ground/navgrid/ngrid-file.ts';

const FLAGS = { '.': 0, '#': 0x2, '*': 0x1, '=': 0x42, S: 0x4, '!': 0x100, B: 0x440, R: 0x840, b: 0x1440 };

/** A grid of unit cells from a picture whose first row is y = 0. The ground rises by `slope` along x. */
export function gridOf(rows, slope = 0) {
  const [countX, countY] = [rows[0].length, rows.length];
  const samples = Float32Array.of(0, slope * countX, 0, slope * countX);
  return {
    bounds: { min: { x: 0, y: 0, z: 0 }, max: { x: countX, y: countY, z: 0 } },
    cellSize: 1,
    countX,
    countY,
    flags: Uint16Array.from([...rows.join('')], (symbol) => FLAGS[symbol]),
    regions: undefined,
    heights: { originX: 0, originY: 0, spacingX: countX, spacingY: countY, countX: 2, countY: 2, samples },
  };
}

export const centre = (x, y) => ({ x: x + 0.5, y: y + 0.5, z: 0 });
export const gridFile = (rows, slope) => ({
  name: 'test.aimesh_ngrid',
  bytes: writeNgrid(gridOf(rows, slope)),
});

/** Little-endian bytes from texts and typed arrays. */
export const bytesFrom = (...parts) =>
  Uint8Array.from(
    Buffer.concat(parts.map((part) => Buffer.from(typeof part === 'string' ? part : part.buffer))),
  );

export function overlayFile(name, [column, row, width, height], flags) {
  const values = new Uint16Array(width * height).fill(flags);
  return { name, bytes: bytesFrom(Uint8Array.of(1, 1), Int32Array.of(column, row, width, height), values) };
}

/** A z1.4 tile of float heights, level at `height`, with water one yard above it. */
export function levelTile(name, height) {
  const samples = new Float32Array(129 * 129 + 128 * 128).fill(height);
  const heights = bytesFrom('MHGT', Uint32Array.of(0), Float32Array.of(height, height), samples);
  const liquid = bytesFrom('MLIQ', Uint8Array.of(3, 8, 1, 0, 0, 0, 129, 129), Float32Array.of(height + 1));
  const sections = Uint32Array.of(0, 0, 40, heights.length, 40 + heights.length, liquid.length, 0, 0);
  return { name, bytes: bytesFrom('MAPSz1.4', sections, heights, liquid) };
}
