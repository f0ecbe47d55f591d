import { EXRLoader } from 'three/addons/loaders/EXRLoader.js';
import { FloatType } from 'three/src/Three.Core.js';
import { InputError } from '../../core/base/errors.ts';
import { type Raster, refuseSize, reverseRows } from '../../core/ground/formats/raster.ts';
import { withinTime } from '../code/within-time.ts';

/** Each channel has a name, its end, and these many bytes. */
const CHANNEL_BYTES = 16;
const [PATIENCE_MS, MS_PER_PIXEL] = [1500, 0.01];

/** Where the value of one of the header's attributes begins. */
function attributeAt(bytes: Buffer, name: string, type: string, file: string): number {
  const label = `${name}\0${type}\0`;
  const at = bytes.indexOf(label);
  if (at < 0) throw new InputError(`its header has no ${name}`, { file });
  return at + label.length + 4;
}

/** Its red channel, or its only one. */
export function readExr(given: Uint8Array, file: string): Raster {
  const { buffer } = new Uint8Array(given);
  const bytes = Buffer.from(buffer);
  const window = attributeAt(bytes, 'dataWindow', 'box2i', file);
  const [left, top, right, bottom] = [0, 4, 8, 12].map((offset) => bytes.readInt32LE(window + offset));
  const [width, height] = [right - left + 1, bottom - top + 1];
  refuseSize(width, height, file, window);
  // Godot writes heights as a lone R, and the loader knows a lone channel only as Y.
  const channels = attributeAt(bytes, 'channels', 'chlist', file);
  if (bytes[channels + 1] === 0 && bytes[channels + 2 + CHANNEL_BYTES] === 0) bytes.write('Y', channels);

  // The loader looks for the end of a damaged name without end.
  const patience = Math.ceil(PATIENCE_MS + width * height * MS_PER_PIXEL);
  const { data } = withinTime(() => new EXRLoader().setDataType(FloatType).parse(buffer), patience);
  const stride = (data?.length ?? 0) / (width * height);
  const values = new Float32Array(width * height).map((_, i) => data?.[i * stride] ?? Number.NaN);
  // The loader gives the last row first.
  reverseRows(values, width);
  return { width, height, values, full: 1 };
}
