import { formatNumber } from '../../core/base/text.ts';
import type { Ground } from '../../core/ground/ground.ts';
import { rangeOf } from '../../core/ground/height-field.ts';
import { countValues } from '../../core/ground/navgrid/navgrid.ts';
import { pathingClassOf } from '../../core/ground/navgrid/pathing.ts';
import { type OutputOptions, print, table } from './terminal.ts';

export function showGround({ grid }: Ground, options: OutputOptions): void {
  const { countX, countY: countZ, cellSize } = grid;
  const flagCounts = countValues(grid.flags);
  const heights = rangeOf(grid.heights.samples);
  print(options, { countX, countZ, cellSize, flagCounts: Object.fromEntries(flagCounts), heights }, () => [
    `${countX} × ${countZ} cells of ${cellSize}, heights from ${formatNumber(heights.min)} to ${formatNumber(heights.max)}`,
    ...table([
      ['flags', 'cells', 'meaning'],
      ...[...flagCounts].map(([flags, cells]) => [`0x${flags.toString(16)}`, cells, pathingClassOf(flags)]),
    ]),
  ]);
}
