// Where on the ground something was so, and for how long.
import { getOrAdd } from '../../base/collections.ts';
import { InputError } from '../../base/errors.ts';
import type { Point } from '../../math/geometry.ts';
import { UNSEEN } from '../../recording/frame.ts';
import type { Recording } from '../../recording/recording.ts';
import { Pass } from '../moments.ts';
import { compileSearch, inScope } from './compile.ts';
import { vocabularyOf } from './fields.ts';

export interface HeatQuestion {
  /** Whom it counts, at each tick. */
  expression: string;
  /** The side of a square. */
  size: number;
  /** It counts ticks, and not seconds. */
  countsTimes?: boolean;
}

/** The middle of a square, at the mean height of those who were in it. */
export interface HeatSquare extends Point {
  value: number;
}

const MAX_SQUARES = 200_000;
/** In yards. Floors that are further apart have squares of their own. */
const STOREY = 2.5;

export async function heatMap(
  recording: Recording,
  { expression, size, countsTimes }: HeatQuestion,
  onProgress?: (fraction: number) => unknown,
): Promise<HeatSquare[]> {
  const vocabulary = await vocabularyOf(recording);
  const predicate = compileSearch(expression, vocabulary);
  const pass = new Pass(recording, [...predicate.columns, 'x', 'y', 'z']);
  const storey = Math.max(size, STOREY * (recording.manifest.space.unitsPerYard ?? 1));
  const squares = new Map<string, HeatSquare[]>();
  /** Most stay in their square for many ticks. */
  const latest: { column: number; row: number; floors: HeatSquare[] }[] = [];
  for (let moments = await pass.next(); moments; moments = await pass.next()) {
    for (const moment of moments) {
      const [{ frame }, holds] = [moment, inScope(predicate, moment)];
      for (let entity = 0; entity < frame.count; entity++) {
        if (!holds(entity) || !frame.isPresent(entity) || frame.label('state', entity) === UNSEEN) continue;
        const { x, y, z } = frame.position(entity);
        const [column, row] = [Math.floor(x / size), Math.floor(y / size)];
        if (latest[entity]?.column !== column || latest[entity].row !== row)
          latest[entity] = { column, row, floors: getOrAdd(squares, `${column} ${row}`, () => []) };
        const { floors } = latest[entity];
        const square = floors.find((each) => Math.abs(each.z - z) <= storey);
        if (square) square.z += (z - square.z) / ++square.value;
        else floors.push({ x: (column + 0.5) * size, y: (row + 0.5) * size, z, value: 1 });
      }
    }
    if (squares.size > MAX_SQUARES)
      throw new InputError(`the heat map has more than ${MAX_SQUARES} squares. Make them larger`);
    await onProgress?.(pass.fraction);
  }
  const weight = countsTimes ? 1 : recording.manifest.tickMs / 1000;
  return [...squares.values()].flat().map((square) => ({ ...square, value: square.value * weight }));
}
