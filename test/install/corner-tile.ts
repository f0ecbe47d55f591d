import { concatBytes } from '../../core/base/bytes.ts';
import { TILE_SIZE } from '../../core/ground/tiles/tile-names.ts';

export const CORNER_TILE_NAME = '0003131.mmtile';

const SIDE = 10;
/** Each square's place in Detour's x and z, and its neighbours (from 1) to the -x, +z, +x and -z. */
const SQUARES = [
  { x: 0, z: 0, neighbours: [0, 2, 3, 0] },
  { x: 0, z: 1, neighbours: [0, 0, 0, 1] },
  { x: 1, z: 0, neighbours: [1, 0, 0, 0] },
];
const [LINKS, LINK_BYTES, WALKABLE, ALL_EDGES_OUTER] = [4, 16, 1, 0b010101];

/** A server's navmesh tile of three flat squares in an L, whose inner corner is at (10, 10). */
export function cornerTile(): Uint8Array {
  const vertices = [0, 1, 2].flatMap((x) => [0, 1, 2].flatMap((z) => [x * SIDE, 0, z * SIDE]));
  const polygons = SQUARES.flatMap(({ x, z, neighbours }) => {
    const corners = [0, 1, 4, 3].map((step) => 3 * x + z + step);
    return [0, 0, ...corners, 0, 0, ...neighbours, 0, 0, WALKABLE, corners.length];
  });
  const count = SQUARES.length;
  const join = (...parts: (string | ArrayBufferView)[]) =>
    concatBytes(
      parts.map((part) => (typeof part === 'string' ? Buffer.from(part) : new Uint8Array(part.buffer))),
    );
  const tile = join(
    'VAND',
    Int32Array.of(7, 0, 0, 0, 0, count, vertices.length / 3, LINKS, count, 0, 2 * count, 0, 0, count),
    Float32Array.of(2, 0.5, 1, 0, -1, 0, TILE_SIZE, 1, TILE_SIZE, 1),
    Float32Array.from(vertices),
    Uint16Array.from(polygons),
    new Uint8Array(LINKS * LINK_BYTES),
    Uint32Array.from(SQUARES.flatMap((_, square) => [0, 2 * square, 2 << 8])),
    Uint8Array.from(SQUARES.flatMap(() => [0, 1, 2, ALL_EDGES_OUTER, 0, 2, 3, ALL_EDGES_OUTER])),
  );
  return join('PAMM', Uint32Array.of(7, 8, tile.length, 0), tile);
}
