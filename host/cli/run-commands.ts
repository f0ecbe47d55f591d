import { parse } from 'yaml';
import * as z from 'zod';
import { InputError, messageOf } from '../../core/base/errors.ts';
import type { Tick } from '../../core/base/ids.ts';
import { Notices } from '../../core/base/notices.ts';
import { formatClock, plural } from '../../core/base/text.ts';
import { updateStatement } from '../../core/content/map/row-edits.ts';
import { ContentRows } from '../../core/content/rows/rows.ts';
import type { Recording } from '../../core/recording/recording.ts';
import { planFork } from '../../core/run/fork.ts';
import { planRun } from '../../core/run/plan.ts';
import type { Recordable, RecordHooks, RunSummary } from '../../core/run/record.ts';
import { editionsOf } from '../../core/scenario/editions.ts';
import { type Intervention, interventionSchema } from '../../core/scenario/interventions.ts';
import { tickCountOf } from '../../core/scenario/settings.ts';
import { readText } from '../files/input-file.ts';
import type { Output } from '../files/output.ts';
import { recordToFile } from '../files/recording-sink.ts';
import { gather, pathsIn } from '../inputs/gather.ts';
import { type GroundFlags, groundChoicesOf } from './ground-options.ts';
import { type CodeOptions, type InputOptions, overridesOf, patchOf, runtimeFor } from './options.ts';
import { readInputs } from './read-inputs.ts';
import { warnOfOldNotes } from './read-recording.ts';
import { print, progressOf, showNotices, warn, type WriteOptions } from './terminal.ts';

export function recordWithProgress(
  plan: Recordable,
  output: Output,
  onFinding?: RecordHooks['onFinding'],
): Promise<RunSummary> {
  const [progress, planned] = [progressOf('Recording'), Math.max(1, tickCountOf(plan.setup.settings))];
  return recordToFile(plan, output, { onFlush: (_, tick) => progress(tick / planned), onFinding });
}

export const describeRecorded = ({ ticks, tickMs, entities }: RunSummary, output: string): string =>
  `Recorded ${plural(ticks, 'tick')} (${formatClock(ticks * tickMs)}) of ${plural(entities, 'entity', 'entities')} to ${output}`;

async function recordAndSay(
  plan: Recordable,
  rows: ContentRows,
  options: WriteOptions,
  { sources, sql = [] }: { sources: string[]; sql?: string[] },
): Promise<void> {
  const [{ map, seed, rules, tickMs }, faults] = [plan.setup.settings, new Notices()];
  const onFinding: RecordHooks['onFinding'] = ({ tick, subject, text, source = '' }) => {
    const fault = `${formatClock(tick * tickMs)}, ${subject}: ${text}`;
    faults.add('warning', 'Faults during the run', fault, rows.find(source)?.place);
  };
  const summary = await recordWithProgress(plan, { path: options.output, sources }, onFinding);
  showNotices(faults.list());
  await warnOfOldNotes(options.output);
  print(options, { ...summary, ...(sql.length > 0 && { sql }) }, () => [
    describeRecorded(summary, options.output),
    `Map ${map}, seed ${seed}, ${rules} rules. Hash ${summary.hash}`,
    ...sql,
  ]);
}

export async function run(
  paths: string[],
  options: InputOptions & GroundFlags & WriteOptions,
): Promise<void> {
  const gathered = gather(paths, patchOf(options), groundChoicesOf(options));
  const plan = planRun(await readInputs(gathered), overridesOf(options));
  showNotices(plan.about.notices);
  await recordAndSay(plan, new ContentRows(plan.rows), options, { sources: pathsIn(gathered) });
}

interface ForkOptions extends Pick<InputOptions, 'seconds' | 'seed' | 'rules'>, CodeOptions, WriteOptions {
  tick?: Tick;
  at?: number;
  kill?: string[];
  pull?: string[];
  edit?: string;
  set?: [string, string][];
  module?: [string, string][];
  do?: string[];
}

const numberOrText = (text: string): number | string => (/^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text);

function actionIn(text: string): unknown {
  try {
    return parse(text.trim().startsWith('{') ? text : `{ ${text} }`);
  } catch (error) {
    throw new InputError(`--do ${text}: ${messageOf(error)}`);
  }
}

function interventionsOf(options: ForkOptions, tickMs: number): Intervention[] {
  const { edit, set, kill = [], pull = [], module = [] } = options;
  const at = options.tick === undefined ? (options.at ?? 0) : (options.tick * tickMs) / 1000;
  const values =
    set &&
    Object.fromEntries(set.map(([column, value]) => [column, value === 'NULL' ? null : numberOrText(value)]));
  const actions: unknown[] = [
    ...(edit === undefined && !set ? [] : [{ edit, ...(values && { set: values }) }]),
    ...module.map(([name, file]) => ({ module: name, text: readText(file) })),
    ...pull.map((who) => ({ pull: numberOrText(who) })),
    ...kill.map((who) => ({ kill: numberOrText(who) })),
    ...(options.do ?? []).map(actionIn),
  ];
  if (set && edit === undefined) throw new InputError('--set needs --edit, which names the row');
  return actions.map((action) => {
    const parsed = interventionSchema.safeParse({ at, ...Object(action) });
    if (parsed.success) return parsed.data;
    throw new InputError(
      `the intervention ${JSON.stringify(action).slice(0, 200)} is wrong: ${z.prettifyError(parsed.error).replace(/^✖ /, '')}`,
    );
  });
}

export async function fork(parent: Recording, options: ForkOptions): Promise<void> {
  const interventions = interventionsOf(options, parent.manifest.tickMs);
  const plan = await planFork(parent, runtimeFor(options), { ...overridesOf(options), interventions });
  showNotices(plan.about.notices.filter((notice) => !parent.manifest.notices.includes(notice)));
  const rows = await parent.rows();
  const edited = new ContentRows(editionsOf(rows.stored, plan.setup.settings).at(-1)?.rows ?? rows.stored);
  for (const { edit = '', set = {} } of interventions)
    for (const [column, value] of Object.entries(set)) {
      const stored = edited.find(edit)?.cell(column);
      if (Number.isInteger(stored) && Math.abs(Number(stored) - Number(value)) > 0.005)
        warn(`warning: ${column} holds whole numbers, so ${value} becomes ${stored}, as on a server`);
    }
  const refs = new Set(plan.setup.settings.interventions.flatMap(({ edit }) => edit ?? []));
  const sql = [...refs].flatMap((ref) => updateStatement(rows, edited, ref) ?? []);
  await recordAndSay(plan, rows, options, { sources: [parent.name], sql });
}
