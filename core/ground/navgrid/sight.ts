import { length2 } from '../../math/geometry.ts';
import { type FlatPoint, traceLine } from './line.ts';
import { cellAt, cellCentre, FLAG, type NavGrid } from './navgrid.ts';
import { isOthersGate, type Team } from './pathing.ts';

const isOpaque = (flags: number): boolean =>
  (flags & FLAG.wall) !== 0 && !(flags & (FLAG.transparent | FLAG.alwaysVisible));

/** Whether nothing stands between two points. Sight is not mutual: brush hides those inside it. */
export function hasLineOfSight(grid: NavGrid, from: FlatPoint, to: FlatPoint, team: Team): boolean {
  const [own, other] = [grid.flags[cellAt(grid, from.x, from.y)], grid.flags[cellAt(grid, to.x, to.y)]];
  if (own === undefined || other === undefined) return false;
  // A gate can be seen into and out of, but its inner strip, or another team's gate, not through.
  const screens = (flags: number): boolean => (flags & FLAG.neutralZone) !== 0 || isOthersGate(flags, team);
  const screened = !screens(own) && !screens(other);
  const [inBrush, intoBrush] = [(own & FLAG.brush) !== 0, (other & FLAG.brush) !== 0];
  const passes = (cell: number): boolean => {
    const flags = grid.flags[cell];
    if (cell < 0 || isOpaque(flags) || (screened && screens(flags))) return false;
    return flags & FLAG.brush ? inBrush : !(inBrush && intoBrush);
  };
  return traceLine(grid, from, to, passes) === 1;
}

/** 1 for each cell whose centre is seen from a point. Both teams see always-visible cells from anywhere. */
export function visibleCells(grid: NavGrid, from: FlatPoint, team: Team, range: number): Uint8Array {
  return new Uint8Array(grid.flags.length).map((_, cell) => {
    if (team !== 'none' && grid.flags[cell] & FLAG.alwaysVisible) return 1;
    const centre = cellCentre(grid, cell);
    return Number(
      length2(centre.x - from.x, centre.y - from.y) <= range && hasLineOfSight(grid, from, centre, team),
    );
  });
}
