// Height maps other than PNG, and the files that go with them in a recording.
import * as z from 'zod';
import {
  ByteReader,
  bytesOf,
  concatBytes,
  packBundle,
  parseJson,
  startsWithText,
  unpackBundle,
} from '../../base/bytes.ts';
import { InputError } from '../../base/errors.ts';
import { toUtf8 } from '../../base/text.ts';
import { RAW_FORMATS, type Scale, scaleSchema } from '../heights/options.ts';
import {
  type GroundFile,
  type GroundFormat,
  type GroundParts,
  refuseUndecoded,
  type Remark,
  Y_UP,
} from './format.ts';
import { type Raster, refuseSize, setRaster } from './raster.ts';

const HEIGHT_MAP = { isHeightMap: true, onlyIfNamed: true };

function parsed<Shape>(schema: z.ZodType<Shape>, value: unknown, file: string): Shape {
  const { data, error } = schema.safeParse(value);
  if (error)
    throw new InputError(`it is damaged at "${error.issues[0].path.join('.')}": ${error.issues[0].message}`, {
      file,
    });
  return data;
}

type RawFormat = (typeof RAW_FORMATS)[number];
const RAW_LAYOUTS: Record<
  RawFormat,
  { bytes: number; full: number; words: string; at(view: DataView, i: number): number }
> = {
  u16le: {
    bytes: 2,
    full: 0xffff,
    words: '16-bit, little-endian',
    at: (view, i) => view.getUint16(2 * i, true),
  },
  u16be: { bytes: 2, full: 0xffff, words: '16-bit, big-endian', at: (view, i) => view.getUint16(2 * i) },
  u8: { bytes: 1, full: 0xff, words: '8-bit', at: (view, i) => view.getUint8(i) },
  f32: { bytes: 4, full: 1, words: '32-bit floats', at: (view, i) => view.getFloat32(4 * i, true) },
};
const MOST_SAMPLES_TRIED = 20_000;

/** How much neighbours differ, as a share of how much all do. The wrong reading of a file is noise. */
function roughnessOf(view: DataView, format: RawFormat): number {
  const { bytes, at } = RAW_LAYOUTS[format];
  const count = view.byteLength / bytes;
  let [steps, gaps] = [0, 0];
  for (let i = 0; i < count - 1; i += Math.ceil(count / MOST_SAMPLES_TRIED) | 1) {
    steps += Math.abs(at(view, i + 1) - at(view, i));
    gaps += Math.abs(at(view, (i + Math.floor(count / 3)) % count) - at(view, i));
  }
  return gaps < 1e-20 || gaps > 1e15 || Number.isNaN(steps / gaps) ? 1 : steps / gaps;
}

/** It has no header. Unless told, it is square, and in the format in which it is smoothest. */
function readRaw(
  { heightScale: { rawWidth, rawFormat } = {} }: GroundParts,
  bytes: Uint8Array,
  file: string,
): Raster {
  const { view } = new ByteReader(bytes, file);
  const named: RawFormat[] | undefined = rawFormat
    ? [rawFormat]
    : /\.r32(\.gz)?$/i.test(file)
      ? ['f32']
      : rawWidth || /\.r16(\.gz)?$/i.test(file)
        ? ['u16le', 'u16be']
        : undefined;
  const [best] = (named ?? RAW_FORMATS)
    .map((format) => ({ format, count: bytes.length / RAW_LAYOUTS[format].bytes }))
    .map((each) => ({ ...each, width: rawWidth ?? Math.sqrt(each.count) }))
    .filter(({ count, width }) => Number.isInteger(width) && Number.isInteger(count / width))
    // Little-endian is far commoner, and a tiny file says little.
    .map((each) => ({
      ...each,
      roughness: roughnessOf(view, each.format) * (each.format === 'u16be' ? 2 : 1),
    }))
    .sort((a, b) => a.roughness - b.roughness);
  if (!best)
    throw new InputError(
      `its ${bytes.length} bytes are no ${rawWidth ? `whole rows of ${rawWidth}` : 'square of'} samples. --raw-width and --raw-format say what they are`,
      { file },
    );
  const { format, count, width } = best;
  const { at, full, words } = RAW_LAYOUTS[format];
  refuseSize(width, count / width, file);
  const values = new Float32Array(count);
  for (let i = 0; i < count; i++) values[i] = at(view, i);
  const remark: Remark = {
    level: 'assumed',
    title: `Samples are ${words}`,
    text: `${width} × ${count / width} of them. --raw-format and --raw-width say otherwise`,
  };
  const stated: Scale = {
    orientation: /\.raw(\.gz)?$/i.test(file) ? 'unity' : 'picture',
    rawFormat: format,
    rawWidth: width,
  };
  return { width, height: count / width, values, full, stated, remarks: rawFormat ? [] : [remark] };
}

export const RAW_HEIGHTS = ['raw', 'r16', 'r32'].map((extension): GroundFormat => ({
  ...HEIGHT_MAP,
  extension,
  isHeaderless: true,
  matches: () => false,
  read: (parts, bytes, file) => setRaster(parts, readRaw(parts, bytes, file), file),
}));

const SMF_MAGIC = 'spring map file\0';

export const SPRING_MAP: GroundFormat = {
  ...HEIGHT_MAP,
  extension: 'smf',
  matches: (bytes) => startsWithText(bytes, SMF_MAGIC),
  read(parts, bytes, file) {
    const reader = new ByteReader(bytes, file);
    reader.expectText(SMF_MAGIC);
    const [version, , across, down, spacing] = reader.u32s(7, 'the header');
    if (version !== 1) reader.fail(`unknown .smf version ${version}; Spoor reads 1`, SMF_MAGIC.length);
    if (spacing === 0 || spacing > 1e6) reader.fail(`its squares are ${spacing} wide`, 32);
    const [least, most, start] = [
      reader.f32('the least height'),
      reader.f32('the greatest height'),
      reader.u32('the offset of the heights'),
    ];
    const [width, height] = [across + 1, down + 1];
    refuseSize(width, height, file, 24);
    reader.offset = 0;
    reader.take(start, 'what comes before the heights');
    const values = Float32Array.from(reader.u16s(width * height, 'the heights'));
    const stated: Scale = {
      spacing,
      heightRange: [least, most],
      space: { ...Y_UP, unit: 'elmos', mirrored: true },
    };
    setRaster(parts, { width, height, values, full: 0x10000, stated }, file);
  },
};

export const TIFFS = ['tif', 'tiff'].map((extension): GroundFormat => ({
  ...HEIGHT_MAP,
  extension,
  matches: (bytes) => ['II*\0', 'MM\0*', 'II+\0', 'MM\0+'].some((magic) => startsWithText(bytes, magic)),
  read: refuseUndecoded,
}));

export const EXR: GroundFormat = {
  ...HEIGHT_MAP,
  extension: 'exr',
  matches: (bytes) => startsWithText(bytes, 'v/1\x01'),
  read: refuseUndecoded,
};

const STORED_MAGIC = 'SPOORHM1';
const storedSchema = z.object({
  width: z.int(),
  height: z.int(),
  full: z.number().positive(),
  stated: scaleSchema.optional(),
  remarks: z
    .array(z.object({ level: z.enum(['assumed', 'warning']), title: z.string(), text: z.string() }))
    .optional(),
});

/** What a GeoTIFF or an EXR file becomes in a recording. */
export const storeRaster = ({ values, ...about }: Raster): Uint8Array =>
  concatBytes([toUtf8(STORED_MAGIC), packBundle(about, [bytesOf(values)])]);

export const STORED_RASTER: GroundFormat = {
  ...HEIGHT_MAP,
  extension: 'tif',
  matches: (bytes) => startsWithText(bytes, STORED_MAGIC),
  read(parts, bytes, file) {
    const {
      header,
      parts: [data = new Uint8Array()],
    } = unpackBundle(bytes.subarray(STORED_MAGIC.length), file);
    const about = parsed(storedSchema, header, file);
    refuseSize(about.width, about.height, file);
    setRaster(
      parts,
      { ...about, values: new ByteReader(data, file).f32s(about.width * about.height, 'the heights') },
      file,
    );
  },
};

/** A later one wins over an earlier, key by key. Beside a RAW file, one is its header. */
export const HEIGHT_SCALE: GroundFormat = {
  extension: 'scale',
  isSettings: true,
  onlyIfNamed: true,
  matches: (bytes) => startsWithText(bytes, '{"spoorHeights":'),
  read(parts, bytes, file) {
    const { spoorHeights } = parsed(z.object({ spoorHeights: scaleSchema }), parseJson(bytes, file), file);
    parts.heightScale = { ...parts.heightScale, ...spoorHeights };
  },
};

export const scaleFile = (scale: Scale, name = 'heights.scale'): GroundFile => ({
  name,
  bytes: toUtf8(JSON.stringify({ spoorHeights: scale })),
});

const AGAINST_MAGIC = 'SPOORVS1';

export const OTHER_GROUND: GroundFormat = {
  extension: 'against',
  isSettings: true,
  onlyIfNamed: true,
  matches: (bytes) => startsWithText(bytes, AGAINST_MAGIC),
  read(parts, bytes, file) {
    const { header, parts: contents } = unpackBundle(bytes.subarray(AGAINST_MAGIC.length), file);
    parts.against = parsed(z.array(z.string()).length(contents.length), header, file).map((name, i) => ({
      name,
      bytes: contents[i],
    }));
  },
};

export const otherGroundFile = (files: readonly GroundFile[]): GroundFile => ({
  name: 'other.against',
  bytes: concatBytes([
    toUtf8(AGAINST_MAGIC),
    packBundle(
      files.map(({ name }) => name),
      files.map(({ bytes }) => bytes),
    ),
  ]),
});
