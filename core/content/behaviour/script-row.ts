import type { Point } from '../../math/geometry.ts';
import type { ContentRow } from '../rows/rows.ts';

/** The parameter columns of a script row, which both cores name alike. */
export interface ScriptRow {
  row: ContentRow;
  longs: number[];
  ints: number[];
  place: Point;
  o: number;
}

export function readScriptRow(row: ContentRow): ScriptRow {
  const four = (name: string): number[] => ['', '2', '3', '4'].map((suffix) => row.number(name + suffix));
  const [x, y, z, o] = row.numbers('x', 'y', 'z', 'o');
  return { row, longs: four('datalong'), ints: four('dataint'), place: { x, y, z }, o };
}

/** All zeros mean that the row gives no place. */
export const placeIn = ({ place, o }: ScriptRow): (Point & { heading: number }) | undefined =>
  place.x === 0 && place.y === 0 && place.z === 0 ? undefined : { ...place, heading: o };
