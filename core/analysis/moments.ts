import { groupBy } from '../base/collections.ts';
import type { ColumnInfo } from '../base/columns.ts';
import type { RecordedEvent } from '../base/events.ts';
import { Arena } from '../recording/arena.ts';
import { Frame } from '../recording/frame.ts';
import type { Recording } from '../recording/recording.ts';

/** One tick, as a pass over a recording meets it. */
export interface Moment {
  frame: Frame;
  /** At the first tick, and at the first after a gap, the same frame. */
  before: Frame;
  events: readonly RecordedEvent[];
  /** For a look back from a later frame, that one. It says who is meant by each slot. */
  from?: Frame;
}

/** A detector may look two ticks back, and a block may have only one. */
const KEPT_BLOCKS = 3;

/** Reads a recording from start to end, a block at a time, and can go on when the recording has grown. */
export class Pass {
  /** The last tick that it has given or skipped, or -1. */
  tick = -1;
  private nextBlock = 0;
  private last: Frame | undefined;
  private readonly arenas: Arena[];

  /**
   * Only the named columns are decoded, if any are named. With `isFleeting`, which is quicker, a frame is good only
   * during its own block and the next two, unless its block is the first or follows a gap.
   */
  constructor(
    private readonly recording: Recording,
    private readonly columns?: readonly string[],
    { isFleeting = false } = {},
  ) {
    this.arenas = isFleeting ? Array.from({ length: KEPT_BLOCKS }, () => new Arena()) : [];
  }

  get fraction(): number {
    return this.nextBlock === this.recording.blockCount ? 1 : this.nextBlock / this.recording.blockCount;
  }

  /** The ticks of the next block: none if its frames or events are lost, and undefined at the end. */
  async next(): Promise<Moment[] | undefined> {
    const { recording, nextBlock: index } = this;
    if (index >= recording.blockCount) return undefined;
    const [block, events] = await Promise.all([
      recording.block(index, this.columns, this.last && this.arenas.at(index % KEPT_BLOCKS)?.reset()),
      recording.eventsOf(index),
    ]);
    const byTick = groupBy(events, ({ tick }) => tick);
    this.nextBlock++;
    this.tick = block.lastTick;
    if (block.lost || recording.hasLostEvents(index)) {
      this.last = undefined;
      return [];
    }
    return block.counts.map((_, offset) => {
      const frame = new Frame(block, block.firstTick + offset);
      const before = this.last ?? frame;
      this.last = frame;
      return { frame, before, events: byTick.get(frame.tick) ?? [] };
    });
  }
}

/** With all of their labels. A clip gives those of the run that it was cut from. */
export const columnsOfRun = async (recording: Recording): Promise<ColumnInfo[]> =>
  recording.manifest.wholeColumns ??
  [...(await recording.lastSoundFrame()).columns.values()].map(({ info }) => info);
