import { Box3, BufferAttribute, BufferGeometry, type Camera, Frustum, type Matrix4, Vector3 } from 'three';
import type { HeightField } from '../../../core/ground/shapes/height-field.ts';

/** Every chunk has at most this many quads along a side, whatever area it covers. */
const QUADS = 32;
/** With its skirt. */
const TRIANGLES_PER_CHUNK = 2 * (QUADS + 2) ** 2;
/** Software rendering pays by the triangle. */
const TRIANGLE_BUDGET = 110_000;
/** A chunk is fine enough when it is nowhere further than this from the samples, as an angle seen from the camera. */
const GOOD_ENOUGH_ERROR = 0.0012;

/** A square of a height field at one level of detail. Its children cover it at twice the detail. */
export class Chunk {
  readonly box = new Box3();
  /** The furthest that its surface lies from any sample that it leaves out. */
  readonly error: number;
  private readonly columns: number[];
  private readonly rows: number[];
  private builtChildren: Chunk[] | undefined;

  constructor(
    readonly field: HeightField,
    private readonly firstColumn = 0,
    private readonly firstRow = 0,
    private readonly stride = 2 **
      Math.max(0, Math.ceil(Math.log2((Math.max(field.countX, field.countY) - 1) / QUADS))),
  ) {
    const lines = (first: number, count: number): number[] => [
      ...new Set(Array.from({ length: QUADS + 1 }, (_, i) => Math.min(first + i * stride, count - 1))),
    ];
    this.columns = lines(firstColumn, field.countX);
    this.rows = lines(firstRow, field.countY);
    this.error = this.measure();
  }

  get children(): Chunk[] {
    const { field, firstColumn, firstRow, stride } = this;
    const half = (QUADS * stride) / 2;
    const starts = (first: number, count: number): number[] =>
      [first, first + half].filter((at) => at < count - 1);
    this.builtChildren ??= starts(firstRow, field.countY).flatMap((row) =>
      starts(firstColumn, field.countX).map((column) => new Chunk(field, column, row, stride / 2)),
    );
    return this.builtChildren;
  }

  /**
   * Measured from the field's origin, since 32 bits cannot tell metres apart in a map projection's millions.
   * A ring of extra vertices hangs from the edge, and hides the cracks between levels of detail.
   */
  buildGeometry(): BufferGeometry {
    const withRing = (lines: number[]): number[] => [lines[0], ...lines, lines[lines.length - 1]];
    const [columns, rows] = [withRing(this.columns), withRing(this.rows)];
    const { originX, originY, countX, countY, spacingX } = this.field;
    const drop = this.error + (spacingX * this.stride) / 4;
    const positions: number[] = [];
    const indexes: number[] = [];
    rows.forEach((row, j) =>
      columns.forEach((column, i) => {
        const inRing = i === 0 || i === columns.length - 1 || j === 0 || j === rows.length - 1;
        const inField = column > 0 && column < countX - 1 && row > 0 && row < countY - 1;
        const { x, y, z } = this.sampleAt(column, row);
        positions.push(x - originX, y - originY, inRing && inField ? z - drop : z);
        const [here, below] = [j * columns.length + i, (j - 1) * columns.length + i];
        if (i > 0 && j > 0) indexes.push(below - 1, below, here, below - 1, here, here - 1);
      }),
    );
    return new BufferGeometry()
      .setAttribute('position', new BufferAttribute(Float32Array.from(positions), 3))
      .setIndex(indexes);
  }

  private sampleAt(column: number, row: number): Vector3 {
    const { originX, originY, spacingX, spacingY, countX, samples } = this.field;
    return new Vector3(originX + column * spacingX, originY + row * spacingY, samples[row * countX + column]);
  }

  private measure(): number {
    const { columns, rows } = this;
    const { samples, countX } = this.field;
    let [error, lowest, highest] = [0, Infinity, -Infinity];
    for (let j = 1; j < rows.length; j++) {
      for (let i = 1; i < columns.length; i++) {
        const [left, right, near, far] = [columns[i - 1], columns[i], rows[j - 1], rows[j]];
        for (let row = near; row <= far; row++) {
          const fraction = (row - near) / (far - near);
          const atLeft =
            samples[near * countX + left] * (1 - fraction) + samples[far * countX + left] * fraction;
          const atRight =
            samples[near * countX + right] * (1 - fraction) + samples[far * countX + right] * fraction;
          for (let column = left; column <= right; column++) {
            const height = samples[row * countX + column];
            const off = height - atLeft - ((atRight - atLeft) * (column - left)) / (right - left);
            error = Math.max(error, Math.abs(off));
            lowest = Math.min(lowest, height);
            highest = Math.max(highest, height);
          }
        }
      }
    }
    this.box.min.copy(this.sampleAt(columns[0], rows[0])).setZ(lowest);
    this.box.max.copy(this.sampleAt(columns[columns.length - 1], rows[rows.length - 1])).setZ(highest);
    return this.stride === 1 ? 0 : error;
  }
}

/** Splits whichever chunk in view looks worst, until all look right or the budget is spent. */
export function chooseChunks(root: Chunk, camera: Camera, toWorld: Matrix4): Chunk[] {
  const toClip = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse).multiply(toWorld);
  const frustum = new Frustum().setFromProjectionMatrix(toClip);
  const eye = camera.position.clone().applyMatrix4(toWorld.clone().invert());
  const rate = (chunks: readonly Chunk[]): { chunk: Chunk; seenError: number }[] =>
    chunks
      .filter(({ box }) => frustum.intersectsBox(box))
      .map((chunk) => ({ chunk, seenError: chunk.error / Math.max(1e-6, chunk.box.distanceToPoint(eye)) }));

  const chosen = rate([root]);
  while (chosen.length > 0 && chosen.length + 3 <= TRIANGLE_BUDGET / TRIANGLES_PER_CHUNK) {
    chosen.sort((a, b) => a.seenError - b.seenError);
    const worst = chosen[chosen.length - 1];
    if (worst.seenError <= GOOD_ENOUGH_ERROR) break;
    chosen.splice(-1, 1, ...rate(worst.chunk.children));
  }
  return chosen.map(({ chunk }) => chunk);
}
