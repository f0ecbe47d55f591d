import { setImmediate } from 'node:timers/promises';
import { Cast } from '../../core/analysis/cast.ts';
import { Detection } from '../../core/analysis/detectors/detection.ts';
import { compileSearch } from '../../core/analysis/search/compile.ts';
import { vocabularyOf } from '../../core/analysis/search/fields.ts';
import { type Checks, joinChecks, NO_CHECKS } from '../../core/base/checks.ts';
import type { CheckResult } from '../../core/base/findings.ts';
import { Ground } from '../../core/ground/ground.ts';
import { loadGround } from '../../core/ground/load-ground.ts';
import { Recording } from '../../core/recording/recording.ts';
import { lintRecording, newSincePatch, withSubjects } from '../../core/review/check-recording.ts';
import { checkChecks, joinResults, judge } from '../../core/review/judge.ts';
import type { Runtime } from '../../core/run/setup.ts';
import type { Responses } from './api.ts';

/** An answer comes after this long, with what has been found by then. */
const SLICE_MS = 300;
const MAX_FINDINGS_SENT = 5000;

/** Finds what is wrong with an open recording, a little at a time, as the window asks. */
export class DocumentFindings {
  /** A patch is linted by the recorder, which has the whole world. */
  patchLint: CheckResult | undefined;
  private ground: Promise<Ground | undefined> | undefined;
  private lint: Promise<CheckResult | undefined> | undefined;
  private current: { key: string; detection: Detection; finished?: CheckResult } | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly recording: Recording,
    private readonly runtime: Runtime,
    /** What the user has added to the scenario's own checks. */
    private readonly readAdded: () => Checks,
  ) {}

  get checks(): Checks {
    return joinChecks(this.recording.manifest.checks ?? NO_CHECKS, this.readAdded());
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
  advance(isFinal: boolean): Promise<Responses['findings']> {
    const answer = this.queue.then(() => this.work(isFinal));
    this.queue = answer.catch(() => undefined);
    return answer;
  }

  async all(isFinal: boolean, onProgress?: (share: number) => Promise<void>): Promise<Responses['findings']> {
    for (;;) {
      const found = await this.advance(isFinal);
      if (found.share === 1) return found;
      await onProgress?.(found.share);
    }
  }

  private async work(isFinal: boolean): Promise<Responses['findings']> {
    const [{ recording, checks }, added] = [this, this.readAdded()];
    const ground = await (this.ground ??= recording.embeddedFiles('ground').then(loadGround));
    const key = JSON.stringify([checks.thresholds, checks.expect]);
    if (this.current?.key !== key)
      this.current = { key, detection: await Detection.begin(recording, checks, { ground }) };
    const {
      current,
      current: { detection },
    } = this;
    const deadline = performance.now() + SLICE_MS;
    while (performance.now() < deadline && (await detection.advance())) await setImmediate();
    if (isFinal && detection.tick === recording.lastTick)
      current.finished ??= await newSincePatch(recording, await detection.finish(), checks, {
        ...this.runtime,
        onFlush: () => setImmediate(),
      });

    const linted = this.patchLint ?? (await (this.lint ??= lintRecording(recording, ground)));
    // What a patch has introduced is only known at the end.
    const detected = current.finished ?? (recording.manifest.patch ? undefined : detection.result);
    const placed = linted && {
      ...linted,
      findings: withSubjects(linted.findings, new Cast(recording.catalogue)),
    };
    const { findings, unchecked, silenced } = judge(joinResults(detected, placed), checks);
    const surplus = findings.splice(MAX_FINDINGS_SENT).length;
    if (surplus > 0)
      unchecked.push({ what: `${surplus} more findings`, reason: 'only "spoor check" lists them all' });
    return {
      findings,
      unchecked,
      silenced,
      checks,
      added,
      share: (detection.tick + 1) / (recording.lastTick + 1),
      isDone: !!current.finished,
    };
  }
}
