import { getOrAdd, lastIndexAtOrBefore } from '../base/collections.ts';
import { type EventId, type RecordedEvent, type SubjectId, tickOfEvent } from '../base/events.ts';
import type { Recording } from '../recording/recording.ts';

export interface EventFilter {
  /** Everyone, when absent. */
  subjects?: SubjectId[];
  routine: boolean;
}

/** Finds a recording's events by subject and time. An event's position is its place in the whole run. */
export class EventIndex {
  private readonly ticks: number[] = [];
  private readonly routine: boolean[] = [];
  private readonly all: number[] = [];
  private readonly notable: number[] = [];
  private readonly bySubject = new Map<SubjectId, number[]>();
  private readonly decisionsBySubject = new Map<SubjectId, Map<string, number[]>>();
  /** The position of each block's first event. */
  private readonly blockStarts: number[] = [];

  constructor(private readonly recording: Recording) {}

  /** Blocks must be added in order. */
  addBlock(events: readonly RecordedEvent[]): void {
    this.blockStarts.push(this.ticks.length);
    for (const { tick, subject, type, decision, routine = false } of events) {
      const position = this.ticks.push(tick) - 1;
      this.routine.push(routine);
      this.all.push(position);
      if (!routine) this.notable.push(position);
      getOrAdd(this.bySubject, subject, () => []).push(position);
      if (!decision) continue;
      const byType = getOrAdd(this.decisionsBySubject, subject, () => new Map());
      getOrAdd(byType, type, () => []).push(position);
    }
  }

  tickAt(position: number): number {
    return this.ticks[position];
  }

  isRoutine(position: number): boolean {
    return this.routine[position];
  }

  /** In order. */
  positions({ subjects, routine }: EventFilter): readonly number[] {
    if (!subjects) return routine ? this.all : this.notable;
    const positions = subjects.flatMap((subject) => this.bySubject.get(subject) ?? []);
    return positions.filter((position) => routine || !this.routine[position]).sort((a, b) => a - b);
  }

  /** How many of the positions lie at or before a tick. */
  countUpTo(positions: readonly number[], tick: number): number {
    return 1 + lastIndexAtOrBefore(positions.length, (i) => this.ticks[positions[i]], tick);
  }

  /** The subject's latest decision of each type, in the order that they were made. */
  latestDecisions(subject: SubjectId, tick: number): number[] {
    const lists = [...(this.decisionsBySubject.get(subject)?.values() ?? [])];
    return lists
      .flatMap((positions) => positions[this.countUpTo(positions, tick) - 1] ?? [])
      .sort((a, b) => a - b);
  }

  async at(position: number): Promise<RecordedEvent> {
    const block = lastIndexAtOrBefore(this.blockStarts.length, (i) => this.blockStarts[i], position);
    return (await this.recording.eventsOf(block))[position - this.blockStarts[block]];
  }

  async find(id: EventId): Promise<RecordedEvent | undefined> {
    const events = await this.recording.eventsOf(this.recording.blockIndexAt(tickOfEvent(id)));
    return events.find((event) => event.id === id);
  }
}
