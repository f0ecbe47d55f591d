import type { NavGrid } from './navgrid.ts';

export interface FlatPoint {
  x: number;
  y: number;
}

/** Closer than this, in fractions of the line, it crosses both edges at once: through a corner. */
const CORNER = 1e-9;

/**
 * Visits every cell that a line touches, in order, and both side cells at a corner. Cells off the grid are
 * -1. Returns the fraction of the line before the first cell that `passes` refuses, or 1.
 */
export function traceLine(
  grid: NavGrid,
  from: FlatPoint,
  to: FlatPoint,
  passes: (cell: number) => boolean,
): number {
  const { bounds, cellSize, cellDepth = cellSize, countX, countY } = grid;
  const startX = (from.x - bounds.min.x) / cellSize;
  const startY = (from.y - bounds.min.y) / cellDepth;
  const dx = (to.x - from.x) / cellSize;
  const dy = (to.y - from.y) / cellDepth;
  const stepX = Math.sign(dx) | 0;
  const stepY = Math.sign(dy) | 0;
  const visit = (x: number, y: number): boolean =>
    passes(x >= 0 && x < countX && y >= 0 && y < countY ? y * countX + x : -1);

  let column = Math.floor(startX);
  let row = Math.floor(startY);
  let fraction = 0;
  while (visit(column, row)) {
    const nextX = dx === 0 ? Infinity : (column + Math.max(0, stepX) - startX) / dx;
    const nextY = dy === 0 ? Infinity : (row + Math.max(0, stepY) - startY) / dy;
    fraction = Math.min(nextX, nextY);
    if (fraction >= 1) return 1;
    const crossesX = nextX - fraction < CORNER;
    const crossesY = nextY - fraction < CORNER;
    if (crossesX && crossesY && !(visit(column + stepX, row) && visit(column, row + stepY))) break;
    if (crossesX) column += stepX;
    if (crossesY) row += stepY;
  }
  return Math.max(0, fraction);
}
