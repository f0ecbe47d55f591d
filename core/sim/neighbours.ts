import KDBush from 'kdbush';
import { length3, type Point } from '../math/geometry.ts';
import type { Columns } from './columns.ts';

/** Finds the living near a point. It is built when first asked, and again after anyone has moved. */
export class Neighbours {
  private index: { tree: KDBush; entities: number[] } | undefined;

  /** With `among`, it finds only those. */
  constructor(
    private readonly columns: Columns,
    private readonly among?: number[],
  ) {}

  invalidate(): void {
    this.index = undefined;
  }

  /** Nearest first, and in entity order at equal distance. */
  within({ x, y, z }: Point, radius: number): number[] {
    const { tree, entities } = (this.index ??= this.build());
    const { columns } = this;
    return tree
      .within(x, y, radius)
      .map((item) => entities[item])
      .map((entity) => ({
        entity,
        away: length3(columns.x[entity] - x, columns.y[entity] - y, columns.z[entity] - z),
      }))
      .filter(({ entity, away }) => away <= radius && columns.alive[entity])
      .sort((a, b) => a.away - b.away || a.entity - b.entity)
      .map(({ entity }) => entity);
  }

  private build(): { tree: KDBush; entities: number[] } {
    const { alive, x, y } = this.columns;
    const entities = this.among ?? [];
    if (!this.among)
      for (let entity = 0; entity < alive.length; entity++) if (alive[entity]) entities.push(entity);
    const tree = new KDBush(entities.length);
    for (const entity of entities) tree.add(x[entity], y[entity]);
    return { tree: tree.finish(), entities };
  }
}
