import { getOrAdd } from '../base/collections.ts';
import { type ColumnInfo, EMPTY, unquantise } from '../base/columns.ts';
import { mention } from '../base/events.ts';
import type { Entity, SubjectId, Tick } from '../base/ids.ts';
import type { Catalogue } from '../recording/format.ts';
import type { FrameBlock } from '../recording/frame-block.ts';
import type { Recording } from '../recording/recording.ts';
import type { EventIndex } from './event-index.ts';
import { countUpTo, Numbering, type Pages, saveEach, TickRows } from './pages.ts';

/** A stretch of ticks, and how many pixels it is drawn in. Answers never hold more items than pixels. */
export interface TimeWindow {
  from: number;
  to: number;
  pixels: number;
}

/** Lasts until the next span's tick. */
export interface Span {
  tick: Tick;
  label: string;
}

export interface Marker {
  tick: Tick;
  routine: boolean;
}

export const ticksPerPixel = ({ from, to, pixels }: TimeWindow): number => (to - from) / pixels;

function labelOf({ type, labels, quantum }: ColumnInfo, value: number, { entities }: Catalogue): string {
  if (type === 'entity') return entities[value] ? mention(entities[value].id) : '';
  return labels
    ? (labels[value] ?? '')
    : value === 0 || value === EMPTY
      ? ''
      : String(unquantise(value, quantum));
}

/** A large group's members are each looked at more coarsely, so that all of them give about this many spans. */
const MAX_MERGED_SPANS = 100_000;

/** When each entity's label in one column changed. */
export class LaneIndex {
  /** The last tick that it knows. */
  private lastTick = -1;
  private readonly labels = new Numbering<string>();
  /** The last tick's values, and what they stood for. */
  private latest: { values: Int32Array | undefined; meaning: string } | undefined;
  private readonly current: number[] = [];
  /** Only for entities that have had a label. */
  private readonly changes = new Map<number, TickRows>();

  constructor(
    readonly column: string,
    private readonly recording: Recording,
    private readonly pages: Pages,
  ) {
    this.labels.numberOf('', '');
  }

  /** Blocks must be added in order. */
  addBlock({ firstTick, lastTick, columns }: FrameBlock): void {
    this.lastTick = lastTick;
    const column = columns.get(this.column);
    if (!column) return;
    const { current, labels } = this;
    const meaning = JSON.stringify(column.info);
    const carried = this.latest?.meaning === meaning ? this.latest.values : undefined;
    this.latest = { values: column.ticks.at(-1), meaning };
    const numbers = new Map<number, number>();
    const numberOf = (value: number): number => {
      const label = labelOf(column.info, value, this.recording.catalogue);
      return getOrAdd(numbers, value, () => labels.numberOf(label, label));
    };
    column.ticks.forEach((values, offset) => {
      const before = offset > 0 ? column.ticks[offset - 1] : carried;
      if (values === before) return;
      while (current.length < values.length) current.push(0);
      for (let entity = 0; entity < values.length; entity++) {
        if (before && values[entity] === before[entity]) continue;
        const label = numbers.get(values[entity]) ?? numberOf(values[entity]);
        if (label === current[entity]) continue;
        current[entity] = label;
        getOrAdd(this.changes, entity, () => new TickRows(this.pages, 2)).add([firstTick + offset, label]);
      }
    });
  }

  save() {
    return { column: this.column, labels: this.labels.values, changes: saveEach(this.changes) };
  }

  restore({ labels, changes }: ReturnType<LaneIndex['save']>): void {
    this.lastTick = this.recording.lastTick;
    for (const label of labels) this.labels.numberOf(label, label);
    for (const [entity, rows] of changes) this.changes.set(entity, new TickRows(this.pages, 2).restore(rows));
  }

  isUsedBy(entity: Entity): boolean {
    return this.changes.has(entity);
  }

  /** Each change from one label to another, of all entities unless some are given. */
  *transitions(
    entities: Iterable<Entity> = this.changes.keys(),
  ): Generator<[from: string, to: string, Tick, Entity]> {
    for (const entity of entities) {
      const rows = this.changes.get(entity);
      const labelAt = (i: number): string => this.labels.values[rows?.valueAt(i, 1) ?? 0];
      for (let i = 1; rows && i < rows.length; i++)
        yield [labelAt(i - 1), labelAt(i), rows.tickAt(i), entity];
    }
  }

  /** For several entities, each label that any of them has. */
  mergedSpansIn(entities: number[], window: TimeWindow): Span[] {
    const pixels = Math.min(window.pixels, Math.ceil(MAX_MERGED_SPANS / entities.length));
    const changes = entities
      .flatMap((entity, i) => this.spansIn(entity, { ...window, pixels }).map((span) => ({ ...span, i })))
      .sort((a, b) => a.tick - b.tick);
    const current = entities.map(() => '');
    const holders = new Map<string, number>();
    const pixelOf = (tick: Tick): number => Math.floor((tick - window.from) / ticksPerPixel(window));
    const merged: Span[] = [];
    changes.forEach(({ tick, label: own, i }, n) => {
      const others = (holders.get(current[i]) ?? 1) - 1;
      if (others > 0) holders.set(current[i], others);
      else holders.delete(current[i]);
      if ((current[i] = own)) holders.set(own, (holders.get(own) ?? 0) + 1);
      const next = changes[n + 1]?.tick ?? Infinity;
      if (pixelOf(next) === pixelOf(tick)) return;
      const label = [...holders.keys()].sort().join(', ');
      if (merged.at(-1)?.label !== label) merged.push({ tick, label });
    });
    return merged;
  }

  /** An empty label ends them where the indexing has got to. */
  spansIn(entity: Entity, window: TimeWindow): Span[] {
    const rows = this.changes.get(entity);
    if (!rows) return [];
    const spans: Span[] = [];
    let i = Math.max(0, countUpTo(rows, window.from) - 1);
    while (i < rows.length && rows.tickAt(i) <= window.to) {
      spans.push({ tick: rows.tickAt(i), label: this.labels.values[rows.valueAt(i, 1)] });
      i = Math.max(i + 1, countUpTo(rows, rows.tickAt(i) + ticksPerPixel(window)) - 1);
    }
    const isCutShort = this.lastTick < Math.min(window.to, this.recording.lastTick);
    return isCutShort ? [...spans, { tick: this.lastTick + 1, label: '' }] : spans;
  }
}

/** Every event gets a routine marker. Notable ones get another, which comes later and is drawn on top. */
export function markersIn(index: EventIndex, subject: SubjectId, window: TimeWindow): Marker[] {
  return [true, false].flatMap((routine) => {
    const list = index.list({ subjects: [subject], routine });
    const markers: Marker[] = [];
    for (let i = countUpTo(list, window.from - 1); i < list.length && list.tickAt(i) <= window.to;) {
      markers.push({ tick: list.tickAt(i), routine });
      i = Math.max(i + 1, countUpTo(list, list.tickAt(i) + ticksPerPixel(window)));
    }
    return markers;
  });
}

/** How many events fall in each pixel. */
export function eventDensity(index: EventIndex, routine: boolean, window: TimeWindow): number[] {
  const list = index.list({ routine });
  const before = Array.from({ length: window.pixels + 1 }, (_, pixel) =>
    countUpTo(
      list,
      pixel === window.pixels ? window.to : Math.ceil(window.from + pixel * ticksPerPixel(window)) - 1,
    ),
  );
  return before.slice(1).map((count, pixel) => count - before[pixel]);
}
