import { clamp, lerp } from '../../math/geometry.ts';

/** Evenly spaced height samples, row by row from the lowest y. */
export interface HeightField {
  originX: number;
  originY: number;
  spacingX: number;
  spacingY: number;
  countX: number;
  countY: number;
  samples: Float32Array;
}

/** Bilinear. Beyond the edge it gives the edge's height. */
export function sampleHeight(field: HeightField, x: number, y: number): number {
  const { countX, countY, samples } = field;
  const u = clamp((x - field.originX) / field.spacingX, 0, countX - 1);
  const v = clamp((y - field.originY) / field.spacingY, 0, countY - 1);
  const column = Math.min(Math.floor(u), countX - 2);
  const row = Math.min(Math.floor(v), countY - 2);
  const first = row * countX + column;
  const near = lerp(samples[first], samples[first + 1], u - column);
  const far = lerp(samples[first + countX], samples[first + countX + 1], u - column);
  return lerp(near, far, v - row);
}

export interface Range {
  min: number;
  max: number;
}

/** It leaves NaN out. */
export function rangeOf(values: ArrayLike<number>): Range {
  let [min, max] = [Infinity, -Infinity];
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return min <= max ? { min, max } : { min: 0, max: 0 };
}

/** How fast the height rises along x and along y at a sample, from its neighbours. */
export function slopeAt(
  { countX, countY, spacingX, spacingY, samples }: HeightField,
  sample: number,
): [number, number] {
  const [column, row] = [sample % countX, Math.floor(sample / countX)];
  const [left, right, near, far] = [column > 0, column < countX - 1, row > 0, row < countY - 1].map(Number);
  return [
    (samples[sample + right] - samples[sample - left]) / ((left + right) * spacingX),
    (samples[sample + far * countX] - samples[sample - near * countX]) / ((near + far) * spacingY),
  ];
}
