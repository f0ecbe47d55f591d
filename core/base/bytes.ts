import { InputError } from './errors.ts';
import { fromUtf8, toUtf8 } from './text.ts';

/** Reads little-endian values, and names the file and offset when the bytes run out. */
export class ByteReader {
  readonly view: DataView;
  offset = 0;

  constructor(
    readonly bytes: Uint8Array,
    readonly file: string,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  get remaining(): number {
    return this.bytes.length - this.offset;
  }

  fail(reason: string, offset = this.offset): never {
    throw new InputError(reason, { file: this.file, offset });
  }

  /** Call it before allocating for what a count promises. */
  require(length: number, what: string): void {
    if (length < 0) this.fail(`the size of ${what} is negative`);
    if (!(length <= this.remaining)) {
      this.fail(`the file is cut off: ${length} bytes are needed for ${what}, and ${this.remaining} remain`);
    }
  }

  /** Claims the next bytes and returns where they start. */
  private claim(length: number, what: string): number {
    this.require(length, what);
    this.offset += length;
    return this.offset - length;
  }

  u8 = (what: string): number => this.view.getUint8(this.claim(1, what));
  u16 = (what: string): number => this.view.getUint16(this.claim(2, what), true);
  u32 = (what: string): number => this.view.getUint32(this.claim(4, what), true);
  i32 = (what: string): number => this.view.getInt32(this.claim(4, what), true);
  u64 = (what: string): number => Number(this.view.getBigUint64(this.claim(8, what), true));

  /** Refuses NaN and the infinities. */
  f32(what: string): number {
    const value = this.view.getFloat32(this.claim(4, what), true);
    return Number.isFinite(value) ? value : this.fail(`${what} is ${value}`, this.offset - 4);
  }

  take(length: number, what: string): Uint8Array {
    const start = this.claim(length, what);
    return this.bytes.subarray(start, start + length);
  }

  text = (length: number, what: string): string => fromUtf8(this.take(length, what));

  expectText(magic: string): void {
    const start = this.offset;
    if (!startsWithText(this.take(magic.length, 'the signature'), magic))
      this.fail(`expected ${JSON.stringify(magic)} here`, start);
  }

  finiteF32s(count: number, what: string): Float32Array {
    const start = this.offset;
    const values = this.f32s(count, what);
    const bad = values.findIndex((value) => !Number.isFinite(value));
    return bad < 0 ? values : this.fail(`one of ${what} is ${values[bad]}`, start + 4 * bad);
  }

  u16s = (count: number, what: string): Uint16Array => new Uint16Array(this.copy(2 * count, what));
  u32s = (count: number, what: string): Uint32Array => new Uint32Array(this.copy(4 * count, what));
  f32s = (count: number, what: string): Float32Array => new Float32Array(this.copy(4 * count, what));

  /** A copy, since typed arrays need alignment and files do not give it. */
  private copy(length: number, what: string): ArrayBuffer {
    return new Uint8Array(this.take(length, what)).buffer;
  }
}

export function bytesOf(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

export function concatBytes(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

export function startsWithText(bytes: Uint8Array, magic: string): boolean {
  return [...magic].every((character, i) => bytes[i] === character.charCodeAt(0));
}

/** A bundle is a JSON header and binary parts: u32 part count, u32 lengths, the header, the parts. */
export function packBundle(header: unknown, parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const all = [toUtf8(JSON.stringify(header)), ...parts];
  return concatBytes([bytesOf(Uint32Array.from([all.length, ...all.map((part) => part.length)])), ...all]);
}

export function unpackBundle(bytes: Uint8Array, file: string): { header: unknown; parts: Uint8Array[] } {
  const reader = new ByteReader(bytes, file);
  const lengths = reader.u32s(reader.u32('the part count'), 'the part lengths');
  const [header, ...parts] = Array.from(lengths, (length) => reader.take(length, 'a part'));
  return { header: parseJson(header ?? new Uint8Array(), file), parts };
}

export function parseJson(bytes: Uint8Array, file: string): unknown {
  try {
    return JSON.parse(fromUtf8(bytes));
  } catch {
    throw new InputError('a part that should be JSON is damaged', { file });
  }
}
