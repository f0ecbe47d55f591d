// Small, random changes to sound inputs. Those get further into a reader than noise does.
import { concatBytes } from '../../core/base/bytes.ts';
import type { Random } from '../../core/math/random.ts';

const WORDS = [
  0, 1, 2, 7, 0xff, 0x8000, 0xffff, 0x10000, 1e6, 0x7fffffff, 0x80000000, 0xfffffffe, 0xffffffff,
];
const FLOATS = [0, -1, 1e-38, 1e-6, 1e9, 3e38, -3e38, Infinity, Number.NaN];
const NUMBERS = [0, 1, -1, 2, 0.5, 33, 255, 1e5, 2 ** 31, -(2 ** 31), 2 ** 53 - 1, 1e-300, 1e300, -1e300];
const NAMES = [
  '',
  '__proto__',
  'constructor',
  'toString',
  'length',
  '{',
  '{creature:1}',
  '../x',
  '\0',
  '\ud800',
  'é€😀',
];
const MARKS = [...'()[]{}"\'`\\,;:#*&!|>-=@%\n\t ', '/*', '*/', '--', '\r\n', '\ufeff'];
const FLOOD_LENGTH = 250_000;
const TOKEN = /[\w.]+|"[^"\n]*"|'[^'\n]*'|\s+|[^]/g;

function severalTimes<Value>(random: Random, start: Value, change: (value: Value) => Value): Value {
  let value = start;
  for (let left = random.pick([1, 1, 1, 2, 2, 3, 6]); left > 0; left--) value = change(value);
  return value;
}

/** Headers are short and decide most, so places near the start are drawn more often. */
const placeIn = (random: Random, length: number): number =>
  random.integer(0, Math.max(0, Math.min(length, random.pick([64, 512, 4096, length])) - 1));

export function mutateBytes(random: Random, sound: Uint8Array): Uint8Array {
  return severalTimes(random, sound, (before) => {
    const bytes = new Uint8Array(before);
    const [at, view] = [placeIn(random, bytes.length), new DataView(bytes.buffer)];
    const [aligned, end] = [random.pick([at, at & ~3]), at + random.integer(1, 64)];
    const kind = random.integer(0, 11);
    if (kind === 0 || aligned + 4 > bytes.length) return bytes.subarray(0, at);
    if (kind === 1) return concatBytes([bytes.subarray(0, random.pick([at, end + 9])), bytes.subarray(end)]);
    if (kind === 2) bytes.fill(random.pick([0, 0xff]), at, end);
    else if (kind <= 5) view.setUint32(aligned, random.pick(WORDS), true);
    else if (kind <= 8) view.setFloat32(aligned, random.pick(FLOATS), true);
    else bytes[at] ^= 1 << random.integer(0, 7);
    return bytes;
  });
}

/** `vocabulary` holds words of the language that the text may lack. */
export function mutateText(random: Random, sound: string, vocabulary: readonly string[] = []): string {
  const own: string[] = sound.match(TOKEN) ?? [];
  const word = (): string =>
    String(random.pick(random.pick([own, own, MARKS, NAMES, NUMBERS, vocabulary])) ?? '');
  return severalTimes(random, own, (tokens) => {
    const at = random.integer(0, tokens.length);
    const stretch = tokens.slice(at, at + random.integer(1, 12));
    const kind = random.integer(0, 15);
    if (kind === 0) return tokens.slice(0, at);
    if (kind === 1) return tokens.toSpliced(at, stretch.length);
    if (kind === 2) return tokens.toSpliced(at, 0, stretch.join('').repeat(random.pick([1, 2, 30])));
    if (kind === 3) return tokens.toSpliced(at, 0, word().repeat(random.pick([3, 300, 10_000])));
    if (kind <= 5) return tokens.toSpliced(at, 0, ` ${word()} `);
    if (kind <= 8) return tokens.toSpliced(at, 1, word());
    // Changing a value and not the syntax reaches the code behind the parser.
    const [pattern, values] =
      kind <= 13 ? [/^\d/, NUMBERS] : [/^["']/, NAMES.map((name) => JSON.stringify(name))];
    const next = tokens.findIndex((token, i) => i >= at && pattern.test(token));
    return tokens.toSpliced(next, 1, String(random.pick<string | number>(values)));
  }).join('');
}

/** Long runs of one thing find work that grows faster than the text does. */
export function flood(random: Random, sound: string): string {
  const tokens: string[] = sound.match(TOKEN) ?? [];
  const at = random.pick([0, random.integer(0, tokens.length), random.integer(0, tokens.length)]);
  const unit = random.pick([
    tokens.slice(at, at + random.integer(1, 8)).join('') || 'a',
    random.pick([...MARKS, 'a', '1']),
  ]);
  const rest = random.pick([[], tokens.slice(at), tokens.slice(at)]);
  return [...tokens.slice(0, at), unit.repeat(FLOOD_LENGTH / unit.length), ...rest].join('');
}

function changedLeaf(random: Random, value: unknown): unknown {
  if (random.integer(0, 5) === 0) return random.pick([null, undefined, true, 1, 'x', [], {}]);
  if (typeof value === 'number') return random.pick([...NUMBERS, value + 1, value - 1, -value]);
  if (typeof value === 'string') return random.pick([...NAMES, value.slice(1), value.repeat(2)]);
  return !value;
}

function changedWithin(random: Random, value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return changedLeaf(random, value);
  const entries = Object.entries(value);
  if (entries.length === 0) return changedLeaf(random, value);
  // Going by size gives each leaf a fair chance, and going by key each field.
  const [one, other] = [0, 1].map(() => random.integer(0, entries.length - 1));
  const at = typeof entries[other][1] === 'object' ? other : one;
  const [[key, child], kind] = [entries[at], random.integer(0, 19)];
  if (kind === 0) entries.splice(at, 1);
  else if (kind === 1) entries.splice(at, 0, [random.pick(NAMES), child]);
  else if (kind === 2) entries[at] = [key, random.pick(entries)[1]];
  else entries[at] = [key, changedWithin(random, child)];
  return Array.isArray(value) ? entries.map(([, each]) => each) : Object.fromEntries(entries);
}

/** The result is still JSON, and mostly of the same shape. */
export const mutateJson = (random: Random, sound: unknown): unknown =>
  severalTimes(random, sound, (value) => changedWithin(random, value)) ?? null;
