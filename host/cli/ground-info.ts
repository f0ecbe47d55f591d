import { swapAxes } from '../../core/base/space.ts';
import { formatNumber, plural } from '../../core/base/text.ts';
import type { Ground } from '../../core/ground/ground.ts';
import { layersOf } from '../../core/ground/layers/layers.ts';
import { countValues } from '../../core/ground/navgrid/navgrid.ts';
import { pathingClassOf } from '../../core/ground/navgrid/pathing.ts';
import { rangeOf } from '../../core/ground/shapes/height-field.ts';
import { boundsOf, type Point } from '../../core/math/geometry.ts';
import { type OutputOptions, print, table } from './terminal.ts';

export function showGround(ground: Ground, options: OutputOptions): void {
  const { overlayNames: overlays, parts, solids, space } = ground;
  const meshes = [...solids, ...ground.meshes];
  const grid = ground.gridWith(overlays);
  const surface = grid ?? ground.surfaceWith(overlays);
  const { scale } = parts.base ?? {};
  const missing = scale && grid?.flags.reduce((sum, flags) => sum + Math.sign(flags), 0);
  const flagCounts =
    scale && !missing ? new Map([[0, grid?.flags.length ?? 0]]) : countValues(grid?.flags ?? []);
  const heights = rangeOf(
    surface?.heights.samples ?? meshes.flatMap(({ bounds }) => [bounds.min.z, bounds.max.z]),
  );
  const triangles = meshes.reduce((sum, mesh) => sum + mesh.triangleCount, 0);
  const [tiles, navmeshTiles] = [parts.tiles?.addresses.length ?? 0, parts.navmesh.length];
  const box = parts.level && boundsOf(meshes.flatMap(({ bounds: { min, max } }) => [min, max]));
  const level = box && {
    min: swapAxes(space, box.min),
    max: swapAxes(space, box.max),
    up: space.axes[2],
    unit: space.unit,
    polygons: parts.navmesh.reduce((sum, { header }) => sum + header.polyCount, 0),
  };
  const corner = (point: Point): string =>
    Object.values(point)
      .map((value) => formatNumber(value, 3))
      .join(', ');
  const field = scale && grid?.heights;
  const heightMap = field && {
    ...scale,
    space: undefined,
    spacing: [field.spacingX, field.spacingY],
    origin: [field.originX, field.originY],
    unit: space.unit,
    missing,
  };
  const layers = layersOf(ground, overlays).map(({ id }) => id);
  const size = surface && { countX: surface.countX, countZ: surface.countY, cellSize: surface.cellSize };
  const cells = grid && {
    version: parts.base?.extras?.major,
    flagCounts: Object.fromEntries(flagCounts),
    overlays,
  };
  const flagRows = [...flagCounts].map(([flags, count]) => [
    `0x${flags.toString(16)}`,
    count,
    pathingClassOf(flags),
  ]);

  print(
    options,
    { ...size, ...cells, heights, tiles, navmeshTiles, triangles, layers, level, heightMap },
    () => [
      level &&
        `A level from (${corner(level.min)}) to (${corner(level.max)}) ${level.unit}, with ${level.up} up`,
      heightMap &&
        `${field.countX} × ${field.countY} samples, ${heightMap.spacing.map((side) => formatNumber(side, 3)).join(' × ')} ${space.unit} apart from (${heightMap.origin.map((value) => formatNumber(value)).join(', ')})${missing ? `, of which ${missing} have no ground` : ''}`,
      !heightMap && size && `${size.countX} × ${size.countZ} cells of ${formatNumber(size.cellSize)}`,
      !!level?.polygons &&
        `A navmesh of ${plural(level.polygons, 'polygon')} in ${plural(navmeshTiles, 'tile')}`,
      !level &&
        tiles + navmeshTiles > 0 &&
        `${plural(tiles, 'height tile')} and ${plural(navmeshTiles, 'navmesh tile')}`,
      triangles > 0 && `${plural(triangles, 'triangle')} of mesh`,
      `Heights from ${formatNumber(heights.min)} to ${formatNumber(heights.max)}`,
      overlays.length > 0 && `With ${overlays.join(', ')} applied`,
      ...(grid && !heightMap ? table([['flags', 'cells', 'meaning'], ...flagRows]) : []),
      layers.length > 0 && `Layers: ${layers.join(', ')}`,
    ],
  );
}
