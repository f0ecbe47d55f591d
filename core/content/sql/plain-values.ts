// Nearly all of a dump is lists of plain numbers, texts and NULLs. This reads those without making tokens, and
// leaves anything else, however slightly unusual, to the lexer.
import type { ValuesRow } from './syntax.ts';

const [SPACE, QUOTE, BACKSLASH, NEWLINE, COMMA, CLOSE, MINUS, DOT, ZERO, NINE] = [..." '\\\n,)-.09"].map(
  (character) => character.charCodeAt(0),
);
/** Whole numbers of up to this many digits are exact in a double. */
export const MAX_EXACT_DIGITS = 15;
const NOT_PLAIN = -1;

export type Values = ValuesRow['values'];

// Each of these adds a value, and returns where it ends.

function readText(source: string, start: number, values: Values): number {
  for (let end = start + 1; end < source.length; end++) {
    const c = source.charCodeAt(end);
    if (c === BACKSLASH || c === NEWLINE) break;
    if (c !== QUOTE) continue;
    values.push(source.slice(start + 1, end));
    return end + 1;
  }
  return NOT_PLAIN;
}

function readNumber(source: string, start: number, values: Values): number {
  const first = source.charCodeAt(start) === MINUS ? start + 1 : start;
  let end = first;
  let digits = 0;
  let divisor = 0;
  for (; end < source.length; end++) {
    const c = source.charCodeAt(end);
    if (c >= ZERO && c <= NINE) {
      digits = digits * 10 + (c - ZERO);
      divisor *= 10;
    } else if (c === DOT && divisor === 0 && end > first) divisor = 1;
    else break;
  }
  const isExact = end - first <= MAX_EXACT_DIGITS;
  if (end === first || (!isExact && divisor === 0)) return NOT_PLAIN;
  // When both are exact, dividing rounds just as reading the decimal would.
  const size = !isExact ? Number(source.slice(first, end)) : divisor === 0 ? digits : digits / divisor;
  values.push(first > start ? 0 - size : size);
  return end;
}

function readValue(source: string, start: number, values: Values): number {
  if (source.charCodeAt(start) === QUOTE) return readText(source, start, values);
  const end = readNumber(source, start, values);
  if (end !== NOT_PLAIN || !source.startsWith('NULL', start)) return end;
  values.push(null);
  return start + 'NULL'.length;
}

/**
 * Adds the items of a list from `start` on, for as long as they are plain. Returns the place of the first that is
 * not, or of the closing parenthesis after the last, and which of the two it is.
 */
export function readPlainValues(
  source: string,
  start: number,
  values: Values,
): { position: number; isWhole: boolean } {
  for (let position = start; ;) {
    while (source.charCodeAt(position) === SPACE) position++;
    const end = readValue(source, position, values);
    if (end === NOT_PLAIN) return { position, isWhole: false };
    const after = source.charCodeAt(end);
    if (after === CLOSE) return { position: end, isWhole: true };
    if (after !== COMMA) {
      values.pop();
      return { position, isWhole: false };
    }
    position = end + 1;
  }
}
