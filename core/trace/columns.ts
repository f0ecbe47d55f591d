import { getOrAdd, withRoom } from '../base/collections.ts';
import type { ColumnInfo } from '../base/columns.ts';
import type { Entity } from '../base/ids.ts';
import type { Space } from '../base/space.ts';
import { compareText } from '../base/text.ts';
import { Hasher } from '../math/hash.ts';
import { LATENESS_COLUMN } from '../recording/frame.ts';
import { TRACE_LIMITS } from './limits.ts';
import { headingQuantum, positionQuantum } from './presets.ts';
import { ABSENT, MAX_STORED } from './sample.ts';

/**
 * Steps to the unit. A number starts at the finest, and moves on when a value no longer fits 32 bits.
 * The first two hold both decimal and binary fractions exactly.
 */
const SCALES = [1_280_000, 160_000, 10_000, 1000, 100, 10, 1, 1e-1, 1e-2, 1e-3, 1e-6, 1e-9];
const ZERO_UNLESS_GIVEN = ['alive', 'moving', 'flying', LATENESS_COLUMN];
const OVERFLOW_LABEL = '(too many)';

/** One value for each entity, at the tick being made. */
export class TraceColumn {
  values = new Float64Array(0);
  private readonly codes = new Map<string, number>();
  readonly labelHash = new Hasher();

  constructor(
    /** Replaced and never changed, apart from new labels: a block in progress keeps the old one. */
    public info: ColumnInfo,
    readonly empty = 0,
  ) {
    info.labels?.forEach((label, code) => this.codes.set(label, code));
  }

  reserve(count: number): void {
    this.values = withRoom(this.values, count, this.empty);
  }

  setNumber(entity: Entity, value: number): void {
    const size = Math.abs(value);
    if (size > MAX_STORED * this.info.quantum)
      this.info = { ...this.info, quantum: 1 / (SCALES.find((scale) => size * scale <= MAX_STORED) ?? 1) };
    this.values[entity] = value + 0;
  }

  /** Returns whether the text was kept whole. */
  setLabel(entity: Entity, text: string): boolean {
    const { labels = [] } = this.info;
    let label = text.slice(0, TRACE_LIMITS.labelLength);
    if (!this.codes.has(label) && labels.length >= TRACE_LIMITS.labels) label = OVERFLOW_LABEL;
    this.values[entity] = getOrAdd(this.codes, label, () => {
      this.labelHash.text(label);
      return labels.push(label) - 1;
    });
    return label === text;
  }

  labelOf(entity: Entity): string {
    return this.info.labels?.[this.values[entity]] ?? '';
  }
}

function fieldColumn(name: string, type: ColumnInfo['type']): TraceColumn {
  if (type === 'label') return new TraceColumn({ name, type, quantum: 1, labels: [''] });
  const quantum = type === 'number' ? 1 / SCALES[0] : 1;
  const isIndex = type === 'entity' || type === 'path' || name === 'slot';
  return new TraceColumn(
    { name, type, quantum },
    isIndex ? -1 : ZERO_UNLESS_GIVEN.includes(name) ? 0 : Number.NaN,
  );
}

/** A trace's columns: those that the simulation has too, and one for each field from its first value on. */
export class TraceColumns {
  readonly x: TraceColumn;
  readonly y: TraceColumn;
  readonly z: TraceColumn;
  readonly heading: TraceColumn;
  readonly state = new TraceColumn({ name: 'state', type: 'label', quantum: 1, labels: [ABSENT] });
  readonly alive = fieldColumn('alive', 'flag');
  /** The fields come in order of name, so that the order of a line's keys does not matter. */
  all: TraceColumn[];
  private readonly fixed: TraceColumn[];
  private readonly fields = new Map<string, TraceColumn>();
  private readonly nested = new Map<string, TraceColumn[]>();
  private count = 0;

  constructor(space: Space) {
    [this.x, this.y, this.z] = ['x', 'y', 'z'].map(
      (name) => new TraceColumn({ name, type: 'number', quantum: positionQuantum(space), smooth: true }),
    );
    this.heading = new TraceColumn({
      name: 'heading',
      type: 'number',
      quantum: headingQuantum(space),
      unit: 'rad',
    });
    this.all = this.fixed = [this.x, this.y, this.z, this.heading, this.state, this.alive];
  }

  reserve(count: number): void {
    if (count <= this.count) return;
    this.count = count;
    for (const column of this.all) column.reserve(count);
  }

  existing(name: string): TraceColumn | undefined {
    return this.fields.get(name);
  }

  /** A field, and all that have been nested in it. */
  within(name: string): TraceColumn[] {
    return getOrAdd(this.nested, name, () =>
      this.all.filter(({ info }) => `${info.name}.`.startsWith(`${name}.`)),
    );
  }

  /** A field that changes its type in a live trace keeps its values. */
  field(name: string, type: ColumnInfo['type']): TraceColumn {
    const old = this.fields.get(name);
    if (old?.info.type === type) return old;
    const column = fieldColumn(name, type);
    column.reserve(this.count);
    old?.values.subarray(0, this.count).forEach((value, entity) => {
      if (type !== 'label') column.setNumber(entity, value);
      else if (!Object.is(value, old.empty))
        column.setLabel(entity, String(old.info.type === 'flag' ? value === 1 : value));
    });
    this.fields.set(name, column);
    this.nested.clear();
    const sorted = [...this.fields.values()].sort((a, b) =>
      compareText(a.info.name.toLowerCase(), b.info.name.toLowerCase()),
    );
    this.all = [...this.fixed, ...sorted];
    return column;
  }
}
