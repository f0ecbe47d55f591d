import * as z from 'zod';
import { parseJson, unpackBundle } from '../base/bytes.ts';
import { getOrAdd } from '../base/collections.ts';
import { type ColumnInfo, columnInfoSchema, type LiveColumn } from '../base/columns.ts';
import { InputError } from '../base/errors.ts';
import type { Tick } from '../base/ids.ts';
import type { Arena } from './arena.ts';
import { decodeColumn, decodeColumnAt } from './column-codec.ts';
import { checked, entityInfoSchema } from './format.ts';
import { type Shape, type ShapeSpan, shapeSpansSchema } from './shapes.ts';
import type { Transients } from './transients.ts';

/** Far above what a recorder writes, and low enough that a damaged header cannot exhaust memory. */
const MAX_VALUES_PER_BLOCK = 200_000_000;

const headerSchema = z.object({
  firstTick: z.int().min(0),
  /** How many entities there are at each tick. It never falls. */
  counts: z.array(z.int().min(0)).min(1),
  hashes: z.array(z.string()),
  columns: z.array(columnInfoSchema),
  /** Each with its slot. */
  transients: z.array(z.tuple([z.int().min(0), entityInfoSchema])).optional(),
});

interface DecodedColumn {
  info: ColumnInfo;
  /** Multiples of the quantum, for each tick of the block. */
  ticks: Int32Array[];
}

/** A stretch of consecutive ticks, decoded. It is plain data, so a worker can post it. */
export interface FrameBlock {
  firstTick: Tick;
  lastTick: Tick;
  counts: number[];
  hashes: string[];
  columns: Map<string, DecodedColumn>;
  /** Absent if it has none, or if only some columns were asked for. */
  shapes?: ShapeSpan[];
  transients?: Transients;
  /** Why it could not be read. It then has no counts, hashes or columns. */
  lost?: string;
}

/** All of a block but its columns' values. `shapes` is JSON. */
export interface BlockOutline {
  header: z.infer<typeof headerSchema>;
  shapes: string | undefined;
}

export class BlockOutliner {
  private counts: number[] = [];
  private hashes: string[] = [];
  private columns: readonly LiveColumn[] = [];
  private shapes = new Map<Shape, ShapeSpan>();
  /** Of the whole block. */
  transients: Transients | undefined;

  get tickCount(): number {
    return this.counts.length;
  }

  /** Every tick of a block must have the same columns. A shape that lasts is the same object at each tick. */
  add(columns: readonly LiveColumn[], count: number, hash: string, shapes: readonly Shape[] = []): void {
    for (const shape of shapes)
      getOrAdd(this.shapes, shape, () => ({ from: this.tickCount, to: 0, shape })).to = this.tickCount;
    this.columns = columns;
    this.counts.push(count);
    this.hashes.push(hash);
  }

  finish(firstTick: Tick): BlockOutline {
    const { counts, hashes } = this;
    const columns = this.columns.map(({ info }) => info);
    const transients = this.transients?.size ? [...this.transients] : undefined;
    const shapes = this.shapes.size > 0 ? JSON.stringify([...this.shapes.values()]) : undefined;
    [this.counts, this.hashes, this.shapes] = [[], [], new Map()];
    return { header: { firstTick, counts, hashes, columns, transients }, shapes };
  }
}

export interface Decoding {
  /** The columns that are wanted, if not all. */
  only?: readonly string[];
  /** Their values are then good for that tick alone. */
  atTick?: Tick;
  arena?: Arena;
}

export function decodeFrameBlock(
  bytes: Uint8Array,
  file: string,
  { only, atTick, arena }: Decoding = {},
): FrameBlock {
  const bundle = unpackBundle(bytes, file);
  const { firstTick, counts, hashes, columns, transients } = checked(
    headerSchema,
    bundle.header,
    'a block',
    file,
  );
  const damaged = (what: string): never => {
    throw new InputError(`the block at tick ${firstTick} is damaged: ${what}`, { file });
  };
  if (counts.some((count, i) => count < counts[i - 1])) damaged('its entity count falls');
  if (counts.length * counts[counts.length - 1] * columns.length > MAX_VALUES_PER_BLOCK)
    damaged('it is too large');

  const decoded = new Map<string, DecodedColumn>();
  columns.forEach((info, i) => {
    if (only && !only.includes(info.name)) return;
    const [part, smooth] = [bundle.parts[i] ?? new Uint8Array(), info.smooth ?? false];
    const ticks =
      atTick === undefined
        ? decodeColumn(part, counts, smooth, arena)
        : decodeColumnAt(part, counts, smooth, atTick - firstTick);
    decoded.set(info.name, { info, ticks: ticks ?? damaged(`column ${info.name} does not decode`) });
  });
  const block = {
    firstTick,
    lastTick: firstTick + counts.length - 1,
    counts,
    hashes,
    columns: decoded,
    transients: transients && new Map(transients),
  };
  const drawn = only ? undefined : bundle.parts.at(columns.length);
  return drawn
    ? { ...block, shapes: checked(shapeSpansSchema, parseJson(drawn, file), 'a block of shapes', file) }
    : block;
}
