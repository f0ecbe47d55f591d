import { formatNumber } from '../../core/base/text.ts';
import { chooseClock, type Clock, CLOCK_SAMPLES } from '../../core/trace/clock.ts';
import type { TraceReading } from '../../core/trace/reading.ts';
import {
  type TraceGround,
  TraceRecorder,
  type TraceSummary,
  type TraceTarget,
} from '../../core/trace/recorder.ts';
import type { Sample } from '../../core/trace/sample.ts';

/** Lines may be this many seconds out of order. */
const LOOKAHEAD_SECONDS = 0.5;
/** The clock is chosen once this many different times have come, or this many lines, or after this many beats. */
const CLOCK_TIMES = 30;
const CLOCK_BEATS = 2;
/** The last tick may lack lines, so it is written only after this many beats of silence. */
const QUIET_BEATS = 2;

/** Records samples as they come, without knowing their rate beforehand or whether more will follow. */
export class LiveRecorder {
  private recorder: TraceRecorder | undefined;
  private early: Sample[] = [];
  private readonly earlyTimes = new Set<number>();
  private earlyBeats = 0;
  private quietBeats = 0;
  private clock: Clock | undefined;
  private latestTime = -Infinity;

  constructor(
    private readonly reading: TraceReading,
    private readonly ground: TraceGround,
    private readonly target: TraceTarget,
  ) {}

  /** How far to move the times of a sender whose clock has started again, so that they follow what is recorded. */
  async offsetFor({ time, line }: Sample): Promise<number> {
    if (time >= this.latestTime) return 0;
    await this.begin();
    const offset = this.latestTime + (this.clock?.tickMs ?? 0) / 1000 - time;
    const text = `its times are moved on by ${formatNumber(offset, 3)} s`;
    this.reading.note('assumed', 'A new connection starts its clock again', text, line);
    return offset;
  }

  async add(samples: Sample[]): Promise<void> {
    if (samples.length === 0) return;
    this.quietBeats = 0;
    for (const { time } of samples) this.latestTime = Math.max(this.latestTime, time);
    if (this.recorder) return this.recorder.add(samples);
    for (const sample of samples) {
      this.early.push(sample);
      this.earlyTimes.add(sample.time);
    }
    if (this.earlyTimes.size >= CLOCK_TIMES || this.early.length >= CLOCK_SAMPLES) await this.begin();
  }

  /** Call it steadily. It puts on disk what has come. */
  async beat(): Promise<void> {
    if (this.early.length > 0 && ++this.earlyBeats >= CLOCK_BEATS) await this.begin();
    if (this.quietBeats > 0) await this.recorder?.catchUp(this.quietBeats >= QUIET_BEATS ? 0 : 1);
    this.quietBeats++;
    await this.recorder?.flush();
  }

  /** Undefined if no line has come. */
  async end(): Promise<TraceSummary | undefined> {
    await this.begin();
    return this.recorder?.end();
  }

  private async begin(): Promise<void> {
    const { reading, ground, early } = this;
    if (early.length === 0) return;
    this.early = [];
    this.clock = chooseClock(reading, early);
    const plan = { clock: this.clock, ground, plannedTicks: 0, lookaheadSeconds: LOOKAHEAD_SECONDS };
    this.recorder = await TraceRecorder.begin(reading, plan, this.target);
    await this.recorder.add(early.sort((a, b) => a.time - b.time));
  }
}
