import { InputError } from '../../core/base/errors.ts';
import { formatClock, plural } from '../../core/base/text.ts';
import type { Bounds } from '../../core/math/geometry.ts';
import { type Clock, tickAt } from '../../core/trace/clock.ts';
import { oneByOne, sizeOf } from '../../core/trace/crowd.ts';
import { TRACE_LIMITS } from '../../core/trace/limits.ts';
import type { TraceReading } from '../../core/trace/reading.ts';
import { refuseCrowd } from '../../core/trace/roster.ts';
import type { Sample } from '../../core/trace/sample.ts';
import type { Setting } from '../../core/trace/timeline.ts';
import { Lifetimes } from './lifetimes.ts';

/** A shorter gap is never remarked on. */
const LONG_GAP_SECONDS = 600;
/** The first or last time is a stray if it lies this many times further off than all the others span. */
const STRAY_FACTOR = 100;
/** Enough different times at each end to tell a stray from a trace of few lines. */
const END_TIMES = 4;

/** Keeps the first line of each of the times that lie furthest in one direction, the furthest first. */
function keepIfExtreme(extremes: Sample[], sample: Sample, direction: 1 | -1): void {
  if (extremes[0]?.time === sample.time) return;
  const place = extremes.findIndex(({ time }) => direction * (sample.time - time) >= 0);
  if (place < 0 ? extremes.length === END_TIMES : extremes[place].time === sample.time) return;
  extremes.splice(place < 0 ? extremes.length : place, 0, sample);
  extremes.splice(END_TIMES);
}

/** What a trace comes to as a whole, so that one beyond the limits is refused before any of it is recorded. */
export class TraceSurvey {
  area: Bounds | undefined;
  private readonly earliest: Sample[] = [];
  private readonly latest: Sample[] = [];
  private readonly lifetimes: Lifetimes;
  private transientCount = 0;

  constructor(private readonly reading: TraceReading) {
    this.lifetimes = new Lifetimes((line) => reading.placeOf(line));
  }

  get idCount(): number {
    return this.lifetimes.count;
  }

  /** How many ids keep a slot for the whole recording. */
  get lastingCount(): number {
    return this.idCount - this.transientCount;
  }

  add(sample: Sample): void {
    const { x, y, crowd } = sample;
    keepIfExtreme(this.earliest, sample, -1);
    keepIfExtreme(this.latest, sample, 1);
    this.lifetimes.add(sample);
    if (x !== undefined && y !== undefined) this.cover(x, y);
    for (let i = 0; crowd && i < crowd.x.length; i++) this.cover(crowd.x[i], crowd.y[i]);
  }

  /** Lets short-lived entities share slots, if there are a great many. */
  findTransients(): Setting['lastTimeOfTransient'] {
    const [first, last] = this.ends;
    const { count = 0, lastTimeOf } = this.lifetimes.transients(last.time - first.time) ?? {};
    this.transientCount = count;
    const text = `${count} of them. Each is listed, and known by its id, only around its own ticks`;
    if (count > 0) this.reading.note('assumed', 'Short-lived entities are transients', text);
    return lastTimeOf;
  }

  private cover(x: number, y: number): void {
    const { min, max } = (this.area ??= { min: { x, y, z: 0 }, max: { x, y, z: 0 } });
    if (x < min.x) min.x = x;
    if (y < min.y) min.y = y;
    if (x > max.x) max.x = x;
    if (y > max.y) max.y = y;
  }

  /** The first and last line that count. One who gives a timeout expects silences, so then all do. */
  private get ends(): [first: Sample, last: Sample] {
    const [[first, second], [last, penultimate]] = [this.earliest, this.latest];
    if (this.latest.length < END_TIMES || this.reading.settings.timeout !== undefined) return [first, last];
    const isStray = (gap: number, rest: number): boolean =>
      gap > Math.max(LONG_GAP_SECONDS, STRAY_FACTOR * rest);
    if (isStray(last.time - penultimate.time, penultimate.time - first.time)) return [first, penultimate];
    return [isStray(second.time - first.time, last.time - second.time) ? second : first, last];
  }

  /** The sorted samples without the strays. `isNoted` gives notices of those, and of a gap that is most of the trace. */
  *withoutStrays(sorted: Iterable<Sample>, isNoted: boolean): Generator<Sample> {
    const [{ reading }, [first, last]] = [this, this.ends];
    const longGap = Math.max(LONG_GAP_SECONDS, (last.time - first.time) / 2);
    let before = first;
    for (const sample of sorted) {
      const { time, line } = sample;
      if (time < first.time || time > last.time) {
        for (const each of isNoted ? oneByOne([sample]) : []) reading.noteStray(time, before.time, each.line);
        continue;
      }
      if (isNoted && time - before.time > longGap) {
        const text = `it comes ${formatClock(1000 * (time - before.time))} after ${reading.describeLine(before.line + (before.crowd?.lineStep ?? 0) * (sizeOf(before) - 1))}. Check the times of both`;
        reading.note('warning', 'Most of the recording is one gap', text, line);
      }
      yield (before = sample);
    }
  }

  /** Whether it has transients, and would be within the limits without. Its hash must then be the same either way. */
  couldDoWithoutTransients(ticks: number): boolean {
    const { idCount, transientCount } = this;
    return (
      transientCount > 0 && idCount <= TRACE_LIMITS.entities && idCount * ticks <= TRACE_LIMITS.entityTicks
    );
  }

  lastTick(clock: Clock): number {
    const [{ reading }, [earliest, latest], lasting] = [this, this.ends, this.lastingCount];
    refuseCrowd(lasting, reading.placeOf(undefined));
    const ticks = tickAt(clock, latest.time);
    const limit = Math.min(TRACE_LIMITS.ticks, Math.floor(TRACE_LIMITS.entityTicks / lasting));
    if (ticks <= limit) return ticks;
    throw new InputError(
      `from ${earliest.time} s on ${reading.describeLine(earliest.line)} to ${latest.time} s here are ${ticks} ticks, and the limit for ${plural(lasting, 'id')} is ${limit}. If these times are not in seconds, give --time-unit. Or lower --rate`,
      reading.placeOf(latest.line),
    );
  }
}
