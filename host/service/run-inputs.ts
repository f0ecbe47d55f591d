import { basename, dirname, relative, sep } from 'node:path';
import { parseDocument } from 'yaml';
import type { UserCode } from '../../core/ai/user/user-code.ts';
import type { Checks, Silence } from '../../core/base/checks.ts';
import type { Finding } from '../../core/base/findings.ts';
import { type Intervention, isEdit } from '../../core/scenario/interventions.ts';
import type { Scenario } from '../../core/scenario/scenario.ts';
import { codeFilesOf, type Settings } from '../../core/scenario/settings.ts';
import { loadCode } from '../code/load-code.ts';
import { loadLuaFiles } from '../code/load-lua.ts';
import { isAddress } from '../database/address.ts';
import { besideScenario, type Gathered } from '../files/gather.ts';
import { stampOf } from '../files/watch-files.ts';
import type { Launch } from '../launch.ts';
import type { Responses } from './api.ts';

/** What the user gave for a run. A recording that was opened from a file has none. */
export interface RunInputs {
  launch: Launch;
  scenario: Scenario | undefined;
  /** Every file that it reads, and how they stood when it did. */
  files: string[];
  stamp: string;
  code: UserCode | undefined;
  /** Statements and modules that failed, without stopping it. */
  faults: string[];
}

export function runInputsOf(launch: Launch, { files: gathered, scenario, patch }: Gathered): RunInputs {
  const files = [
    ...[...gathered, ...loadLuaFiles(scenario)].map(({ path }) => path),
    ...(scenario
      ? [scenario.file, ...codeFilesOf(scenario.values).map((name) => besideScenario(scenario, name))]
      : []),
    ...(patch ? [patch.file] : []),
  ];
  return { launch, scenario, files, stamp: stampOf(files), code: loadCode(scenario), faults: [] };
}

/** The interventions that the user has made in the window. */
const addedTo = ({ interventions }: Settings, { scenario }: RunInputs): Intervention[] =>
  interventions.slice(scenario?.values.interventions.length ?? 0);

/**
 * The same run from files that have changed. The seed, length and rules stay, unless the scenario's own have changed.
 * Edits are dropped, since they would hide what the files now say.
 */
export function relaunch(settings: Settings, inputs: RunInputs, next: Scenario | undefined): Launch {
  const { launch, scenario } = inputs;
  const kept = (['seed', 'seconds', 'rules'] as const)
    .filter((key) => scenario?.values[key] === next?.values[key])
    .map((key) => [key, settings[key]]);
  const interventions = [
    ...(next?.values.interventions ?? []),
    ...addedTo(settings, inputs).filter((each) => !isEdit(each)),
  ];
  return { ...launch, overrides: { ...launch.overrides, ...Object.fromEntries(kept), interventions } };
}

const KNOWN = 'It was there when this check was saved';

/** A scenario that repeats a run, and fails on any warning that is not among `known`. It keeps the user's comments. */
export function checkScenario(
  settings: Settings,
  inputs: RunInputs,
  checks: Checks,
  known: Finding[],
  seeds: string,
): Responses['checkScenario'] {
  const { launch, scenario } = inputs;
  // A scenario cannot name a database, which is given beside it.
  const paths = [
    ...launch.paths.filter((path) => !isAddress(path)),
    ...(launch.patch ? [launch.patch.file] : []),
  ];
  const beside = scenario?.file ?? paths.at(0) ?? 'world';
  const fromThere = (path: string): string => relative(dirname(beside), path).split(sep).join('/');
  const silences = known
    .filter(({ severity }) => severity === 'warning')
    .map(({ rule, ids: [id] }): [string, Silence] => [`${rule} ${id}`, { rule, id, reason: KNOWN }]);
  const { map, seed, seconds, rules } = settings;
  const document = parseDocument(scenario?.text ?? '');
  const values = {
    inputs: paths.flatMap((path) => (path === scenario?.file ? scenario.values.inputs : fromThere(path))),
    map,
    seed,
    seconds,
    rules,
    seeds,
    ...checks,
    strict: true,
    silence: [...checks.silence, ...new Map(silences).values()],
  };
  for (const [key, value] of Object.entries(values))
    if (typeof value !== 'object' || Object.keys(value).length > 0) document.set(key, value);
  if (addedTo(settings, inputs).length > 0) document.set('interventions', settings.interventions);
  return { text: document.toString(), beside: basename(beside) };
}
