// Everything about a surface that can be shown as a colour for each cell.
import { formatNumber, plural } from '../../base/text.ts';
import { length2 } from '../../math/geometry.ts';
import { bearing, PI } from '../../math/trig.ts';
import type { Ground } from '../ground.ts';
import { MARKED_RULES } from '../heights/hazards.ts';
import type { Agent } from '../levels/build-navmesh.ts';
import { cellFields, hintNodes } from '../navgrid/cell-fields.ts';
import { cellAt, cellCentre, countValues, FLAG, type NavGrid } from '../navgrid/navgrid.ts';
import type { NgridExtras } from '../navgrid/ngrid-file.ts';
import { isWalkable, PATHING_CLASSES, pathingClassOf } from '../navgrid/pathing.ts';
import { REGION_LAYERS } from '../navgrid/regions.ts';
import { type Body, POINT_BODY } from '../routes/clearance.ts';
import { type Range, rangeOf, sampleHeight, slopeAt } from '../shapes/height-field.ts';
import type { TileSet } from '../tiles/tile-set.ts';
import { CLASS_COLOURS, EVEN_RAMP, MARKED, PATHING_COLOURS, PLAIN, SIGNED_RAMP } from './colours.ts';
import { differenceOf, type Landmark } from './difference.ts';
import { hazardsOf } from './survey.ts';

export interface LayerClass {
  value: number;
  label: string;
  colour: string;
  cells: number;
}

/** A value for each cell, or with `perSample` for each height sample. */
export type LayerData = {
  values: Float64Array | Float32Array;
  perSample?: boolean;
  /** What it comes to, and the places most worth a look. */
  summary?: string;
  landmarks?: Landmark[];
} & ({ kind: 'classes'; classes: LayerClass[] } | { kind: 'ramp'; ramp: readonly string[]; fitted: Range });

export interface Layer {
  id: string;
  title: string;
  section: 'Ground' | 'Flags' | 'Regions' | 'Cell fields' | 'Raw';
  read(): LayerData;
}

const MAX_ISLANDS_LISTED = 12;
/** The fraction of the values that may fall off each end of a fitted ramp. */
const OUTLIERS = 0.005;
const MAX_FITTED_VALUES = 200_000;
const FLAG_TITLES = new Map<number, string>([
  [FLAG.brush, 'Brush'],
  [FLAG.wall, 'Wall'],
  [FLAG.structure, 'Structure'],
  [FLAG.transparent, 'Transparent wall'],
  [FLAG.noise, 'Noise'],
  [FLAG.alwaysVisible, 'Always visible'],
  [FLAG.opaque, 'Opaque wall'],
  [FLAG.blueOnly, 'Blue team only'],
  [FLAG.redOnly, 'Red team only'],
  [FLAG.neutralZone, 'Neutral zone'],
]);
const COVERS = Object.entries({
  Land: PATHING_COLOURS.Walkable,
  water: '#2f5876',
  ocean: '#27446b',
  magma: '#a4502a',
  slime: '#5f8a2e',
  Hole: '#000000',
});

type Look = (value: number, rank: number) => [label: string, colour: string];

const perCell = (grid: NavGrid, read: (cell: number) => number): Float64Array =>
  new Float64Array(grid.flags.length).map((_, cell) => read(cell));

/** NaN marks cells that are not there. */
function classes(values: Float64Array, look: Look): LayerData {
  const counts = [...countValues(values.filter((value) => !Number.isNaN(value)))];
  const described = counts.map(([value, cells], rank) => {
    const [label, colour] = look(value, rank);
    return { value, cells, label, colour };
  });
  return { kind: 'classes', values, classes: described };
}

const cellClasses = (grid: NavGrid, look: Look, read: (cell: number) => number): LayerData =>
  classes(perCell(grid, read), look);

const numbered =
  (describe: (value: number) => string): Look =>
  (value, rank) => [describe(value), value === 0 ? PLAIN : CLASS_COLOURS[rank % CLASS_COLOURS.length]];
const marked =
  (yes: string, no: string): Look =>
  (value) =>
    value ? [yes, MARKED] : [no, PLAIN];

export function fitRange(values: Float64Array | Float32Array): Range {
  const stride = Math.ceil(values.length / MAX_FITTED_VALUES);
  const sorted = new Float64Array(Math.ceil(values.length / stride) || 0)
    .map((_, i) => values[i * stride])
    .filter(Number.isFinite)
    .sort();
  const cut = Math.floor(OUTLIERS * sorted.length);
  const fitted = rangeOf(sorted.subarray(cut, sorted.length - cut));
  return fitted.max > fitted.min ? fitted : rangeOf(sorted);
}

const withGaps = (values: Float32Array, gaps: ArrayLike<number> | undefined): Float32Array =>
  gaps ? values.map((value, i) => (gaps[i] ? Number.NaN : value)) : values;

/** Walls can be far higher or lower than any ground, and would leave it all one colour. */
function heightLayer(ground: Ground, grid: NavGrid): LayerData {
  const { originX, originY, spacingX, spacingY, countX } = grid.heights;
  const samples = withGaps(grid.heights.samples, ground.gapsIn(grid));
  const { base } = ground.parts;
  const walkable =
    !base || base.only
      ? samples
      : samples.filter((_, i) => {
          const cell = cellAt(
            grid,
            originX + (i % countX) * spacingX,
            originY + Math.floor(i / countX) * spacingY,
          );
          return cell >= 0 && isWalkable(grid.flags[cell], 'none');
        });
  const fitted = fitRange(walkable.length > 0 ? walkable : samples);
  return { kind: 'ramp', values: samples, perSample: true, ramp: EVEN_RAMP, fitted };
}

function slopeLayer(ground: Ground, grid: NavGrid): LayerData {
  const { heights } = grid;
  const slopes = heights.samples.map((_, i) => (bearing(1, length2(...slopeAt(heights, i))) * 180) / PI);
  const degrees = withGaps(slopes, ground.gapsIn(grid));
  const fitted = { min: 0, max: fitRange(degrees).max };
  return { kind: 'ramp', values: degrees, perSample: true, ramp: EVEN_RAMP, fitted };
}

function coverLayer(grid: NavGrid, tiles: TileSet): LayerData {
  const names = COVERS.map(([name]) => name);
  const look: Look = (value) => [names[value][0].toUpperCase() + names[value].slice(1), COVERS[value][1]];
  return cellClasses(grid, look, (cell) => {
    const { x, y } = cellCentre(grid, cell);
    const spot = tiles.spotAt(x, y);
    if (!spot) return Number.NaN;
    return names.indexOf(
      spot.hole ? 'Hole' : spot.liquid && spot.liquid.level > spot.height ? spot.liquid.kind : 'Land',
    );
  });
}

function islandLayer(islands: Int32Array): LayerData {
  const values = Float64Array.from(islands, (island) => Math.min(island, MAX_ISLANDS_LISTED + 2));
  return classes(values, (island) => {
    if (island === 0) return ['Blocked', PATHING_COLOURS.Wall];
    if (island === 1) return ['Mainland', PATHING_COLOURS.Walkable];
    const number = island - 1;
    return [number > MAX_ISLANDS_LISTED ? 'Smaller islands' : `Island ${number}`, CLASS_COLOURS[number]];
  });
}

function flagLayers(grid: NavGrid): Layer[] {
  const used = grid.flags.reduce((all, flags) => all | flags, 0);
  const hex = (value: number): string => `0x${value.toString(16)}`;
  const bits = Array.from({ length: 16 }, (_, i) => 1 << i).filter(
    (bit) => used & bit || FLAG_TITLES.has(bit),
  );
  const look = numbered((value) => `${hex(value)} ${pathingClassOf(value)}`);
  const masked = (): LayerData => cellClasses(grid, look, (cell) => grid.flags[cell] & ~FLAG.noise);
  return [
    { id: 'flags', title: 'All flags, without noise', section: 'Flags', read: masked },
    ...bits.map((bit): Layer => ({
      id: `flag-${hex(bit)}`,
      title: `${FLAG_TITLES.get(bit) ?? 'Unknown'} (${hex(bit)})`,
      section: bit === FLAG.noise ? 'Raw' : 'Flags',
      read: () => cellClasses(grid, marked('Set', 'Clear'), (cell) => Number((grid.flags[cell] & bit) !== 0)),
    })),
  ];
}

function fieldLayers(grid: NavGrid, extras: NgridExtras): Layer[] {
  const fields = cellFields(extras, grid.flags.length);
  const readField = (at: (cell: number) => number): LayerData => {
    const values = perCell(grid, at);
    if (new Set(values).size > CLASS_COLOURS.length)
      return { kind: 'ramp', values, ramp: EVEN_RAMP, fitted: fitRange(values) };
    const look = numbered((value) => formatNumber(value, 3));
    return classes(values, look);
  };
  // Walls and gates store 0 for their centre, which is no height at all.
  const centreError = (): LayerData => {
    const values = perCell(grid, (cell) => {
      const { x, y } = cellCentre(grid, cell);
      return isWalkable(grid.flags[cell], 'none')
        ? fields[0].at(cell) - sampleHeight(grid.heights, x, y)
        : Number.NaN;
    });
    const reach = Math.max(1, fitRange(values.map(Math.abs)).max);
    return { kind: 'ramp', values, ramp: SIGNED_RAMP, fitted: { min: -reach, max: reach } };
  };
  const nodes = (): LayerData => {
    const cells = new Set(hintNodes(extras).map(({ column, row }) => row * grid.countX + column));
    return cellClasses(grid, marked('Hint node', 'Other'), (cell) => Number(cells.has(cell)));
  };
  return [
    { id: 'centre-error', title: 'Centre minus sampled height', section: 'Ground', read: centreError },
    { id: 'hint-nodes', title: 'Hint nodes', section: 'Cell fields', read: nodes },
    ...fields.map(({ name, stale, at }): Layer => ({
      id: name,
      title: name,
      section: stale ? 'Raw' : 'Cell fields',
      read: () => readField(at),
    })),
  ];
}

/** 1 for each cell of the surface where there is no ground. Undefined when there is ground everywhere. */
export function voidsOf(ground: Ground): Uint8Array | undefined {
  const { tiles, base } = ground.parts;
  const grid = (tiles ?? base?.hasGaps) && ground.surfaceWith([]);
  if (!grid) return undefined;
  if (base) return Uint8Array.from(grid.flags);
  return new Uint8Array(grid.flags.length).map((_, cell) => {
    const { x, y } = cellCentre(grid, cell);
    return Number(ground.surfaceHeight(x, y) === undefined);
  });
}

export const [HAZARD_LAYER, DIFFERENCE_LAYER] = ['hazards', 'difference'];
const MAX_LISTED_HAZARDS = 200;
const HAZARD_LOOKS: ReturnType<Look>[] = [
  ['Sound', PATHING_COLOURS.Walkable],
  ['Spike', '#ff5ce1'],
  ['Pit', '#ff8a3d'],
  ['Step too high', MARKED],
];

function hazardLayer(ground: Ground, agent: Partial<Agent>): LayerData {
  const { hazards = [], marks = [] } = hazardsOf(ground, agent) ?? {};
  const counts = [...MARKED_RULES, 'seam'].map((rule) =>
    plural(hazards.filter((each) => each.rule === rule).length, rule.replace(/-.*/, '')),
  );
  const data = classes(Float64Array.from(marks), (mark) => HAZARD_LOOKS[mark]);
  return {
    ...data,
    perSample: true,
    summary: counts.join(', '),
    landmarks: hazards.slice(0, MAX_LISTED_HAZARDS),
  };
}

function differenceLayers(ground: Ground): Layer[] {
  const read = (other: Ground | undefined): LayerData => {
    const {
      values = new Float32Array(),
      compared = 0,
      beyond = 0,
      oneSided = 0,
      largest,
    } = differenceOf(ground, other) ?? {};
    const reach = fitRange(values.filter(Boolean).map(Math.abs)).max || 1;
    const summary = `${beyond} of ${plural(compared, 'place')} differ${other && oneSided > 0 ? `, and ${oneSided} have ground on one side only` : ''}`;
    return {
      kind: 'ramp',
      values,
      ramp: SIGNED_RAMP,
      fitted: { min: -reach, max: reach },
      summary,
      landmarks: largest,
    };
  };
  const { other, meshes, parts } = ground;
  const ofMesh = parts.base ? 'Mesh minus grid' : 'Navmesh minus terrain';
  return [
    ...(other ? [groundLayer(DIFFERENCE_LAYER, 'The other ground minus this', () => read(other))] : []),
    ...(meshes.length > 0 ? [groundLayer('mesh-difference', ofMesh, () => read(undefined))] : []),
  ];
}

/** The cells whose flags or regions the overlays have changed. */
export function changedCells(ground: Ground, overlays: readonly string[]): number[] {
  const [before, after] = overlays.length > 0 ? [ground.gridWith([]), ground.gridWith(overlays)] : [];
  if (!before || !after) return [];
  const differs = (cell: number): boolean =>
    ((before.flags[cell] ^ after.flags[cell]) & ~FLAG.noise) !== 0 ||
    before.regions?.[cell] !== after.regions?.[cell];
  return [...after.flags.keys()].filter(differs);
}

function groundLayer(id: string, title: string, read: () => LayerData): Layer {
  return { id, title, section: 'Ground', read };
}

/** The first is the one to open on. `body` decides what counts as an island, and `agent` as a hazard. */
export function layersOf(
  ground: Ground,
  overlays: readonly string[],
  body: Body = POINT_BODY,
  agent: Partial<Agent> = {},
): Layer[] {
  const grid = ground.surfaceWith(overlays);
  if (!grid) return [];
  const { base, tiles } = ground.parts;
  const differences = differenceLayers(ground);
  const relief = [
    groundLayer('height', 'Height', () => heightLayer(ground, grid)),
    groundLayer('slope', 'Slope, in degrees', () => slopeLayer(ground, grid)),
    groundLayer(HAZARD_LAYER, 'Steps, pits, spikes and seams', () => hazardLayer(ground, agent)),
    ...differences,
  ];
  if (tiles) return [groundLayer('cover', 'Land and liquid', () => coverLayer(grid, tiles)), ...relief];
  if (base?.only === 'heights') return relief;

  const look: Look = (value) => [PATHING_CLASSES[value], PATHING_COLOURS[PATHING_CLASSES[value]]];
  const pathing = (): LayerData =>
    cellClasses(grid, look, (cell) => PATHING_CLASSES.indexOf(pathingClassOf(grid.flags[cell])));
  const islands = (): LayerData =>
    islandLayer(ground.gridNavigator(overlays, body)?.islands ?? new Int32Array());
  const walking = [
    groundLayer('pathing', 'Pathing', pathing),
    groundLayer('islands', 'Unreachable islands', islands),
  ];
  if (base?.only === 'walls') return walking;
  const { regions } = grid;
  const regionLayers = regions
    ? REGION_LAYERS.map(({ name, title, of, describe }): Layer => ({
        id: name,
        title,
        section: 'Regions',
        read: () => cellClasses(grid, numbered(describe), (cell) => of(regions[cell])),
      }))
    : [];
  const fields = base?.extras ? fieldLayers(grid, base.extras) : [];
  return [...walking, ...relief, ...flagLayers(grid), ...regionLayers, ...fields];
}
