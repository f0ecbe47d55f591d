import { startsWithText } from '../base/bytes.ts';
import { decodeText, looksLikeText } from '../base/text.ts';
import { AIMESH_MAGIC } from './navgrid/aimesh-file.ts';
import { PNG_MAGIC } from './navgrid/height-png.ts';
import { LSG_MAGIC } from './navgrid/lsg-file.ts';
import { looksLikeMovingAiMap } from './navgrid/moving-ai.ts';
import { looksLikeNgrid } from './navgrid/ngrid-file.ts';
import { overlayKindOf } from './navgrid/overlay.ts';
import { MAP_TILE_MAGIC } from './tiles/map-tile.ts';
import { MMTILE_MAGIC } from './tiles/navmesh-tile.ts';

const magic =
  (text: string) =>
  (bytes: Uint8Array): boolean =>
    startsWithText(bytes, text);

const FORMATS = {
  lsg: { extension: 'lsgngrid', matches: magic(LSG_MAGIC) },
  aimesh: { extension: 'aimesh', matches: magic(AIMESH_MAGIC) },
  png: { extension: 'png', matches: magic(PNG_MAGIC) },
  mapTile: { extension: 'map', matches: (bytes) => magic(MAP_TILE_MAGIC)(bytes) && !looksLikeText(bytes) },
  navmeshTile: { extension: 'mmtile', matches: magic(MMTILE_MAGIC) },
  movingAi: {
    extension: 'map',
    matches: (bytes) => looksLikeMovingAiMap(decodeText(bytes.subarray(0, 64), '')),
  },
  flagOverlay: { extension: 'ngrid_overlay', matches: (bytes) => overlayKindOf(bytes) === 'flags' },
  regionOverlay: { extension: 'rg_overlay', matches: (bytes) => overlayKindOf(bytes) === 'regions' },
  ngrid: { extension: 'aimesh_ngrid', matches: looksLikeNgrid },
  mmap: { extension: 'mmap', matches: () => false },
} satisfies Record<string, { extension: string; matches(bytes: Uint8Array): boolean }>;

export type GroundFormat = keyof typeof FORMATS;
const NAMES = Object.keys(FORMATS) as GroundFormat[];

export const GROUND_EXTENSIONS = [...new Set(NAMES.map((name) => FORMATS[name].extension))];

export const groundFormatByContent = (bytes: Uint8Array): GroundFormat | undefined =>
  NAMES.find((name) => FORMATS[name].matches(bytes));

export function groundFormatByName(path: string): GroundFormat | undefined {
  const extension = path.toLowerCase().replace(/\.gz$/, '').split('.').at(-1);
  return NAMES.find((name) => FORMATS[name].extension === extension);
}

/** Whether a file of this name only adds to a grid. */
export const addsToGrid = (path: string): boolean =>
  ['flagOverlay', 'regionOverlay', 'aimesh'].includes(groundFormatByName(path) ?? '');
