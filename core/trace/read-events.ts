import { isRecord } from '../base/collections.ts';
import { refuse } from './bad-line.ts';
import type { TraceEvent } from './sample.ts';
import { isEmpty, listOf, textOf, unpacked, withLowerKeys } from './values.ts';

function eventOf(given: unknown): TraceEvent {
  const { type, name, text, ...rest } = isRecord(given) ? withLowerKeys(given) : { type: given };
  const said = textOf(type ?? name ?? text, 'an event') ?? refuse('an event needs a "type"');
  const data = Object.entries(rest).map(([key, value]): [string, number | string] => [
    key,
    typeof value === 'string' || (typeof value === 'number' && Number.isFinite(value))
      ? value
      : JSON.stringify(value),
  ]);
  const details = data.length > 0 ? ` (${data.map((pair) => pair.join(' ')).join(', ')})` : '';
  return {
    type: said,
    text: textOf(text, "an event's text") ?? `${said}${details}`,
    ...(data.length > 0 && { data: Object.fromEntries(data) }),
  };
}

/** A word, an object with a `type`, or a list of these. */
export const readEvents = (given: unknown): TraceEvent[] =>
  listOf(unpacked(given, 'event'))
    .filter((each) => !isEmpty(each))
    .map(eventOf);
