import type { Recording } from '../recording/recording.ts';
import { EventIndex } from './event-index.ts';
import { LaneIndex } from './lanes.ts';

/** The indexes over a recording. They are built on first use, and grow as it does. */
export class RecordingIndex {
  readonly events: EventIndex;
  readonly states = new LaneIndex('state');
  private indexedBlocks = 0;
  private updating: Promise<void> | undefined;

  constructor(private readonly recording: Recording) {
    this.events = new EventIndex(recording);
  }

  /** Resolves once the indexes cover the recording up to `tick`. */
  async cover(tick: number): Promise<void> {
    const { recording } = this;
    if (recording.lastTick < 0) return;
    const wanted = recording.blockIndexAt(Math.max(0, Math.min(Math.floor(tick), recording.lastTick)));
    while (this.indexedBlocks <= wanted) {
      await (this.updating ??= this.addNextBlock().finally(() => (this.updating = undefined)));
    }
  }

  private async addNextBlock(): Promise<void> {
    const { recording, indexedBlocks: next, states } = this;
    const [events, block] = await Promise.all([
      recording.eventsOf(next),
      recording.block(next, [states.column]),
    ]);
    this.events.addBlock(events);
    states.addBlock(block);
    this.indexedBlocks++;
  }
}
