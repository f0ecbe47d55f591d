/** Spreads every bit of a 32-bit word over all the others. */
export function scramble(word: number): number {
  let mixed = Math.imul(word ^ (word >>> 16), 0x21f0aaad);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
  return mixed ^ (mixed >>> 15);
}

/** Both 32-bit halves of a hash in progress. */
export type HashState = [number, number];

const START: HashState = [0x243f6a88, 0x13198a2e];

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

/** `toString(16)` is slow, and every tick has a hash. */
const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));
const digitsOf = (word: number): string =>
  HEX[word >>> 24] + HEX[(word >>> 16) & 255] + HEX[(word >>> 8) & 255] + HEX[word & 255];

/** A fast 64-bit hash that tells runs apart. It is not cryptographic. */
export class Hasher {
  /** Both halves. As fields, an engine would box them at each step. */
  private readonly halves: Int32Array;

  constructor(state = START) {
    this.halves = Int32Array.from(state);
  }

  restart(): this {
    this.halves[0] = START[0];
    this.halves[1] = START[1];
    return this;
  }

  get state(): HashState {
    return [this.halves[0], this.halves[1]];
  }

  word(word: number): this {
    const { halves } = this;
    halves[0] = stepLow(halves[0], word);
    halves[1] = stepHigh(halves[1], word);
    return this;
  }

  /** Four lanes run side by side, since a processor can do that in the time of one. */
  words(words: ArrayLike<number>): this {
    const whole = words.length - (words.length % 4);
    let a = this.halves[0];
    let b = this.halves[1];
    let c = ~a;
    let d = ~b;
    for (let i = 0; i < whole; i += 4) {
      a = stepLow(a, words[i]);
      b = stepLow(b, words[i + 1]);
      c = stepLow(c, words[i + 2]);
      d = stepLow(d, words[i + 3]);
    }
    this.word(a).word(b).word(c).word(d);
    for (let i = whole; i < words.length; i++) this.word(words[i]);
    return this;
  }

  number(value: number): this {
    double[0] = value;
    return this.word(doubleWords[0]).word(doubleWords[1]);
  }

  text(text: string): this {
    let low = this.halves[0];
    let high = this.halves[1];
    for (let i = 0; i < text.length; i++) {
      const code = text.charCodeAt(i);
      low = stepLow(low, code);
      high = stepHigh(high, code);
    }
    this.halves[0] = low;
    this.halves[1] = high;
    return this.word(text.length);
  }

  /** Sixteen hexadecimal digits. */
  hex(): string {
    return digitsOf(scramble(this.halves[1])) + digitsOf(scramble(this.halves[0]));
  }
}
