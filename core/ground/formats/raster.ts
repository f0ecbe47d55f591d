// From the values of a height map's file to ground with a scale.
import { InputError } from '../../base/errors.ts';
import { type Space, unitsPerYardOf } from '../../base/space.ts';
import { formatNumber } from '../../base/text.ts';
import { MAX_SIDE, type Scale } from '../heights/options.ts';
import { FLAG, type NavGrid } from '../navgrid/navgrid.ts';
import { type HeightField, rangeOf } from '../shapes/height-field.ts';
import { type GroundParts, PICTURE_SPACE, type Remark, setGrid, Y_UP } from './format.ts';

export interface Raster {
  width: number;
  height: number;
  /** In the file's order, with NaN where it has none. They become the heights, in place. */
  values: Float32Array;
  /** The value that a height range's top is for. */
  full: number;
  /** What the file says itself, and what is usual for its format. */
  stated?: Scale;
  remarks?: Remark[];
}

const SPACES = { picture: PICTURE_SPACE, map: { ...PICTURE_SPACE, mirrored: false }, unity: Y_UP };
const MAX_HEIGHT = 1e9;

export function refuseSize(width: number, height: number, file: string, offset?: number): void {
  if (![width, height].every((side) => Number.isInteger(side) && side >= 2 && side <= MAX_SIDE))
    throw new InputError(`it is ${width} × ${height} pixels; a height map's sides must be 2 to ${MAX_SIDE}`, {
      file,
      offset,
    });
}

export function reverseRows(values: Float32Array, width: number): void {
  for (let top = 0, bottom = values.length - width; top < bottom; top += width, bottom -= width) {
    const row = values.slice(top, top + width);
    values.copyWithin(top, bottom, bottom + width).set(row, bottom);
  }
}

/** Missing samples next to ground get its height, so that it does not sag at its edge. Returns their flags. */
function fillMissing({ samples, countX, countY }: HeightField, lowest: number): Uint16Array {
  const flags = new Uint16Array(samples.length);
  for (let i = 0; i < samples.length; i++) if (Number.isNaN(samples[i])) flags[i] = FLAG.wall;
  let last = lowest;
  for (let i = 0; i < samples.length; i++) {
    if (flags[i] === 0) {
      last = samples[i];
      continue;
    }
    const [column, row] = [i % countX, Math.floor(i / countX)];
    let [sum, count] = [0, 0];
    for (let y = Math.max(0, row - 1); y <= Math.min(countY - 1, row + 1); y++)
      for (let x = Math.max(0, column - 1); x <= Math.min(countX - 1, column + 1); x++)
        if (flags[y * countX + x] === 0) [sum, count] = [sum + samples[y * countX + x], count + 1];
    samples[i] = count > 0 ? sum / count : last;
  }
  return flags;
}

/** Each sample is the centre of a cell. */
function gridOfField(
  heights: HeightField,
  flags: Uint16Array,
  { min, max } = rangeOf(heights.samples),
): NavGrid {
  const { originX, originY, spacingX, spacingY, countX, countY } = heights;
  return {
    bounds: {
      min: { x: originX - spacingX / 2, y: originY - spacingY / 2, z: min },
      max: { x: originX + (countX - 1) * spacingX, y: originY + (countY - 1) * spacingY, z: max },
    },
    cellSize: spacingX,
    cellDepth: spacingY,
    countX,
    countY,
    flags,
    regions: undefined,
    heights,
  };
}

export function setRaster(
  parts: GroundParts,
  { width, height, values, full, stated, remarks = [] }: Raster,
  file: string,
): void {
  const given = parts.heightScale ?? {};
  const scale = { ...stated, ...given };
  const {
    spacing = 1,
    origin: [originX, originY] = [0, 0],
    heightRange,
    orientation = 'picture',
    missing,
  } = scale;
  const [spacingX, spacingY] = typeof spacing === 'number' ? [spacing, spacing] : spacing;
  const [least, most] = heightRange ?? [0, full];
  let hasGaps = false;
  for (let i = 0; i < values.length; i++) {
    const value = values[i] === missing ? Number.NaN : least + (values[i] * (most - least)) / full;
    values[i] = Math.abs(value) <= MAX_HEIGHT ? value : Number.NaN;
    hasGaps ||= Number.isNaN(values[i]);
  }
  if (hasGaps && values.every(Number.isNaN))
    throw new InputError('none of its samples has a height', { file });
  if (orientation === 'map') reverseRows(values, width);
  const heights = { originX, originY, spacingX, spacingY, countX: width, countY: height, samples: values };
  const range = rangeOf(values);
  const flags = hasGaps ? fillMissing(heights, range.min) : new Uint16Array(values.length);

  const shape =
    given.space ??
    (given.orientation && given.orientation !== stated?.orientation ? undefined : scale.space) ??
    SPACES[orientation];
  const unit = scale.unit ?? shape.unit;
  const space: Space = {
    ...shape,
    unit,
    unitsPerYard: unit === shape.unit ? shape.unitsPerYard : unitsPerYardOf(unit),
  };
  if (scale.spacing === undefined)
    remarks.push({
      level: 'assumed',
      title: 'The height map has no scale',
      text: `samples are 1 apart, and heights run from ${formatNumber(range.min)} to ${formatNumber(range.max)}. --spacing and --height-range say otherwise`,
    });
  // A place on the Earth holds only for the file's own scale.
  const geo = (given.spacing ?? given.origin ?? given.orientation) === undefined ? scale.geo : undefined;
  setGrid(parts, space, {
    grid: gridOfField(heights, flags, range),
    only: 'heights',
    file,
    scale: { ...scale, geo, orientation, heightRange: [least, most], full },
    hasGaps,
  });
  parts.remarks.push(...remarks.map((remark) => ({ ...remark, file })));
}

/** No side of what is drawn as a texture has more samples than this. */
const MAX_DRAWN_SIDE = 2049;

/** A large height map with only every few samples, or else the same one. */
export function overviewOf(grid: NavGrid): NavGrid {
  const { heights, flags } = grid;
  const stride = Math.ceil((Math.max(grid.countX, grid.countY) - 1) / (MAX_DRAWN_SIDE - 1));
  if (stride <= 1) return grid;
  const [countX, countY] = [grid.countX, grid.countY].map((count) => Math.ceil((count - 1) / stride) + 1);
  const sourceOf = (i: number): number =>
    Math.min(grid.countY - 1, Math.floor(i / countX) * stride) * grid.countX +
    Math.min(grid.countX - 1, (i % countX) * stride);
  const samples = new Float32Array(countX * countY).map((_, i) => heights.samples[sourceOf(i)]);
  const field = {
    ...heights,
    spacingX: heights.spacingX * stride,
    spacingY: heights.spacingY * stride,
    countX,
    countY,
    samples,
  };
  return gridOfField(
    field,
    new Uint16Array(samples.length).map((_, i) => flags[sourceOf(i)]),
  );
}
