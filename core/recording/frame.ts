import { type ColumnInfo, EMPTY, unquantise } from '../base/columns.ts';
import type { Entity, Tick } from '../base/ids.ts';
import type { Point } from '../math/geometry.ts';
import type { FrameBlock } from './frame-block.ts';
import type { Shape } from './shapes.ts';
import type { Transients } from './transients.ts';

/** One column at one tick. Multiply by `info.quantum` for the value. */
export interface FrameColumn {
  info: ColumnInfo;
  values: Int32Array;
}

/** The states of a spawn that is not in the world, and of a team or a group. */
export const BODILESS = ['absent', ''];

/** The state of one that a capture has lost sight of. Its other columns are as they were last seen. */
export const UNSEEN = 'unseen';

/** In a trace with uneven times, by how many seconds each position was logged after its tick. */
export const LATENESS_COLUMN = 'lateBy';

/** The recorded world at one tick. */
export class Frame {
  readonly count: number;
  readonly hash: string;
  readonly columns = new Map<string, FrameColumn>();
  private knownNewcomers: Entity[] | undefined;

  constructor(
    private readonly block: FrameBlock,
    readonly tick: Tick,
  ) {
    const offset = tick - block.firstTick;
    this.count = block.counts[offset] ?? 0;
    this.hash = block.hashes[offset] ?? '';
    for (const [name, { info, ticks }] of block.columns)
      this.columns.set(name, { info, values: ticks[offset] });
  }

  /** The recording has a gap here, and the frame holds nobody. */
  get isLost(): boolean {
    return this.block.lost !== undefined;
  }

  get transients(): Transients | undefined {
    return this.block.transients;
  }

  /** The transients that take a slot at this tick. What it held before was somebody else's. */
  get newcomers(): Entity[] {
    if (this.knownNewcomers) return this.knownNewcomers;
    const newcomers: Entity[] = (this.knownNewcomers = []);
    this.transients?.forEach(({ since }, slot) => since === this.tick && newcomers.push(slot));
    return newcomers;
  }

  isNewcomer(entity: Entity): boolean {
    return this.transients?.get(entity)?.since === this.tick;
  }

  /** The debug shapes that a trace shows at this tick. */
  get shapes(): Shape[] {
    const { shapes = [], firstTick } = this.block;
    const offset = this.tick - firstTick;
    return shapes.filter(({ from, to }) => from <= offset && offset <= to).map(({ shape }) => shape);
  }

  /** `fallback` is for a recording without such a column, and for an empty value. */
  number(name: string, entity: Entity, fallback = 0): number {
    const column = this.columns.get(name);
    return column && entity < this.count && column.values[entity] !== EMPTY
      ? unquantise(column.values[entity], column.info.quantum)
      : fallback;
  }

  label(name: string, entity: Entity): string {
    const column = this.columns.get(name);
    return column?.info.labels?.[column.values[entity]] ?? '';
  }

  position(entity: Entity): Point {
    return { x: this.number('x', entity), y: this.number('y', entity), z: this.number('z', entity) };
  }

  /** Whether it is in the world, alive or dead. */
  isPresent(entity: Entity): boolean {
    return (
      entity < this.count && !(this.columns.has('state') && BODILESS.includes(this.label('state', entity)))
    );
  }
}
