import { type RecordedEvent, verbatim } from '../base/events.ts';
import { eventId, type EventId, type RowRef, type SubjectId } from '../base/ids.ts';
import type { Sample } from './sample.ts';

export type Telling = Omit<RecordedEvent, 'id' | 'tick' | 'subject'>;

/** Makes the events of one tick after another. */
export class Narrator {
  private tick = 0;
  private events: RecordedEvent[] = [];
  private readonly counts = new Map<SubjectId, number>();
  private readonly decided = new Map<SubjectId, { winner: string; whole: string }>();

  constructor(private readonly refOf: (line: number) => RowRef) {}

  tell(subject: SubjectId, line: number, telling: Telling): EventId {
    const ordinal = this.counts.get(subject) ?? 0;
    const id = eventId(this.tick, subject, ordinal);
    this.counts.set(subject, ordinal + 1);
    const source = this.refOf(line);
    this.events.push({ id, tick: this.tick, subject, source, ...telling, text: verbatim(telling.text) });
    return id;
  }

  /** A line's events, and its decision if that has changed. Returns the last, as the cause of what else the line changes. */
  tellOf(subject: SubjectId, { events, decision, line }: Sample): EventId | undefined {
    let cause: EventId | undefined;
    // An event explains what its own line changes, and nothing else.
    if (events) for (const event of events) cause = this.tell(subject, line, { ...event, aside: true });
    if (!decision) return cause;
    const [before, whole, { winner }] = [this.decided.get(subject), JSON.stringify(decision), decision];
    if (before?.whole === whole) return cause;
    this.decided.set(subject, { winner, whole });
    const candidates = decision.candidates.map((each) => ({
      ...each,
      label: verbatim(each.label),
      reason: each.reason && verbatim(each.reason),
    }));
    const telling = { type: 'decision', decision: { ...decision, candidates }, data: { winner } };
    if (before?.winner !== winner)
      return this.tell(subject, line, { ...telling, text: `Chooses ${winner}`, cause });
    this.tell(subject, line, { ...telling, text: `Keeps to ${winner}`, routine: true, aside: true });
    return cause;
  }

  forget(subject: SubjectId): void {
    this.decided.delete(subject);
  }

  endTick(): RecordedEvent[] {
    const { events } = this;
    this.tick++;
    this.events = [];
    this.counts.clear();
    return events;
  }
}
