import { type Checks, type ThresholdName, THRESHOLDS } from '../../base/checks.ts';
import { getOrAdd } from '../../base/collections.ts';
import { mention } from '../../base/events.ts';
import type { Finding, RuleTable, Severity, TickRange, Unchecked } from '../../base/findings.ts';
import { type Entity, ownPartOf, type RowRef, type SubjectId } from '../../base/ids.ts';
import { formatNumber } from '../../base/text.ts';
import type { ContentRows } from '../../content/rows/rows.ts';
import type { Ground } from '../../ground/ground.ts';
import type { Frame } from '../../recording/frame.ts';
import { isUnnamed } from '../../recording/read-catalogue.ts';
import type { Recording } from '../../recording/recording.ts';
import { EntityLookup } from '../entity-lookup.ts';
import type { Moment } from '../moments.ts';

/** Looks at each tick in turn. It must copy what it wants of a frame for over two ticks, and forget a slot when it has a newcomer. */
export interface Detector {
  /** The columns that it reads. */
  columns: string[];
  look(moment: Moment): void;
}

/** Makes a detector for one recording, or none if it has nothing to look at. */
export type DetectorMaker = (context: DetectorContext) => Detector | undefined;

/** Detectors, with the rules that they report. */
export interface DetectorSet {
  detectors: DetectorMaker[];
  rules: RuleTable;
}

/** One tick or stretch of something wrong. */
export interface Sighting {
  rule: string;
  /** The main one first. */
  subjects: (SubjectId | Entity)[];
  /** When it began, if before now. */
  since?: number;
  measured?: number;
  /** Which threshold it is measured against, or a limit that the content sets. */
  limit?: ThresholdName | number;
  unit?: string;
  source?: RowRef;
  severity?: Severity;
  /** Sightings with the same key are one finding. The default is the main subject. */
  key?: string | Entity;
  /** Follows the main subject's name. It may mention others. */
  says: string;
}

/** Slow conditions are looked at this often. */
const SAMPLE_MS = 500;
const MAX_RANGES = 100;
const MAX_SUBJECTS = 50;

/** A capture's states are inferred, and its client hears of some moves only once they are over. */
export const NOT_IN_CAPTURES = ['flapping', 'contradictory-state', 'speed-jump'];

function plainId(subject: SubjectId): number | string {
  const own = ownPartOf(subject);
  return String(Number(own)) === own ? Number(own) : own;
}

/** What detectors are given: the recording's facts and thresholds, and somewhere to say what they see. */
export class DetectorContext {
  readonly unchecked: Unchecked[] = [];
  readonly sampleTicks: number;
  lookup: EntityLookup;
  /** The first frame after the latest gap. Detectors are made anew there. */
  resumedAt: Frame | undefined;
  /** In a trace, the line of each subject's latest event. It says more than its first line does. */
  private readonly latestLines = new Map<SubjectId, RowRef>();
  private readonly folded = new Map<string, { finding: Finding; latest: TickRange }>();

  constructor(
    readonly recording: Recording,
    readonly rows: ContentRows,
    readonly ground: Ground | undefined,
    private readonly thresholds: Checks['thresholds'],
    private readonly rules: RuleTable,
  ) {
    this.lookup = new EntityLookup(recording.catalogue);
    this.sampleTicks = this.ticksIn(SAMPLE_MS / 1000);
  }

  get findings(): Finding[] {
    return [...this.folded.values()].map(({ finding }) => finding);
  }

  get isSimulated(): boolean {
    return this.recording.manifest.simulation !== undefined;
  }

  /** Lengths come in the recording's own unit. */
  limit(name: ThresholdName): number {
    const [usual, unit] = THRESHOLDS[name];
    return (this.thresholds[name] ?? usual) * (unit.startsWith('yd') ? this.yards(1) : 1);
  }

  yards(count: number): number {
    return count * (this.recording.manifest.space.unitsPerYard ?? 1);
  }

  ticksIn(seconds: number): number {
    return Math.max(1, Math.round((seconds * 1000) / this.recording.manifest.tickMs));
  }

  secondsIn(ticks: number): number {
    return (ticks * this.recording.manifest.tickMs) / 1000;
  }

  isSample({ tick }: Frame): boolean {
    return tick % this.sampleTicks === 0;
  }

  idOf(who: SubjectId | Entity): SubjectId {
    return typeof who === 'string' ? who : (this.lookup.catalogue.entities[who]?.id ?? `entity:${who}`);
  }

  /** Its name, for the text of a sighting. */
  mention(entity: Entity): string {
    return mention(this.idOf(entity));
  }

  length(value: number): string {
    return `${formatNumber(value, 1)} ${this.recording.manifest.space.unit}`;
  }

  /** Call it before the detectors look. */
  follow({ frame, events }: Moment): void {
    if (this.isSimulated) return;
    const lookup = this.lookup.at(frame);
    if (lookup !== this.lookup)
      for (const { id } of this.lookup.catalogue.entities)
        if (lookup.entityOf(id) === undefined) this.latestLines.delete(id);
    this.lookup = lookup;
    for (const { subject, source } of events) if (source) this.latestLines.set(subject, source);
  }

  skip(what: string, reason: string): void {
    if (!this.unchecked.some((each) => each.what === what)) this.unchecked.push({ what, reason });
  }

  /** A sighting that touches the last one of its key extends it. The message is that of the worst. */
  report(frame: Frame, sighting: Sighting): void {
    const subjects = sighting.subjects.map((who) => this.idOf(who));
    const { rule, since = frame.tick, measured, says } = sighting;
    const key = sighting.key === undefined ? subjects[0] : this.idOf(sighting.key);
    if (
      subjects.some(isUnnamed) ||
      (this.recording.manifest.trace?.isCapture && NOT_IN_CAPTURES.includes(rule))
    )
      return;
    const entry = getOrAdd(this.folded, `${rule} ${key}`, () => this.begin(frame, subjects[0], sighting));
    const { finding } = entry;
    const ranges = finding.ranges ?? [];
    if (since > entry.latest[1] + 1) {
      entry.latest = [since, frame.tick];
      finding.count = (finding.count ?? 0) + 1;
      if (ranges.length < MAX_RANGES) ranges.push(entry.latest);
    }
    entry.latest[1] = frame.tick;
    finding.endTick = ranges[0][1];
    for (const subject of subjects) {
      if (finding.subjects?.includes(subject) || finding.ids.length === MAX_SUBJECTS) continue;
      finding.subjects?.push(subject);
      finding.ids.push(this.lookup.namedGroup(subject) ?? plainId(subject));
    }
    const isWorst = measured !== undefined && measured > (finding.measured ?? -Infinity);
    if (isWorst && subjects[0] === finding.subjects?.[0])
      Object.assign(finding, { measured, message: this.word(frame, subjects[0], says) });
  }

  private word(frame: Frame, subject: SubjectId, says: string): string {
    return `${subject ? `${this.lookup.titleOf(subject, frame)} ` : ''}${this.lookup.spell(says, frame)}`;
  }

  private begin(
    frame: Frame,
    subject: SubjectId,
    sighting: Sighting,
  ): { finding: Finding; latest: TickRange } {
    const { rule, since = frame.tick, measured, limit, severity, says } = sighting;
    const latest: TickRange = [since, frame.tick];
    const unit =
      typeof limit === 'string'
        ? THRESHOLDS[limit][1].replace('yd', () => this.recording.manifest.space.unit)
        : sighting.unit;
    const own =
      this.lookup.catalogue.entities[this.lookup.entityOf(subject) ?? -1] ?? this.lookup.groupOf(subject);
    const finding: Finding = {
      rule,
      severity: severity ?? this.rules[rule]?.[0] ?? 'warning',
      message: this.word(frame, subject, says),
      ids: [],
      subjects: [],
      source: sighting.source ?? this.latestLines.get(subject) ?? own?.source,
      tick: since,
      measured,
      threshold: typeof limit === 'string' ? this.limit(limit) : limit,
      unit,
      count: 1,
      ranges: [latest],
    };
    return { finding, latest };
  }
}
