// One column of one block. Each value is predicted, and only the misses are written. docs/recording-format.md
// gives the three forms that a tick can take: the first, a sparse one, and a smooth one.
import { EMPTY } from '../base/columns.ts';
import type { Arena } from './arena.ts';
import { Changes } from './changes.ts';
import { Varints } from './varints.ts';

/** In a smooth tick, each entity has two bits: its miss in zigzag form, or else this, and the miss follows. */
const ESCAPE = 3;
const CODES_PER_BYTE = 4;
const LOW_BITS = 0b01010101;
/** Up to this many values, a loop is quicker than a call. */
const SHORT_RUN = 32;
/** Two varints of five bytes for each value, at worst. */
const MAX_BYTES_PER_VALUE = 10;

function zigzag(miss: number): number {
  return (miss << 1) ^ (miss >> 31);
}

function unzigzag(code: number): number {
  return (code >>> 1) ^ (0 - (code & 1));
}

function scaled(value: number, scale: number): number {
  return Math.floor(value * scale + 0.5) | 0;
}

/** The whole multiple of the quantum that the encoder stores for a value. */
export const quantise = (value: number, quantum: number): number => scaled(value, 1 / quantum);

function grown(values: Int32Array, count: number): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(count);
  larger.set(values);
  return larger;
}

/** Takes `previous` and `velocity` on by a tick. The misses are in zigzag form. Returns whether anyone moved. */
function predictSmoothly(
  values: Float64Array,
  count: number,
  scale: number,
  previous: Int32Array,
  velocity: Int32Array,
  misses: Int32Array,
): boolean {
  let moved = 0;
  for (let entity = 0; entity < count; entity++) {
    const value = scaled(values[entity], scale);
    const change = (value - previous[entity]) | 0;
    misses[entity] = zigzag((change - velocity[entity]) | 0);
    previous[entity] = value;
    velocity[entity] = change;
    moved |= change;
  }
  return moved !== 0;
}

export class ColumnEncoder {
  private readonly out = new Varints(new Uint8Array(1024));
  private readonly changes = new Changes();
  private readonly scale: number;
  private previous = new Int32Array(0);
  private velocity = new Int32Array(0);
  private misses = new Int32Array(0);
  private count = 0;
  /** Nobody moved along this axis at the last tick. */
  private isStill = false;

  constructor(
    quantum: number,
    private readonly smooth: boolean,
    private readonly mayBeEmpty = false,
  ) {
    this.scale = 1 / quantum;
  }

  /** `isUnchanged` spares it the comparing, where the caller knows that they are those of the last tick. */
  add(values: ArrayLike<number>, count: number, isUnchanged = false): void {
    const repeats = isUnchanged && count === this.count;
    this.count = count;
    if (count > this.previous.length) {
      this.previous = grown(this.previous, count);
      if (this.smooth) {
        this.velocity = grown(this.velocity, count);
        this.misses = new Int32Array(count + CODES_PER_BYTE);
      }
    }
    const isFirst = this.out.position === 0;
    this.out.reserve((count + 1) * MAX_BYTES_PER_VALUE);
    if (this.smooth)
      this.addSmooth(values instanceof Float64Array ? values : Float64Array.from(values), count);
    else if (repeats) this.out.write(count);
    else this.addSparse(values, count);
    // That has brought `previous` up to date, but a block must not need the one before it.
    if (isFirst) this.writeFirst(count);
  }

  /** The block's bytes. The next tick starts a new block. */
  finish(): Uint8Array {
    const block = this.out.bytes.slice(0, this.out.position);
    this.out.position = 0;
    return block;
  }

  /** Neighbours are often alike, so each is predicted by the one before it. */
  private writeFirst(count: number): void {
    const { out, previous } = this;
    // Whoever is added later in the block starts from 0.
    previous.fill(0, count);
    this.velocity.fill(0);
    out.position = 0;
    let hits = 0;
    for (let entity = 0, last = 0; entity < count; last = previous[entity++]) {
      if (previous[entity] === last) {
        hits++;
        continue;
      }
      out.write(hits);
      out.write(zigzag((previous[entity] - last) | 0));
      hits = 0;
    }
    out.write(hits);
  }

  private addSparse(values: ArrayLike<number>, count: number): void {
    const { out, previous, scale } = this;
    let next = 0;
    this.changes.forEach(values, count, (entity) => {
      const value = this.mayBeEmpty && Number.isNaN(values[entity]) ? EMPTY : scaled(values[entity], scale);
      if (value === previous[entity]) return;
      out.write(entity - next);
      out.write(zigzag((value - previous[entity]) | 0));
      previous[entity] = value;
      next = entity + 1;
    });
    out.write(count - next);
  }

  /** Rounding makes a steady walk miss by one at about every other tick. Nothing here branches on that. */
  private addSmooth(values: Float64Array, count: number): void {
    const { out, misses } = this;
    const { bytes, position: codesAt } = out;
    const size = Math.ceil(count / CODES_PER_BYTE);
    out.position += size;
    if (this.isStill && this.changes.none(values, count)) return void bytes.fill(0, codesAt, codesAt + size);
    this.isStill = !predictSmoothly(values, count, this.scale, this.previous, this.velocity, misses);
    if (!this.isStill) this.changes.forget();
    misses.fill(0, count, CODES_PER_BYTE * size);
    for (let i = 0; i < size; i++) {
      const a = misses[4 * i];
      const b = misses[4 * i + 1];
      const c = misses[4 * i + 2];
      const d = misses[4 * i + 3];
      // Adding 1 takes any miss that does not fit past two bits.
      const allFit = ((a | b | c | d | (a + 1) | (b + 1) | (c + 1) | (d + 1)) & ~3) === 0;
      bytes[codesAt + i] = allFit
        ? a | (b << 2) | (c << 4) | (d << 6)
        : this.codeOf(a) | (this.codeOf(b) << 2) | (this.codeOf(c) << 4) | (this.codeOf(d) << 6);
    }
  }

  private codeOf(miss: number): number {
    if (miss >= 0 && miss < ESCAPE) return miss;
    this.out.write(miss);
    return ESCAPE;
  }
}

// Each reader returns undefined if the bytes do not fit the count.

/** Gives the array that a tick's changes go into, holding the last tick's values. */
type Successor = (previous: Int32Array, count: number) => Int32Array;

const inPlace: Successor = (previous, count) =>
  previous.length === count ? previous : grown(previous, count);

const within =
  (arena: Arena): Successor =>
  (previous, count) => {
    const frame = arena.take(count);
    frame.set(previous);
    return frame.fill(0, previous.length);
  };

const NOBODY = new Int32Array(0);

function readFirst(input: Varints, count: number, successor: Successor): Int32Array | undefined {
  const frame = successor(NOBODY, count);
  let value = 0;
  for (let from = 0, entity = input.read(); entity <= count; from = entity, entity += 1 + input.read()) {
    if (entity - from > SHORT_RUN) frame.fill(value, from, entity);
    else for (let at = from; at < entity; at++) frame[at] = value;
    if (entity === count) return frame;
    if (input.isSpent) break;
    value = (value + unzigzag(input.read())) | 0;
  }
  return undefined;
}

function readSparse(
  input: Varints,
  count: number,
  previous: Int32Array,
  successor: Successor,
): Int32Array | undefined {
  let entity = input.read();
  if (entity === count && count === previous.length) return previous;
  const frame = successor(previous, count);
  for (; entity < count && !input.isSpent; entity += 1 + input.read())
    frame[entity] += unzigzag(input.read());
  return entity === count ? frame : undefined;
}

function readSmooth(
  input: Varints,
  count: number,
  previous: Int32Array,
  velocity: Int32Array,
  successor: Successor,
  wasStill: boolean,
): Int32Array | undefined {
  const { bytes, position: codesAt } = input;
  const codesEnd = (input.position += Math.ceil(count / CODES_PER_BYTE));
  if (codesEnd > bytes.length) return undefined;
  if (
    count === previous.length &&
    (wasStill || isAllZero(velocity)) &&
    isAllZero(bytes.subarray(codesAt, codesEnd))
  )
    return previous;
  const frame = successor(previous, count);
  // Escapes are few, and leaving them to a loop of their own keeps calls out of the other.
  for (let at = codesAt; at < codesEnd; at++) {
    const byte = bytes[at];
    if ((byte & (byte >> 1) & LOW_BITS) === 0) continue;
    for (let place = 0; place < CODES_PER_BYTE; place++)
      if (((byte >> (2 * place)) & ESCAPE) === ESCAPE)
        velocity[CODES_PER_BYTE * (at - codesAt) + place] += unzigzag(input.read()) - unzigzag(ESCAPE);
  }
  applyCodes(bytes.subarray(codesAt, codesEnd), velocity, frame);
  return frame;
}

/** It takes an escape for a miss like any other, which must have been allowed for. */
function applyCodes(codes: Uint8Array, velocity: Int32Array, frame: Int32Array): void {
  const apply = (entity: number, code: number): void => {
    const change = (velocity[entity] + unzigzag(code)) | 0;
    velocity[entity] = change;
    frame[entity] = (frame[entity] + change) | 0;
  };
  const whole = frame.length >> 2;
  for (let i = 0; i < whole; i++) {
    const byte = codes[i];
    apply(i << 2, byte & 3);
    apply((i << 2) | 1, (byte >> 2) & 3);
    apply((i << 2) | 2, (byte >> 4) & 3);
    apply((i << 2) | 3, byte >> 6);
  }
  for (let entity = whole << 2; entity < frame.length; entity++)
    apply(entity, (codes[whole] >> (2 * (entity & 3))) & 3);
}

function isAllZero(values: Int32Array | Uint8Array): boolean {
  for (let i = 0; i < values.length; i++) if (values[i] !== 0) return false;
  return true;
}

function readTicks(
  input: Varints,
  counts: readonly number[],
  smooth: boolean,
  successor: Successor,
): Int32Array[] | undefined {
  const frames: Int32Array[] = [];
  const velocity = new Int32Array(smooth ? (counts.at(-1) ?? 0) : 0);
  for (const count of counts) {
    const previous = frames.at(-1);
    const frame = !previous
      ? readFirst(input, count, successor)
      : smooth
        ? readSmooth(
            input,
            count,
            previous,
            velocity,
            successor,
            previous === frames.at(-2) && successor !== inPlace,
          )
        : readSparse(input, count, previous, successor);
    if (!frame || input.position > input.bytes.length) return undefined;
    frames.push(frame);
  }
  return frames;
}

/**
 * One array of quantised values for each tick, or undefined if the bytes do not fit the counts.
 * Ticks on which nothing changed share one array.
 */
export function decodeColumn(
  bytes: Uint8Array,
  counts: readonly number[],
  smooth: boolean,
  arena?: Arena,
): Int32Array[] | undefined {
  const input = new Varints(bytes);
  const frames = readTicks(input, counts, smooth, arena ? within(arena) : grown);
  return input.isSpent ? frames : undefined;
}

/** As `decodeColumn`, but it stops at one tick, and only that tick's array is to be read. */
export const decodeColumnAt = (
  bytes: Uint8Array,
  counts: readonly number[],
  smooth: boolean,
  offset: number,
): Int32Array[] | undefined => readTicks(new Varints(bytes), counts.slice(0, offset + 1), smooth, inPlace);
