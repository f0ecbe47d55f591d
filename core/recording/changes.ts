// Most columns hardly change from tick to tick. Comparing their memory finds out much sooner than quantising would.
import type { Entity } from '../base/ids.ts';

const WORD_BYTES = 8;

/** The first word from `from` on at which they differ, or their length. */
function nextDifference(now: BigInt64Array, seen: BigInt64Array, from: number): number {
  let i = from;
  for (const last = now.length - 4; i <= last; i += 4)
    if (
      now[i] !== seen[i] ||
      now[i + 1] !== seen[i + 1] ||
      now[i + 2] !== seen[i + 2] ||
      now[i + 3] !== seen[i + 3]
    )
      break;
  while (i < now.length && now[i] === seen[i]) i++;
  return i;
}

const wordsOf = (values: ArrayLike<number>): BigInt64Array | undefined =>
  ArrayBuffer.isView(values) && values.byteOffset % WORD_BYTES === 0 && values.byteLength % WORD_BYTES === 0
    ? new BigInt64Array(values.buffer, values.byteOffset, values.byteLength / WORD_BYTES)
    : undefined;

/** Finds the entities whose values may have changed since it was last given them. */
export class Changes {
  /** The typed array of the last call, its memory, and a copy of that. */
  private source: ArrayLike<number> | undefined;
  private now: BigInt64Array = new BigInt64Array(0);
  private seen = new BigInt64Array(0);
  private valuesPerWord = 0;
  private count = 0;

  /** Whether none has changed. */
  none(values: ArrayLike<number>, count: number): boolean {
    const isSame = this.follow(values, count) && nextDifference(this.now, this.seen, 0) === this.now.length;
    if (!isSame) this.remember(values, count);
    return isSame;
  }

  /** Visits them in order, and each once. Values that it cannot compare are all visited. */
  forEach(values: ArrayLike<number>, count: number, visit: (entity: Entity) => void): void {
    if (!this.follow(values, count)) {
      this.remember(values, count);
      for (let entity = 0; entity < count; entity++) visit(entity);
      return;
    }
    const { now, seen, valuesPerWord } = this;
    for (
      let word = nextDifference(now, seen, 0);
      word < now.length;
      word = nextDifference(now, seen, word + 1)
    ) {
      seen[word] = now[word];
      const end = Math.min(count, (word + 1) * valuesPerWord);
      for (let entity = word * valuesPerWord; entity < end; entity++) visit(entity);
    }
  }

  /** For when it has not been given every tick. */
  forget(): void {
    this.source = undefined;
  }

  /** Whether they can be compared with the last. Each tick may come in an array of its own. */
  private follow(values: ArrayLike<number>, count: number): boolean {
    const { source } = this;
    if (count !== this.count) return false;
    if (values === source) return true;
    const words =
      values.constructor === source?.constructor && values.length === source.length && wordsOf(values);
    if (words) [this.source, this.now] = [values, words];
    return !!words;
  }

  private remember(values: ArrayLike<number>, count: number): void {
    this.count = count;
    const words = wordsOf(values);
    this.source = words && values;
    if (!words) return;
    this.now = words;
    this.seen = this.now.slice();
    this.valuesPerWord = values.length / this.now.length;
  }
}
