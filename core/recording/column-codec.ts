// One column of one block. For each tick, each entity's value is predicted from the ticks before it, and
// only the misses are written: a count of right predictions, then the error, and so on to the last entity.

function grown(values: Int32Array, count: number): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(count);
  larger.set(values);
  return larger;
}

/** Two varints of five bytes for each value, at worst. */
const MAX_BYTES_PER_VALUE = 10;

export class ColumnEncoder {
  private bytes = new Uint8Array(1024);
  private length = 0;
  private previous = new Int32Array(0);
  private velocity = new Int32Array(0);

  constructor(
    private readonly quantum: number,
    private readonly smooth: boolean,
  ) {}

  add(values: ArrayLike<number>, count: number): void {
    this.reserve(count);
    const { previous, velocity } = this;
    const scale = 1 / this.quantum;
    // The first tick's values are not a change, so they must not count as a velocity.
    const tracksVelocity = this.smooth && this.length > 0;
    let hits = 0;
    for (let entity = 0; entity < count; entity++) {
      const value = Math.floor(values[entity] * scale + 0.5) | 0;
      const change = (value - previous[entity]) | 0;
      const miss = (change - velocity[entity]) | 0;
      previous[entity] = value;
      if (miss === 0) {
        hits++;
        continue;
      }
      if (tracksVelocity) velocity[entity] = change;
      this.varint(hits);
      this.varint(((miss << 1) ^ (miss >> 31)) >>> 0);
      hits = 0;
    }
    this.varint(hits);
  }

  /** The block's bytes. The next tick starts a new block. */
  finish(): Uint8Array {
    const block = this.bytes.slice(0, this.length);
    this.length = 0;
    this.previous.fill(0);
    this.velocity.fill(0);
    return block;
  }

  private reserve(count: number): void {
    if (count > this.previous.length) {
      this.previous = grown(this.previous, count);
      this.velocity = grown(this.velocity, count);
    }
    const needed = this.length + (count + 1) * MAX_BYTES_PER_VALUE;
    if (needed <= this.bytes.length) return;
    const larger = new Uint8Array(2 * needed);
    larger.set(this.bytes.subarray(0, this.length));
    this.bytes = larger;
  }

  private varint(value: number): void {
    let rest = value;
    for (; rest > 0x7f; rest >>>= 7) this.bytes[this.length++] = rest | 0x80;
    this.bytes[this.length++] = rest;
  }
}

/** The whole multiple of the quantum that the encoder stores for a value. */
export const quantise = (value: number, quantum: number): number =>
  Math.floor(value * (1 / quantum) + 0.5) | 0;

/**
 * One array of quantised values for each tick, or undefined if the bytes do not fit the counts.
 * Ticks on which nothing changed share one array.
 */
export function decodeColumn(
  bytes: Uint8Array,
  counts: readonly number[],
  smooth: boolean,
): Int32Array[] | undefined {
  let position = 0;
  const varint = (): number => {
    let value = 0;
    for (let shift = 0; shift < 35; shift += 7) {
      const byte = bytes[position++];
      value |= (byte & 0x7f) << shift;
      if (!(byte > 0x7f)) break;
    }
    return value >>> 0;
  };

  const frames: Int32Array[] = [];
  const velocity = new Int32Array(smooth ? (counts.at(-1) ?? 0) : 0);
  let previous = new Int32Array(0);
  for (const count of counts) {
    let entity = varint();
    const tracksVelocity = smooth && frames.length > 0;
    const frame =
      entity === count && count === previous.length && !smooth ? previous : grown(previous, count);
    for (; entity < count && position < bytes.length; entity += 1 + varint()) {
      const zigzag = varint();
      (tracksVelocity ? velocity : frame)[entity] += (zigzag >>> 1) ^ -(zigzag & 1);
    }
    if (entity !== count) return undefined;
    if (tracksVelocity) for (let i = 0; i < count; i++) frame[i] += velocity[i];
    frames.push((previous = frame));
  }
  return position === bytes.length ? frames : undefined;
}
