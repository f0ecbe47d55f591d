import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText, didYouMean, formatClock, formatNumber } from './text.ts';

const TEXT = "SET @a := 'café';\n";
test.each([
  ['UTF-8 with a byte-order mark', Buffer.from(`\ufeff${TEXT}`)],
  ['CRLF', Buffer.from(TEXT.replace('\n', '\r\n'))],
  ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
  ['big-endian UTF-16 without a mark', Buffer.from(TEXT, 'utf16le').swap16()],
  ['Windows-1252', Buffer.from(TEXT, 'latin1')],
])('reads %s', (_, bytes) => {
  expect(decodeText(bytes, 'a.sql')).toBe(TEXT);
});

test('suggests only a near miss', () => {
  expect(didYouMean('secnods', ['seed', 'seconds'])).toContain('"seconds"');
  expect(didYouMean('colour', ['seed', 'seconds'])).toBe('');
});

test('shows hours only when there are some', () => {
  expect([formatClock(61_250), formatClock(3_600_000)]).toEqual(['01:01.2', '1:00:00.0']);
});

test('numbers are rounded as toFixed rounds them, ties included', () => {
  const nearTies = fc.integer({ min: -1e7, max: 1e7 }).map((halves) => halves / 2000);
  fc.assert(
    fc.property(fc.oneof(fc.double(), nearTies), fc.nat(5), (value, digits) => {
      expect(formatNumber(value, digits)).toBe(String(Number(value.toFixed(digits))));
    }),
    { seed: 1, numRuns: 5000 },
  );
});
