import type { RecordedEvent } from '../base/events.ts';
import type { TickRange } from '../base/findings.ts';
import type { SubjectId, Tick } from '../base/ids.ts';
import { clamp } from '../math/geometry.ts';
import type { Recording } from '../recording/recording.ts';
import { EventIndex } from './event-index.ts';
import { LaneIndex } from './lanes.ts';
import { type PageFile, Pages } from './pages.ts';

const LANE_COLUMNS = [
  'ai',
  'emergency',
  'reactive',
  'proactive',
  'groupTask',
  'task',
  'state',
  'combat',
  'target',
  'phase',
  'leader',
];

/** How far back from a tick events are read while the indexes have not got there. */
const RECENT = { blocks: 15, events: 20_000 };

export type SavedIndex = ReturnType<RecordingIndex['save']>;

/** The indexes over a recording. They are built a block at a time, and grow as it does. */
export class RecordingIndex {
  readonly events: EventIndex;
  readonly states: LaneIndex;
  /** What a selection opens into, `states` among them. */
  readonly lanes: LaneIndex[];
  /** They cover the recording up to here. */
  lastTick: Tick;
  private indexedBlocks = 0;
  private updating: Promise<void> | undefined;

  constructor(
    private readonly recording: Recording,
    readonly pages = new Pages(),
    /** Without them, no frame is decoded. */
    private readonly hasLanes = true,
  ) {
    this.lastTick = recording.firstTick - 1;
    this.events = new EventIndex(recording, pages);
    this.lanes = LANE_COLUMNS.map((column) => new LaneIndex(column, recording, pages));
    this.states = this.lanes[LANE_COLUMNS.indexOf('state')];
  }

  get fraction(): number {
    return this.indexedBlocks === this.recording.blockCount
      ? 1
      : this.indexedBlocks / this.recording.blockCount;
  }

  covers(tick: Tick): boolean {
    return this.fraction === 1 || tick <= this.lastTick;
  }

  /** Resolves once the indexes cover the recording up to `tick`. */
  async cover(tick: Tick, onProgress?: (fraction: number) => unknown): Promise<void> {
    const { firstTick, lastTick } = this.recording;
    while (!this.covers(tick)) {
      await onProgress?.((this.lastTick + 1 - firstTick) / (Math.min(tick, lastTick) + 1 - firstTick));
      await this.advance();
    }
  }

  /** Of a whole recording. Its pages must be kept too. */
  save() {
    return {
      pages: this.pages.count,
      events: this.events.save(),
      lanes: this.lanes.map((lane) => lane.save()),
    };
  }

  /** In place of indexing. */
  restore({ pages, events, lanes }: SavedIndex, file: PageFile): void {
    const { recording } = this;
    this.pages.restore(file, pages);
    this.events.restore(events);
    lanes.forEach((saved, i) =>
      (this.lanes[i] ??= new LaneIndex(saved.column, recording, this.pages)).restore(saved),
    );
    [this.lastTick, this.indexedBlocks] = [recording.lastTick, recording.blockCount];
  }

  /** Adds the next block. There must be one. */
  advance(): Promise<void> {
    return (this.updating ??= this.addNextBlock().finally(() => (this.updating = undefined)));
  }

  /** For a tick that the indexes do not cover: the subject's latest events, and the ticks between that are unknown. */
  async recentEvents(
    subject: SubjectId,
    tick: Tick,
  ): Promise<{ recent: RecordedEvent[]; unread?: TickRange }> {
    if (this.covers(tick)) return { recent: [] };
    const { recording } = this;
    const last = recording.blockIndexAt(clamp(tick, recording.firstTick, recording.lastTick));
    let [block, read, earliest, own] = [last, 0, tick, [] as RecordedEvent[]];
    for (; block >= this.indexedBlocks && block > last - RECENT.blocks && read < RECENT.events; block--) {
      const events = await recording.eventsOf(block);
      own = [...events.filter((event) => event.subject === subject && event.tick <= tick), ...own];
      read += events.length;
      earliest = Math.min(earliest, events[0]?.tick ?? tick);
    }
    // The indexes may have grown meanwhile. A clip's first block also holds events from before it.
    const recent = own.filter((event) => this.indexedBlocks === 0 || event.tick > this.lastTick);
    return block < this.indexedBlocks ? { recent } : { recent, unread: [this.lastTick + 1, earliest] };
  }

  private async addNextBlock(): Promise<void> {
    const { recording, indexedBlocks: next } = this;
    const known = new Set(this.lanes.map(({ column }) => column));
    for (const { column } of recording.catalogue.trees?.flatMap(({ nodes }) => nodes) ?? [])
      if (known.size < known.add(column).size) this.lanes.push(new LaneIndex(column, recording, this.pages));
    const [events, block] = await Promise.all([
      // Lanes share their blocks with the detectors. A pass on its own would only fill the cache.
      this.hasLanes ? recording.eventsOf(next) : recording.readEventsOnce(next),
      this.hasLanes && recording.block(next, [...known]),
    ]);
    this.events.addBlock(events);
    if (block) for (const lane of this.lanes) lane.addBlock(block);
    this.lastTick = recording.ticksOf(next)[1];
    this.indexedBlocks++;
  }
}

/** For explaining, which needs no lanes. */
export const eventsIndexOf = (recording: Recording, file?: PageFile): RecordingIndex =>
  new RecordingIndex(recording, new Pages(file), false);
