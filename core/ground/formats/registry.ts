import { AIMESH } from './aimesh.ts';
import type { GroundFile, GroundFormat } from './format.ts';
import {
  EXR,
  HEIGHT_SCALE,
  OTHER_GROUND,
  RAW_HEIGHTS,
  SPRING_MAP,
  STORED_RASTER,
  TIFFS,
} from './height-maps.ts';
import { HEIGHT_PNG } from './height-png.ts';
import { DETOUR_SETS, GLTF, LEVEL_MESH, OBJ, PLACEMENT } from './levels.ts';
import { LSG_GRID } from './lsg.ts';
import { MOVING_AI_MAP } from './moving-ai.ts';
import { NGRID, OVERLAYS } from './ngrid.ts';
import { MAP_TILE, NAVMESH_PARAMETERS, NAVMESH_TILE } from './server-tiles.ts';

/** The first that matches is taken, so those with a magic number come first. */
const FORMATS = [
  LSG_GRID,
  AIMESH,
  HEIGHT_PNG,
  SPRING_MAP,
  ...TIFFS,
  EXR,
  STORED_RASTER,
  HEIGHT_SCALE,
  OTHER_GROUND,
  ...RAW_HEIGHTS,
  MAP_TILE,
  NAVMESH_TILE,
  LEVEL_MESH,
  PLACEMENT,
  GLTF,
  ...DETOUR_SETS,
  OBJ,
  MOVING_AI_MAP,
  ...OVERLAYS,
  NGRID,
  NAVMESH_PARAMETERS,
];

export const GROUND_EXTENSIONS = [...new Set(FORMATS.map(({ extension }) => extension))];

export const groundFormatByContent = (bytes: Uint8Array): GroundFormat | undefined =>
  FORMATS.find(({ matches }) => matches(bytes));

export function groundFormatByName(path: string): GroundFormat | undefined {
  const ending = path.toLowerCase().replace(/\.gz$/, '').split('.').at(-1);
  return FORMATS.find(({ extension }) => extension === ending);
}

/** By its content, unless only its name can tell. */
export function groundFormatOf({ name, bytes }: GroundFile): GroundFormat | undefined {
  const named = groundFormatByName(name);
  return named?.isHeaderless ? named : (groundFormatByContent(bytes) ?? named);
}
