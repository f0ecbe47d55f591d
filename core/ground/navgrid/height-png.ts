import { convertIndexedToRgb, decode, type DecodedPng, encode } from 'fast-png';
import { z } from 'zod';
import { ByteReader } from '../../base/bytes.ts';
import { InputError, messageOf } from '../../base/errors.ts';
import { type HeightField, rangeOf } from '../height-field.ts';
import type { NavGrid } from './navgrid.ts';

export const PNG_MAGIC = '\x89PNG\r\n\x1a\n';
/** The largest texture that every WebGL 2 device in use takes. */
const MAX_SIDE = 8192;
const MAX_LEVEL = 0xffff;
const SCALE_KEY = 'Spoor heights';

/** Our own exports carry this in a text chunk, so that they come back at their true size. */
const scaleSchema = z.object({
  spacingX: z.number().positive(),
  spacingY: z.number().positive(),
  min: z.number(),
  max: z.number(),
});

function decodeChecked(bytes: Uint8Array, file: string): DecodedPng {
  const reader = new ByteReader(bytes, file);
  reader.expectText(PNG_MAGIC);
  reader.take(16, 'the header');
  const sides = [reader.view.getUint32(16), reader.view.getUint32(20)];
  if (sides.some((side) => side < 2 || side > MAX_SIDE)) {
    reader.fail(`it is ${sides.join(' × ')} pixels; a height map's sides must be 2 to ${MAX_SIDE}`, 16);
  }
  for (reader.offset = PNG_MAGIC.length; ;) {
    const head = new ByteReader(reader.take(8, 'a chunk'), file);
    const length = head.view.getUint32(0);
    reader.take(length + 4, 'a chunk');
    if (head.text(8, '').endsWith('IEND')) break;
  }
  try {
    return decode(bytes, { checkCrc: true });
  } catch (error) {
    throw new InputError(`the PNG does not decode: ${messageOf(error)}`, { file });
  }
}

function scaleIn({ text }: DecodedPng): z.infer<typeof scaleSchema> | undefined {
  try {
    return scaleSchema.parse(JSON.parse(text[SCALE_KEY]));
  } catch {
    return undefined;
  }
}

/** Each pixel is a sample, one unit from the next, whose height is its value. In colour, it is the red value. */
export function readHeightPng(bytes: Uint8Array, file: string): NavGrid {
  const png = decodeChecked(bytes, file);
  const { width: countX, height: countY, depth, palette } = png;
  if (depth < 8 && !palette)
    throw new InputError(`it has ${depth} bits a pixel; a height map needs 8 or 16`, { file, offset: 24 });
  const data = palette ? convertIndexedToRgb(png) : png.data;
  const channels = data.length / (countX * countY);
  const { spacingX, spacingY, min, max } = scaleIn(png) ?? {
    spacingX: 1,
    spacingY: 1,
    min: 0,
    max: MAX_LEVEL,
  };
  const samples = new Float32Array(countX * countY).map(
    (_, i) => min + (data[i * channels] * (max - min)) / MAX_LEVEL,
  );
  const range = rangeOf(samples);
  const cellSize = Math.max(spacingX, spacingY);
  return {
    bounds: {
      min: { x: -cellSize / 2, y: -cellSize / 2, z: range.min },
      max: { x: (countX - 1) * spacingX, y: (countY - 1) * spacingY, z: range.max },
    },
    cellSize,
    countX,
    countY,
    flags: new Uint16Array(samples.length),
    regions: undefined,
    heights: { originX: 0, originY: 0, spacingX, spacingY, countX, countY, samples },
  };
}

/** The field's first row is the picture's top. The lowest sample is 0, and the highest 65535. */
export function writeHeightPng({ countX, countY, spacingX, spacingY, samples }: HeightField): Uint8Array {
  const { min, max } = rangeOf(samples);
  const data = Uint16Array.from(samples, (height) =>
    Math.round((MAX_LEVEL * (height - min)) / (max - min || 1)),
  );
  const text = { [SCALE_KEY]: JSON.stringify({ spacingX, spacingY, min, max }) };
  return encode({ width: countX, height: countY, depth: 16, channels: 1, data, text });
}
