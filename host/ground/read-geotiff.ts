import { fromArrayBuffer, type GeoTIFFImage } from 'geotiff';
import * as z from 'zod';
import { InputError } from '../../core/base/errors.ts';
import { formatNumber } from '../../core/base/text.ts';
import { type Raster, refuseSize } from '../../core/ground/formats/raster.ts';
import { type Scale, scaleSchema } from '../../core/ground/heights/options.ts';
import { unlessItFails } from '../files/file-errors.ts';

const [GEOGRAPHIC, PIXEL_IS_POINT, WEB_MERCATOR] = [2, 2, 3857];
const FEET = [9002, 9003];
/** WGS 84. */
const [EQUATOR_RADIUS, ECCENTRICITY_SQUARED] = [6_378_137, 0.006_694_379_99];
const MAX_BLOCK_SAMPLES = 70_000_000;
const MAX_BANDS = 4;

const ownSchema = z.object({ spoorHeights: scaleSchema, of: z.array(z.number()) });

/** East, and north. */
function metresPerDegree(latitude: number): [number, number] {
  const [radians, perDegree] = [(latitude * Math.PI) / 180, (EQUATOR_RADIUS * Math.PI) / 180];
  const flattening = 1 - ECCENTRICITY_SQUARED * Math.sin(radians) ** 2;
  return [
    (perDegree * Math.cos(radians)) / Math.sqrt(flattening),
    (perDegree * (1 - ECCENTRICITY_SQUARED)) / flattening ** 1.5,
  ];
}

/** Its pixels' size and place. */
async function georeferenceOf(
  image: GeoTIFFImage,
  file: string,
): Promise<Pick<Raster, 'stated' | 'remarks'>> {
  const directory = image.getFileDirectory();
  const [pixel, tie, matrix] = await Promise.all(
    (['ModelPixelScale', 'ModelTiepoint', 'ModelTransformation'] as const).map((tag) =>
      directory.loadValue(tag),
    ),
  );
  if (matrix && (matrix[1] !== 0 || matrix[4] !== 0))
    throw new InputError('its pixels are rotated. gdalwarp turns them north up', { file });
  if (!matrix && !(pixel && tie)) return {};
  const [across, down] = matrix ? [matrix[0], -matrix[5]] : (pixel ?? []);
  const keys = image.getGeoKeys() ?? {};
  const [column, row, , x, y] = matrix ? [0, 0, 0, matrix[3], matrix[7]] : (tie ?? []);
  const half = keys.GTRasterTypeGeoKey === PIXEL_IS_POINT ? 0.5 : 0;
  const [left, top] = [x - (column + half) * across, y + (row + half) * down];
  const [width, height] = [image.getWidth(), image.getHeight()];
  const description = directory.hasTag('ImageDescription')
    ? String(await directory.loadValue('ImageDescription'))
    : '';
  const own = unlessItFails(() => ownSchema.parse(JSON.parse(description.replaceAll('\0', ''))));
  if (own?.of.join() === [width, height, left, top].join()) return { stated: own.spoorHeights };

  if (keys.GTModelTypeGeoKey === GEOGRAPHIC) {
    const latitude = top - (down * height) / 2;
    const [east, north] = metresPerDegree(latitude);
    const spacing: [number, number] = [across * east, Math.abs(down) * north];
    const text = `x is east and y south of the first pixel. Pixels are ${spacing.map((side) => formatNumber(side)).join(' × ')} m, as at latitude ${formatNumber(latitude)}`;
    const geo: Scale['geo'] = { code: keys.GeographicTypeGeoKey ?? 4326, degrees: [left, top, across, down] };
    return {
      stated: { spacing, unit: 'm', geo, orientation: down > 0 ? 'picture' : 'unity' },
      remarks: [{ level: 'assumed', title: 'Degrees become metres', text }],
    };
  }
  const code = keys.ProjectedCSTypeGeoKey;
  const origin: [number, number] = [left + across / 2, Math.min(top - down / 2, top - (height - 0.5) * down)];
  const unit = FEET.includes(keys.ProjLinearUnitsGeoKey ?? 0) ? 'ft' : 'm';
  return {
    stated: {
      spacing: [across, Math.abs(down)],
      origin,
      unit,
      orientation: down > 0 ? 'map' : 'unity',
      ...(code && { geo: { code } }),
    },
    remarks:
      code === WEB_MERCATOR
        ? [
            {
              level: 'warning',
              title: 'Web Mercator stretches distances',
              text: 'away from the equator, slopes look gentler than they are. --spacing gives the true size of a pixel',
            },
          ]
        : [],
  };
}

/** The first band of the first image. */
export async function readGeoTiff(bytes: Uint8Array, file: string): Promise<Raster> {
  const image = await (await fromArrayBuffer(new Uint8Array(bytes).buffer)).getImage();
  const [width, height, bands] = [image.getWidth(), image.getHeight(), image.getSamplesPerPixel()];
  refuseSize(width, height, file);
  const [blockWidth, blockHeight] = [image.getTileWidth(), image.getTileHeight()];
  if (!(
    blockWidth >= Math.min(16, width) &&
    blockHeight >= 1 &&
    blockWidth * blockHeight <= MAX_BLOCK_SAMPLES &&
    bands <= MAX_BANDS
  ))
    throw new InputError(
      `it has ${bands} bands, in blocks of ${blockWidth} × ${blockHeight}, which is beyond the limits`,
      { file },
    );
  const directory = image.getFileDirectory();
  const [starts = [], lengths = []] = await Promise.all(
    (image.isTiled
      ? (['TileOffsets', 'TileByteCounts'] as const)
      : (['StripOffsets', 'StripByteCounts'] as const)
    ).map((tag) => directory.loadValue(tag)),
  );
  const end = Array.from(starts).reduce((most, start, i) => Math.max(most, start + lengths[i]), 0);
  if (!(end <= bytes.length))
    throw new InputError(`the file is cut off: its pixels go on to byte ${end}`, {
      file,
      offset: bytes.length,
    });

  const [band] = await image.readRasters({ samples: [0] });
  const missing = Math.fround(image.getGDALNoData() ?? Number.NaN);
  const { SCALE = 1, OFFSET = 0 } = (await image.getGDALMetadata(0)) ?? {};
  const values = Float32Array.from(band).map((value) =>
    value === missing ? Number.NaN : value * Number(SCALE) + Number(OFFSET),
  );
  const { stated, remarks = [] } = await georeferenceOf(image, file);
  if (stated && !scaleSchema.safeParse(stated).success)
    throw new InputError("its pixels' size or place is damaged", { file });
  if (bands > 2)
    remarks.push({
      level: 'warning',
      title: 'Its colours are not heights',
      text: `the first of its ${bands} bands is taken`,
    });
  const isWhole = image.getSampleFormat() === 1 && !stated;
  return { width, height, values, full: isWhole ? 2 ** image.getBitsPerSample() - 1 : 1, stated, remarks };
}
