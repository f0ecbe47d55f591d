import type { Bounds } from '../../math/geometry.ts';
import type { HeightField } from '../shapes/height-field.ts';

export const FLAG = {
  brush: 0x1,
  wall: 0x2,
  structure: 0x4,
  transparent: 0x40,
  /** Set at random on up to a third of all cells. Mask it before comparing. */
  noise: 0x80,
  alwaysVisible: 0x100,
  opaque: 0x200,
  blueOnly: 0x400,
  redOnly: 0x800,
  neutralZone: 0x1000,
} as const;

/**
 * A grid of square cells over a height field, row by row from the lowest y.
 * The files have y up and are left-handed. Swapping their y and z gives Spoor's axes, unmirrored.
 */
export interface NavGrid {
  bounds: Bounds;
  cellSize: number;
  /** Along y, for a height map, whose cells need not be square. */
  cellDepth?: number;
  countX: number;
  countY: number;
  flags: Uint16Array;
  /** Eight groups of four bits for each cell. */
  regions: Uint32Array | undefined;
  heights: HeightField;
}

/** The index of the cell that holds a point, or -1 off the grid. */
export function cellAt(
  { bounds, cellSize, cellDepth = cellSize, countX, countY }: NavGrid,
  x: number,
  y: number,
): number {
  const column = Math.floor((x - bounds.min.x) / cellSize);
  const row = Math.floor((y - bounds.min.y) / cellDepth);
  return column >= 0 && column < countX && row >= 0 && row < countY ? row * countX + column : -1;
}

export function cellCentre(
  { bounds, cellSize, cellDepth = cellSize, countX }: NavGrid,
  cell: number,
): { x: number; y: number } {
  return {
    x: bounds.min.x + ((cell % countX) + 0.5) * cellSize,
    y: bounds.min.y + (Math.floor(cell / countX) + 0.5) * cellDepth,
  };
}

/** How often each value comes, in order of value. */
export function countValues(values: Iterable<number>): Map<number, number> {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return new Map([...counts].sort(([a], [b]) => a - b));
}
