import type { Point } from '../../math/geometry.ts';
import type { Random } from '../../math/random.ts';
import type { State } from '../../sim/columns.ts';
import { halt } from '../../sim/movement/locomotion.ts';
import { travel, withinReach } from '../../sim/movement/travel.ts';
import type { World } from '../../sim/world.ts';

/** A creature as its tasks see and steer it. */
export class Actor {
  constructor(
    private readonly world: World,
    private readonly entity: number,
  ) {}

  get tick(): number {
    return this.world.tick;
  }

  get position(): Point {
    return this.world.positionOf(this.entity);
  }

  get moving(): boolean {
    return this.world.columns.moving[this.entity] === 1;
  }

  /** The tick at which this many seconds will have passed. */
  tickAfter(seconds: number): number {
    return this.world.tickAfter(seconds * 1000);
  }

  random(purpose: string): Random {
    return this.world.randomOf(this.entity, `task ${purpose}`);
  }

  show(state: State): void {
    this.world.setState(this.entity, state);
  }

  walkTo(goal: Point, speed = this.world.templateOf(this.entity).walkSpeed): void {
    travel(this.world, this.entity, goal, speed, {});
  }

  /** The goal, or the last open point before it on the line from `centre`. */
  withinReach(centre: Point, goal: Point): Point {
    return withinReach(this.world, centre, goal);
  }

  halt(): void {
    if (this.moving) halt(this.world, this.entity);
  }
}
