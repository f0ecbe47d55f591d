// Heights as files that open again as the same ground.
import { bytesOf } from '../../base/bytes.ts';
import { InputError } from '../../base/errors.ts';
import type { GroundFile } from '../formats/format.ts';
import { scaleFile } from '../formats/height-maps.ts';
import { writeHeightPng } from '../formats/height-png.ts';
import type { Ground } from '../ground.ts';
import { inSixteenBits } from '../heights/sixteen-bits.ts';
import { writeGeoTiff } from '../heights/write-geotiff.ts';
import { FLAG, type NavGrid } from '../navgrid/navgrid.ts';
import type { HeightField } from '../shapes/height-field.ts';

/** Every sample of the surface, with NaN where there is no ground. */
function fieldOf(ground: Ground): HeightField {
  const grid = ground.gridWith([]) ?? ground.surfaceWith([]);
  if (!grid) throw new InputError('a mesh alone has no layers or heights to export');
  const gaps = ground.gapsIn(grid);
  return {
    ...grid.heights,
    samples: gaps
      ? grid.heights.samples.map((height, i) => (gaps[i] ? Number.NaN : height))
      : grid.heights.samples,
  };
}

/** By the name's extension. A RAW file has no header, so its scale goes in a second file. Undefined for any other name. */
export function heightFiles(ground: Ground, name: string): GroundFile[] | undefined {
  const [, extension] = /\.(png|tiff?|raw|r16)(\.gz)?$/.exec(name.toLowerCase()) ?? [];
  if (!extension) return undefined;
  const [field, { space, parts }] = [fieldOf(ground), ground];
  if (extension.startsWith('tif'))
    return [{ name, bytes: writeGeoTiff(field, space, parts.base?.scale?.geo) }];
  const whole = inSixteenBits(field, space);
  if (extension === 'png') return [{ name, bytes: writeHeightPng(whole) }];
  const scale = { ...whole.scale, rawWidth: whole.width, rawFormat: 'u16le' as const };
  return [{ name, bytes: bytesOf(whole.levels) }, scaleFile(scale, `${name}.scale`)];
}

/** A navgrid's first sample lies at its corner, and its cells are square. A height map's need not. */
export function asNavGrid(ground: Ground, grid: NavGrid): NavGrid {
  if (ground.parts.base?.only !== 'heights') return grid;
  const { originX, originY, spacingX, spacingY, countX: across, countY: down } = grid.heights;
  const cellSize = Math.max(spacingX, spacingY);
  const [countX, countY] = [(across - 1) * spacingX, (down - 1) * spacingY].map(
    (side) => Math.floor(side / cellSize) + 1,
  );
  const flags = new Uint16Array(countX * countY).map((_, cell) =>
    ground.surfaceHeight(
      originX + (cell % countX) * cellSize,
      originY + Math.floor(cell / countX) * cellSize,
    ) === undefined
      ? FLAG.wall
      : 0,
  );
  const bounds = { min: { ...grid.bounds.min, x: originX, y: originY }, max: grid.bounds.max };
  return { ...grid, bounds, cellSize, cellDepth: undefined, countX, countY, flags };
}
