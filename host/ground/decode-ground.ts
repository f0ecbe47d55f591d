// Makes the user's ground files what a recording holds. Libraries decode some formats, and load only when one is met.
import { existsSync } from 'node:fs';
import { InputError, messageOf } from '../../core/base/errors.ts';
import type { GroundFile, GroundFormat } from '../../core/ground/formats/format.ts';
import { EXR, scaleFile, storeRaster, TIFFS } from '../../core/ground/formats/height-maps.ts';
import { GLTF, LEVEL_MESH, OBJ, placementFile } from '../../core/ground/formats/levels.ts';
import { groundFormatOf } from '../../core/ground/formats/registry.ts';
import { type HeightOptions, withoutUndefined } from '../../core/ground/heights/options.ts';
import { writeLevelMesh } from '../../core/ground/levels/level-mesh.ts';
import type { Placement } from '../../core/ground/levels/placement.ts';
import type { GroundSource } from '../../core/ground/tiles/choose-tiles.ts';
import { isOtherTile, tileAddressOf } from '../../core/ground/tiles/tile-names.ts';
import { readBytes } from '../files/input-file.ts';

/** What the user says of the ground, besides naming its files. */
export interface GroundChoices {
  heights?: HeightOptions;
  level?: Placement;
  /** The files of another ground, to hold it against. */
  against?: string[];
}

const MAX_COORDINATE = 1e6;

function storeLevel(corners: Float32Array, isInMetres: boolean, file: string): Uint8Array {
  if (corners.length === 0) throw new InputError('it has no triangles', { file });
  const stray = corners.findIndex((value) => !(Math.abs(value) <= MAX_COORDINATE));
  if (stray >= 0)
    throw new InputError(
      `triangle ${Math.floor(stray / 9)} has a corner at ${corners[stray]}; the limit is ±${MAX_COORDINATE}`,
      { file },
    );
  return writeLevelMesh({ corners, isInMetres });
}

const DECODERS: [
  formats: GroundFormat[],
  name: string,
  decode: (bytes: Uint8Array, file: string) => Promise<Uint8Array>,
][] = [
  [
    [OBJ],
    'OBJ',
    async (bytes, file) => storeLevel((await import('./read-obj.ts')).readObj(bytes, file), false, file),
  ],
  [
    [GLTF, LEVEL_MESH],
    'glTF',
    async (bytes, file) =>
      storeLevel(await (await import('./read-gltf.ts')).readGltf(bytes, file), true, file),
  ],
  [
    TIFFS,
    'TIFF',
    async (bytes, file) => storeRaster(await (await import('./read-geotiff.ts')).readGeoTiff(bytes, file)),
  ],
  [[EXR], 'EXR', async (bytes, file) => storeRaster((await import('./read-exr.ts')).readExr(bytes, file))],
];

export const sourceOf = ({ name, bytes }: GroundFile): GroundSource => ({ name, read: () => bytes });

async function decode(source: GroundSource): Promise<GroundSource & { format?: GroundFormat }> {
  const { name: file } = source;
  // A server's folder has thousands of tiles that are never read.
  if (tileAddressOf(file) || isOtherTile(file)) return source;
  const bytes = source.read();
  const format = groundFormatOf({ name: file, bytes });
  const [, kind, decoder] =
    DECODERS.find(([formats]) => format && formats.includes(format) && !LEVEL_MESH.matches(bytes)) ?? [];
  const stored = await decoder?.(bytes, file).catch((error: unknown) => {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `the ${kind} is damaged or cut off: ${messageOf(error).replace(/^THREE\.\S+ /, '')}`,
      { file },
    );
  });
  return { ...sourceOf({ name: file, bytes: stored ?? bytes }), isLevel: format?.isLevel, format };
}

/** With the files that say how to read them. */
export async function decodeGround(
  sources: readonly GroundSource[],
  { heights = {}, level = {} }: GroundChoices = {},
): Promise<GroundSource[]> {
  const decoded = await Promise.all(sources.map(decode));
  const [scale, placement] = [withoutUndefined(heights), withoutUndefined(level)];
  const heightMap = decoded.find(({ format }) => format?.isHeightMap);
  if (!heightMap && Object.keys(scale).length > 0)
    throw new InputError(
      `${Object.keys(scale).join(' and ')} can be given only for a height map, and there is none among the inputs`,
    );
  const beside = `${heightMap?.name}.scale`;
  const settings = [
    heightMap?.format?.isHeaderless && existsSync(beside) && { name: beside, bytes: readBytes(beside) },
    heightMap && scaleFile(scale),
    Object.keys(placement).length > 0 && placementFile(placement),
  ];
  return [...decoded, ...settings.flatMap((file) => (file ? sourceOf(file) : []))];
}
