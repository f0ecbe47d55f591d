import type { HeatSquare } from '../../core/analysis/search/heat-map.ts';
import type { Ground } from '../../core/ground/ground.ts';
import { DIFFERENCE_LAYER } from '../../core/ground/layers/layers.ts';
import { walksOnHeights } from '../../core/ground/layers/survey.ts';
import type { Agent } from '../../core/ground/levels/build-navmesh.ts';
import { type Body, POINT_BODY } from '../../core/ground/routes/clearance.ts';
import { type Range, rangeOf } from '../../core/ground/shapes/height-field.ts';
import type { TriangleMesh } from '../../core/ground/shapes/triangle-mesh.ts';
import type { Point } from '../../core/math/geometry.ts';

/** How the ground is shown, and what is being asked of it. */
export interface GroundSettings {
  /** The first layer, when there is none with this id. */
  layer: string;
  /** Replaces the ramp's fitted range. */
  range: Range | undefined;
  surface: boolean;
  mesh: boolean;
  shading: boolean;
  contours: boolean;
  exaggeration: number;
  /** Nothing above this height is drawn. */
  clip: number | undefined;
  /** Overlays that the user has switched on or off, whatever the recording says. */
  overlayChoices: Record<string, boolean>;
  /** Its label, unless it is the usual one. */
  tool?: string;
  /** The places that the tool has been given. */
  picks: Point[];
  body: Body;
  sightRange: number;
  /** On a level: whom its navmesh is built for, and whether that is shown. */
  agent: Partial<Agent>;
  showsWalkable: boolean;
  /** It is drawn only over the recording that it was made of. */
  heat?: { document: number; title: string; size: number; most: number; unit: string; squares: HeatSquare[] };
}

export const PLAIN_GROUND_SETTINGS: GroundSettings = {
  layer: '',
  range: undefined,
  surface: true,
  mesh: true,
  shading: true,
  contours: false,
  exaggeration: 1,
  clip: undefined,
  overlayChoices: {},
  picks: [],
  body: POINT_BODY,
  sightRange: 0,
  agent: {},
  showsWalkable: false,
};

/** A spawn this far under the surface is indoors. */
const INDOOR_DEPTH = 10;
const HEADROOM = 8;
const TRIANGLES_PER_SAMPLE = 20;
/** A dungeon's navmesh also covers the hills over its rooms, so this much of it under them is a lot. */
const DUNGEON_SHARE = 0.1;
const LEVEL_HEADROOM = 2;
const SIGHT_CELLS = 30;
/** Open country is seen this many times further. */
const FAR_SIGHT = 5;
/** A picture's values have no scale, so its relief is held to this fraction of its width. */
const MAX_PICTURE_RELIEF = 0.25;

export const isBuried = (ground: Ground, { x, y, z }: Point): boolean =>
  (ground.surfaceHeight(x, y) ?? Infinity) - z > INDOOR_DEPTH;

/** Just over the head of one who stands at a height. */
const clipOver = ({ yard }: Ground, height: number): number =>
  Number((height + LEVEL_HEADROOM * yard).toFixed(1));

/** Shows the floor that a place lies on: the navmesh without what is above it, or else the surface. */
export function viewOfFloor(ground: Ground, place: Point): Pick<GroundSettings, 'surface' | 'mesh' | 'clip'> {
  if (ground.parts.level) return { surface: true, mesh: true, clip: clipOver(ground, place.z) };
  return isBuried(ground, place)
    ? { surface: false, mesh: true, clip: Math.ceil(place.z + HEADROOM) }
    : { surface: true, mesh: false, clip: undefined };
}

const someCornersOf = ({ corners, triangleCount }: TriangleMesh): Point[] =>
  Array.from({ length: Math.ceil(triangleCount / TRIANGLES_PER_SAMPLE) }, (_, i) => {
    const [x, y, z] = corners.subarray(9 * TRIANGLES_PER_SAMPLE * i);
    return { x, y, z };
  });

/** Suits the view to the ground, and to where the creatures are on it. */
export function openingSettings(ground: Ground, homes: readonly Point[]): GroundSettings {
  const { base, tiles, navmesh, level } = ground.parts;
  if (level) {
    const highest = homes.toSorted((a, b) => b.z - a.z).at(0);
    const isRoofed =
      highest &&
      ground.surfacesAt(highest.x, highest.y).some((height) => height > clipOver(ground, highest.z));
    const sightRange = Math.round(SIGHT_CELLS * ground.yard);
    return { ...PLAIN_GROUND_SETTINGS, sightRange, clip: isRoofed ? clipOver(ground, highest.z) : undefined };
  }
  const places = homes.length > 0 ? homes : navmesh.flatMap(({ mesh }) => someCornersOf(mesh));
  const buried = places.filter((place) => isBuried(ground, place));
  const indoors =
    navmesh.length > 0 && buried.length > places.length * (homes.length > 0 ? 0.5 : DUNGEON_SHARE);
  const size = base?.only === 'heights' ? base.grid.bounds : undefined;
  const relief = size ? (size.max.z - size.min.z) / (size.max.x - size.min.x) : 0;
  return {
    ...PLAIN_GROUND_SETTINGS,
    layer: ground.other ? DIFFERENCE_LAYER : tiles && homes.length === 0 ? 'height' : '',
    surface: !indoors,
    mesh: indoors || !tiles,
    contours: !!tiles,
    exaggeration: relief > 2 * MAX_PICTURE_RELIEF ? Number((MAX_PICTURE_RELIEF / relief).toPrecision(1)) : 1,
    clip: indoors
      ? Math.ceil(rangeOf((homes.length > 0 ? homes : buried).map(({ z }) => z)).max + HEADROOM)
      : undefined,
    sightRange: SIGHT_CELLS * (base?.grid.cellSize ?? 1) * (walksOnHeights(ground) ? FAR_SIGHT : 1),
  };
}
