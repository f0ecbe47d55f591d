import { basename, dirname, relative, sep } from 'node:path';
import { parseDocument } from 'yaml';
import type { Checks, Silence } from '../../core/base/checks.ts';
import type { Finding } from '../../core/base/findings.ts';
import { ALL_RULES } from '../../core/review/judge.ts';
import { isEdit } from '../../core/scenario/interventions.ts';
import type { Settings } from '../../core/scenario/settings.ts';
import type { Responses } from '../api/api.ts';
import { parseAddress } from '../database/address.ts';
import { isAddress } from '../files/file-errors.ts';
import { CHECK_SCENARIO } from '../inputs/gather.ts';
import { addedTo, type RunInputs } from './run-inputs.ts';

const KNOWN = 'It was there when this check was saved';

/** A detector's findings that can be mere notes, which `strict` would let pass. */
const RAISED_RULES = ['route-failed'];

/**
 * A scenario that repeats a run, and fails on any warning that is not among `known`. It keeps the user's comments.
 * Edits made in the window stay out: with them, it would pass whatever the files say.
 */
export function checkScenario(
  settings: Settings,
  inputs: RunInputs,
  checks: Checks,
  known: Finding[],
  seeds: string,
): Responses['checkScenario'] {
  const { launch, scenario } = inputs;
  // A scenario can name neither a database nor a patch, so the command gives those.
  const paths = launch.paths.filter((path) => !isAddress(path));
  const beside = scenario?.file ?? paths.at(0) ?? launch.patch?.file ?? 'world';
  const fromThere = (path: string): string => relative(dirname(beside), path).split(sep).join('/');
  const silences = known
    .filter(({ rule }) => ALL_RULES[rule]?.[0] === 'warning')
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
    errors: [...new Set([...checks.errors, ...RAISED_RULES])],
    strict: true,
    silence: [...checks.silence, ...new Map(silences).values()],
  };
  for (const [key, value] of Object.entries(values))
    if (typeof value !== 'object' || Object.keys(value).length > 0) document.set(key, value);
  const added = addedTo(settings, inputs);
  const kept = added.filter((each) => !isEdit(each));
  if (kept.length > 0) document.set('interventions', [...(scenario?.values.interventions ?? []), ...kept]);
  const words = [
    ...launch.paths
      .filter(isAddress)
      .map((address) => parseAddress(address).withoutPassword)
      .map((address) => (address.includes('?') ? `"${address}"` : address)),
    CHECK_SCENARIO,
    ...(launch.patch?.file ? ['--patch', fromThere(launch.patch.file)] : []),
  ];
  return {
    name: CHECK_SCENARIO,
    command: `spoor sweep ${words.join(' ')}`,
    text: document.toString(),
    beside: basename(beside),
    lacksEdits: kept.length < added.length,
  };
}
