import type { Entity } from '../../base/ids.ts';
import { length3, type Point } from '../../math/geometry.ts';
import type { KernelParts } from './state.ts';

/** About the radius of most searches, in yards. */
const CELL_SIZE = 16;
const END = -1;

const cellOf = (coordinate: number): number => Math.floor(coordinate / CELL_SIZE);

/**
 * Finds the living near a point. It is built when first asked, and again after anyone has moved.
 * Its grid wraps round at the edges, so a few cells serve a world of any extent.
 */
export class Neighbours {
  private isBuilt = false;
  /** Cells along an edge. A power of two. */
  private side = 0;
  /** Each cell's entities are a chain: its first, and by entity the next. */
  private first = new Int32Array(0);
  private next = new Int32Array(0);
  /** By entity, from the point of the current search. */
  private away = new Float64Array(0);

  /** With `among`, it finds only those. */
  constructor(
    private readonly columns: Pick<KernelParts['columns'], 'x' | 'y' | 'z' | 'alive'>,
    private readonly among?: Entity[],
  ) {}

  invalidate(): void {
    this.isBuilt = false;
  }

  /** Nearest first, and in entity order at equal distance. `accepts` must change nothing. */
  within(
    { x: fromX, y: fromY, z: fromZ }: Point,
    radius: number,
    accepts?: (entity: Entity) => boolean,
  ): Entity[] {
    if (!this.isBuilt) this.build();
    const { side, first, next, away } = this;
    const { x, y, z, alive } = this.columns;
    const left = cellOf(fromX - radius);
    const bottom = cellOf(fromY - radius);
    const across = Math.min(side, cellOf(fromX + radius) - left + 1);
    const up = Math.min(side, cellOf(fromY + radius) - bottom + 1);
    const found: number[] = [];
    for (let row = 0; row < up; row++) {
      for (let column = 0; column < across; column++) {
        const cell = this.wrap((left | 0) + column, (bottom | 0) + row);
        for (let entity = first[cell]; entity !== END; entity = next[entity]) {
          const distance = length3(x[entity] - fromX, y[entity] - fromY, z[entity] - fromZ);
          if (!(distance <= radius && alive[entity] && (!accepts || accepts(entity)))) continue;
          away[entity] = distance;
          found.push(entity);
        }
      }
    }
    return found.length > 1 ? found.sort((a, b) => away[a] - away[b] || a - b) : found;
  }

  private wrap(column: number, row: number): number {
    const { side } = this;
    return (row & (side - 1)) * side + (column & (side - 1));
  }

  private build(): void {
    const { alive, x, y } = this.columns;
    const { among } = this;
    const count = among?.length ?? alive.length;
    if (this.next.length !== alive.length) {
      for (this.side = 1; this.side * this.side < count;) this.side *= 2;
      this.first = new Int32Array(this.side * this.side);
      this.next = new Int32Array(alive.length);
      this.away = new Float64Array(alive.length);
    }
    const { first, next } = this;
    first.fill(END);
    for (let i = 0; i < count; i++) {
      const entity = among ? among[i] : i;
      if (!alive[entity]) continue;
      const cell = this.wrap(cellOf(x[entity]), cellOf(y[entity]));
      next[entity] = first[cell];
      first[cell] = entity;
    }
    this.isBuilt = true;
  }
}
