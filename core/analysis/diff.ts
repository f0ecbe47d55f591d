// Compares what two recordings hold, tick by tick.
import { EMPTY, unquantise } from '../base/columns.ts';
import type { RecordedEvent } from '../base/events.ts';
import type { Entity, SubjectId, Tick } from '../base/ids.ts';
import { formatNumber } from '../base/text.ts';
import type { Catalogue } from '../recording/format.ts';
import type { Frame } from '../recording/frame.ts';
import { isUnnamed } from '../recording/read-catalogue.ts';
import type { Recording } from '../recording/recording.ts';
import { isSlot, type Transients, withTransients } from '../recording/transients.ts';
import { EntityLookup } from './entity-lookup.ts';
import { type Moment, Pass } from './moments.ts';
import { extendSeries, type Series } from './plots.ts';

/** A value as people read it. Null stands for none. */
export type Shown = string | number | null;

export interface Difference {
  tick: Tick;
  entity?: SubjectId;
  field: string;
  a: Shown;
  b: Shown;
}

export interface Diff {
  equal: boolean;
  /** Why the two cannot be compared, if they cannot. */
  unrelated?: string;
  firstTick?: Tick;
  /** What differs at that tick. */
  first?: Difference;
  /** Whether that was found by simulating both again. */
  resimulated?: boolean;
  /** Why that could not be done, when it was needed. */
  unexplained?: string;
  /** Each entity's first recorded difference, in order of time. */
  spread: Difference[];
  /** How many entities differ, at each tick where that number changes. */
  differing: Series;
  /** The last tick that both have. */
  ticks: number;
}

/** These follow from others, which say more. */
const LAST_RESORTS = ['x', 'y', 'z', 'heading', 'moving'];
const HASH = 'hash';

/** Entities that a damaged catalogue no longer names are taken to be those that the other has in their places. */
const namedBy = ({ catalogue: own }: Recording, { catalogue: other }: Recording): Catalogue => ({
  ...own,
  entities: own.entities.map((entity, i) => (isUnnamed(entity.id) ? (other.entities[i] ?? entity) : entity)),
  paths: own.paths.length === 0 && own.entities.some(({ id }) => isUnnamed(id)) ? other.paths : own.paths,
});

function unrelatedness(a: Recording, b: Recording): string | undefined {
  const [mapA, mapB] = [a, b].map(({ manifest }) => manifest.simulation?.settings.map);
  const ids = new Set(namedBy(a, b).entities.map(({ id }) => id));
  if (a.lastTick < 0 || b.lastTick < 0) return 'one of them has no ticks';
  if (a.lastTick < b.firstTick || b.lastTick < a.firstTick) return 'they have no tick in common';
  if (mapA !== undefined && mapB !== undefined && mapA !== mapB)
    return `one is of map ${mapA}, and the other of map ${mapB}`;
  if (ids.size + b.catalogue.entities.length > 0 && !namedBy(b, a).entities.some(({ id }) => ids.has(id)))
    return 'they have no entity in common';
  const [msA, msB] = [a, b].map(({ manifest }) => manifest.tickMs);
  return msA === msB
    ? undefined
    : `one has ticks of ${formatNumber(msA)} ms, and the other of ${formatNumber(msB)} ms`;
}

/** An entity's value in a column, by name and not by index, so that it means the same in any recording. */
export function shownValue(
  { entities, paths }: Catalogue,
  frame: Frame,
  name: string,
  entity: Entity | undefined,
): Shown {
  const column = frame.columns.get(name);
  if (!column || entity === undefined || entity >= frame.count || column.values[entity] === EMPTY)
    return null;
  const { info, values } = column;
  if (info.type === 'entity' || info.type === 'path')
    return (info.type === 'entity' ? entities : paths)[values[entity]]?.id ?? null;
  return info.type === 'label' ? frame.label(name, entity) || null : unquantise(values[entity], info.quantum);
}

class Comparer {
  /** Every id of either, with its index in each. */
  private readonly pairs: { id: SubjectId; a: number | undefined; b: number | undefined }[];
  /** Whether an index means the same in both. */
  private readonly isAligned: boolean;
  /** Each column's values when they last agreed. Most columns share one array over many ticks. */
  private readonly agreed = new Map<string, Int32Array[]>();

  constructor(
    private readonly a: Catalogue,
    private readonly b: Catalogue,
    private readonly spread: Map<SubjectId, Difference>,
  ) {
    const [castA, castB] = [new EntityLookup(a), new EntityLookup(b)];
    const ids = new Set([...a.entities, ...b.entities].filter((info) => !isSlot(info)).map(({ id }) => id));
    this.pairs = [...ids].map((id) => ({ id, a: castA.entityOf(id), b: castB.entityOf(id) }));
    const agree = (ours: { id: string }[], theirs: { id: string }[]): boolean =>
      ours.every(({ id }, i) => id === (theirs[i]?.id ?? id));
    this.isAligned = agree(a.entities, b.entities) && agree(a.paths, b.paths);
  }

  /** Notes those that differ for the first time, and returns how many differ now. */
  compare(frameA: Frame, frameB: Frame): number {
    const differs = new Uint8Array(this.pairs.length);
    const hasTransients = !!(frameA.transients ?? frameB.transients);
    const names = [...new Set(['state', ...frameA.columns.keys(), ...frameB.columns.keys()])];
    for (const field of names.sort(
      (p, q) => Number(LAST_RESORTS.includes(p)) - Number(LAST_RESORTS.includes(q)),
    )) {
      const [ours, theirs] = [frameA.columns.get(field), frameB.columns.get(field)];
      if (!ours || !theirs) continue;
      const codesAgree =
        ours.info.quantum === theirs.info.quantum &&
        (ours.info.type === 'label'
          ? `${ours.info.labels}` === `${theirs.info.labels}`
          : this.isAligned || ours.info.type === 'number' || ours.info.type === 'flag');
      const agreed = this.agreed.get(field);
      if (agreed?.[0] === ours.values && agreed[1] === theirs.values) continue;
      this.agreed.set(field, [ours.values, theirs.values]);
      for (let i = 0; i < this.pairs.length; i++) {
        const { id, a = Infinity, b = Infinity } = this.pairs[i];
        if (codesAgree && ours.values[a] === theirs.values[b]) continue;
        this.agreed.delete(field);
        // A transient that has left is forgotten, and not at the same tick in both.
        const isForgotten =
          (a === Infinity || b === Infinity) && hasTransients && !frameA.isPresent(a) && !frameB.isPresent(b);
        if (differs[i] || isForgotten) continue;
        const [shownA, shownB] = [shownValue(this.a, frameA, field, a), shownValue(this.b, frameB, field, b)];
        if (shownA === shownB) continue;
        differs[i] = 1;
        if (!this.spread.has(id))
          this.spread.set(id, { tick: frameA.tick, entity: id, field, a: shownA, b: shownB });
      }
    }
    return differs.reduce((sum, each) => sum + each, 0);
  }
}

/** The first event that one has and the other lacks. Wording does not count. */
function eventDifference(
  tick: Tick,
  a: readonly RecordedEvent[],
  b: readonly RecordedEvent[],
): Difference | undefined {
  const factsOf = (event?: RecordedEvent): string => JSON.stringify([event?.type, event?.data]);
  const [ours, theirs] = [a, b].map((events) => new Map(events.map((event) => [event.id, event])));
  const odd = [...a, ...b].find(({ id }) => factsOf(ours.get(id)) !== factsOf(theirs.get(id)));
  if (!odd) return undefined;
  const [textA, textB] = [ours, theirs].map((events) => events.get(odd.id)?.text ?? null);
  return { tick, entity: odd.subject, field: 'event', a: textA, b: textB };
}

async function* momentsOf(recording: Recording, start: number): AsyncGenerator<Moment, undefined> {
  const pass = new Pass(recording);
  for (let moments = await pass.next(); moments; moments = await pass.next())
    yield* moments.filter(({ frame }) => frame.tick >= start);
}

/** The ticks that both have. Either may have gaps. */
async function* inStep(
  ours: AsyncGenerator<Moment, undefined>,
  theirs: AsyncGenerator<Moment, undefined>,
): AsyncGenerator<[Moment, Moment]> {
  let [{ value: left }, { value: right }] = [await ours.next(), await theirs.next()];
  while (left && right) {
    const lead = left.frame.tick - right.frame.tick;
    if (lead === 0) yield [left, right];
    if (lead <= 0) left = (await ours.next()).value;
    if (lead >= 0) right = (await theirs.next()).value;
  }
}

/** Where only the hashes differ, `first` is the differing event, or else the hash itself. */
export async function compareRecordings(
  a: Recording,
  b: Recording,
  onProgress?: (fraction: number) => unknown,
): Promise<Diff> {
  const [ticks, unrelated] = [Math.min(a.lastTick, b.lastTick), unrelatedness(a, b)];
  const start = Math.max(a.firstTick, b.firstTick);
  const differing: Series = { label: 'differing', ticks: [], values: [] };
  if (unrelated) return { equal: false, unrelated, spread: [], differing, ticks: 0 };

  const [ours, theirs, differences] = [namedBy(a, b), namedBy(b, a), new Map<SubjectId, Difference>()];
  let current: { comparer: Comparer; of: (Transients | undefined)[] } | undefined;
  // A trace's hash follows the order of its entities, which means nothing.
  const hashesCount = !!a.manifest.simulation && !!b.manifest.simulation;
  let first: Difference | undefined;
  for await (const [left, right] of inStep(momentsOf(a, start), momentsOf(b, start))) {
    const { tick } = left.frame;
    const of = [left.frame.transients, right.frame.transients];
    if (!current || of[0] !== current.of[0] || of[1] !== current.of[1])
      current = {
        of,
        comparer: new Comparer(withTransients(ours, of[0]), withTransients(theirs, of[1]), differences),
      };
    extendSeries(differing, tick, current.comparer.compare(left.frame, right.frame));
    const [hashA, hashB] = [left.frame.hash, right.frame.hash];
    first ??=
      differences.values().next().value ??
      eventDifference(tick, left.events, right.events) ??
      (hashesCount && hashA !== hashB ? { tick, field: HASH, a: hashA, b: hashB } : undefined);
    await onProgress?.(tick / Math.max(1, ticks));
  }
  const isClipped = [a, b].some(({ manifest }) => manifest.firstTick !== undefined);
  const hasLostEnd = [a, b].some(({ damage, lastTick }) => damage.some((each) => each.ticks[0] > lastTick));
  if (a.lastTick !== b.lastTick && !isClipped && !hasLostEnd)
    first ??= { tick: ticks + 1, field: 'last tick', a: a.lastTick, b: b.lastTick };
  const spread = [...differences.values()];
  return { equal: !first, firstTick: first?.tick, first, spread, differing, ticks };
}

/** No recorded column shows it. */
export const isHidden = ({ field }: Difference): boolean => field === HASH || field === 'event';
