import { parseJson, startsWithText } from '../../base/bytes.ts';
import { InputError } from '../../base/errors.ts';
import { type Space, UNITS_PER_YARD } from '../../base/space.ts';
import { fromUtf8, toUtf8 } from '../../base/text.ts';
import { readDetourSet } from '../levels/detour-set.ts';
import { LEVEL_MAGIC, placed, readLevelMesh } from '../levels/level-mesh.ts';
import { axesOf, type Placement, storedPlacementSchema } from '../levels/placement.ts';
import { type GroundFormat, type GroundParts, refuseUndecoded } from './format.ts';

const startOf = (bytes: Uint8Array): string => fromUtf8(bytes.subarray(0, 8192));

/** Levels and their navmeshes are right-handed. Only glTF has a unit. */
function setSpace(parts: GroundParts, isInMetres: boolean): void {
  const { up = 'y', scale = 1, space } = parts.placement ?? {};
  const isKnown = isInMetres || (parts.level && parts.space.unitsPerYard !== undefined);
  const unit = isKnown
    ? (new Map([
        [1, 'm'],
        [100, 'cm'],
      ]).get(scale) ?? 'units')
    : 'units';
  const own: Space = {
    axes: ['x', 'y', 'z'],
    unit,
    unitsPerYard: isKnown ? UNITS_PER_YARD.m * scale : undefined,
    north: 'y',
  };
  if (up === 'y') Object.assign(own, { axes: ['x', 'z', 'y'], mirrored: true });
  parts.space =
    space?.unitsPerYard === undefined ? own : { ...own, unit: space.unit, unitsPerYard: space.unitsPerYard };
  parts.level ??= { meshes: [] };
}

const LEVEL = { isLevel: true, onlyIfNamed: true };

export const LEVEL_MESH: GroundFormat = {
  ...LEVEL,
  extension: 'glb',
  matches: (bytes) => startsWithText(bytes, LEVEL_MAGIC),
  read(parts, bytes, file) {
    const mesh = readLevelMesh(bytes, file);
    setSpace(parts, mesh.isInMetres);
    parts.level?.meshes.push(placed(mesh, axesOf(parts.placement ?? {})));
  },
};

export const GLTF: GroundFormat = {
  ...LEVEL,
  extension: 'gltf',
  matches: (bytes) =>
    startsWithText(bytes, 'glTF') ||
    /^\s*\{\s*"(asset|accessors|extensionsUsed|extensionsRequired|bufferViews)"\s*:\s*[{[]/.test(
      startOf(bytes),
    ),
  read: refuseUndecoded,
};

export const OBJ: GroundFormat = {
  ...LEVEL,
  extension: 'obj',
  matches: (bytes) => /^(v( +-?[\d.]+(e[-+]?\d+)?){3,}\s+){3}/m.test(startOf(bytes)),
  read: refuseUndecoded,
};

/** What cannot be read, and what to export instead. */
const REFUSALS: [(bytes: Uint8Array) => boolean, string][] = [
  [
    (bytes) =>
      ['TEST\x01\0\0\0', 'TEST\x01\x88\0\0', 'TSET\0\0'].some((magic) => startsWithText(bytes, magic)),
    'this is a Detour tile cache, which holds layers of heights and no polygons. Save the navmesh that is built from it, as RecastDemo\'s "Tile Mesh" sample does, or open the level and let Spoor build one',
  ],
  [
    (bytes) =>
      startsWithText(bytes, 'PK\x03\x04') &&
      /graph\d+(_extra)?\.(json|binary)|meta\.json/.test(startOf(bytes)),
    'this is a graph of Unity\'s A* Pathfinding Project. Export it with "Export to .obj file" in the graph\'s inspector, or export the level as glTF',
  ],
];
const isSet = (bytes: Uint8Array): boolean =>
  ['TESM', 'MSET\0\0'].some((magic) => startsWithText(bytes, magic));

export const DETOUR_SETS = ['bin', 'navmesh'].map((extension): GroundFormat => ({
  ...LEVEL,
  extension,
  matches: (bytes) => isSet(bytes) || REFUSALS.some(([matches]) => matches(bytes)),
  read(parts, bytes, file) {
    const [, refusal = 'it does not start like a Detour navmesh set'] =
      REFUSALS.find(([matches]) => matches(bytes)) ?? [];
    if (!isSet(bytes)) throw new InputError(refusal, { file, offset: 0 });
    if (parts.navmesh.length > 0)
      throw new InputError(`only one navmesh can be open, and ${parts.navmesh[0].file} is one`, { file });
    const axes = axesOf({ ...parts.placement, up: 'y' });
    const { parameters, tiles } = readDetourSet(bytes, file, axes);
    setSpace(parts, false);
    Object.assign(parts, { navmesh: tiles, navmeshParameters: parameters, navmeshAxes: axes });
  },
}));

export const PLACEMENT: GroundFormat = {
  ...LEVEL,
  extension: 'placement',
  isSettings: true,
  matches: (bytes) => startsWithText(bytes, '{"spoorLevel":'),
  read(parts, bytes, file) {
    const { data } = storedPlacementSchema.safeParse(parseJson(bytes, file));
    if (!data) throw new InputError("the level's placement is damaged", { file });
    parts.placement = { ...data.spoorLevel, space: data.space };
  },
};

/** The ground file that places the levels beside it. */
export const placementFile = (placement: Placement, space?: Space): { name: string; bytes: Uint8Array } => ({
  name: 'level.placement',
  bytes: toUtf8(JSON.stringify({ spoorLevel: placement, space })),
});
