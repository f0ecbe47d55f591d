import { Hasher, scramble } from './hash.ts';

/** Draws of every kind, built on one source of uniform 32-bit words. */
export class Random {
  constructor(private readonly nextWord: () => number) {}

  /** Uniform in [0, 1). */
  fraction(): number {
    return (this.nextWord() >>> 0) / 0x1_0000_0000;
  }

  between(low: number, high: number): number {
    return low + (high - low) * this.fraction();
  }

  /** Both ends included. */
  integer(low: number, high: number): number {
    return low + Math.floor((high - low + 1) * this.fraction());
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.integer(0, items.length - 1)];
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const result = [...items];
    for (let i = result.length - 1; i > 0; i--) {
      const j = this.integer(0, i);
      [result[i], result[j]] = [result[j], result[i]];
    }
    return result;
  }
}

/** Making a hasher for each stream would cost more than the hashing. */
const keyHasher = new Hasher();

/**
 * A stream gives its word at any position directly, so its whole state is one counter. Streams are
 * keyed by who draws and why, so that one subject's draws never move another's.
 */
export function randomStream(seed: number, identity: string, purpose: string): (position: number) => number {
  const [low, high] = keyHasher.restart().number(seed).text(identity).text(purpose).state;
  return (position) => scramble(scramble(low + Math.imul(position, 0x9e3779b9)) ^ high);
}
