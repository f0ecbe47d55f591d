import { z } from 'zod';
import { parseJson } from '../base/bytes.ts';
import { getOrAdd } from '../base/collections.ts';
import { type Decision, type RecordedEvent, VERDICTS } from '../base/events.ts';
import { toUtf8 } from '../base/text.ts';
import { checked } from './format.ts';

const optionalText = z.string().optional();
const blockSchema = z.object({
  decisions: z.array(
    z.object({
      question: z.string(),
      winner: z.string(),
      measure: optionalText,
      candidates: z.array(
        z.object({
          label: z.string(),
          verdict: z.enum(VERDICTS),
          reason: optionalText,
          score: z.number().optional(),
          source: optionalText,
          option: optionalText,
        }),
      ),
    }),
  ),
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

export function encodeEventBlock(events: readonly RecordedEvent[]): Uint8Array {
  const decisions = new Map<Decision, number>();
  const stored = events.map((event) => ({
    ...event,
    decision: event.decision && getOrAdd(decisions, event.decision, () => decisions.size),
  }));
  const block: z.infer<typeof blockSchema> = { decisions: [...decisions.keys()], events: stored };
  return toUtf8(JSON.stringify(block));
}

export function decodeEventBlock(bytes: Uint8Array, file: string): RecordedEvent[] {
  const { decisions, events } = checked(blockSchema, parseJson(bytes, file), 'a block of events', file);
  return events.map((event) => ({ ...event, decision: decisions[event.decision ?? -1] }));
}
