import { expect, test } from 'vitest';
import { Hasher } from './hash.ts';
import { Random, randomStream } from './random.ts';

test('the first draws of neighbouring seeds are evenly spread', () => {
  const counts = [0, 0, 0, 0, 0, 0];
  for (let seed = 0; seed < 6000; seed++)
    counts[new Random(() => randomStream(seed, 'a', 'b')(0)).integer(0, 5)]++;
  for (const count of counts) expect(Math.abs(count - 1000)).toBeLessThan(100);
});

test('a stream depends on its seed, identity and purpose', () => {
  const keys = [
    [1, 'a', 'b'],
    [2, 'a', 'b'],
    [1, 'c', 'b'],
    [1, 'a', 'c'],
    [1, 'ab', ''],
  ];
  expect(new Set(keys.map((key) => randomStream(...key)(0))).size).toBe(keys.length);
});

test('flipping any one bit, or the signs of two numbers, changes the hash', () => {
  const hash = (words) => new Hasher().words(words).hex();
  const flips = Array.from({ length: 96 }, (_, bit) => hash([0, 0, 0].with(bit >> 5, 1 << bit)));
  expect(new Set([hash([0, 0, 0]), hash([1 << 31, 0, 1 << 31]), ...flips]).size).toBe(98);
});

test('in a long run of words, any bit and the order of any two count', () => {
  const words = Array.from({ length: 19 }, (_, i) => i);
  const flips = words.flatMap((_, i) => [0, 15, 31].map((bit) => words.with(i, i ^ (1 << bit))));
  const swaps = words.flatMap((a) => words.slice(0, a).map((b) => words.with(a, b).with(b, a)));
  const all = [words, ...flips, ...swaps];
  expect(new Set(all.map((each) => new Hasher().words(each).hex())).size).toBe(all.length);
});
