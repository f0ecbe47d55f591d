import { lastIndexAtOrBefore } from '../base/collections.ts';
import { type ColumnInfo, unquantise } from '../base/columns.ts';
import { mention, type SubjectId } from '../base/events.ts';
import type { Catalogue } from '../recording/format.ts';
import type { FrameBlock } from '../recording/frame-block.ts';
import type { EventIndex } from './event-index.ts';

/** A stretch of ticks, and how many pixels it is drawn in. Answers never hold more items than pixels. */
export interface TimeWindow {
  from: number;
  to: number;
  pixels: number;
}

/** Lasts until the next span's tick. */
export interface Span {
  tick: number;
  label: string;
}

export interface Marker {
  tick: number;
  routine: boolean;
}

export const ticksPerPixel = ({ from, to, pixels }: TimeWindow): number => (to - from) / pixels;

function labelOf({ type, labels, quantum }: ColumnInfo, value: number, { entities }: Catalogue): string {
  if (type === 'entity') return entities[value] ? mention(entities[value].id) : '';
  return labels ? (labels[value] ?? '') : value === 0 ? '' : String(unquantise(value, quantum));
}

/** When each entity's label in one column changed. */
export class LaneIndex {
  private readonly spans: Span[][] = [];

  constructor(
    readonly column: string,
    private readonly catalogue: Catalogue,
  ) {}

  /** Blocks must be added in order. */
  addBlock({ firstTick, columns }: FrameBlock): void {
    const { info, ticks = [] } = columns.get(this.column) ?? {};
    ticks.forEach((values, offset) => {
      const before = ticks[offset - 1];
      if (values === before) return;
      for (let entity = 0; entity < values.length; entity++) {
        if (before && values[entity] === before[entity]) continue;
        const label = info ? labelOf(info, values[entity], this.catalogue) : '';
        const spans = (this.spans[entity] ??= []);
        if (spans.at(-1)?.label !== label) spans.push({ tick: firstTick + offset, label });
      }
    });
  }

  isUsedBy(entity: number): boolean {
    return this.spans[entity]?.some(({ label }) => label !== '') ?? false;
  }

  /** For several entities, each label that any of them has. */
  mergedSpansIn(entities: number[], window: TimeWindow): Span[] {
    const changes = entities
      .flatMap((entity, i) => this.spansIn(entity, window).map((span) => ({ ...span, i })))
      .sort((a, b) => a.tick - b.tick);
    const current = entities.map(() => '');
    const merged: Span[] = [];
    for (const { tick, label: own, i } of changes) {
      current[i] = own;
      const label = [...new Set(current)].filter(Boolean).sort().join(', ');
      if (merged.at(-1)?.tick === tick) merged.pop();
      if (merged.at(-1)?.label !== label) merged.push({ tick, label });
    }
    return merged;
  }

  spansIn(entity: number, window: TimeWindow): Span[] {
    const all = this.spans[entity] ?? [];
    const indexAt = (tick: number): number => lastIndexAtOrBefore(all.length, (i) => all[i].tick, tick);
    const spans: Span[] = [];
    for (let i = Math.max(0, indexAt(window.from)); i < all.length && all[i].tick <= window.to;) {
      spans.push(all[i]);
      i = Math.max(i + 1, indexAt(all[i].tick + ticksPerPixel(window)));
    }
    return spans;
  }
}

/** Notable events come after routine ones, so that they are drawn on top. */
export function markersIn(index: EventIndex, subject: SubjectId, window: TimeWindow): Marker[] {
  return [true, false].flatMap((routine) => {
    const positions = index.positions({ subjects: [subject], routine });
    const markers: Marker[] = [];
    for (let i = index.countUpTo(positions, window.from - 1); i < positions.length;) {
      const tick = index.tickAt(positions[i]);
      if (tick > window.to) break;
      if (index.isRoutine(positions[i]) === routine) markers.push({ tick, routine });
      i = Math.max(i + 1, index.countUpTo(positions, tick + ticksPerPixel(window)));
    }
    return markers;
  });
}

/** How many events fall in each pixel. */
export function eventDensity(index: EventIndex, routine: boolean, window: TimeWindow): number[] {
  const positions = index.positions({ routine });
  const before = (pixel: number): number =>
    pixel === window.pixels
      ? index.countUpTo(positions, window.to)
      : index.countUpTo(positions, Math.ceil(window.from + pixel * ticksPerPixel(window)) - 1);
  return Array.from({ length: window.pixels }, (_, pixel) => before(pixel + 1) - before(pixel));
}
