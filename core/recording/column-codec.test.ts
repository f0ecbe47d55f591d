import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ColumnEncoder, decodeColumn } from './column-codec.ts';

const value = fc.oneof(fc.constant(0), fc.integer({ min: -3, max: 3 }), fc.integer());
const growing = fc
  .array(fc.array(value), { minLength: 1 })
  .map((ticks) => ticks.sort((a, b) => a.length - b.length));

test('any values come back exactly, block after block, as entities are added', () => {
  fc.assert(
    fc.property(fc.array(growing, { maxLength: 3 }), fc.boolean(), (blocks, smooth) => {
      const encoder = new ColumnEncoder(1, smooth);
      for (const ticks of blocks) {
        for (const values of ticks) encoder.add(values, values.length);
        const decoded = decodeColumn(
          encoder.finish(),
          ticks.map(({ length }) => length),
          smooth,
        );
        expect(decoded.map((values) => [...values])).toEqual(ticks);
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
