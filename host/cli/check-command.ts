import { basename } from 'node:path';
import { type Checks, joinChecks, NO_CHECKS } from '../../core/base/checks.ts';
import { InputError } from '../../core/base/errors.ts';
import { type CheckResult, hasError } from '../../core/base/findings.ts';
import type { Tick } from '../../core/base/ids.ts';
import { toUtf8 } from '../../core/base/text.ts';
import { IdlePatchError } from '../../core/content/patch/reach.ts';
import type { Recording } from '../../core/recording/recording.ts';
import { summariseChange } from '../../core/review/change/summary.ts';
import { lintInputs } from '../../core/review/check-content.ts';
import { checkRecording, detect } from '../../core/review/check-recording.ts';
import { joinResults, judge } from '../../core/review/judge.ts';
import { type Inputs, type Plan, planRun } from '../../core/run/plan.ts';
import { checksOf } from '../../core/scenario/scenario.ts';
import { notesOf } from '../files/notes-file.ts';
import { writeOutput } from '../files/output.ts';
import { withScratchFile } from '../files/temporary.ts';
import { gather, type Gathered, pathsIn, recordingIn } from '../inputs/gather.ts';
import { type CheckOptions, checksGiven } from './check-options.ts';
import { type Checked, describeCheck } from './check-text.ts';
import { checkGround } from './ground-commands.ts';
import { type GroundFlags, groundChoicesOf } from './ground-options.ts';
import { type CodeOptions, type InputOptions, overridesOf, patchOf, runtimeFor } from './options.ts';
import { provokeContent, provokeRecording } from './provoke-content.ts';
import { readInputs } from './read-inputs.ts';
import { readRecording } from './read-recording.ts';
import { toMarkdown } from './review-markdown.ts';
import { recordWithProgress } from './run-commands.ts';
import { toSarif } from './sarif.ts';
import { type OutputOptions, print, progressOf, showNotices } from './terminal.ts';

type Options = InputOptions &
  OutputOptions &
  CheckOptions & { sarif?: boolean; provoke?: boolean; markdown?: true | string };

const MARKDOWN = /\.(md|markdown)$/i;

type Detected = CheckResult & Pick<Checked, 'tickMs'>;

function checking(recording: Recording): (tick: Tick) => void {
  const progress = progressOf('Checking');
  return (tick) => progress(tick / recording.lastTick);
}

export const checkWithProgress = (recording: Recording, checks: Checks, options: CodeOptions) =>
  checkRecording(recording, checks, { ...runtimeFor(options), onProgress: checking(recording) });

async function ofRecording(path: string, added: Checks, options: Options): Promise<Checked> {
  const [stray] = Object.keys(overridesOf(options));
  if (stray)
    throw new InputError(
      `--${stray} does not apply to a recording. "spoor fork" runs one again with other settings`,
      { file: path },
    );
  return readRecording(path, async (recording) => {
    const checks = joinChecks((await notesOf(recording)).checks, added);
    const checked = await checkWithProgress(recording, checks, options);
    const all = joinChecks(recording.manifest.checks ?? NO_CHECKS, checks);
    const provoked = options.provoke
      ? await provokeRecording(recording, all, runtimeFor(options), options.code)
      : undefined;
    const { silenced, ...judged } = judge(joinResults(checked, provoked), all);
    return { ...judged, silenced: [...checked.silenced, ...silenced], tickMs: recording.manifest.tickMs };
  });
}

async function runAndDetect(inputs: Inputs, checks: Checks, options: Options): Promise<Detected> {
  let plan: Plan;
  try {
    plan = planRun(inputs, overridesOf(options));
  } catch (error) {
    if (error instanceof IdlePatchError)
      return { findings: [], unchecked: [{ what: 'The run', reason: error.message }] };
    throw error;
  }
  const { settings, ground } = plan.setup;
  return withScratchFile(async (path) => {
    await recordWithProgress(plan, { path });
    const result = await readRecording(path, (recording) =>
      detect(recording, checks, { ...inputs, ground, onProgress: checking(recording) }),
    );
    return { ...result, tickMs: settings.tickMs };
  });
}

async function ofContent(gathered: Gathered, added: Checks, options: Options): Promise<Checked> {
  const inputs = await readInputs(gathered);
  const { reports, notices, scenario, title, patch, database } = inputs;
  const checks = joinChecks(scenario ? checksOf(scenario) : NO_CHECKS, added);
  const runs =
    options.seconds !== undefined || checks.expect.length > 0 || scenario?.values.seeds !== undefined;
  if (reports.length === 0 && !(runs && scenario))
    throw new InputError(
      `it holds no SQL to check${scenario ? '. With --seconds, its run is checked' : ''}`,
      { file: title },
    );
  // Failed statements come back as findings.
  showNotices(notices.list().filter(({ level }) => level !== 'error'));
  const linted = reports.length > 0 ? lintInputs(inputs, overridesOf(options)) : undefined;
  const detected = runs
    ? await runAndDetect(inputs, checks, options)
    : { findings: [], unchecked: [{ what: 'The run', reason: '--seconds was not given' }] };
  const provoked = options.provoke ? await provokeContent(inputs, overridesOf(options), checks) : [];
  const judged = { ...detected, ...judge(joinResults(linted, detected, ...provoked), checks) };
  if (!patch || !(patch.base || options.markdown)) return judged;
  const skipped = [
    ...new Set((patch.base?.changed ?? patch.reports).flatMap(({ skippedTables }) => skippedTables)),
  ];
  if (skipped.length > 0)
    judged.unchecked.push({
      what: `Any change to ${skipped.sort().join(', ')}`,
      reason: 'Spoor does not model them',
    });
  return { ...judged, change: { ...summariseChange(patch, database), mended: linted?.mended ?? [] } };
}

/** The picture goes beside it, under the same name. */
async function writeMarkdown(result: Checked, path: string, sources: string[]): Promise<void> {
  const [svg, picture] = [path.replace(MARKDOWN, '.svg'), result.change?.picture];
  if (picture) await writeOutput({ path: svg, sources }, toUtf8(picture));
  await writeOutput({ path, sources }, toUtf8(toMarkdown(result, picture && basename(svg))));
}

export async function check(paths: string[], options: Options & GroundFlags): Promise<void> {
  const { markdown, sarif, json } = options;
  // Otherwise `--markdown a.sql b.sql` would overwrite the first.
  if (typeof markdown === 'string' && !MARKDOWN.test(markdown))
    throw new InputError('--markdown writes a file that ends in .md. To print it, put --markdown last', {
      file: markdown,
    });
  if (markdown === true && (sarif || json))
    throw new InputError(`--markdown needs a file, since --${sarif ? 'sarif' : 'json'} is printed`);
  const [gathered, added] = [gather(paths, patchOf(options), groundChoicesOf(options)), checksGiven(options)];
  const recording = recordingIn(gathered);
  const isGroundAlone =
    !gathered.scenario && !gathered.database && gathered.files.every(({ kind }) => kind === 'ground');
  const result: Checked = recording
    ? await ofRecording(recording, added, options)
    : isGroundAlone
      ? judge(await checkGround(paths, options), added)
      : await ofContent(gathered, added, options);
  const mainFile =
    gathered.scenario?.file ?? gathered.patch?.file ?? gathered.files.at(0)?.path ?? gathered.title;
  if (typeof markdown === 'string') await writeMarkdown(result, markdown, pathsIn(gathered));
  const change = result.change && { ...result.change, picture: undefined };
  print({ json: json ?? sarif }, sarif ? toSarif(result, mainFile) : { ...result, change }, () =>
    markdown === true ? toMarkdown(result).split('\n') : describeCheck(result),
  );
  process.exitCode = Number(hasError(result.findings));
}
