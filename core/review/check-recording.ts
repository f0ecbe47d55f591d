// Checks a recording: lints the rows that it embeds, and runs the detectors. For a patch, only what is new counts.
import { Detection, type DetectionOptions } from '../analysis/detectors/detection.ts';
import type { EntityLookup } from '../analysis/entity-lookup.ts';
import { type Checks, joinChecks, NO_CHECKS } from '../base/checks.ts';
import { groupBy } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';
import type { CheckResult, Finding } from '../base/findings.ts';
import { creatureId, groupId, type Tick } from '../base/ids.ts';
import { readDefinitions } from '../content/map/definitions.ts';
import type { ContentRows } from '../content/rows/rows.ts';
import type { Ground } from '../ground/ground.ts';
import { loadGround } from '../ground/load-ground.ts';
import { lintRows } from '../lint/lint.ts';
import { exceptForMissingWorld } from '../lint/missing-world.ts';
import { introduced } from '../lint/patch.ts';
import type { Recording } from '../recording/recording.ts';
import { planUnpatched } from '../run/fork.ts';
import { type RecordHooks, recordInMemory } from '../run/record.ts';
import { latestRows, type Runtime } from '../run/setup.ts';
import { joinResults, judge } from './judge.ts';

const CREATURE_TABLES = ['creature', 'creature_movement', 'creature_linking'];

/** Lint names numbers. The row that it cites says what kind of thing they are. */
export function withSubjects(findings: Finding[], lookup: EntityLookup): Finding[] {
  const groupsByPath = groupBy(lookup.catalogue.groups, ({ formation }) => formation?.path);
  return findings.map((finding) => {
    const [table, key] = finding.source?.split('/') ?? [''];
    const creature = CREATURE_TABLES.includes(table) ? creatureId(Number(key)) : '';
    const owner = table.startsWith('spawn_group') ? groupId(Number(key)) : creature;
    const walkers = groupsByPath.get(`${table}/${key}`)?.map(({ id }) => groupId(id)) ?? [];
    const subjects = [owner, ...walkers].filter((subject) => lookup.entitiesOf(subject).length > 0);
    return { ...finding, subjects };
  });
}

export async function lintRecording(
  recording: Recording,
  ground: Ground | undefined,
): Promise<CheckResult | undefined> {
  const lint = (rows: ContentRows): CheckResult =>
    lintRows(rows, ground && { ground, definitions: readDefinitions(rows, []) });
  const rows = await latestRows(recording);
  if (recording.manifest.loaded.length === 0) return undefined;
  return recording.manifest.patch
    ? introduced(lint(rows), lint(await recording.unpatchedRows()).findings)
    : exceptForMissingWorld(lint(rows), recording.manifest.loaded);
}

interface ReviewOptions extends Runtime, DetectionOptions, Pick<RecordHooks, 'onFlush'> {
  onProgress?(tick: Tick): void;
}

/** Takes away what the detectors also find in the same run without the patch. */
export async function newSincePatch(
  recording: Recording,
  found: CheckResult,
  checks: Checks,
  options: ReviewOptions,
): Promise<CheckResult> {
  const isExpectation = ({ rule }: Finding): boolean => rule === 'expectation';
  if (!recording.manifest.patch || found.findings.every(isExpectation)) return found;
  try {
    const plan = await planUnpatched(recording, options);
    const files = plan.files.filter(({ role }) => role !== 'ground');
    const unpatched = await recordInMemory({ ...plan, files }, options);
    const detection = await Detection.begin(
      unpatched,
      { ...checks, expect: [] },
      { ground: plan.setup.ground },
    );
    const known = await detection.finish();
    const isKnown = ({ rule, subjects = [] }: Finding): boolean =>
      known.findings.some((old) => old.rule === rule && old.subjects?.includes(subjects[0]));
    return { ...found, findings: found.findings.filter((finding) => !isKnown(finding)) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const what = 'Whether the run had these findings before the patch';
    return { ...found, unchecked: [...found.unchecked, { what, reason: error.reason }] };
  }
}

export async function detect(
  recording: Recording,
  checks: Checks,
  options: ReviewOptions,
): Promise<CheckResult> {
  if (recording.lastTick < 0) throw new InputError('it has no ticks to check', { file: recording.name });
  const found = await (await Detection.begin(recording, checks, options)).finish(options.onProgress);
  return newSincePatch(recording, found, checks, options);
}

/** `added` goes on top of what the recording's scenario asked for. */
export async function checkRecording(
  recording: Recording,
  added: Checks,
  options: ReviewOptions,
): Promise<Required<CheckResult>> {
  const checks = joinChecks(recording.manifest.checks ?? NO_CHECKS, added);
  const ground = loadGround(await recording.embeddedFiles('ground'));
  const detected = await detect(recording, checks, { ...options, ground });
  return judge(joinResults(await lintRecording(recording, ground), detected), checks);
}
