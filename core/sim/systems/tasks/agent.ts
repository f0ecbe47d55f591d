import type { Entity, EventId } from '../../../base/ids.ts';
import type { Point } from '../../../math/geometry.ts';
import type { Random } from '../../../math/random.ts';
import { spawnsNamed } from '../../../scenario/actor-spawns.ts';
import type { Place, Who } from '../../../scenario/values.ts';
import type { State } from '../../kernel/state.ts';
import { standStill } from '../combat/chase.ts';
import { hurt, rollDamage } from '../combat/damage.ts';
import { attitudeOf, fightBlocker } from '../combat/hostility.ts';
import { travel, withinReach } from '../movement/travel.ts';
import type { PriorityTask } from './runner.ts';
import type { TaskWorld } from './state.ts';

/** `bid` gives a priority, or the reason why the task makes none. */
export interface Task extends Omit<PriorityTask, 'getPriority'> {
  bid(): number | string;
}

/** A creature as its tasks see and steer it, for one tick. */
export class Agent {
  /** Those that it is hostile to or fighting, or else those that the scenario names. Nearest first. */
  readonly enemies: Entity[];

  constructor(
    readonly world: TaskWorld,
    readonly entity: Entity,
    named: Who | undefined,
  ) {
    const fought = world.entities[entity].fight?.threats.map(({ enemy }) => enemy) ?? [];
    const hostile = (): number[] =>
      world.actorEntities.filter(
        (other) => world.columns.alive[other] && attitudeOf(world, entity, other) === 'hostile',
      );
    const all =
      named === undefined
        ? [...fought, ...hostile()]
        : spawnsNamed(world.definitions, named).map((id) => world.entityOf(id));
    this.enemies = (all.length > 1 ? [...new Set(all)] : all)
      .filter((other) => !fightBlocker(world, entity, other))
      .sort((a, b) => world.distanceBetween(entity, a) - world.distanceBetween(entity, b) || a - b);
  }

  /** -1 for none. */
  get target(): number {
    return this.enemies[0] ?? -1;
  }

  get tick(): number {
    return this.world.tick;
  }

  get position(): Point {
    return this.world.positionOf(this.entity);
  }

  get targetPosition(): Point {
    return this.world.positionOf(this.target < 0 ? this.entity : this.target);
  }

  get moving(): boolean {
    return this.world.columns.moving[this.entity] === 1;
  }

  get runSpeed(): number {
    return this.world.templateOf(this.entity).runSpeed;
  }

  /** The start of its current task. */
  get cause(): EventId {
    return this.world.entities[this.entity].tasks?.cause ?? '';
  }

  /** The tick at which this many seconds will have passed. */
  tickAfter(seconds: number): number {
    return this.world.tickAfter(seconds * 1000);
  }

  random(purpose: string): Random {
    return this.world.randomOf(this.entity, `task ${purpose}`);
  }

  pointAt([x, y, z = this.position.z]: Place): Point {
    return { x, y, z };
  }

  show(state: State): void {
    this.world.setState(this.entity, state);
  }

  walkTo(goal: Point, speed = this.world.templateOf(this.entity).walkSpeed, reportsFaults = true): void {
    travel(this.world, this.entity, goal, speed, reportsFaults);
  }

  /** The goal, or the last open point before it on the line from `centre`. */
  withinReach(centre: Point, goal: Point): Point {
    return withinReach(this.world, centre, goal);
  }

  halt(): void {
    standStill(this.world, this.entity);
  }

  strike(victims: Entity[], blow: string, damage: number | undefined): void {
    const { world, entity, cause } = this;
    for (const victim of victims)
      hurt(world, entity, victim, damage ?? rollDamage(world, entity), {
        text: `${blow} by ${world.mention(entity)}`,
        cause,
      });
  }
}
