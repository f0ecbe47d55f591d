// Files that are opened together, and seem to be of different maps.
import type { GroundParts, Remark } from './formats/format.ts';
import { cellAt, FLAG } from './navgrid/navgrid.ts';

const TITLE = 'It may be of another map';
/** A mesh covers walkable ground, so few of its triangles lie in its own grid's walls. */
const MOST_IN_WALLS = 0.2;

export function misfitsIn({ base, meshes, overlays }: GroundParts): Remark[] {
  if (!base) return [];
  const { grid } = base;
  const remarks = overlays.flatMap(({ name, rectangles }): Remark[] =>
    rectangles.some(
      ({ column, row, width, height }) => column + width > grid.countX || row + height > grid.countY,
    )
      ? [
          {
            level: 'warning',
            title: TITLE,
            text: `the overlay reaches beyond the grid's ${grid.countX} × ${grid.countY} cells`,
            file: name,
          },
        ]
      : [],
  );
  for (const { corners: c, triangleCount } of meshes) {
    let stray = 0;
    for (let at = 0; at < c.length; at += 9) {
      const cell = cellAt(grid, (c[at] + c[at + 3] + c[at + 6]) / 3, (c[at + 1] + c[at + 4] + c[at + 7]) / 3);
      stray += Number(cell < 0 || (grid.flags[cell] & FLAG.wall) !== 0);
    }
    if (stray > MOST_IN_WALLS * triangleCount)
      remarks.push({
        level: 'warning',
        title: TITLE,
        text: `${stray} of the mesh's ${triangleCount} triangles lie in walls or off the grid`,
        file: base.file,
      });
  }
  return remarks;
}
