import * as z from 'zod';
import { parseJson } from '../base/bytes.ts';
import { getOrAdd, isRecord } from '../base/collections.ts';
import { type Decision, decisionSchema, type RecordedEvent } from '../base/events.ts';
import { checked } from './format.ts';

const optionalText = z.string().optional();
const blockSchema = z.object({
  decisions: z.array(decisionSchema),
  events: z.array(
    z.object({
      id: z.string(),
      tick: z.int(),
      subject: z.string(),
      type: z.string(),
      text: z.string(),
      cause: optionalText,
      source: optionalText,
      data: z.record(z.string(), z.union([z.number(), z.string()])).optional(),
      /** An index into `decisions`, since many events share one. */
      decision: z.int().optional(),
      routine: z.boolean().optional(),
      aside: z.boolean().optional(),
      option: optionalText,
    }),
  ),
});

type Block = z.infer<typeof blockSchema>;
type StoredEvent = Block['events'][number];

/** With every key, in one order, so that all code that reads events meets one shape. */
function withDecision<Kept>(event: Omit<RecordedEvent, 'decision'>, decision: Kept) {
  const { id, tick, subject, type, text, cause, source, data, routine, aside, option } = event;
  return { id, tick, subject, type, text, cause, source, data, decision, routine, aside, option };
}

/** Events become text as they come, while they are fresh in the processor's cache and cheap to collect. */
export class EventBlockEncoder {
  private readonly decisions = new Map<Decision, number>();
  private readonly lists: string[] = [];

  add(events: readonly RecordedEvent[]): this {
    if (events.length === 0) return this;
    const { decisions } = this;
    const stored: StoredEvent[] = events.map((event) =>
      withDecision(event, event.decision && getOrAdd(decisions, event.decision, () => decisions.size)),
    );
    this.lists.push(JSON.stringify(stored).slice(1, -1));
    return this;
  }

  finish(): string {
    return `{"decisions":${JSON.stringify([...this.decisions.keys()])},"events":[${this.lists.join()}]}`;
  }
}

export const encodeEventBlock = (events: readonly RecordedEvent[]): string =>
  new EventBlockEncoder().add(events).finish();

const isTextOrAbsent = (value: unknown): boolean => value === undefined || typeof value === 'string';
const isFlagOrAbsent = (value: unknown): boolean => value === undefined || typeof value === 'boolean';

function areFacts(data: unknown): boolean {
  if (!isRecord(data)) return false;
  for (const key in data)
    if (key === '__proto__' || (typeof data[key] !== 'string' && !Number.isFinite(data[key]))) return false;
  return true;
}

/** Accepts nothing that the schema refuses, and is much quicker. */
function isSound(event: unknown): event is StoredEvent {
  if (!isRecord(event)) return false;
  const { id, tick, subject, type, text, cause, source, data, decision, routine, aside, option } = event;
  return (
    typeof id === 'string' &&
    typeof subject === 'string' &&
    typeof type === 'string' &&
    typeof text === 'string' &&
    Number.isSafeInteger(tick) &&
    (decision === undefined || Number.isSafeInteger(decision)) &&
    isTextOrAbsent(cause) &&
    isTextOrAbsent(source) &&
    isTextOrAbsent(option) &&
    isFlagOrAbsent(routine) &&
    isFlagOrAbsent(aside) &&
    (data === undefined || areFacts(data))
  );
}

function checkedBlock(json: unknown, file: string): Block {
  const check = (block: unknown): Block => checked(blockSchema, block, 'a block of events', file);
  if (!isRecord(json) || !Array.isArray(json.events) || !json.events.every(isSound)) return check(json);
  return { ...check({ ...json, events: [] }), events: json.events };
}

export function decodeEventBlock(bytes: Uint8Array, file: string): RecordedEvent[] {
  const { decisions, events } = checkedBlock(parseJson(bytes, file), file);
  return events.map((event) =>
    withDecision(event, event.decision === undefined ? undefined : decisions[event.decision]),
  );
}
