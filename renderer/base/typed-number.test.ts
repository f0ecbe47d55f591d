import { expect, test } from 'vitest';
import { typedNumber } from './typed-number.ts';

test.for([
  ['1,200', 1200],
  ['-12,345.5', -12_345.5],
  ['1,2', 1.2],
  ['0,125', 0.125],
  ['1 200', 1200],
  ['−3', -3],
  ['', Number.NaN],
  ['1,2,3', Number.NaN],
])('%s is %d', ([text, value]) => expect(typedNumber(text)).toBe(value));
