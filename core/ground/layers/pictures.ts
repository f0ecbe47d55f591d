import { encode } from 'fast-png';
import type { Space } from '../../base/space.ts';
import { formatNumber } from '../../base/text.ts';
import { clamp } from '../../math/geometry.ts';
import { uprightPlaces } from '../heights/sixteen-bits.ts';
import type { NavGrid } from '../navgrid/navgrid.ts';
import type { Range } from '../shapes/height-field.ts';
import { PATHING_COLOURS, rampColour, type Rgb, rgbOf } from './colours.ts';
import type { LayerData } from './layers.ts';

/** Pixels in the grid's order, as little-endian RGBA words. */
export interface Picture {
  width: number;
  height: number;
  pixels: Uint32Array;
}

const RAMP_LEVELS = 256;
const opaque = ([red, green, blue]: Rgb): number => (red | (green << 8) | (blue << 16) | (0xff << 24)) >>> 0;
const NO_VALUE = opaque(rgbOf(PATHING_COLOURS.Wall));

const binOf = (value: number, { min, max }: Range, bins: number): number =>
  clamp(Math.floor((bins * (value - min)) / (max - min || 1)), 0, bins - 1);

/** `range` replaces a ramp's fitted one. */
export function paintLayer(grid: NavGrid, layer: LayerData, range?: Range): Picture {
  const { countX: width, countY: height } = layer.perSample ? grid.heights : grid;
  const { values } = layer;
  const paint = (colourOf: (value: number) => number | undefined): Picture => ({
    width,
    height,
    pixels: new Uint32Array(values.length).map((_, i) => colourOf(values[i]) ?? NO_VALUE),
  });
  if (layer.kind === 'classes') {
    const colours = new Map(layer.classes.map(({ value, colour }) => [value, opaque(rgbOf(colour))]));
    return paint((value) => colours.get(value));
  }
  const levels = Array.from({ length: RAMP_LEVELS }, (_, i) =>
    opaque(rampColour(layer.ramp, i / (RAMP_LEVELS - 1))),
  );
  return paint((value) => levels[binOf(value, range ?? layer.fitted, RAMP_LEVELS)]);
}

/** How many values fall in each equal part of a range. The end parts also take those beyond it. */
export function histogram({ values }: LayerData, range: Range, bins: number): number[] {
  const counts = Array.from({ length: bins }, () => 0);
  for (const value of values) if (!Number.isNaN(value)) counts[binOf(value, range, bins)]++;
  return counts;
}

export function layerPng({ width, height, pixels }: Picture, space: Space): Uint8Array {
  const [upright, places] = [new Uint32Array(pixels.length), uprightPlaces(width, height, space)];
  pixels.forEach((pixel, i) => (upright[places(i)] = pixel));
  const across = space.north === 'x' ? height : width;
  return encode({ width: across, height: pixels.length / across, data: new Uint8Array(upright.buffer) });
}

export interface LegendEntry {
  colour: string;
  label: string;
  count: number;
}

const LEGEND_STEPS = 8;

/** The highest first. */
export function legendOf(data: LayerData, range?: Range): LegendEntry[] {
  if (data.kind === 'classes')
    return data.classes.map(({ colour, label, cells }) => ({ colour, label, count: cells }));
  const shown = range ?? data.fitted;
  const step = (shown.max - shown.min) / LEGEND_STEPS;
  const digits = [100, 1, 0.1, 0.01, 0.001, 1e-4].findLastIndex((least) => Math.abs(step) < least) + 1;
  const edge = (bin: number): string => formatNumber(shown.min + bin * step, digits);
  const [below, from] = step < 0 ? ['above', 'up to'] : ['below', 'from'];
  const counts = histogram(data, shown, LEGEND_STEPS);
  const entries = counts.map((count, bin) => ({
    count,
    colour: `rgb(${rampColour(data.ramp, (bin + 0.5) / LEGEND_STEPS).join()})`,
    label:
      bin === 0
        ? `${below} ${edge(1)}`
        : bin === LEGEND_STEPS - 1
          ? `${from} ${edge(bin)}`
          : `${edge(bin)} to ${edge(bin + 1)}`,
  }));
  const valueless = data.values.length - counts.reduce((sum, count) => sum + count, 0);
  const own =
    step === 0
      ? [{ ...entries[0], colour: data.ramp[0], label: formatNumber(shown.min) }]
      : entries.reverse();
  return valueless > 0
    ? [...own, { colour: PATHING_COLOURS.Wall, label: 'No value', count: valueless }]
    : own;
}
