// What the single values of a line mean.
import type { FieldValue } from '../analysis/source-state.ts';
import type { Space } from '../base/space.ts';
import { refuse } from './bad-line.ts';
import { displaced } from './field-names.ts';
import { TRACE_LIMITS } from './limits.ts';
import { positionQuantum } from './presets.ts';
import type { FieldType } from './reading.ts';
import { ABSENT, KINDS, MAX_STORED } from './sample.ts';
import { flagOf, isEmpty, type Notation, textOf } from './values.ts';

export const MAX_HEADING = 3600;
export const MAX_FIELD_VALUE = 1e18;
const NOT_FINITE = /^[-+]?(nan|inf|infinity)$/i;
export const REFERENCES = ['target', 'leader', 'owner', 'pulledBy'];
const FLAGS = ['moving', 'alive', 'flying'];

/** How far from the origin a position can be stored. */
export const reachOf = (space: Space): number => MAX_STORED * positionQuantum(space);

export function stateOf(given: unknown): string | undefined {
  const state = textOf(given, 'state')?.trim();
  return state?.toLowerCase() === ABSENT ? ABSENT : state || undefined;
}

export const kindOf = (text: string | undefined): string | undefined =>
  text && KINDS.find((each) => each === text.toLowerCase());

/** Its column and its value. Undefined for a number that cannot be stored. */
export function fieldOf(name: string, given: unknown, notation: Notation): [string, FieldValue] | undefined {
  if (isEmpty(given)) return [name, null];
  if (FLAGS.includes(name)) return [name, flagOf(given, name)];
  const isReference = REFERENCES.includes(name);
  const value = typeof given === 'string' ? guessed(given, isReference ? undefined : notation) : given;
  if (isReference && typeof value === 'boolean') return [displaced(name), value];
  if (isReference) return [name, value === -1 || value === '-1' ? null : (idOf(value, name) ?? null)];
  if (typeof value === 'number') return Math.abs(value) > MAX_FIELD_VALUE ? undefined : [name, value];
  return typeof value === 'boolean'
    ? [name, value]
    : NOT_FINITE.test(String(value))
      ? undefined
      : [name, String(value)];
}

export function typeOf(name: string, value: FieldValue): FieldType {
  if (typeof value === 'string') return REFERENCES.includes(name) ? 'entity' : 'label';
  return typeof value === 'number' ? 'number' : 'flag';
}

export function idOf(given: unknown, what: string): string | undefined {
  if (typeof given === 'number' && Math.abs(given) > Number.MAX_SAFE_INTEGER)
    refuse(`${what} has too many digits to be exact as a JSON number. Write it in quotes`);
  const id = textOf(given, what)?.trim() || undefined;
  return id && id.length > TRACE_LIMITS.idLength
    ? refuse(`${what} is longer than ${TRACE_LIMITS.idLength} characters`)
    : id;
}

/** What a text seems to be. A leading zero, or more digits than a number holds, marks a code. */
function guessed(text: string, notation: Notation | undefined): FieldValue {
  if (/^(true|false)$/i.test(text)) return flagOf(text, '');
  return (/^(0\d|\d{16})/.test(text) ? undefined : notation?.(text)) ?? text;
}
