import { createLRU } from 'lru.min';

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) getOrAdd(groups, keyOf(item), () => []).push(item);
  return groups;
}

export function getOrAdd<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: (key: Key) => NoInfer<Value>,
): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make(key)));
  return value;
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The index of the last item that is at or before `target` in a sorted list, or -1. */
export function lastIndexAtOrBefore(
  count: number,
  valueAt: (index: number) => number,
  target: number,
): number {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (valueAt(middle) <= target) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Keeps the most recently used values. A load that fails is forgotten, so that it can be tried again. */
export function asyncCache<Value>(max: number, load: (index: number) => Promise<Value>) {
  const entries = createLRU<number, Promise<Value>>({ max });
  function begin(index: number): Promise<Value> {
    const entry = load(index);
    entry.catch(() => entries.delete(index));
    return entry;
  }
  return { has: entries.has, get: (index: number) => getOrAdd(entries, index, begin) };
}

/** Runs tasks one at a time, in order. One that fails does not stop the next. */
export class TaskQueue {
  private last: Promise<unknown> = Promise.resolve();

  run<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.last.then(task);
    this.last = result.catch(() => undefined);
    return result;
  }
}

/** The same array, or a longer one with the same values, and `empty` after them. */
export function withRoom<Values extends Int32Array | Float64Array | Uint8Array>(
  values: Values,
  count: number,
  empty = 0,
): Values {
  if (count <= values.length) return values;
  const longer = new (values.constructor as new (length: number) => Values)(2 * count);
  longer.fill(empty, values.length).set(values);
  return longer;
}
