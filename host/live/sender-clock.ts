import { formatNumber } from '../../core/base/text.ts';
import { oneByOne } from '../../core/trace/crowd.ts';
import type { TraceReading } from '../../core/trace/reading.ts';
import type { Sample } from '../../core/trace/sample.ts';
import type { LiveRecorder } from './live-recorder.ts';

/** A time is in doubt this many seconds before the sender's last, or after what the time between them explains. */
const [FAR_BEHIND_SECONDS, FAR_AHEAD_SECONDS] = [1, 60];
/** The clock has really jumped once this many different times, or lines, have stayed away. */
const [CONFIRMING_TIMES, CONFIRMING_LINES] = [3, 200_000];

/**
 * Lays one connection's times on the recording's clock. Lines whose time jumps are held until the next ones show
 * whether the clock has jumped, as when a level is loaded again, or only they have.
 */
export class SenderClock {
  private offset: number | undefined;
  /** On the recording's clock. */
  private last: number | undefined;
  private heardAt = performance.now();
  private held: Sample[] = [];
  private readonly heldTimes = new Set<number>();

  constructor(
    private readonly reading: TraceReading,
    private readonly recorder: LiveRecorder,
    /** Senders that overlap share a clock. */
    private readonly overlaps: boolean,
  ) {}

  async add(samples: Sample[]): Promise<void> {
    if (samples.length === 0) return;
    this.offset ??= await this.openingOffset(samples[0]);
    const now = performance.now();
    const ahead = FAR_AHEAD_SECONDS + (now - this.heardAt) / 1000;
    let passed: Sample[] = [];
    for (const sample of samples) {
      const time = sample.time + this.offset;
      const last = this.last ?? time;
      if (time >= last - FAR_BEHIND_SECONDS && time <= Math.max(last, this.recorder.latestTime) + ahead) {
        if (this.held.length > 0) passed = passed.concat(this.withoutStrays(last));
        passed.push(this.placed(sample));
        this.heardAt = now;
      } else if (
        this.held.push(sample) >= CONFIRMING_LINES ||
        this.heldTimes.add(time).size >= CONFIRMING_TIMES
      ) {
        await this.recorder.add(passed.splice(0));
        await this.followJump();
      }
    }
    await this.recorder.add(passed);
  }

  /** Takes the held lines at their word. Call it at the end too, when nothing more can contradict them. */
  async followJump(): Promise<void> {
    const held = this.release().sort((a, b) => a.time - b.time);
    for (const [i, sample] of held.entries()) {
      const { latestTime, latestOffset } = this.recorder;
      const gap = sample.time + (this.offset ?? 0) - latestTime;
      if (i === 0 && gap < 0) {
        const isShared = Math.abs(sample.time + latestOffset - latestTime) <= FAR_BEHIND_SECONDS;
        this.offset = isShared ? latestOffset : await this.moveOn(sample, 'The clock starts again');
      } else if (gap > FAR_AHEAD_SECONDS && (await this.recorder.isTooLongToWrite(gap)))
        this.offset = await this.moveOn(sample, 'The clock leaps ahead, and the gap is left out');
      await this.recorder.add([this.placed(sample)]);
    }
  }

  private async openingOffset(first: Sample): Promise<number> {
    const { latestTime, latestOffset } = this.recorder;
    const [offset, slack] = this.overlaps ? [latestOffset, FAR_BEHIND_SECONDS] : [0, 0];
    if (first.time + offset < latestTime - slack)
      return this.moveOn(first, 'A new connection starts its clock again');
    if (Number.isFinite(latestTime)) [this.last, this.heardAt] = [latestTime - slack, this.recorder.heardAt];
    return offset;
  }

  /** The offset that puts the line at the next tick. */
  private async moveOn({ time, line }: Sample, title: string): Promise<number> {
    const offset = await this.recorder.offsetToFollow(time);
    this.reading.note('assumed', title, `its times are moved by ${formatNumber(offset, 3)} s`, line);
    return offset;
  }

  /** The clock has gone on as before, so the held lines were late, or wrong. */
  private withoutStrays(last: number): Sample[] {
    const held = this.release();
    const isLate = ({ time }: Sample): boolean => time + (this.offset ?? 0) < last;
    for (const { time, line } of oneByOne(held.filter((each) => !isLate(each))))
      this.reading.noteStray(time, last - (this.offset ?? 0), line);
    return held.filter(isLate).map((each) => this.placed(each));
  }

  private placed(sample: Sample): Sample {
    sample.time += this.offset ?? 0;
    sample.play = this.recorder.play;
    this.last = Math.max(this.last ?? -Infinity, sample.time);
    return sample;
  }

  private release(): Sample[] {
    this.heldTimes.clear();
    return this.held.splice(0);
  }
}
