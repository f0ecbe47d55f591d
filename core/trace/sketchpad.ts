import { getOrAdd } from '../base/collections.ts';
import type { Entity, Tick } from '../base/ids.ts';
import type { Shape } from '../recording/shapes.ts';
import type { TraceShape } from './sample.ts';

/** The debug shapes that are showing. */
export class Sketchpad {
  /** By entity, or undefined for the world. Each lasts until its owner's next line. */
  private readonly standing = new Map<number | undefined, { tick: Tick; shapes: Shape[] }>();
  private timed: { shape: Shape; until: number }[] = [];

  constructor(
    private readonly ticksPerSecond: number,
    private readonly onCategory: (category: string) => void,
  ) {}

  /** Lines of one tick add to each other. */
  draw(entity: Entity | undefined, tick: Tick, shapes?: readonly TraceShape[]): void {
    if (!shapes && this.standing.size === 0) return;
    if (this.standing.get(entity)?.tick !== tick) this.erase(entity);
    for (const { seconds, ...drawn } of shapes ?? []) {
      if (drawn.category !== undefined) this.onCategory(drawn.category);
      const shape = { ...drawn, entity };
      if (seconds === undefined)
        getOrAdd(this.standing, entity, () => ({ tick, shapes: [] })).shapes.push(shape);
      else this.timed.push({ shape, until: tick + Math.max(1, Math.round(seconds * this.ticksPerSecond)) });
    }
  }

  erase(entity: Entity | undefined): void {
    this.standing.delete(entity);
  }

  showing(tick: Tick): Shape[] {
    this.timed = this.timed.filter(({ until }) => until > tick);
    return [
      ...[...this.standing.values()].flatMap(({ shapes }) => shapes),
      ...this.timed.map(({ shape }) => shape),
    ];
  }
}
