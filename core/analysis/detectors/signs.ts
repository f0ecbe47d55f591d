// Small memories and readers that several detectors share.

import { getOrAdd } from '../../base/collections.ts';
import { formatNumber } from '../../base/text.ts';
import { Watch } from './watch.ts';
import type { ThresholdName } from '../../base/checks.ts';
import type { RecordedEvent, RowRef } from '../../base/events.ts';
import type { Moment } from '../moments.ts';
import { Frame } from '../../recording/frame.ts';

const NOTHING = new Int32Array(0);

/** A column's stored values. Where the recording has no such column, every entity reads as undefined. */
export const valuesOf = (frame: Frame, name: string): Int32Array =>
  frame.columns.get(name)?.values ?? NOTHING;

/** Whether an entity's label matches. Traces spell their states as they like, so it takes a pattern. */
export function labelled(frame: Frame, name: string, pattern: RegExp): (entity: number) => boolean {
  const [values, matches] = [
    valuesOf(frame, name),
    frame.columns.get(name)?.info.labels?.map((label) => pattern.test(label)) ?? [],
  ];
  return (entity) => matches[values[entity]] ?? false;
}

export function living(frame: Frame): (entity: number) => boolean {
  const [isGone, alive] = [labelled(frame, 'state', /^(absent|dead|object|)$/i), valuesOf(frame, 'alive')];
  return (entity) => entity < frame.count && alive[entity] !== 0 && !isGone(entity);
}

/** A trace has no combat column, and is in a fight when it has a target. */
export function fighting(frame: Frame): (entity: number) => boolean {
  const targets = valuesOf(frame, 'target');
  return frame.columns.has('combat')
    ? labelled(frame, 'combat', /^fighting$/)
    : (entity) => targets[entity] >= 0;
}

export const evading = (frame: Frame): ((entity: number) => boolean) => labelled(frame, 'state', /^evad/i);

/** The row of the waypoint that it is heading for. */
export function waypointRowOf({ cast }: Watch, frame: Frame, entity: number): RowRef | undefined {
  const path = cast.catalogue.paths[frame.number('path', entity, -1)]?.id;
  return path && (path.startsWith('scenario_') ? path : `${path}/${frame.number('waypoint', entity)}`);
}

/** Remembers since when a condition has held for each of several things. Tell it at every look. */
export class Streaks {
  private readonly starts: (number | undefined)[] = [];
  private readonly ticks: number;

  constructor(watch: Watch, limit: ThresholdName) {
    this.ticks = watch.ticksIn(watch.limit(limit));
  }

  /** The tick at which it began to hold, once that is long enough ago. */
  since(index: number, tick: number, holds: boolean): number | undefined {
    if (!holds) return this.starts[index] === undefined ? undefined : (this.starts[index] = undefined);
    const start = (this.starts[index] ??= tick);
    return tick - start >= this.ticks ? start : undefined;
  }
}

/** Counts how often each of several things has lately happened. */
export class Bursts {
  private readonly recent = new Map<string, number[]>();

  constructor(
    private readonly watch: Watch,
    private readonly limit: ThresholdName,
    private readonly seconds: number,
  ) {}

  /** Once it has happened often enough, the facts of a sighting. */
  add(key: string, tick: number): { since: number; measured: number; limit: ThresholdName } | undefined {
    const { watch, limit } = this;
    const ticks = getOrAdd(this.recent, key, () => []);
    ticks.push(tick);
    while (ticks[0] < tick - watch.ticksIn(this.seconds)) ticks.shift();
    return ticks.length >= watch.limit(limit)
      ? { since: ticks[0], measured: ticks.length, limit }
      : undefined;
  }
}

/** The facts of a sighting that is measured by how long it has lasted. */
export function lasting(
  watch: Watch,
  { tick }: Frame,
  since: number,
  limit: ThresholdName,
): { since: number; measured: number; limit: ThresholdName } {
  return { since, measured: watch.secondsIn(tick - since), limit };
}

export const forSeconds = ({ measured }: { measured: number }): string =>
  `for ${formatNumber(measured, 1)} s`;

/** The cause of an event, if that happened in the same tick. */
export const causeWithin = ({ events }: Moment, { cause }: RecordedEvent): RecordedEvent | undefined =>
  events.find(({ id }) => id === cause);
