/** Spreads every bit of a 32-bit word over all the others. */
export function scramble(word: number): number {
  let mixed = Math.imul(word ^ (word >>> 16), 0x21f0aaad);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
  return mixed ^ (mixed >>> 15);
}

/** Both 32-bit halves of a hash in progress. */
export type HashState = [number, number];

const double = new Float64Array(1);
const doubleWords = new Int32Array(double.buffer);

// Each step is a bijection of its half, so a change in one word always changes the result.
const stepLow = (low: number, word: number): number => {
  const product = Math.imul(low ^ word, 0x9e3779b1);
  return (product << 13) | (product >>> 19);
};
const stepHigh = (high: number, word: number): number => {
  const product = Math.imul((high + word) | 0, 0x85ebca77);
  return product ^ (product >>> 15);
};

/** A fast 64-bit hash that tells runs apart. It is not cryptographic. */
export class Hasher {
  private low: number;
  private high: number;

  constructor(state: HashState = [0x243f6a88, 0x13198a2e]) {
    [this.low, this.high] = state;
  }

  get state(): HashState {
    return [this.low, this.high];
  }

  word(word: number): this {
    this.low = stepLow(this.low, word);
    this.high = stepHigh(this.high, word);
    return this;
  }

  words(words: ArrayLike<number>): this {
    let { low, high } = this;
    for (let i = 0; i < words.length; i++) {
      low = stepLow(low, words[i]);
      high = stepHigh(high, words[i]);
    }
    this.low = low;
    this.high = high;
    return this;
  }

  number(value: number): this {
    double[0] = value;
    return this.word(doubleWords[0]).word(doubleWords[1]);
  }

  text(text: string): this {
    for (let i = 0; i < text.length; i++) this.word(text.charCodeAt(i));
    return this.word(text.length);
  }

  /** Sixteen hexadecimal digits. */
  hex(): string {
    const digits = (word: number): string => (scramble(word) >>> 0).toString(16).padStart(8, '0');
    return digits(this.high) + digits(this.low);
  }
}
