import { asyncCache, getOrAdd, lastIndexAtOrBefore } from '../base/collections.ts';
import type { RecordedEvent } from '../base/events.ts';
import { type EventId, type SubjectId, type Tick, tickOfEvent } from '../base/ids.ts';
import type { Recording } from '../recording/recording.ts';
import { countUpTo, Numbering, type Pages, saveEach, TickRows } from './pages.ts';

export interface EventFilter {
  /** Everyone, when absent. */
  subjects?: SubjectId[];
  /** Every type, when absent. */
  type?: string;
  routine: boolean;
}

/** What is known of an event without reading it. */
interface EventKind extends Pick<RecordedEvent, 'type' | 'routine' | 'aside' | 'option'> {
  isDecision: boolean;
}

/** Some events, in order. An event's position is its place in the whole run. */
interface EventList {
  readonly length: number;
  tickAt(i: number): number;
  positionAt(i: number): number;
}

export const kindOfEvent = ({ type, routine, aside, option, decision }: RecordedEvent): EventKind => ({
  type,
  routine,
  aside,
  option,
  isDecision: !!decision,
});

const CACHED_BLOCKS = 6;

class EventRows extends TickRows implements EventList {
  constructor(pages: Pages) {
    super(pages, 3);
  }

  positionAt(i: number): number {
    return this.valueAt(i, 1);
  }

  kindAt(i: number): number {
    return this.valueAt(i, 2);
  }
}

/** Finds a recording's events by subject, type and time. */
export class EventIndex {
  private readonly kinds = new Numbering<EventKind>();
  private readonly none: EventRows;
  private readonly all: EventRows;
  private readonly notable: EventRows;
  private readonly byType = new Map<string, EventRows>();
  private readonly bySubject = new Map<SubjectId, EventRows>();
  private readonly notableBySubject = new Map<SubjectId, EventRows>();
  /** The position of each block's first event. */
  private readonly blockStarts: number[] = [];
  /** Most causes lead back to the same few blocks, which a pass over the recording must not push out. */
  private readonly blocks = asyncCache(CACHED_BLOCKS, (block) => this.recording.eventsOf(block));
  /** A list that is being scrolled asks for the same filter again and again. */
  private lastFiltered: { key: string; list: EventList } | undefined;

  constructor(
    private readonly recording: Recording,
    private readonly pages: Pages,
  ) {
    [this.none, this.all, this.notable] = [1, 2, 3].map(() => new EventRows(pages));
  }

  /** Blocks must be added in order. */
  addBlock(events: readonly RecordedEvent[]): void {
    const begin = (): EventRows => new EventRows(this.pages);
    this.blockStarts.push(this.all.length);
    this.lastFiltered = undefined;
    for (const event of events) {
      const { tick, subject, type, decision, option = '', routine, aside } = event;
      const key = `${+!routine}${+!aside}${+!decision}${type}\n${option}`;
      const row = [tick, this.all.length, this.kinds.numberOf(key, kindOfEvent(event))];
      this.all.add(row);
      getOrAdd(this.byType, type, begin).add(row);
      getOrAdd(this.bySubject, subject, begin).add(row);
      if (routine) continue;
      this.notable.add(row);
      getOrAdd(this.notableBySubject, subject, begin).add(row);
    }
  }

  /** How many events it holds. */
  get size(): number {
    return this.all.length;
  }

  save() {
    const { kinds, all, notable, byType, bySubject, notableBySubject, blockStarts } = this;
    const lists = [byType, bySubject, notableBySubject].map(saveEach);
    return { kinds: kinds.values, all: all.save(), notable: notable.save(), lists, blockStarts };
  }

  restore({ kinds, all, notable, lists, blockStarts }: ReturnType<EventIndex['save']>): void {
    for (const kind of kinds) this.kinds.values.push(kind);
    for (const start of blockStarts) this.blockStarts.push(start);
    this.all.restore(all);
    this.notable.restore(notable);
    [this.byType, this.bySubject, this.notableBySubject].forEach((map, i) => {
      for (const [key, rows] of lists[i]) map.set(key, new EventRows(this.pages).restore(rows));
    });
  }

  get types(): string[] {
    return [...this.byType.keys()].sort();
  }

  list({ subjects, type, routine }: EventFilter): EventList {
    if (!subjects && !type) return routine ? this.all : this.notable;
    const own = routine ? this.bySubject : this.notableBySubject;
    const found = subjects?.map((subject) => own.get(subject)) ?? [this.byType.get(type ?? '')];
    const sources = found.map((rows) => rows ?? this.none);
    if (sources.length === 1 && (subjects ? !type : routine)) return sources[0];
    const key = JSON.stringify([subjects, type, routine]);
    if (this.lastFiltered?.key !== key) {
      const wanted = this.kinds.values.map(
        (kind) => (routine || !kind.routine) && (!type || kind.type === type),
      );
      this.lastFiltered = { key, list: this.merged(sources, wanted) };
    }
    return this.lastFiltered.list;
  }

  /** When the subject last took each option, up to and including a tick, and when it next does. */
  optionsOf(subject: SubjectId, tick: Tick): Map<string, { last?: number; next?: number }> {
    const rows = this.bySubject.get(subject) ?? this.none;
    const options = new Map<string, { last?: number; next?: number }>();
    for (let i = 0; i < rows.length; i++) {
      const [{ option }, at] = [this.kinds.values[rows.kindAt(i)], rows.tickAt(i)];
      if (!option) continue;
      const history = getOrAdd(options, option, () => ({}));
      if (at <= tick) history.last = at;
      else history.next ??= at;
    }
    return options;
  }

  /** The subject's events up to and including a tick, the latest first. */
  *backFrom(
    subject: SubjectId,
    tick: Tick,
  ): Generator<[EventKind, read: () => Promise<RecordedEvent>, tick: Tick]> {
    const rows = this.bySubject.get(subject) ?? this.none;
    for (let i = countUpTo(rows, tick) - 1; i >= 0; i--)
      yield [this.kinds.values[rows.kindAt(i)], () => this.at(rows.positionAt(i)), rows.tickAt(i)];
  }

  async at(position: number): Promise<RecordedEvent> {
    const block = lastIndexAtOrBefore(this.blockStarts.length, (i) => this.blockStarts[i], position);
    return (await this.blocks.get(block))[position - this.blockStarts[block]];
  }

  /** One after another, since each may need a block of its own. */
  async read(list: EventList, first = 0, count = Infinity): Promise<RecordedEvent[]> {
    const events: RecordedEvent[] = [];
    for (let i = first; i < Math.min(list.length, first + count); i++)
      events.push(await this.at(list.positionAt(i)));
    return events;
  }

  /** It needs no indexing. */
  async find(id: EventId): Promise<RecordedEvent | undefined> {
    if (!(tickOfEvent(id) <= this.recording.lastTick)) return undefined;
    // A clip keeps earlier causes in its first block.
    const tick = Math.max(this.recording.firstTick, tickOfEvent(id));
    const events = await this.blocks.get(this.recording.blockIndexAt(tick));
    return events.find((event) => event.id === id);
  }

  private merged(sources: EventRows[], isWanted: boolean[]): EventList {
    const found = new Int32Array(sources.reduce((sum, { length }) => sum + length, 0));
    let length = 0;
    for (const rows of sources)
      for (let i = 0; i < rows.length; i++)
        if (isWanted[rows.kindAt(i)]) found[length++] = rows.positionAt(i);
    const positions = found.slice(0, length).sort();
    return { length, positionAt: (i) => positions[i], tickAt: (i) => this.all.tickAt(positions[i]) };
  }
}
