import { clamp } from '../math/geometry.ts';
import type { Recording } from '../recording/recording.ts';
import { EventIndex } from './event-index.ts';
import { LaneIndex } from './lanes.ts';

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

/** The indexes over a recording. They are built on first use, and grow as it does. */
export class RecordingIndex {
  readonly events: EventIndex;
  readonly states: LaneIndex;
  /** What a selection opens into, `states` among them. */
  readonly lanes: LaneIndex[];
  private indexedBlocks = 0;
  private updating: Promise<void> | undefined;

  constructor(private readonly recording: Recording) {
    this.events = new EventIndex(recording);
    this.states = new LaneIndex('state', recording.catalogue);
    this.lanes = LANE_COLUMNS.map((column) =>
      column === 'state' ? this.states : new LaneIndex(column, recording.catalogue),
    );
  }

  /** Resolves once the indexes cover the recording up to `tick`. */
  async cover(tick: number): Promise<void> {
    const { recording } = this;
    if (recording.lastTick < 0) return;
    const wanted = recording.blockIndexAt(clamp(Math.floor(tick), recording.firstTick, recording.lastTick));
    while (this.indexedBlocks <= wanted) {
      await (this.updating ??= this.addNextBlock().finally(() => (this.updating = undefined)));
    }
  }

  private async addNextBlock(): Promise<void> {
    const { recording, indexedBlocks: next } = this;
    const [events, block] = await Promise.all([
      recording.eventsOf(next),
      recording.block(next, LANE_COLUMNS),
    ]);
    this.events.addBlock(events);
    for (const lane of this.lanes) lane.addBlock(block);
    this.indexedBlocks++;
  }
}
