// One small, sound file of each ground format.
import { PICTURE_SPACE } from '../../core/ground/formats/format.ts';
import { writeHeightPng } from '../../core/ground/formats/height-png.ts';
import { inSixteenBits } from '../../core/ground/heights/sixteen-bits.ts';
import type { GroundFile } from '../../core/ground/load-ground.ts';
import { bytesFrom, gridFile, gridOf, levelTile, overlayFile } from '../support/grids.ts';

const ROWS = ['.S..', '.#*.', '....'];
const NO_LINK = [0xffff, 0xffff];
const EXTERNAL = 0x8000;

/** Two squares side by side, and a jump from one to the other. */
export function navmeshTile(): GroundFile {
  const links = 16;
  const polygon = (corners: number[], neighbours: number[], type = 0): Uint16Array => {
    const six = (values: number[]): number[] => Array.from({ length: 6 }, (_, i) => values[i] ?? 0);
    return Uint16Array.of(...NO_LINK, ...six(corners), ...six(neighbours), 1, corners.length | (type << 14));
  };
  const node = (low: number, high: number, index: number): Uint8Array =>
    bytesFrom(Uint16Array.of(low, 0, 0, high, 2, 2), Int32Array.of(index));
  const tile = bytesFrom(
    'VAND',
    Int32Array.of(7, 0, 0, 0, 0, 3, 8, links, 2, 1, 4, 3, 1, 2),
    Float32Array.of(2, 0.5, 1, 0, -1, 0, 4, 1, 2, 1),
    Float32Array.of(0, 0, 0, 0, 0, 2, 2, 0, 2, 2, 0, 0, 4, 0, 2, 4, 0, 0, 1, 0, 1, 3, 0, 1),
    polygon([0, 1, 2, 3], [0, 0, 2, 0]),
    polygon([3, 2, 4, 5], [1, 0, EXTERNAL, 0]),
    polygon([6, 7], [], 1),
    new Uint8Array(16 * links),
    Uint32Array.of(0, 0, 1 | (2 << 8), 1, 2, 2 << 8),
    Float32Array.of(1, 0, 1),
    Uint8Array.of(0, 1, 2, 5, 0, 2, 3, 20, 0, 1, 2, 5, 0, 2, 3, 20),
    node(0, 4, -3),
    node(0, 2, 0),
    node(2, 4, 1),
    Float32Array.of(1, 0, 1, 3, 0, 1, 0.5),
    Uint16Array.of(2, 0xff01, 0, 0),
  );
  return { name: '0003232.mmtile', bytes: bytesFrom('PAMM', Uint32Array.of(7, 4, tile.length, 0), tile) };
}

const lsgGrid = (): GroundFile => ({
  name: 'a.LSGNGRID',
  bytes: bytesFrom(
    'LSGNGRID',
    Int32Array.of(2),
    Float32Array.of(0, 0, 0, 4, 0, 3, 1),
    Uint32Array.of(4, 3, 2, 2),
    Float32Array.of(4, 3, 0, 1, 0, 1),
    new Uint8Array(6 * 12),
  ),
});

/** Each is a list of files that open together. */
export const grids = (): GroundFile[][] => [
  [gridFile(ROWS, 0.5)],
  [lsgGrid()],
  [lsgGrid(), overlayFile('o.ngrid_overlay', [0, 0, 2, 2], 2)],
  [
    lsgGrid(),
    {
      name: 'o.rg_overlay',
      bytes: bytesFrom(Uint8Array.of(1, 1), Uint16Array.of(0, 0, 1, 2), Uint32Array.of(3, 4)),
    },
  ],
  [{ name: 'a.map', bytes: bytesFrom('type octile\nheight 3\nwidth 4\nmap\n.@G.\nTW..\n....\n') }],
  [{ name: 'a.png', bytes: writeHeightPng(inSixteenBits(gridOf(ROWS, 0.5).heights, PICTURE_SPACE)) }],
];

export const tiles = (): GroundFile[][] => [[levelTile('0003232.map', 1)]];

export const meshes = (): GroundFile[][] => [
  [navmeshTile()],
  [navmeshTile()],
  [
    navmeshTile(),
    { name: '000.mmap', bytes: bytesFrom(Float32Array.of(0, 0, 0, 4, 4), Int32Array.of(4, 4)) },
  ],
  [
    {
      name: 'a.aimesh',
      bytes: bytesFrom(
        'r3d2aims',
        Uint32Array.of(2, 1, 0, 0),
        Float32Array.of(0, 5, 0, 0, 5, 9, 9, 14, 0),
        Int16Array.of(-1, -1, -1),
      ),
    },
  ],
];
