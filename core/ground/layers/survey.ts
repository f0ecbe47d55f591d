// Questions that a person asks of the ground, from the window or the command line.
import { formatNumber } from '../../base/text.ts';
import { between, flatDistance, type Point } from '../../math/geometry.ts';
import { cos, sin, TURN } from '../../math/trig.ts';
import type { Ground } from '../ground.ts';
import { findHazards, type Hazard } from '../heights/hazards.ts';
import { routeOver, type Terrain } from '../heights/walking.ts';
import { type Agent, usualAgent } from '../levels/build-navmesh.ts';
import { cellFields } from '../navgrid/cell-fields.ts';
import type { FlatPoint } from '../navgrid/line.ts';
import { cellAt, type NavGrid } from '../navgrid/navgrid.ts';
import { type PathingClass, pathingClassOf } from '../navgrid/pathing.ts';
import { REGION_LAYERS } from '../navgrid/regions.ts';
import type { Body } from '../routes/clearance.ts';
import type { GridRoute } from '../routes/grid-navigator.ts';
import { failedRoute, lengthOf, type Route } from '../routes/route.ts';
import type { TileSpot } from '../tiles/tile-set.ts';

/** A place, with a height where it matters which floor is meant. */
export type Spot = FlatPoint & { z?: number };

export interface Probe {
  /** Null where there is no ground. */
  height: number | null;
  cell?: [column: number, row: number];
  flags?: number;
  pathing?: PathingClass;
  regionWord?: number;
  regions?: Record<string, string>;
  fields?: Record<string, number>;
  hole?: boolean;
  liquid?: TileSpot['liquid'];
  /** Every surface of the meshes here, lowest first. */
  floors?: number[];
  /** Those of them that face down. */
  ceilings?: number[];
}

export function probe(ground: Ground, overlays: readonly string[], { x, y, z }: Spot): Probe {
  const spot = ground.parts.tiles?.spotAt(x, y);
  const floors = ground.meshes.length + ground.solids.length > 0 ? ground.floorsAt(x, y) : undefined;
  const height = ground.heightAt(x, y, z) ?? null;
  if (spot) return { height, cell: [spot.column, spot.row], hole: spot.hole, liquid: spot.liquid, floors };

  if (ground.solids.length > 0)
    return { height, floors: ground.surfacesAt(x, y), ceilings: ground.surfacesAt(x, y, -1) };

  const grid = ground.gridWith(overlays);
  const cell = grid ? cellAt(grid, x, y) : -1;
  if (!grid || cell < 0) return { height, floors };
  const [flags, regionWord, extras] = [grid.flags[cell], grid.regions?.[cell], ground.parts.base?.extras];
  const regionsIn = (word: number) =>
    REGION_LAYERS.map((layer) => [layer.name, layer.describe(layer.of(word))]);
  return {
    height,
    cell: [cell % grid.countX, Math.floor(cell / grid.countX)],
    flags,
    pathing: pathingClassOf(flags),
    regionWord,
    regions: regionWord === undefined ? undefined : Object.fromEntries(regionsIn(regionWord)),
    fields:
      extras &&
      Object.fromEntries(cellFields(extras, grid.flags.length).map(({ name, at }) => [name, at(cell)])),
    floors,
  };
}

export interface SurveyedRoute extends Route, Partial<Pick<GridRoute, 'optimal' | 'searched'>> {
  /** On a grid, the optimal eight-way length, level. On a navmesh, the length walked. */
  length: number;
}

/** Whether nothing but its heights says where one can walk. */
export const walksOnHeights = ({ parts: { base, tiles, navmesh } }: Ground): boolean =>
  base?.only === 'heights' || (!!tiles && navmesh.length === 0);

export function terrainOf(
  ground: Ground,
  grid: NavGrid | undefined = ground.surfaceWith([]),
): Terrain | undefined {
  return grid && { ...grid.heights, gaps: ground.gapsIn(grid) };
}

/** Two tiles store one edge in steps of their own. In yards. */
const SEAM_SLACK = 0.25;

/** The largest of each kind first. `marks` are for the samples of `grid`. */
export function hazardsOf(
  ground: Ground,
  agent: Partial<Agent> = {},
  grid?: NavGrid,
): { hazards: Hazard[]; marks: Uint8Array } | undefined {
  const terrain = terrainOf(ground, grid);
  if (!terrain) return undefined;
  const { hazards, marks } = findHazards(terrain, { ...usualAgent(ground.yard), ...agent });
  for (const { gap, ...at } of ground.parts.tiles?.seams() ?? [])
    if (gap > SEAM_SLACK)
      hazards.push({
        rule: 'seam',
        at,
        size: gap,
        text: `two tiles differ by ${formatNumber(gap)} along their edge`,
      });
  const isStep = ({ rule }: Hazard): number => Number(rule === 'step-too-high');
  return { hazards: hazards.sort((a, b) => isStep(a) - isStep(b) || b.size - a.size), marks };
}

/** The ground must be prepared. Of several floors at a spot without a height, it takes the lowest that join. */
export function surveyRoute(
  ground: Ground,
  overlays: readonly string[],
  from: Spot,
  to: Spot,
  body: Body,
  agent?: Partial<Agent>,
): SurveyedRoute {
  const levels = ({ x, y, z }: Spot): Point[] => {
    const floors = z === undefined ? ground.floorsAt(x, y) : [z];
    const heights = floors.length > 0 ? floors : [ground.surfaceHeight(x, y) ?? 0];
    return heights.map((height) => ({ x, y, z: height }));
  };
  const terrain = walksOnHeights(ground) && terrainOf(ground, ground.gridWith([]));
  if (terrain) {
    const route = routeOver(terrain, { ...usualAgent(ground.yard), ...agent }, from, to);
    return { ...route, length: lengthOf(route.points) };
  }
  const onGrid = ground.gridNavigator(overlays, body);
  if (onGrid) {
    const [start, goal] = [from, to].map(({ x, y }) => ({ x, y, z: ground.surfaceHeight(x, y) ?? 0 }));
    const route = onGrid.searchRoute(start, goal);
    return { ...route, length: lengthOf(route.optimal, flatDistance) };
  }
  const built = ground.navmeshFor(agent);
  const navigator = built?.navigator ?? ground.navigator(overlays);
  const routes = levels(from).flatMap((start) =>
    levels(to).flatMap((goal) => navigator?.route(start, goal) ?? []),
  );
  const route =
    routes.find(({ status }) => status === 'complete') ??
    routes.find(({ status }) => status === 'partial') ??
    routes[0] ??
    failedRoute(built?.caution ?? 'routes need heights, a grid, a level or a navmesh');
  return { ...route, length: lengthOf(route.points) };
}

export interface ProfilePoint extends Point {
  /** The level distance from the start. */
  along: number;
  /** Every floor here. With none, it is a gap, and `z` only carries the line across. */
  floors: number[];
}

const PROFILE_SAMPLES = 400;

/** The ground under a line of points. Between two points on the surface it keeps to that, and otherwise to the floor nearest the line. */
export function profile(ground: Ground, points: readonly Point[]): ProfilePoint[] {
  const spacing = lengthOf(points, flatDistance) / PROFILE_SAMPLES || 1;
  const sampleAt = ({ x, y, z }: Point, along: number, hugs = false): ProfilePoint => ({
    x,
    y,
    z: (hugs ? ground.surfaceHeight(x, y) : undefined) ?? ground.heightAt(x, y, z) ?? z,
    along,
    floors: ground.heightsAt(x, y),
  });
  const standing = points.map((point) => sampleAt(point, 0));
  const samples = standing.slice(0, 1);
  standing.slice(1).forEach((end, i) => {
    const start = standing[i];
    const [length, before] = [flatDistance(start, end), samples[samples.length - 1].along];
    const hugs = ground.isOnSurface(start) && ground.isOnSurface(end);
    for (let step = 1, steps = Math.ceil(length / spacing); step <= steps; step++)
      samples.push(sampleAt(between(start, end, step / steps), before + (length * step) / steps, hugs));
  });
  return samples;
}

const SIGHT_LINES = 360;

/** The edge of what is seen from an eye, on the level of that eye. */
export function sightOutline(ground: Ground, eye: Point, range: number): Point[] {
  return Array.from({ length: SIGHT_LINES + 1 }, (_, i) => {
    const angle = (i * TURN) / SIGHT_LINES;
    const far = { x: eye.x + range * cos(angle), y: eye.y + range * sin(angle), z: eye.z };
    return ground.obstacleOn(eye, far)?.point ?? far;
  });
}
