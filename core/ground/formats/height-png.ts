import { convertIndexedToRgb, decode, type DecodedPng, encode } from 'fast-png';
import { Unzlib } from 'fflate';
import * as z from 'zod';
import { ByteReader, concatBytes, startsWithText } from '../../base/bytes.ts';
import { InputError, messageOf } from '../../base/errors.ts';
import type { Space } from '../../base/space.ts';
import { type COLOUR_MEANINGS, type Scale, scaleSchema } from '../heights/options.ts';
import { type SixteenBits, MAX_LEVEL, uprightPlaces } from '../heights/sixteen-bits.ts';
import type { GroundFormat, Remark } from './format.ts';
import { type Raster, refuseSize, setRaster } from './raster.ts';

const PNG_MAGIC = '\x89PNG\r\n\x1a\n';
const USED_CHUNKS = ['PLTE', 'tRNS', 'tEXt', 'IDAT', 'IEND'];
const MAX_PIXEL_BYTES = 8;
/** Each pass of an interlaced picture has its own. */
const MAX_FILTER_BYTES_A_ROW = 7;
const PIECE_BYTES = 16_384;
const SCALE_KEY = 'Spoor heights';

interface Chunk {
  type: string;
  data: Uint8Array;
  whole: Uint8Array;
}

/** Our own exports carry this in a text chunk, so that they come back at their true size. */
const exportSchema = z.object({
  spacingX: z.number().positive(),
  spacingY: z.number().positive(),
  min: z.number(),
  max: z.number(),
  scale: scaleSchema.optional(),
});

/** The header, and the chunks that heights need. Others may be packed, and unpack to any size. */
function chunksToDecode(reader: ByteReader): Chunk[] {
  const chunks: Chunk[] = [];
  for (reader.offset = PNG_MAGIC.length; chunks.at(-1)?.type !== 'IEND';) {
    const start = reader.offset;
    reader.take(4, 'a chunk');
    const type = reader.text(4, 'a chunk');
    const data = reader.take(reader.view.getUint32(start), 'a chunk');
    reader.take(4, 'a chunk');
    if (chunks.length === 0 && type !== 'IHDR') reader.fail('the PNG does not start with its header', start);
    if (chunks.length === 0 || USED_CHUNKS.includes(type))
      chunks.push({ type, data, whole: reader.bytes.subarray(start, reader.offset) });
  }
  return chunks;
}

/** The decoder keeps all that the data unpacks to, however small the picture. */
function refuseSurplus(chunks: Chunk[], [width, height]: number[]): void {
  let room = (MAX_PIXEL_BYTES * width + MAX_FILTER_BYTES_A_ROW) * height;
  const counter = new Unzlib(({ length }) => {
    if ((room -= length) < 0) throw new Error(`it holds more than ${width} × ${height} pixels`);
  });
  for (const { data } of chunks.filter(({ type }) => type === 'IDAT'))
    for (let at = 0; at < data.length; at += PIECE_BYTES) counter.push(data.subarray(at, at + PIECE_BYTES));
}

function decodeChecked(bytes: Uint8Array, file: string): DecodedPng {
  const reader = new ByteReader(bytes, file);
  reader.expectText(PNG_MAGIC);
  reader.take(16, 'the header');
  const sides = [reader.view.getUint32(16), reader.view.getUint32(20)];
  refuseSize(sides[0], sides[1], file, 16);
  const chunks = chunksToDecode(reader);
  try {
    refuseSurplus(chunks, sides);
    const kept = concatBytes([bytes.subarray(0, PNG_MAGIC.length), ...chunks.map(({ whole }) => whole)]);
    return decode(kept, { checkCrc: true });
  } catch (error) {
    throw new InputError(`the PNG does not decode: ${messageOf(error)}`, { file });
  }
}

function exportedScale({ text }: DecodedPng): z.infer<typeof exportSchema> | undefined {
  try {
    return exportSchema.parse(JSON.parse(text[SCALE_KEY]));
  } catch {
    return undefined;
  }
}

type Meaning = (typeof COLOUR_MEANINGS)[number];
const HEIGHT_OF: Record<Meaning, (red: number, green: number, blue: number) => number> = {
  red: (red) => red,
  'terrain-rgb': (red, green, blue) => (65_536 * red + 256 * green + blue) / 10 - 10_000,
  terrarium: (red, green, blue) => 256 * red + green + blue / 256 - 32_768,
};
/** In metres: from the shore of the Dead Sea, or for Terrarium from the deepest trench, to above Everest. */
const [LOWEST_LAND, LOWEST_SEA, HIGHEST] = [-500, -11_500, 9000];

/** Undefined for colours that are no heights at all. */
function meaningOf(data: ArrayLike<number>, channels: number, width: number): Meaning | undefined {
  let [isGrey, isRed, isRgb, isTerrarium, changes, carries] = [true, true, true, true, 0, 0];
  for (let at = 0; at < data.length; at += channels) {
    if (channels === 4 && data[at + 3] === 0) continue;
    const [red, green, blue] = [data[at], data[at + 1], data[at + 2]];
    const [asRgb, asTerrarium] = [
      HEIGHT_OF['terrain-rgb'](red, green, blue),
      HEIGHT_OF.terrarium(red, green, blue),
    ];
    isGrey &&= red === green && red === blue;
    isRed &&= green === 0 && blue === 0;
    isRgb &&= asRgb >= LOWEST_LAND && asRgb <= HIGHEST;
    isTerrarium &&= asTerrarium >= LOWEST_SEA && asTerrarium <= HIGHEST;
    // In Terrarium, red changes only as a carry from green.
    if (at % (channels * width) === 0 || red === data[at - channels]) continue;
    changes++;
    carries += Number((red - data[at - channels]) * (green - data[at - channels + 1]) < -128);
  }
  if (isGrey || isRed) return 'red';
  if (isRgb) return 'terrain-rgb';
  return isTerrarium && (changes > 0 ? carries > changes / 2 : Math.abs(data[0] - 127.5) < 16)
    ? 'terrarium'
    : undefined;
}

/** From a picture with north at the top, back to the order of its ground. */
function turnedBack({ values, width, height, ...rest }: Raster, space: Space): Raster {
  const [across, down] = space.north === 'x' ? [height, width] : [width, height];
  const places = uprightPlaces(across, down, space);
  return { ...rest, width: across, height: down, values: values.map((_, i) => values[places(i)]) };
}

/** `given` is absent for a recording from before colours had meanings, which took their red. */
function readHeightPng(bytes: Uint8Array, file: string, given: Scale | undefined): Raster {
  const png = decodeChecked(bytes, file);
  const { width, height, depth, palette } = png;
  if (depth < 8 && !palette)
    throw new InputError(`it has ${depth} bits a pixel; a height map needs 8 or 16`, { file, offset: 24 });
  const data = palette ? convertIndexedToRgb(png) : png.data;
  const channels = data.length / (width * height);
  const isColoured = channels >= 3 && !!given;
  const found = isColoured ? (given.colours ?? meaningOf(data, channels, width)) : 'red';
  const colours = depth === 16 ? 'red' : (found ?? 'red');
  const [values, heightOf] = [new Float32Array(width * height), HEIGHT_OF[colours]];
  const hasAlpha = channels % 2 === 0 && !!given;
  for (let i = 0, at = 0; i < values.length; i++, at += channels)
    values[i] =
      hasAlpha && data[at + channels - 1] === 0 ? Number.NaN : heightOf(data[at], data[at + 1], data[at + 2]);

  const remarks: Remark[] = [];
  if (!found)
    remarks.push({
      level: 'warning',
      title: 'Its colours are not heights',
      text: 'the red of each pixel is taken. --colours terrain-rgb or terrarium says what else they mean',
    });
  else if (colours !== 'red' && !given?.colours)
    remarks.push({
      level: 'assumed',
      title: `Its colours are ${colours}, in metres`,
      text: '--colours says otherwise',
    });
  const full = colours !== 'red' ? 1 : depth === 16 ? MAX_LEVEL : 0xff;
  const raster = {
    width,
    height,
    values,
    full,
    remarks,
    stated: { ...(isColoured && { colours }), ...(colours !== 'red' && { unit: 'm' }) },
  };
  const exported = exportedScale(png);
  if (!exported) return raster;
  const { spacingX, spacingY, min, max, scale } = exported;
  const stated: Scale = { ...scale, spacing: [spacingX, spacingY], heightRange: [min, max] };
  return scale?.space ? turnedBack({ ...raster, stated }, scale.space) : { ...raster, stated };
}

/** With north at the top. */
export function writeHeightPng({ levels, width, scale }: SixteenBits): Uint8Array {
  const { spacing, heightRange, ...rest } = scale;
  const [data, depth] = [new Uint16Array(levels.length), levels.length / width];
  const places = uprightPlaces(width, depth, scale.space);
  levels.forEach((level, i) => (data[places(i)] = level));
  const [[spacingX, spacingY], [min, max]] = [spacing, heightRange];
  const text = { [SCALE_KEY]: JSON.stringify({ spacingX, spacingY, min, max, scale: rest }) };
  const across = scale.space.north === 'x' ? depth : width;
  return encode({ width: across, height: levels.length / across, depth: 16, channels: 1, data, text });
}

export const HEIGHT_PNG: GroundFormat = {
  extension: 'png',
  matches: (bytes) => startsWithText(bytes, PNG_MAGIC),
  read: (parts, bytes, file) => setRaster(parts, readHeightPng(bytes, file, parts.heightScale), file),
  isHeightMap: true,
  onlyIfNamed: true,
};
