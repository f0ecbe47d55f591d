import type { Tick } from '../../core/base/ids.ts';
import { clamp } from '../../core/math/geometry.ts';
import type { Manifest } from '../../core/recording/format.ts';
import type { FrameBlock } from '../../core/recording/frame-block.ts';
import type { Frame } from '../../core/recording/frame.ts';
import { BlockStore } from './block-store.ts';

export const TRAIL_SECONDS = 8;
export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32, 64];
const PREFETCH_SECONDS = 1;
/** Bounds the memory that fast playback of a crowd takes. */
const MAX_PREFETCHED_ENTITY_TICKS = 1_000_000;
/** Blocks come about twice a second, so live playback this far behind never runs dry. */
const LIVE_LAG_SECONDS = 1;
/** After a pause in drawing, such as a hidden window, playback goes on from where it was. */
const MAX_FRAME_MS = 500;

/** A hidden window draws none, and does not wait long. */
const nextPicture = (): Promise<unknown> =>
  new Promise((resolve) => {
    requestAnimationFrame(resolve);
    setTimeout(resolve, MAX_FRAME_MS);
  });

/** The one position in time that all views share. It fires `change`, and never goes through React. */
export class Playhead extends EventTarget {
  /** In ticks. It lies between two only while playing. */
  position: number;
  /** 1 forwards, -1 backwards, 0 paused. */
  direction: -1 | 0 | 1 = 0;
  speed = 1;
  readonly tickMs: number;
  readonly firstTick: Tick;
  lastTick = -1;
  /** What views show. After a seek it is an earlier seek's frame until its own has loaded. */
  frame: Frame | undefined;
  readonly blocks: BlockStore;
  /** Says where playback from one position to another must stop, if anywhere. */
  breakpoint: ((from: number, to: number) => number | undefined) | undefined;
  /** It keeps near the end of a growing recording, until the user takes over. */
  isLive = false;
  private growing = false;
  private animation = 0;
  private awaitedTick: Tick | undefined;

  constructor(
    { tickMs, firstTick = 0 }: Pick<Manifest, 'tickMs' | 'firstTick'>,
    loadBlock: (tick: Tick) => Promise<FrameBlock>,
    onError: (error: unknown) => void,
  ) {
    super();
    [this.tickMs, this.firstTick, this.position] = [tickMs, firstTick, firstTick];
    this.blocks = new BlockStore(
      loadBlock,
      (sought) => {
        // A scrub that runs ahead of the blocks still shows where it has been.
        if (sought !== undefined) this.frame = this.blocks.frameAt(sought);
        this.refresh();
        // The picture goes before the blocks for its trails, which would compete with it for the processor.
        return sought === this.tick && this.direction === 0 && nextPicture();
      },
      (error) => {
        this.direction = 0;
        this.dispatchEvent(new Event('change'));
        onError(error);
      },
    );
  }

  get tick(): number {
    return Math.floor(this.position);
  }

  ticksIn(seconds: number): number {
    return Math.ceil((seconds * 1000) / this.tickMs);
  }

  setExtent(lastTick: Tick, growing: boolean): void {
    this.lastTick = lastTick;
    this.growing = growing;
    const lag = this.ticksIn(LIVE_LAG_SECONDS);
    if (this.isLive && this.position < lastTick - 2 * lag) this.position = lastTick - lag;
    if (this.awaitedTick === undefined) this.refresh();
    else this.seekWhenRecorded(this.awaitedTick);
  }

  /** Keeps to the end of a growing recording until it has the tick. */
  seekWhenRecorded(tick: Tick): void {
    this.seek(tick);
    if (tick > this.lastTick && this.growing) this.awaitedTick = tick;
  }

  seek(tick: Tick): void {
    this.awaitedTick = undefined;
    this.isLive = false;
    this.position = this.within(Math.round(tick));
    this.refresh();
  }

  /** Follows another playhead, between ticks too. */
  shadow(position: number): void {
    this.position = this.within(position);
    this.refresh();
  }

  /** Pauses on a tick. */
  goTo(tick: Tick): void {
    this.direction = 0;
    this.seek(tick);
  }

  /** Calls back once the frame at the playhead has loaded. */
  whenShown(act: () => void): void {
    if (this.frame?.tick === this.tick) act();
    else this.addEventListener('change', () => this.whenShown(act), { once: true });
  }

  /** One that is on its way to a tick still gets there. */
  pause(): void {
    this.direction = 0;
    this.seekWhenRecorded(this.awaitedTick ?? this.tick);
  }

  /** From the end that it would run into, it starts over. */
  play(direction: 1 | -1): void {
    if (this.lastTick < 0) return;
    if (direction > 0 && this.tick >= this.lastTick && !this.growing) this.position = this.firstTick;
    if (direction < 0 && this.position <= this.firstTick) this.position = this.lastTick;
    this.direction = direction;
    this.isLive = false;
    cancelAnimationFrame(this.animation);
    this.animate(performance.now());
    this.refresh();
  }

  goLive(): void {
    this.speed = 1;
    this.seek(this.lastTick - this.ticksIn(LIVE_LAG_SECONDS));
    this.play(1);
    this.isLive = true;
  }

  toggle(direction: 1 | -1): void {
    if (this.direction === direction) this.pause();
    else this.play(direction);
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.refresh();
  }

  private within(position: number): number {
    return clamp(position, this.firstTick, Math.max(this.firstTick, this.lastTick));
  }

  private animate(since: number): void {
    this.animation = requestAnimationFrame((now) => {
      if (this.direction === 0) return;
      // Time waits for its block, so that playback never skips what it could not show.
      if (this.frame?.tick === this.tick) this.advance(clamp(now - since, 0, MAX_FRAME_MS));
      this.animate(now);
    });
  }

  private advance(elapsedMs: number): void {
    const position = this.position + (this.direction * this.speed * elapsedMs) / this.tickMs;
    const stop = this.breakpoint?.(this.position, position);
    if (stop !== undefined) return this.goTo(stop);
    this.position = this.within(position);
    if (position < this.firstTick || (position > this.lastTick && !this.growing)) this.direction = 0;
    this.refresh();
  }

  private refresh(): void {
    const { tick, blocks } = this;
    const affordable = Math.ceil(MAX_PREFETCHED_ENTITY_TICKS / (this.frame?.count ?? 1));
    const ahead = Math.min(affordable, this.ticksIn(PREFETCH_SECONDS * Math.max(1, this.speed)));
    const behind = this.ticksIn(TRAIL_SECONDS) + (this.direction < 0 ? ahead : 0);
    blocks.want(tick, this.within(tick - behind), Math.min(this.lastTick, tick + ahead));
    if (this.frame?.tick !== tick) this.frame = blocks.frameAt(tick) ?? this.frame;
    this.dispatchEvent(new Event('change'));
  }
}
