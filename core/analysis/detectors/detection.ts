import { type Checks, expectationRef } from '../../base/checks.ts';
import type { CheckResult } from '../../base/findings.ts';
import type { Tick } from '../../base/ids.ts';
import type { ContentRows } from '../../content/rows/rows.ts';
import type { Ground } from '../../ground/ground.ts';
import { loadGround } from '../../ground/load-ground.ts';
import { describeDamage, isGap } from '../../recording/damage.ts';
import type { Frame } from '../../recording/frame.ts';
import type { Recording } from '../../recording/recording.ts';
import { EntityLookup } from '../entity-lookup.ts';
import { Pass } from '../moments.ts';
import { vocabularyOf } from '../search/fields.ts';
import { ExpressionError } from '../search/syntax.ts';
import { type Detector, DetectorContext, NOT_IN_CAPTURES, type DetectorMaker } from './detector.ts';
import { describeExpectation, expectation, type ExpectationDetector } from './expectations.ts';
import { DETECTOR_RULES, DETECTOR_SETS } from './registry.ts';

export interface DetectionOptions {
  /** The recording's own ground, for a caller that has loaded it already. */
  ground?: Ground;
  /** Likewise its rows. */
  rows?: ContentRows;
  detectors?: DetectorMaker[];
}

/** Runs every detector over a recording in one pass, which can go on as the recording grows. */
export class Detection {
  private readonly pass: Pass;
  private last: Frame | undefined;
  private detectors: Detector[];
  private isInGap = false;
  private catalogueRevision: number | undefined;

  private constructor(
    private readonly context: DetectorContext,
    private readonly makeDetectors: () => Detector[],
    private readonly expectations: ExpectationDetector[],
    isFleeting: boolean,
  ) {
    this.detectors = makeDetectors();
    // Names follow entries.
    this.pass = new Pass(context.recording, ['entry', ...this.detectors.flatMap(({ columns }) => columns)], {
      isFleeting,
    });
  }

  static async begin(
    recording: Recording,
    { thresholds, expect }: Checks,
    options: DetectionOptions = {},
  ): Promise<Detection> {
    const [rows, vocabulary] = [options.rows ?? (await recording.rows()), await vocabularyOf(recording)];
    const ground = options.ground ?? loadGround(await recording.embeddedFiles('ground'));
    const context = new DetectorContext(recording, rows, ground, thresholds, DETECTOR_RULES);
    if (!ground) context.skip('Walls and heights during the run', 'the recording has no ground');
    if (!context.isSimulated)
      context.skip('Phase masks, MaxCounts and respawn timers', 'a trace does not say which rows it acts on');
    if (recording.manifest.trace?.isCapture)
      context.skip(NOT_IN_CAPTURES.join(', '), 'a capture has no states of its own, and has gaps');
    const own = recording.manifest.checks?.expect ?? [];
    const expectations = expect.map((expected, i) => {
      const position = own.findIndex((each) => describeExpectation(each) === describeExpectation(expected));
      const source = expectationRef(position < 0 ? own.length + i : position);
      try {
        return expectation(context, vocabulary, expected, source);
      } catch (error) {
        throw error instanceof ExpressionError ? error.at(rows.find(source)?.place) : error;
      }
    });
    const made = (makers: DetectorMaker[] = []): Detector[] => makers.flatMap((make) => make(context) ?? []);
    const builtIn = DETECTOR_SETS.flatMap(({ detectors }) => detectors);
    const makeDetectors = (): Detector[] => [...made(builtIn), ...expectations, ...made(options.detectors)];
    // Other people's detectors may keep a frame.
    return new Detection(context, makeDetectors, expectations, !options.detectors);
  }

  /** The last tick that has been looked at. */
  get tick(): number {
    return this.pass.tick;
  }

  /** What has been found so far, in order of time. */
  get result(): CheckResult {
    const findings = this.context.findings.map((finding) => ({
      ...finding,
      ...this.context.rows.find(finding.source ?? '')?.place,
    }));
    const gaps = this.context.recording.damage
      .filter(({ part }) => part !== 'checkpoint')
      .map((damage) => ({
        what: isGap(damage) ? `Ticks ${damage.ticks[0]} to ${damage.ticks[1]}` : 'Unnamed entities',
        reason: `the recording ${describeDamage(damage)}`,
      }));
    return {
      findings: findings.sort((a, b) => (a.tick ?? 0) - (b.tick ?? 0)),
      unchecked: [...gaps, ...this.context.unchecked],
    };
  }

  /** Looks at one more block. Returns whether there was one. `pause` is awaited between ticks. */
  async advance(pause?: () => Promise<void> | undefined): Promise<boolean> {
    const { context } = this;
    const moments = await this.pass.next();
    if (!moments) return false;
    if (this.catalogueRevision !== context.recording.catalogueRevision)
      context.lookup = new EntityLookup(context.recording.catalogue);
    this.catalogueRevision = context.recording.catalogueRevision;
    // What detectors remember from before a gap may have changed within it.
    if (this.isInGap && moments.length > 0) {
      context.resumedAt = moments[0].frame;
      this.detectors = this.makeDetectors();
    }
    this.isInGap = moments.length === 0;
    for (const moment of moments) {
      context.follow(moment);
      for (const detector of this.detectors) detector.look(moment);
      await pause?.();
    }
    this.last = moments.at(-1)?.frame ?? this.last;
    return true;
  }

  /** Call it when the recording will grow no more. */
  async finish(onProgress?: (tick: Tick) => void): Promise<CheckResult> {
    while (await this.advance()) onProgress?.(this.tick);
    if (this.last) for (const each of this.expectations) each.finish(this.last);
    return this.result;
  }
}
