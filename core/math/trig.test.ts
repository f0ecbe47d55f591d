import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bearing, cos, sin, TURN, turnBetween, wrapAngle } from './trig.ts';

const number = (limit) => fc.double({ min: -limit, max: limit, noNaN: true });
const options = { seed: 1, numRuns: 3000 };

test('sine and cosine agree with the engine', () => {
  fc.assert(
    fc.property(number(20), (angle) => {
      expect(sin(angle)).toBeCloseTo(Math.sin(angle), 13);
      expect(cos(angle)).toBeCloseTo(Math.cos(angle), 13);
    }),
    options,
  );
});

test('a bearing is atan2 within one turn', () => {
  fc.assert(
    fc.property(fc.integer(), fc.integer(), (dx, dy) => {
      expect(turnBetween(bearing(dx, dy), Math.atan2(dy, dx))).toBeCloseTo(0, 13);
      expect(bearing(dx, dy)).toBeLessThan(TURN);
    }),
    options,
  );
});

test('a tiny negative angle wraps to 0, not to a whole turn or to -0', () => {
  expect([wrapAngle(-1e-20), wrapAngle(-0), bearing(1, -1e-20)]).toEqual([0, 0, 0]);
});
