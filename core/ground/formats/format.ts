import { InputError } from '../../base/errors.ts';
import type { Space } from '../../base/space.ts';
import type { Scale } from '../heights/options.ts';
import type { Axes, Placement } from '../levels/placement.ts';
import type { NavGrid } from '../navgrid/navgrid.ts';
import type { NgridExtras } from '../navgrid/ngrid-file.ts';
import type { Overlay } from '../navgrid/overlay.ts';
import type { TriangleMesh } from '../shapes/triangle-mesh.ts';
import type { NavmeshParameters, NavmeshTile } from '../tiles/navmesh-tile.ts';
import type { TileSet } from '../tiles/tile-set.ts';

interface BaseGrid {
  grid: NavGrid;
  extras?: NgridExtras;
  /** Where its file has only one of the two, the other is level or open. */
  only?: 'heights' | 'walls';
  file: string;
  /** Of a height map: how its file was read, and whether it has cells without ground. Those are walls. */
  scale?: Scale & { full: number };
  hasGaps?: boolean;
}

/** A ground file, unpacked. Recordings embed these as they are. */
export interface GroundFile {
  name: string;
  bytes: Uint8Array;
}

/** What was assumed about a file, or looks wrong with it. */
export interface Remark {
  level: 'assumed' | 'warning';
  title: string;
  text: string;
  file?: string;
}

/** A grid with what goes on it, a server's tiles, or a level with its navmesh. */
export interface GroundParts {
  space: Space;
  base?: BaseGrid;
  overlays: Overlay[];
  meshes: TriangleMesh[];
  tiles?: TileSet;
  navmesh: NavmeshTile[];
  navmeshParameters?: NavmeshParameters;
  /** Of a level's navmesh. */
  navmeshAxes?: Axes;
  /** Unlike `meshes`, these have walls and ceilings. A level's navmesh alone has none. */
  level?: { meshes: TriangleMesh[] };
  placement?: Placement & { space?: Space };
  /** Absent in a recording that was made before height maps had one. */
  heightScale?: Scale;
  /** Another ground, to hold this one against. */
  against?: GroundFile[];
  remarks: Remark[];
}

export interface GroundFormat {
  /** In lower case. It decides for a file that no format matches. */
  extension: string;
  /** It may be given only the start of a file. */
  matches(bytes: Uint8Array): boolean;
  /** Adds what a file holds to the ground. */
  read(parts: GroundParts, bytes: Uint8Array, file: string): void;
  /** Whether it goes on a grid that another file holds. */
  addsToGrid?: boolean;
  /** Whether most files with its extension are something else, so that those in a folder are skipped. */
  onlyIfNamed?: boolean;
  /** Whether it is part of a game engine's level. */
  isLevel?: boolean;
  isHeightMap?: boolean;
  /** Whether it says how to read the others, and so comes first. */
  isSettings?: boolean;
  /** Whether its bytes may be anything, so that its name decides. */
  isHeaderless?: boolean;
}

export const Y_UP: Space = { axes: ['x', 'z', 'y'], unit: 'units', north: 'y' };
export const PICTURE_SPACE: Space = { axes: ['x', 'y', 'z'], unit: 'units', north: 'y', mirrored: true };

export function setGrid(parts: GroundParts, space: Space, base: BaseGrid): void {
  if (parts.base)
    throw new InputError(`only one grid can be open, and ${parts.base.file} is one`, { file: base.file });
  Object.assign(parts, { space, base });
}

/** For a format that the host decodes through a library, and hands on in another. */
export const refuseUndecoded: GroundFormat['read'] = (_parts, _bytes, file) => {
  throw new InputError('this ground is not as Spoor stores it', { file, offset: 0 });
};
