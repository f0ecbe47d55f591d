// Small memories and readers that several detectors share.
import type { ThresholdName } from '../../base/checks.ts';
import { getOrAdd, withRoom } from '../../base/collections.ts';
import { EMPTY, unquantise } from '../../base/columns.ts';
import type { RecordedEvent } from '../../base/events.ts';
import type { Entity, RowRef, Tick } from '../../base/ids.ts';
import { formatNumber } from '../../base/text.ts';
import { length3, type Point } from '../../math/geometry.ts';
import type { Frame, FrameColumn } from '../../recording/frame.ts';
import type { Moment } from '../moments.ts';
import type { DetectorContext, DetectorMaker, Sighting } from './detector.ts';

/** The columns that say where an entity is, and whether it lives. */
export const BODY = ['x', 'y', 'z', 'state', 'alive'];

const NOTHING = new Int32Array(0);

/** A column's stored values. Where the recording has no such column, every entity reads as undefined. */
export const valuesOf = (frame: Frame, name: string): Int32Array =>
  frame.columns.get(name)?.values ?? NOTHING;

export const numberIn = (column: FrameColumn | undefined, entity: Entity, fallback = 0): number =>
  column && (column.values[entity] ?? EMPTY) !== EMPTY
    ? unquantise(column.values[entity], column.info.quantum)
    : fallback;

function numbersOf({ columns, count }: Frame, name: string, numbers: Float64Array): Float64Array {
  const column = columns.get(name);
  if (!column) return numbers;
  const [values, quantum] = [column.values, column.info.quantum];
  for (let entity = 0; entity < count; entity++) numbers[entity] = unquantise(values[entity], quantum);
  return numbers;
}

const placesByFrame = new WeakMap<Frame, Places>();

/** Detectors share them. */
export const placesIn = (frame: Frame): Places => getOrAdd(placesByFrame, frame, () => new Places(frame));

/** The positions in a frame, for those who read them all. */
class Places {
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly z: Float64Array;

  constructor(frame: Frame) {
    const { count } = frame;
    const all = new Float64Array(3 * count);
    this.x = numbersOf(frame, 'x', all.subarray(0, count));
    this.y = numbersOf(frame, 'y', all.subarray(count, 2 * count));
    this.z = numbersOf(frame, 'z', all.subarray(2 * count));
  }

  of(entity: Entity): Point {
    return { x: this.x[entity], y: this.y[entity], z: this.z[entity] };
  }

  distance(a: number, b: number): number {
    return length3(this.x[b] - this.x[a], this.y[b] - this.y[a], this.z[b] - this.z[a]);
  }
}

/** Which of a column's labels match each pattern, by its source. The frames of a block share their labels. */
const matchesByLabels = new WeakMap<string[], Map<string, Uint8Array>>();

function matchesOf(labels: string[], pattern: RegExp): Uint8Array {
  const known = getOrAdd(matchesByLabels, labels, () => new Map<string, Uint8Array>());
  return getOrAdd(known, pattern.source, () =>
    Uint8Array.from(labels, (label) => Number(pattern.test(label))),
  );
}

/** Whether an entity's label matches. Traces spell their states as they like, so it takes a pattern. */
export function labelled(frame: Frame, name: string, pattern: RegExp): (entity: Entity) => boolean {
  const column = frame.columns.get(name);
  if (!column?.info.labels) return () => false;
  const [values, matches] = [column.values, matchesOf(column.info.labels, pattern)];
  return (entity) => matches[values[entity]] === 1;
}

/** Sets the flag of each entity whose label matches. It is for those who ask about everybody. */
export function flagLabelled(
  flags: Uint8Array,
  flag: number,
  frame: Frame,
  name: string,
  pattern: RegExp,
): void {
  const column = frame.columns.get(name);
  if (!column?.info.labels) return;
  const [values, matches] = [column.values, matchesOf(column.info.labels, pattern)];
  for (let entity = 0; entity < values.length; entity++)
    if (matches[values[entity]] === 1) flags[entity] = flag;
}

const [GONE, FIGHTING, EVADING] = [/^(absent|dead|object|)$/i, /^fighting$/, /^evad/i];

/** `living`, as a flag for each entity. */
export function livingIn(frame: Frame): Uint8Array {
  const [flags, alive] = [new Uint8Array(frame.count).fill(1), valuesOf(frame, 'alive')];
  for (let entity = 0; entity < alive.length; entity++) if (alive[entity] === 0) flags[entity] = 0;
  flagLabelled(flags, 0, frame, 'state', GONE);
  return flags;
}

/** Of the living, those who neither fight nor evade. */
export function atEaseIn(frame: Frame, alive: Uint8Array): Uint8Array {
  const [flags, targets] = [alive.slice(), frame.columns.has('combat') ? NOTHING : valuesOf(frame, 'target')];
  for (let entity = 0; entity < targets.length; entity++) if (targets[entity] >= 0) flags[entity] = 0;
  flagLabelled(flags, 0, frame, 'combat', FIGHTING);
  flagLabelled(flags, 0, frame, 'state', EVADING);
  return flags;
}

export function living(frame: Frame): (entity: Entity) => boolean {
  const [isGone, alive] = [labelled(frame, 'state', GONE), valuesOf(frame, 'alive')];
  return (entity) => entity < frame.count && alive[entity] !== 0 && !isGone(entity);
}

/** A trace has no combat column, and is in a fight when it has a target. */
export function fighting(frame: Frame): (entity: Entity) => boolean {
  const targets = valuesOf(frame, 'target');
  return frame.columns.has('combat') ? labelled(frame, 'combat', FIGHTING) : (entity) => targets[entity] >= 0;
}

export const evading = (frame: Frame): ((entity: Entity) => boolean) => labelled(frame, 'state', EVADING);

/** The row of the waypoint that it is heading for. */
export function waypointRowOf({ lookup }: DetectorContext, frame: Frame, entity: Entity): RowRef | undefined {
  const path = lookup.catalogue.paths[frame.number('path', entity, -1)]?.id;
  return path && (path.startsWith('scenario_') ? path : `${path}/${frame.number('waypoint', entity)}`);
}

/** The facts of a sighting that has gone past a threshold. */
export type Excess = { since: Tick; measured: number; limit: ThresholdName };

/** Remembers since when a condition has held for each of several things. Tell it at every look. */
export class Streaks {
  /** The tick after each one's start, or 0. */
  private starts = new Int32Array(0);
  private readonly ticks: number;

  constructor(
    private readonly context: DetectorContext,
    private readonly limit: ThresholdName,
  ) {
    this.ticks = context.ticksIn(context.limit(limit));
  }

  /** Once it has held for long enough, the facts of a sighting. */
  note(index: number, tick: Tick, holds: boolean): Excess | undefined {
    if (holds) return this.extend(index, tick);
    if (index < this.starts.length) this.starts[index] = 0;
    return undefined;
  }

  private extend(index: number, tick: Tick): Excess | undefined {
    const since = ((this.starts = withRoom(this.starts, index + 1))[index] ||= tick + 1) - 1;
    if (tick - since < this.ticks) return undefined;
    return { since, measured: this.context.secondsIn(tick - since), limit: this.limit };
  }
}

/** Counts how often each of several things has lately happened. */
export class Bursts {
  private readonly recent = new Map<string, number[]>();

  constructor(
    private readonly context: DetectorContext,
    private readonly limit: ThresholdName,
    private readonly seconds: number,
  ) {}

  /** Once it has happened often enough, the facts of a sighting. */
  add(key: string, tick: Tick): Excess | undefined {
    const { context, limit } = this;
    const ticks = getOrAdd(this.recent, key, () => []);
    ticks.push(tick);
    while (ticks[0] < tick - context.ticksIn(this.seconds)) ticks.shift();
    const measured = ticks.length;
    return measured >= context.limit(limit) ? { since: ticks[0], measured, limit } : undefined;
  }
}

export const forSeconds = (seconds: number): string => `for ${formatNumber(seconds, 1)} s`;

type EventJudge = (event: RecordedEvent, context: DetectorContext) => Omit<Sighting, 'subjects'> | undefined;

/** Makes a detector that judges each event by itself. Events of one row are one finding, unless a key says otherwise. */
export function eventDetector(judge: EventJudge): DetectorMaker {
  return (context) => ({
    columns: [],
    look({ frame, events }) {
      for (const event of events) {
        const { subject, source } = event;
        const seen = judge(event, context);
        if (seen) context.report(frame, { subjects: [subject], key: source, source, ...seen });
      }
    },
  });
}

/** The cause of an event, if that happened in the same tick. */
export const causeWithin = ({ events }: Moment, { cause }: RecordedEvent): RecordedEvent | undefined =>
  events.find(({ id }) => id === cause);
