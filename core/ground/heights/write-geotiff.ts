// One strip of 32-bit floats. The library's writer takes seconds for each million samples, and has no room for a description.
import { bytesOf, concatBytes } from '../../base/bytes.ts';
import type { Space } from '../../base/space.ts';
import { toUtf8 } from '../../base/text.ts';
import type { HeightField } from '../shapes/height-field.ts';
import type { Scale } from './options.ts';

type Value = Uint8Array | Uint16Array | Uint32Array | Float64Array;

/** By the bytes of one value: ASCII, SHORT, LONG and DOUBLE. */
const TYPES: Record<number, number> = { 1: 2, 2: 3, 4: 4, 8: 12 };
const [PROJECTED, GEOGRAPHIC, USER_DEFINED] = [1, 2, 32_767];
const HEADER_BYTES = 8;

const text = (value: string): Uint8Array => toUtf8(value.padEnd(2 * Math.floor(value.length / 2) + 1) + '\0');

/** Ground that has no place on the Earth keeps its own coordinates. Its first row is that of its greatest y, unless y runs down. */
export function writeGeoTiff(field: HeightField, space: Space, geo: Scale['geo']): Uint8Array {
  const { samples, countX, countY, originX, originY, spacingX, spacingY } = field;
  const { mirrored = false } = space;
  const rows = Array.from({ length: countY }, (_, row) =>
    bytesOf(samples.subarray(row * countX, (row + 1) * countX)),
  );
  const firstY = mirrored ? -originY : originY + (countY - 1) * spacingY;
  const [left, top, pixelWidth, pixelHeight] = geo?.degrees ?? [
    originX - spacingX / 2,
    firstY + spacingY / 2,
    spacingX,
    spacingY,
  ];
  const scale: Scale = {
    space,
    geo,
    unit: space.unit,
    spacing: [spacingX, spacingY],
    origin: [originX, originY],
    orientation: mirrored ? 'picture' : 'map',
  };
  const keys = [
    [1024, geo?.degrees ? GEOGRAPHIC : geo ? PROJECTED : USER_DEFINED],
    [1025, 1],
    ...(geo ? [[geo.degrees ? 2048 : 3072, geo.code]] : []),
  ];
  const tags: [tag: number, Value][] = [
    [256, Uint32Array.of(countX)],
    [257, Uint32Array.of(countY)],
    [258, Uint16Array.of(32)],
    [259, Uint16Array.of(1)],
    [262, Uint16Array.of(1)],
    // GIS programs copy a description to what they make of a file, so it holds only while the size and the corner are the same.
    [270, text(JSON.stringify({ spoorHeights: scale, of: [countX, countY, left, top] }))],
    [273, Uint32Array.of(HEADER_BYTES)],
    [277, Uint16Array.of(1)],
    [278, Uint32Array.of(countY)],
    [279, Uint32Array.of(samples.byteLength)],
    [339, Uint16Array.of(3)],
    [33_550, Float64Array.of(pixelWidth, pixelHeight, 0)],
    [33_922, Float64Array.of(0, 0, 0, left, top, 0)],
    [34_735, Uint16Array.from([1, 1, 0, keys.length, ...keys.flatMap(([key, value]) => [key, 0, 1, value])])],
    [42_113, text('nan')],
  ];
  const start = HEADER_BYTES + samples.byteLength;
  const [directory, longValues] = [[] as ArrayBufferView[], [] as Uint8Array[]];
  let offset = start + 2 + 12 * tags.length + 4;
  for (const [tag, value] of tags) {
    const fits = value.byteLength <= 4;
    const held = fits
      ? concatBytes([bytesOf(value), new Uint8Array(4 - value.byteLength)])
      : Uint32Array.of(offset);
    directory.push(Uint16Array.of(tag, TYPES[value.BYTES_PER_ELEMENT]), Uint32Array.of(value.length), held);
    if (fits) continue;
    longValues.push(bytesOf(value));
    offset += value.byteLength;
  }
  const head = [toUtf8('II*\0'), Uint32Array.of(start)];
  const tail = [Uint16Array.of(tags.length), ...directory, Uint32Array.of(0), ...longValues];
  return concatBytes([...head, ...(mirrored ? rows : rows.reverse()), ...tail].map(bytesOf));
}
