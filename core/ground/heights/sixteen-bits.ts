// Heights as whole numbers, for the formats that have nothing finer.
import type { Space } from '../../base/space.ts';
import { type HeightField, rangeOf } from '../shapes/height-field.ts';
import type { Scale } from './options.ts';

export const MAX_LEVEL = 0xffff;

export interface SixteenBits {
  /** In the ground's own order. */
  levels: Uint16Array;
  width: number;
  scale: Scale & { spacing: [number, number]; heightRange: [number, number]; space: Space };
}

/** NaN is no ground. If there is any, level 0 is kept for it. */
export function inSixteenBits(
  { samples, countX, originX, originY, spacingX, spacingY }: HeightField,
  space: Space,
): SixteenBits {
  const [{ min, max }, first] = [rangeOf(samples), Number(samples.some(Number.isNaN))];
  const step = (max - min) / (MAX_LEVEL - first);
  const levels = new Uint16Array(samples.length).map((_, i) =>
    Number.isNaN(samples[i]) ? 0 : first + Math.round((samples[i] - min) / (step || 1)),
  );
  return {
    levels,
    width: countX,
    scale: {
      spacing: [spacingX, spacingY],
      heightRange: [min - first * step, max],
      origin: [originX, originY],
      space,
      ...(first > 0 && { missing: 0 }),
    },
  };
}

/** For each place in a grid, its place in a picture as the game's maps show it: with north at the top. */
export const uprightPlaces =
  (width: number, depth: number, { north, mirrored }: Space) =>
  (i: number): number => {
    const [x, y] = [i % width, Math.floor(i / width)];
    return north === 'x'
      ? (width - 1 - x) * depth + depth - 1 - y
      : (mirrored ? y : depth - 1 - y) * width + x;
  };
