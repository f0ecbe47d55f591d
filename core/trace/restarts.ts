// A game that is played twice into one file starts its clock again. Lines that are only out of order do not count.
import { formatNumber } from '../base/text.ts';
import { type Crowd, oneByOne, sizeOf } from './crowd.ts';
import type { TraceReading } from './reading.ts';
import type { Sample } from './sample.ts';

/** A smaller step back, in seconds, is disorder. */
const FAR_BEHIND = 1;
/** The clock has really gone back once this many different times, or lines, have followed from there. */
const [CONFIRMING_TIMES, CONFIRMING_LINES] = [3, 200_000];
/** A file is shuffled if more of its lines than this go back in their entity's time. */
const MAX_DISORDER = 0.05;
const MIN_LINES = 5;

/** Lays the plays of one file after each other. */
export class Restarts {
  private play = 0;
  private offset = 0;
  /** Of this play, in its own times. */
  private readonly latestOf = new Map<string | undefined, number>();
  /** The latest crowd, whose time is not yet in `latestOf`. */
  private crowd: { ids: string[]; time: number } | undefined;
  private earliest = Infinity;
  private latest = -Infinity;
  private gap = 0;
  private lines = 0;
  private stepsBack = 0;
  private held: [Sample, length: number][] = [];
  private readonly heldTimes = new Set<number>();

  constructor(
    private readonly reading: TraceReading,
    private readonly take: (sample: Sample, length: number) => void,
  ) {}

  add(sample: Sample, length: number): void {
    if (sample.crowd && sample.time < this.latest - FAR_BEHIND) {
      for (const member of oneByOne([sample])) this.add(member, length / sizeOf(sample));
      return;
    }
    const isOrderly = this.lines >= MIN_LINES && this.stepsBack <= MAX_DISORDER * this.lines;
    const isBehind = isOrderly && sample.time < this.latest - FAR_BEHIND && !this.reading.isCapture;
    if (!isBehind) {
      this.end();
      return this.pass(sample, length);
    }
    const isEnough = this.heldTimes.add(sample.time).size > CONFIRMING_TIMES;
    if (this.held.push([sample, length]) < CONFIRMING_LINES && !isEnough) return;
    const held = this.held.map(([each]) => each);
    const isAscending = held.every(({ time }, i) => !(time < held[i - 1]?.time));
    // An earlier stretch that comes later in the file does not overlap what has been read.
    const overlaps = sample.time >= this.earliest - FAR_BEHIND;
    this.settle();
    const repeats = held.some(
      ({ id, time, x }) => x !== undefined && time < (this.latestOf.get(id) ?? -Infinity) - FAR_BEHIND,
    );
    if (isAscending && overlaps && repeats) this.beginPlay(held[0]);
    this.end();
  }

  /** Call it after the last line. */
  end(): void {
    if (this.held.length === 0) return;
    this.heldTimes.clear();
    for (const [sample, length] of this.held.splice(0)) this.pass(sample, length);
  }

  private beginPlay({ time, line }: Sample): void {
    this.offset += this.latest + this.gap - time;
    this.play++;
    this.reading.note(
      'assumed',
      'The clock starts again',
      `its times are moved by ${formatNumber(this.offset, 3)} s`,
      line,
    );
    [this.earliest, this.latest] = [Infinity, -Infinity];
    this.latestOf.clear();
  }

  private noteCrowd({ ids }: Crowd, time: number): void {
    const { crowd, stepsBack } = this;
    if (crowd?.ids === ids && time > crowd.time) {
      [this.gap, crowd.time] = [time - crowd.time, time];
      this.lines += ids.length;
      return;
    }
    for (const id of ids) this.note(id, time);
    if (this.stepsBack === stepsBack) this.crowd = { ids, time };
  }

  private settle(): void {
    const { crowd } = this;
    this.crowd = undefined;
    if (crowd && this.latestOf.get(crowd.ids[0]) !== crowd.time)
      for (const id of crowd.ids) this.latestOf.set(id, crowd.time);
  }

  private note(id: string | undefined, time: number): void {
    if (this.crowd) this.settle();
    const before = this.latestOf.get(id) ?? -Infinity;
    if (time < before) this.stepsBack++;
    else this.latestOf.set(id, time);
    if (time > before && before > -Infinity) this.gap = time - before;
    this.lines++;
  }

  private pass(sample: Sample, length: number): void {
    const { id, time, x, crowd } = sample;
    if (crowd) this.noteCrowd(crowd, time);
    else if (x !== undefined) this.note(id, time);
    this.earliest = Math.min(this.earliest, time);
    this.latest = Math.max(this.latest, time);
    this.take(this.play === 0 ? sample : { ...sample, time: time + this.offset, play: this.play }, length);
  }
}
