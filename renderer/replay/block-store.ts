import type { Tick } from '../../core/base/ids.ts';
import type { FrameBlock } from '../../core/recording/frame-block.ts';
import { Frame } from '../../core/recording/frame.ts';

/** Blocks kept besides those that are wanted now. */
const SPARE_BLOCKS = 8;

/** Holds the decoded blocks around the playhead. It loads one at a time, and the latest wish comes first. */
export class BlockStore {
  private blocks: FrameBlock[] = [];
  private wanted = { tick: 0, from: 0, to: -1 };
  private loading = false;
  /** It goes up when the last of the wanted blocks arrives. */
  revision = 0;

  constructor(
    private readonly load: (tick: Tick) => Promise<FrameBlock>,
    /** Told the tick that was sought, if that is what the block was loaded for. The next block waits for it. */
    private readonly onLoad: (sought: number | undefined) => unknown,
    private readonly onError: (error: unknown) => void,
  ) {}

  blockAt(tick: Tick): FrameBlock | undefined {
    return this.blocks.find(({ firstTick, lastTick }) => firstTick <= tick && tick <= lastTick);
  }

  frameAt(tick: Tick): Frame | undefined {
    const block = this.blockAt(tick);
    return block && new Frame(block, tick);
  }

  /** Asks for `tick` first, then the ticks after it, then those before. */
  want(tick: Tick, from: number, to: number): void {
    this.wanted = { tick, from, to };
    if (!this.loading && this.firstMissing() !== undefined) void this.loadMissing();
  }

  private firstMissing(): number | undefined {
    const { tick, from, to } = this.wanted;
    for (const forwards of [true, false]) {
      for (let at = tick; at >= from && at <= to;) {
        const block = this.blockAt(at);
        if (!block) return at;
        at = forwards ? block.lastTick + 1 : block.firstTick - 1;
      }
    }
    return undefined;
  }

  private async loadMissing(): Promise<void> {
    this.loading = true;
    try {
      for (let tick = this.firstMissing(); tick !== undefined; tick = this.firstMissing()) {
        const isSought = tick === this.wanted.tick;
        const block = await this.load(tick);
        if (tick < block.firstTick || tick > block.lastTick)
          throw new Error(`The recording has lost tick ${tick}`);
        this.keep(block);
        if (this.firstMissing() === undefined) this.revision++;
        await this.onLoad(isSought ? tick : undefined);
      }
    } catch (error) {
      this.onError(error);
    }
    this.loading = false;
  }

  private keep(block: FrameBlock): void {
    const { from, to } = this.wanted;
    const isWanted = ({ firstTick, lastTick }: FrameBlock): boolean => lastTick >= from && firstTick <= to;
    const all = [block, ...this.blocks];
    this.blocks = [...all.filter(isWanted), ...all.filter((each) => !isWanted(each)).slice(0, SPARE_BLOCKS)];
  }
}
