import { length2 } from './geometry.ts';

/** A weapon that does not move. */
export interface Tower {
  x: number;
  y: number;
  range: number;
  damagePerSecond: number;
}

export const cellMiddle = (value: number, cell: number): number => (Math.floor(value / cell) + 0.5) * cell;

/** The defence matrix: the damage a second that reaches the middle of the cell which holds a place. */
export function coverageAt(towers: readonly Tower[], cell: number, x: number, y: number): number {
  const reaching = towers.filter(
    (tower) => length2(tower.x - cellMiddle(x, cell), tower.y - cellMiddle(y, cell)) <= tower.range,
  );
  return reaching.reduce((sum, { damagePerSecond }) => sum + damagePerSecond, 0);
}
