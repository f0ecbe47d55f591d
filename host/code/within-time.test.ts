import { expect, test } from 'vitest';
import { InputError } from '../../core/base/errors.ts';
import { withinTime } from './within-time.ts';

test("an act's result and error are its own, and one without end is stopped", () => {
  expect(withinTime(() => 7)).toBe(7);
  expect(() =>
    withinTime(() => {
      throw new InputError('bad');
    }),
  ).toThrow(InputError);
  expect(() =>
    withinTime(() => {
      for (;;);
    }),
  ).toThrow('timed out');
});
