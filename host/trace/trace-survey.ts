import { InputError } from '../../core/base/errors.ts';
import { plural } from '../../core/base/text.ts';
import type { Bounds } from '../../core/math/geometry.ts';
import { type Clock, tickAt } from '../../core/trace/clock.ts';
import { TRACE_LIMITS } from '../../core/trace/limits.ts';
import { refuseCrowd } from '../../core/trace/roster.ts';
import type { Sample } from '../../core/trace/sample.ts';

/** What a trace comes to as a whole, so that one beyond the limits is refused before any of it is recorded. */
export class TraceSurvey {
  area: Bounds | undefined;
  private earliest: Sample | undefined;
  private latest: Sample | undefined;
  private readonly ids = new Set<string>();

  constructor(private readonly file: string) {}

  add(sample: Sample): void {
    const { id, time, x, y, line } = sample;
    if (time < (this.earliest?.time ?? Infinity)) this.earliest = sample;
    if (time > (this.latest?.time ?? -Infinity)) this.latest = sample;
    if (id !== undefined && !this.ids.has(id)) refuseCrowd(this.ids.add(id).size, { file: this.file, line });
    if (x === undefined || y === undefined) return;
    const { min, max } = (this.area ??= { min: { x, y, z: 0 }, max: { x, y, z: 0 } });
    [min.x, min.y, max.x, max.y] = [
      Math.min(min.x, x),
      Math.min(min.y, y),
      Math.max(max.x, x),
      Math.max(max.y, y),
    ];
  }

  lastTick(clock: Clock): number {
    const { earliest, latest, file, ids } = this;
    const ticks = tickAt(clock, latest?.time ?? clock.start);
    const limit = Math.min(TRACE_LIMITS.ticks, Math.floor(TRACE_LIMITS.entityTicks / ids.size));
    if (ticks <= limit) return ticks;
    throw new InputError(
      `from ${earliest?.time} s on line ${earliest?.line} to ${latest?.time} s here are ${ticks} ticks, and the limit for ${plural(ids.size, 'id')} is ${limit}. Check that these times are in seconds, or lower --rate`,
      { file, line: latest?.line },
    );
  }
}
