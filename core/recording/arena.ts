/** Memory that one block after another is decoded into. An array for each tick costs more than the decoding does. */
export class Arena {
  private memory = new Int32Array(0);
  private used = 0;

  /** It holds whatever was there before. */
  take(length: number): Int32Array {
    const start = this.used;
    this.used += length;
    return length > 0 && this.used <= this.memory.length
      ? this.memory.subarray(start, this.used)
      : new Int32Array(length);
  }

  /** What has been taken may then be overwritten. */
  reset(): this {
    // Memory that has been transferred to another thread has no length.
    if (this.used > this.memory.length) this.memory = new Int32Array(Math.ceil(1.25 * this.used));
    this.used = 0;
    return this;
  }
}
