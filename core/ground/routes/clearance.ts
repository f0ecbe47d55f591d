import type { NavGrid } from '../navgrid/navgrid.ts';
import { isWalkable, type Team } from '../navgrid/pathing.ts';

/** Who is walking. */
export interface Body {
  team: Team;
  radius: number;
}

export const POINT_BODY: Body = { team: 'none', radius: 0 };

/** 1 for each cell at whose centre the body fits: every cell that its circle touches is open to it. */
export function openCells({ flags, countX, countY, cellSize }: NavGrid, { team, radius }: Body): Uint8Array {
  const walkable = new Uint8Array(flags.length).map((_, cell) => Number(isWalkable(flags[cell], team)));
  const reach = radius / cellSize;
  if (reach <= 0.5) return walkable;
  if (2 * reach > Math.min(countX, countY)) return walkable.fill(0);

  const open = walkable.slice();
  const isWalkableAt = (x: number, y: number): boolean =>
    x >= 0 && x < countX && walkable[y * countX + x] === 1;
  /** How many cells to either side a circle touches, `rows` rows from its centre. */
  const sideways = (rows: number): number => {
    const gap = Math.max(0, Math.abs(rows) - 0.5);
    return Math.ceil(Math.sqrt(reach * reach - gap * gap) - 0.5);
  };
  const most = sideways(0);
  // Only obstacles that border on open ground can close more of it. The ring around the grid is one.
  for (let y = -1; y <= countY; y++) {
    for (let x = -1; x <= countX; x++) {
      const borders =
        isWalkableAt(x - 1, y) || isWalkableAt(x + 1, y) || isWalkableAt(x, y - 1) || isWalkableAt(x, y + 1);
      if (!borders || isWalkableAt(x, y)) continue;
      for (let row = Math.max(0, y - most); row <= Math.min(countY - 1, y + most); row++) {
        const cells = sideways(row - y);
        open.fill(0, row * countX + Math.max(0, x - cells), row * countX + Math.min(countX, x + cells + 1));
      }
    }
  }
  return open;
}

/** Numbers the areas within which every cell can be reached, largest first from 1. Closed cells get 0. */
export function islandsOf(open: Uint8Array, countX: number): Int32Array {
  const islands = new Int32Array(open.length);
  const queue = new Int32Array(open.length);
  const sizes = [Infinity];
  for (let seed = open.indexOf(1); seed >= 0; seed = open.indexOf(1, seed + 1)) {
    if (islands[seed]) continue;
    let size = 0;
    const add = (cell: number): void => {
      if (!open[cell] || islands[cell]) return;
      islands[cell] = sizes.length;
      queue[size++] = cell;
    };
    add(seed);
    // A diagonal step needs both straight ones, so it joins nothing that they do not.
    for (let next = 0; next < size; next++) {
      const cell = queue[next];
      if (cell % countX > 0) add(cell - 1);
      if (cell % countX < countX - 1) add(cell + 1);
      if (cell >= countX) add(cell - countX);
      if (cell + countX < open.length) add(cell + countX);
    }
    sizes.push(size);
  }
  const ranks: number[] = [];
  [...sizes.keys()].sort((a, b) => sizes[b] - sizes[a]).forEach((island, rank) => (ranks[island] = rank));
  return islands.map((island) => ranks[island]);
}
