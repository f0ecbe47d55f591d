/** A place in some bytes, at which varints are read or written. */
export class Varints {
  position = 0;

  constructor(public bytes: Uint8Array) {}

  get isSpent(): boolean {
    return this.position >= this.bytes.length;
  }

  /** Call it before writing. It may replace `bytes`. */
  reserve(length: number): void {
    if (this.position + length <= this.bytes.length) return;
    const larger = new Uint8Array(2 * (this.position + length));
    larger.set(this.bytes.subarray(0, this.position));
    this.bytes = larger;
  }

  /** 32 bits, seven to a byte and the lowest first. */
  write(value: number): void {
    const { bytes } = this;
    let rest = value;
    for (; rest >>> 7 !== 0; rest >>>= 7) bytes[this.position++] = rest | 0x80;
    bytes[this.position++] = rest;
  }

  /** Past the end it gives 0, and leaves `position` beyond the end. */
  read(): number {
    let value = 0;
    for (let shift = 0; shift < 35; shift += 7) {
      const byte = this.bytes[this.position++];
      value |= (byte & 0x7f) << shift;
      if (!(byte > 0x7f)) break;
    }
    return value >>> 0;
  }
}
