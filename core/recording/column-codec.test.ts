import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Arena } from './arena.ts';
import { ColumnEncoder, decodeColumn, decodeColumnAt } from './column-codec.ts';

const value = fc.oneof(fc.constant(0), fc.integer({ min: -3, max: 3 }), fc.integer());
const growing = fc
  .array(fc.array(value), { minLength: 1 })
  .map((ticks) => ticks.sort((a, b) => a.length - b.length));

test('any values come back exactly, block after block, as entities are added', () => {
  fc.assert(
    fc.property(fc.array(growing, { maxLength: 3 }), fc.boolean(), (blocks, smooth) => {
      const [encoder, arena] = [new ColumnEncoder(1, smooth), new Arena()];
      for (const ticks of blocks) {
        for (const values of ticks) encoder.add(values, values.length);
        const [bytes, counts] = [encoder.finish(), ticks.map(({ length }) => length)];
        for (const memory of [undefined, arena.reset()])
          expect(decodeColumn(bytes, counts, smooth, memory).map((values) => [...values])).toEqual(ticks);
        expect(ticks.map((_, at) => [...decodeColumnAt(bytes, counts, smooth, at)[at]])).toEqual(ticks);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('steady movement costs one byte a tick after the second', () => {
  const size = (ticks) => {
    const encoder = new ColumnEncoder(1 / 256, true);
    for (let tick = 0; tick < ticks; tick++) encoder.add([tick / 4, 900 - tick], 2);
    return encoder.finish().length;
  };
  expect(size(102) - size(2)).toBe(100);
});

test('bytes that do not fit the counts are refused', () => {
  expect([[5], [], [2, 0], [0]].map((bytes) => decodeColumn(Uint8Array.from(bytes), [2], false))).toEqual(
    Array(4).fill(undefined),
  );
});

test('a typed array that changes in place gives the same bytes as copies of it', () => {
  const kinds = fc.constantFrom(Uint8Array, Int32Array, Float32Array, Float64Array);
  const ticks = fc.array(fc.array(fc.tuple(fc.nat(39), value), { maxLength: 2 }), {
    minLength: 1,
    size: 'medium',
  });
  fc.assert(
    fc.property(kinds, ticks, fc.boolean(), (Kind, edits, smooth) => {
      const [inPlace, copied, typed] = [1, 2, 3].map(() => new ColumnEncoder(1, smooth));
      const [values, blocks] = [new Kind(40), []];
      const finish = () => [inPlace, copied, typed].map((encoder) => encoder.finish());
      edits.forEach((own, tick) => {
        for (const [entity, changed] of own) values[entity] = changed;
        const count = Math.min(40, 33 + Math.floor(tick / 10));
        inPlace.add(values, count);
        copied.add([...values], count);
        typed.add(values.slice(), count, own.length === 0);
        if (tick % 7 === 6) blocks.push(finish());
      });
      for (const [own, ...others] of [...blocks, finish()]) expect(others).toEqual([own, own]);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('an arena is of use again once its memory has gone to another thread, even if nothing was in it', () => {
  const arena = new Arena();
  for (const length of [8, 8, 0, 0, 8]) {
    const taken = arena.reset().take(length);
    expect(structuredClone(taken, { transfer: [taken.buffer] })).toHaveLength(length);
  }
});
