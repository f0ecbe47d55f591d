import { Detection } from '../../core/analysis/detectors/detection.ts';
import { EntityLookup } from '../../core/analysis/entity-lookup.ts';
import { compileSearch } from '../../core/analysis/search/compile.ts';
import { vocabularyOf } from '../../core/analysis/search/fields.ts';
import { type Checks, joinChecks, NO_CHECKS } from '../../core/base/checks.ts';
import { TaskQueue } from '../../core/base/collections.ts';
import { InputError } from '../../core/base/errors.ts';
import type { CheckResult } from '../../core/base/findings.ts';
import type { Ground } from '../../core/ground/ground.ts';
import type { Recording } from '../../core/recording/recording.ts';
import { lintRecording, newSincePatch, withSubjects } from '../../core/review/check-recording.ts';
import { checkChecks, joinResults, judge } from '../../core/review/judge.ts';
import type { Runtime } from '../../core/run/setup.ts';
import type { Responses } from '../api/api.ts';
import type { DocumentCache } from './document-cache.ts';
import type { DocumentNotes } from './document-notes.ts';
import { type Job, type Jobs, unlessCancelled } from './jobs.ts';
import { pause } from './pace.ts';

type Found = Responses['findings'];
/** What the cache holds. */
type Kept = Partial<Record<'finished' | 'linted', CheckResult>>;

/** An answer comes after this long, with what has been found by then. */
const SLICE_MS = 300;
const MAX_FINDINGS_SENT = 5000;
/** A long list is costly to send and to show, so it comes less often. */
const SLICE_MS_PER_FINDING = 0.5;

/** Finds what is wrong with an open recording, a little at a time, as the window asks. */
export class DocumentFindings {
  /** A patch is linted by the recorder, which has the whole world. */
  patchLint: (CheckResult & Pick<Found, 'change'>) | undefined;
  private lint: Promise<CheckResult | undefined> | undefined;
  private current: { key: string; since: number; detection?: Detection; finished?: CheckResult } | undefined;
  private lastSent = 0;
  private job: Job | undefined;
  private readonly queue = new TaskQueue();

  constructor(
    private readonly recording: Recording,
    private readonly ground: () => Promise<Ground | undefined>,
    private readonly runtime: Runtime,
    private readonly jobs: Jobs,
    /** They hold what the user has added to the scenario's own checks. */
    private readonly notes: DocumentNotes,
    private readonly cache: DocumentCache,
  ) {}

  get checks(): Checks {
    return joinChecks(this.recording.manifest.checks ?? NO_CHECKS, this.notes.notebook.checks);
  }

  /** Throws if the checks could not be run. */
  async refuseFaulty(added: Checks): Promise<void> {
    checkChecks(added);
    const vocabulary = await vocabularyOf(this.recording);
    for (const expected of added.expect)
      for (const text of Object.values(expected))
        if (typeof text === 'string') compileSearch(text, vocabulary);
  }

  /** `isFinal` says that the recording will grow no more. */
  advance(isFinal: boolean): Promise<Found> {
    return this.queue.run(() =>
      this.work(isFinal).catch((error: unknown) => {
        this.rest();
        throw error;
      }),
    );
  }

  /** Nobody is going to ask for more. */
  rest(): void {
    this.job?.end();
  }

  async all(isFinal: boolean, onProgress?: (fraction: number) => Promise<void>): Promise<Found> {
    this.jobs.isHalted = false;
    for (;;) {
      const found = await this.advance(isFinal);
      if (this.jobs.isHalted) throw new InputError('looking for findings was stopped');
      if (found.fraction === 1) return found;
      await onProgress?.(found.fraction);
    }
  }

  private cached(key: string): Kept | undefined {
    const entry = this.cache.read<Kept>(key);
    entry?.pages.close();
    return entry?.value;
  }

  private async work(isFinal: boolean): Promise<Found> {
    const [{ recording, checks }, added] = [this, this.notes.notebook.checks];
    if (!this.job || this.job.isOver) this.job = this.jobs.begin('Checking', 'background');
    const { job } = this;
    if (this.jobs.isHalted) job.end();
    // Ground that is open alone has nobody on it to judge, and may be large.
    const ground = recording.manifest.plannedTicks === undefined ? undefined : await this.ground();
    const key = JSON.stringify([checks.thresholds, checks.expect]);
    if (this.current?.key !== key) {
      const { finished, linted } = this.cached(key) ?? {};
      this.current = { key, since: performance.now(), finished };
      if (linted) this.lint ??= Promise.resolve(linted);
    }
    const lint = (): Promise<CheckResult | undefined> => (this.lint ??= lintRecording(recording, ground));
    const { current } = this;
    const detection = current.finished
      ? undefined
      : (current.detection ??= await Detection.begin(recording, checks, { ground }));
    const deadline = performance.now() + SLICE_MS + SLICE_MS_PER_FINDING * this.lastSent;
    const fraction = (): number => (detection ? (detection.tick + 1) / (recording.lastTick + 1) : 1);
    while (!job.isOver && performance.now() < deadline && (await detection?.advance(pause)))
      await job.progress(fraction()).catch(unlessCancelled);
    if (detection && isFinal && fraction() === 1 && !job.isOver) {
      current.finished = await newSincePatch(recording, await detection.finish(), checks, {
        ...this.runtime,
        onFlush: (_, tick) => job.progress(tick / Math.max(1, recording.lastTick)),
      }).catch(unlessCancelled);
      const linted = this.patchLint ? undefined : await lint();
      if (current.finished)
        await this.cache.write(key, current.since, (): [Kept] => [{ finished: current.finished, linted }]);
    }
    if (fraction() === 1) job.end();

    const linted = this.patchLint ?? (await lint());
    // What a patch has introduced is only known at the end.
    const detected = current.finished ?? (recording.manifest.patch ? undefined : detection?.result);
    const placed = linted && {
      ...linted,
      findings: withSubjects(linted.findings, new EntityLookup(recording.catalogue)),
    };
    const { findings, unchecked, silenced } = judge(joinResults(detected, placed), checks);
    const surplus = findings.splice(MAX_FINDINGS_SENT).length;
    this.lastSent = findings.length;
    if (surplus > 0)
      unchecked.push({ what: `${surplus} more findings`, reason: 'only "spoor check" lists them all' });
    const isDone = !!current.finished;
    return {
      findings,
      unchecked,
      silenced,
      checks,
      added,
      fraction: fraction(),
      isDone,
      change: this.patchLint?.change,
    };
  }
}
