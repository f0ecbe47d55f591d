// A hexadecimal literal is text or a number, whichever its place asks for.
import { fromUtf8 } from '../../base/text.ts';
import type { ColumnType } from '../tables/values.ts';
import type { Expression } from './syntax.ts';

export type Reading = 'text' | 'number';

/** `usual` is for places that do not say, such as a variable. */
export function hexLiteral(digits: string, usual: Reading): Expression {
  const pairs = digits.padStart(digits.length + (digits.length % 2), '0').match(/../g) ?? [];
  const whole = BigInt(`0x0${digits.slice(-16)}`);
  const hex = {
    text: fromUtf8(Uint8Array.from(pairs, (pair) => Number.parseInt(pair, 16))),
    number: whole <= Number.MAX_SAFE_INTEGER ? Number(whole) : whole,
  };
  return { kind: 'literal', value: hex[usual], hex };
}

export const isHex = (expression: Expression): boolean => expression.kind === 'literal' && !!expression.hex;

export function readingFor({ kind }: ColumnType): Reading | undefined {
  if (kind === 'unknown') return undefined;
  return kind === 'text' ? 'text' : 'number';
}

/** Any other expression stays as it is. */
export function readAs(expression: Expression, reading: Reading | undefined): Expression {
  return expression.kind === 'literal' && expression.hex && reading
    ? { kind: 'literal', value: expression.hex[reading] }
    : expression;
}
