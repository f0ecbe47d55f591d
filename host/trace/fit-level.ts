// Finds how a level lies under a trace. Exporters convert units and mirror an axis, each in their own way.
import { type Space, UNITS_PER_YARD } from '../../core/base/space.ts';
import { formatNumber } from '../../core/base/text.ts';
import { placementFile } from '../../core/ground/formats/levels.ts';
import type { Ground } from '../../core/ground/ground.ts';
import { axesOf, type Placement } from '../../core/ground/levels/placement.ts';
import { type GroundFile, loadGround } from '../../core/ground/load-ground.ts';
import type { GroundSource } from '../../core/ground/tiles/choose-tiles.ts';
import type { Point } from '../../core/math/geometry.ts';
import type { TraceReading } from '../../core/trace/reading.ts';
import type { Sample } from '../../core/trace/sample.ts';

/** Up to twice this many positions are tried. */
const PLACES = 200;
/** In yards. A position may be that of an agent's middle. */
const [BELOW_FLOOR, ABOVE_FLOOR] = [0.4, 1.5];
/** A less usual placement must put this much more of the trace on a floor. */
const MARGIN = 0.15;
/** A game may interpolate a height map in another way, by up to this share of its relief. */
const RELIEF_SHARE = 0.02;

export const hasLevel = (sources: readonly GroundSource[]): boolean => sources.some(({ isLevel }) => isLevel);

/** Spread over the whole trace. */
function placesIn(samples: Iterable<Sample>): Point[] {
  let [places, count, stride] = [[] as Point[], 0, 1];
  for (const { x, y, z } of samples) {
    if (x === undefined || y === undefined || z === undefined || count++ % stride > 0) continue;
    // An odd stride does not keep meeting the same entity.
    if (places.push({ x, y, z }) === 3 * PLACES)
      [places, stride] = [places.filter((_, i) => i % 3 === 0), 3 * stride];
  }
  return places;
}

function shareOnFloor(unplaced: Ground, placement: Placement, places: Point[], yard: number): number {
  const [{ toFile }, { toWorld }] = [axesOf(placement), axesOf({ up: placement.up })];
  const stands = (place: Point): boolean => {
    const { x, y, z } = toWorld(toFile(place));
    const gaps = unplaced.floorsAt(x, y).map((floor) => ((z - floor) * (placement.scale ?? 1)) / yard);
    return gaps.some((gap) => gap >= -BELOW_FLOOR && gap <= ABOVE_FLOOR);
  };
  return places.filter(stands).length / places.length;
}

/** The file that places the level. What the user has given stands. */
export function fitLevel(files: GroundFile[], reading: TraceReading, samples: Iterable<Sample>): GroundFile {
  const [given = {}, { space, settings }, places] = [reading.options.level, reading, placesIn(samples)];
  const { unitsPerYard } = space;
  const fromMetres =
    unitsPerYard === undefined ? 1 : Number((unitsPerYard / UNITS_PER_YARD.m).toPrecision(6));
  const fits = (given.up ? [given.up] : (['y', 'z'] as const)).flatMap((up) => {
    const unplaced = loadGround([...files, placementFile({ up })]);
    const usual = unplaced?.space.unitsPerYard === undefined ? [1, fromMetres] : [fromMetres, 1];
    // Unity's importers and exporters turn x round.
    const mirrors =
      settings.preset === 'unity' && unplaced?.solids.length
        ? (['x', 'none'] as const)
        : (['none', 'x'] as const);
    return (given.scale ? [given.scale] : [...new Set([...usual, 100, 0.01])]).flatMap((scale) =>
      (given.mirror ? [given.mirror] : [...mirrors, 'z' as const, 'xz' as const]).map((mirror) => {
        const placement = { scale, up, mirror };
        const yard = unitsPerYard ?? (scale === 100 ? 100 : 1);
        return {
          placement,
          share: unplaced && places.length > 0 ? shareOnFloor(unplaced, placement, places, yard) : 0,
        };
      }),
    );
  });
  const { placement, share } = fits.reduce((best, each) => (each.share > best.share + MARGIN ? each : best));
  const flags = `--level-scale ${placement.scale} --level-up ${placement.up} --level-mirror ${placement.mirror}`;
  const outcome = `${formatNumber(100 * share, 0)}% of the positions are on a floor, as with ${flags}`;
  if (places.length > 0 && share < 0.5)
    reading.notices.add('warning', 'The level does not fit the trace', outcome);
  else
    reading.notices.add(
      'assumed',
      'The level is placed under the trace',
      places.length > 0 ? outcome : `as with ${flags}`,
    );
  const known: Space | undefined = unitsPerYard === undefined ? undefined : space;
  return placementFile(placement, known);
}

/** A height map seldom knows its scale, and a log may count its pixels. */
export function warnIfOffHeights(ground: Ground, { notices }: TraceReading, samples: Iterable<Sample>): void {
  const { base } = ground.parts;
  if (base?.only !== 'heights') return;
  const [places, { min, max }] = [placesIn(samples), base.grid.bounds];
  const slack = Math.max(ABOVE_FLOOR * ground.yard, RELIEF_SHARE * (max.z - min.z));
  const share =
    places.filter(({ x, y, z }) => Math.abs(z - (ground.surfaceHeight(x, y) ?? Infinity)) <= slack).length /
    places.length;
  const text = `${formatNumber(100 * share, 0)}% of the positions are on it. Set its scale with --spacing, --height-range and --ground-origin, or under Scale. For a log in pixels, the spacing is 1`;
  if (share < 0.5) notices.add('warning', 'The height map does not fit the trace', text);
}
