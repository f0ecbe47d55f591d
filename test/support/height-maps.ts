// Height maps in each format, of the same samples, row by row.
import { encode } from 'fast-png';
import { PICTURE_SPACE } from '../../core/ground/formats/format.ts';
import { writeGeoTiff } from '../../core/ground/heights/write-geotiff.ts';
import { bytesFrom } from './grids.ts';

const int32s = (...values) => Int32Array.from(values);

/** Uncompressed scan lines, with one channel of floats. */
function exrOf(side, values) {
  const attribute = (name, type, value) => bytesFrom(`${name}\0${type}\0`, int32s(value.byteLength), value);
  const header = bytesFrom(
    'v/1\x01',
    int32s(2),
    attribute('channels', 'chlist', bytesFrom('Y\0', int32s(2, 0, 1, 1), '\0')),
    attribute('compression', 'compression', Uint8Array.of(0)),
    attribute('dataWindow', 'box2i', int32s(0, 0, side - 1, side - 1)),
    attribute('displayWindow', 'box2i', int32s(0, 0, side - 1, side - 1)),
    attribute('lineOrder', 'lineOrder', Uint8Array.of(0)),
    '\0',
  );
  const rows = [...Array(side).keys()];
  return bytesFrom(
    header,
    ...rows.map((row) => int32s(header.length + 8 * side + row * (8 + 4 * side), 0)),
    ...rows.flatMap((row) => [
      int32s(row, 4 * side),
      Float32Array.from(values.slice(row * side, (row + 1) * side)),
    ]),
  );
}

const rgbOf = (side, codes) =>
  encode({
    width: side,
    height: side,
    channels: 3,
    data: Uint8Array.from(codes.flatMap((code) => [code >> 16, (code >> 8) & 255, code & 255])),
  });

/** With the flags that make each value its height. The values are whole, and below 8,000. */
export function heightMapsOf(side, values) {
  const field = {
    originX: 0,
    originY: 0,
    spacingX: 1,
    spacingY: 1,
    countX: side,
    countY: side,
    samples: Float32Array.from(values),
  };
  const words = Uint16Array.from(values);
  return [
    { name: 'a.png', bytes: encode({ width: side, height: side, channels: 1, depth: 16, data: words }) },
    {
      name: 'mapbox.png',
      bytes: rgbOf(
        side,
        values.map((value) => 10 * value + 100_000),
      ),
      flags: { colours: 'terrain-rgb' },
    },
    {
      name: 'terrarium.png',
      bytes: rgbOf(
        side,
        values.map((value) => 256 * (value + 32_768)),
      ),
      flags: { colours: 'terrarium' },
    },
    { name: 'a.raw', bytes: bytesFrom(words), flags: { rawFormat: 'u16le' } },
    { name: 'a.r16', bytes: bytesFrom(words), flags: { rawFormat: 'u16le' } },
    { name: 'a.tif', bytes: writeGeoTiff(field, PICTURE_SPACE, undefined) },
    { name: 'a.exr', bytes: exrOf(side, values) },
    {
      name: 'a.smf',
      bytes: bytesFrom(
        'spring map file\0',
        int32s(1, 0, side - 1, side - 1, 1, 8, 32),
        Float32Array.of(0, 65_536),
        int32s(56),
        words,
      ),
    },
  ];
}
