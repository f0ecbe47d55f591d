import { getOrAdd, lastIndexAtOrBefore } from '../base/collections.ts';
import { type EventId, type RecordedEvent, type SubjectId, tickOfEvent } from '../base/events.ts';
import type { Recording } from '../recording/recording.ts';

export interface EventFilter {
  /** Everyone, when absent. */
  subjects?: SubjectId[];
  /** Every type, when absent. */
  type?: string;
  routine: boolean;
}

const FLAG = { routine: 1, aside: 2 };

/** Finds a recording's events by subject, type and time. An event's position is its place in the whole run. */
export class EventIndex {
  private readonly ticks: number[] = [];
  private readonly flags: number[] = [];
  private readonly typeAt: string[] = [];
  private readonly all: number[] = [];
  private readonly notable: number[] = [];
  private readonly byType = new Map<string, number[]>();
  private readonly bySubject = new Map<SubjectId, number[]>();
  private readonly decisionsBySubject = new Map<SubjectId, Map<string, number[]>>();
  private readonly optionsBySubject = new Map<SubjectId, Map<string, number[]>>();
  /** The position of each block's first event. */
  private readonly blockStarts: number[] = [];
  /** A list that is being scrolled asks for the same filter again and again. */
  private lastFiltered: { key: string; positions: number[] } | undefined;

  constructor(private readonly recording: Recording) {}

  /** Blocks must be added in order. */
  addBlock(events: readonly RecordedEvent[]): void {
    this.blockStarts.push(this.ticks.length);
    this.lastFiltered = undefined;
    for (const { tick, subject, type, decision, option, routine, aside } of events) {
      const position = this.ticks.push(tick) - 1;
      const file = (lists: Map<SubjectId, Map<string, number[]>>, key: string): unknown =>
        getOrAdd(
          getOrAdd(lists, subject, () => new Map()),
          key,
          () => [],
        ).push(position);
      this.flags.push((routine ? FLAG.routine : 0) | (aside ? FLAG.aside : 0));
      this.typeAt.push(type);
      this.all.push(position);
      if (!routine) this.notable.push(position);
      getOrAdd(this.byType, type, () => []).push(position);
      getOrAdd(this.bySubject, subject, () => []).push(position);
      if (decision) file(this.decisionsBySubject, type);
      if (option) file(this.optionsBySubject, option);
    }
  }

  get types(): string[] {
    return [...this.byType.keys()].sort();
  }

  tickAt(position: number): number {
    return this.ticks[position];
  }

  isRoutine(position: number): boolean {
    return (this.flags[position] & FLAG.routine) !== 0;
  }

  isAside(position: number): boolean {
    return (this.flags[position] & FLAG.aside) !== 0;
  }

  /** In order. */
  positions({ subjects, type, routine }: EventFilter): readonly number[] {
    if (!subjects && !type) return routine ? this.all : this.notable;
    if (subjects?.length === 1 && !type && routine) return this.bySubject.get(subjects[0]) ?? [];
    const key = JSON.stringify([subjects, type, routine]);
    if (this.lastFiltered?.key === key) return this.lastFiltered.positions;
    const positions = (
      subjects?.flatMap((subject) => this.bySubject.get(subject) ?? []) ??
      this.byType.get(type ?? '') ??
      []
    )
      .filter(
        (position) => (routine || !this.isRoutine(position)) && (!type || this.typeAt[position] === type),
      )
      .sort((a, b) => a - b);
    this.lastFiltered = { key, positions };
    return positions;
  }

  /** When the subject last took an option, up to and including a tick, and when it next does. */
  historyOf(subject: SubjectId, option: string, tick: number): { last?: number; next?: number } {
    const positions = this.optionsBySubject.get(subject)?.get(option) ?? [];
    const count = this.countUpTo(positions, tick);
    return { last: this.ticks[positions[count - 1]], next: this.ticks[positions[count]] };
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
    if (!(tickOfEvent(id) <= this.recording.lastTick)) return undefined;
    // A clip keeps earlier causes in its first block.
    const tick = Math.max(this.recording.firstTick, tickOfEvent(id));
    const events = await this.recording.eventsOf(this.recording.blockIndexAt(tick));
    return events.find((event) => event.id === id);
  }
}
