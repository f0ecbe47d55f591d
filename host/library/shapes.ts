// Copies internal values into the public shapes, field by field, so that nothing else can come to be relied on.
import type { EntityLookup } from '../../core/analysis/entity-lookup.ts';
import { sourceIdOf } from '../../core/analysis/source-state.ts';
import { EMPTY, unquantise } from '../../core/base/columns.ts';
import type { RecordedEvent } from '../../core/base/events.ts';
import type { Finding } from '../../core/base/findings.ts';
import { type Entity, groupId } from '../../core/base/ids.ts';
import type { Notice } from '../../core/base/notices.ts';
import { headingInSource } from '../../core/base/space.ts';
import type { Manifest } from '../../core/recording/format.ts';
import { BODILESS, type Frame } from '../../core/recording/frame.ts';
import type * as Public from './spoor.d.ts';

/** All that `entitiesIn` reads of a frame. */
export const ENTITY_COLUMNS = 'x y z heading name alive state moving entry level health ai target slot'.split(
  ' ',
);

const NO_VALUES = new Int32Array(0);

/**
 * One column's values at a tick. A trace may use one of Spoor's names for a value of another type.
 * One class for all columns, present or not, keeps the loop over entities fast.
 */
class ColumnReader {
  readonly isReference: boolean;
  private readonly values: Int32Array;
  private readonly labels: string[] | undefined;
  private readonly hasNumbers: boolean;
  private readonly quantum: number;

  constructor({ columns }: Frame, name: string) {
    const { values = NO_VALUES, info } = columns.get(name) ?? {};
    this.isReference = info?.type === 'entity' || info?.type === 'path';
    this.values = values;
    this.labels = info?.labels;
    this.hasNumbers = !!info && info.type !== 'label';
    this.quantum = info?.quantum ?? 1;
  }

  label(entity: Entity): string {
    return this.labels?.[this.values[entity]] ?? '';
  }

  number(entity: Entity, fallback = 0): number {
    return this.hasNumbers && this.values[entity] !== EMPTY
      ? unquantise(this.values[entity], this.quantum)
      : fallback;
  }
}

/** The same values as `sourceState` gives, with each column looked up once. */
export function entitiesIn(frame: Frame, lasting: EntityLookup, { space, trace }: Manifest): Public.Entity[] {
  const lookup = lasting.at(frame);
  const { entities } = lookup.catalogue;
  const [x, y, z, heading, name, alive, state, moving, entry, level, health, ai, target, slot] =
    ENTITY_COLUMNS.map(
      (column) =>
        new ColumnReader(frame, space.axes[2] === 'y' ? ({ y: 'z', z: 'y' }[column] ?? column) : column),
    );
  const hasStates = frame.columns.has('state');
  const found: Public.Entity[] = [];
  for (let i = 0; i < frame.count; i++) {
    const itsState = state.label(i);
    if (hasStates && BODILESS.includes(itsState)) continue;
    const { id, traceId = id, kind, guid, group } = entities[i];
    const itsEntry = entry.number(i);
    const itsSlot = slot.number(i, -1);
    const itsTarget = target.isReference ? entities[target.number(i, -1)]?.id : target.label(i) || undefined;
    found.push({
      id: traceId,
      kind,
      guid,
      entry: itsEntry > 0 ? itsEntry : undefined,
      name: name.label(i) || lookup.nameOf(i, itsEntry),
      x: x.number(i),
      y: y.number(i),
      z: z.number(i),
      heading: headingInSource(space, heading.number(i)),
      alive: alive.number(i, 1) === 1,
      state: itsState,
      moving: moving.number(i) === 1,
      health: level.number(i) > 0 ? health.number(i) : undefined,
      ai: ai.label(i) || undefined,
      target: trace && itsTarget ? sourceIdOf(lookup, itsTarget) : itsTarget,
      group: trace && group !== undefined && group < 0 ? (lookup.namedGroup(groupId(group)) ?? group) : group,
      slot: itsSlot < 0 ? undefined : itsSlot,
    });
  }
  return found;
}

export function publicEvent(event: RecordedEvent, frame: Frame, lookup: EntityLookup): Public.RecordedEvent {
  const { id, tick, subject, type, text, cause } = event;
  return {
    id,
    tick,
    subject: sourceIdOf(lookup.at(frame), subject),
    type,
    text: lookup.spell(text, frame),
    cause,
  };
}

export function publicFinding(finding: Finding): Public.Finding {
  const { rule, severity, message, ids, file, line, tick, endTick } = finding;
  return { rule, severity, message, ids, file, line, tick, endTick };
}

export const publicNotice = ({ level, title, count, cases }: Notice): Public.Notice => ({
  level,
  title,
  count,
  cases: cases.map(({ text, place }) => ({ text, file: place?.file, line: place?.line })),
});
