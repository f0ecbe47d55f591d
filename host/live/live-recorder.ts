import { chooseClock, type Clock, CLOCK_SAMPLES } from '../../core/trace/clock.ts';
import { oneByOne, sizeOf } from '../../core/trace/crowd.ts';
import type { TraceReading } from '../../core/trace/reading.ts';
import {
  type TraceWorld,
  TraceRecorder,
  type TraceSummary,
  type TraceTarget,
} from '../../core/trace/recorder.ts';
import type { Sample } from '../../core/trace/sample.ts';

/** Lines may be this many seconds out of order. */
const LOOKAHEAD_SECONDS = 0.5;
/** The clock is chosen once this many different times have come, or this many flushes after the second. */
const CLOCK_TIMES = 30;
const CLOCK_FLUSHES = 2;
/** The last tick may lack lines, so it is written only after this many flushes of silence. */
const QUIET_FLUSHES = 2;
/** Writing this many entities' ticks takes a few seconds. A tick itself costs as much as 60 entities. */
const [MAX_ENTITY_TICKS_IN_GAP, ENTITIES_PER_TICK] = [50_000_000, 60];

/** Records samples as they come, without knowing their rate beforehand or whether more will follow. */
export class LiveRecorder {
  latestTime = -Infinity;
  /** When the last sample came. */
  heardAt = performance.now();
  /** By how much the clock that last started again has been moved. */
  latestOffset = 0;
  /** How many times that has happened. */
  play: number | undefined;
  private recorder: TraceRecorder | undefined;
  private early: Sample[] = [];
  private readonly earlyTimes = new Set<number>();
  private earlyCount = 0;
  private earlyFlushes = 0;
  private quietFlushes = 0;
  private clock: Clock | undefined;

  constructor(
    private readonly reading: TraceReading,
    private readonly worldOf: (first: Sample[]) => TraceWorld,
    private readonly target: TraceTarget,
  ) {}

  /** How far to move a time, so that it falls on the tick after all that has come. */
  async offsetToFollow(time: number): Promise<number> {
    this.play = (this.play ?? 0) + 1;
    return (this.latestOffset = this.latestTime + (await this.tickSeconds()) - time);
  }

  async isTooLongToWrite(gapSeconds: number): Promise<boolean> {
    const ticks = gapSeconds / (await this.tickSeconds());
    return ticks * (ENTITIES_PER_TICK + (this.recorder?.idCount ?? 0)) > MAX_ENTITY_TICKS_IN_GAP;
  }

  async add(samples: Sample[]): Promise<void> {
    if (samples.length === 0) return;
    [this.quietFlushes, this.heardAt] = [0, performance.now()];
    for (const { time } of samples) this.latestTime = Math.max(this.latestTime, time);
    if (this.recorder) return this.recorder.add(samples);
    for (const sample of samples) {
      this.early.push(sample);
      this.earlyCount += sizeOf(sample);
      this.earlyTimes.add(sample.time);
    }
    if (this.earlyTimes.size >= CLOCK_TIMES || this.earlyCount >= CLOCK_SAMPLES) await this.begin();
  }

  /** Call it steadily. It puts on disk what has come. */
  async flush(): Promise<void> {
    const isRateKnown =
      this.earlyTimes.size > 1 || this.reading.settings.rate !== undefined || this.reading.countsTicks;
    if (this.early.length > 0 && isRateKnown && ++this.earlyFlushes >= CLOCK_FLUSHES) await this.begin();
    if (this.quietFlushes > 0) await this.recorder?.catchUp(this.quietFlushes >= QUIET_FLUSHES ? 0 : 1);
    this.quietFlushes++;
    await this.recorder?.flush();
  }

  /** Undefined if no line has come. */
  async end(): Promise<TraceSummary | undefined> {
    await this.begin();
    return this.recorder?.end();
  }

  private async tickSeconds(): Promise<number> {
    await this.begin();
    return (this.clock?.tickMs ?? 0) / 1000;
  }

  private async begin(): Promise<void> {
    const { reading, early } = this;
    if (early.length === 0) return;
    this.early = [];
    const first = [...oneByOne(early)];
    const world = this.worldOf(first);
    reading.standOn(world.space);
    this.clock = chooseClock(reading, first);
    const plan = { clock: this.clock, world, plannedTicks: 0, lookaheadSeconds: LOOKAHEAD_SECONDS };
    this.recorder = await TraceRecorder.begin(reading, plan, this.target);
    await this.recorder.add(early.sort((a, b) => a.time - b.time));
  }
}
