import { basename, dirname, relative, sep } from 'node:path';
import { parseDocument } from 'yaml';
import type { Checks, Silence } from '../../core/base/checks.ts';
import type { Finding } from '../../core/base/findings.ts';
import { isEdit } from '../../core/scenario/interventions.ts';
import type { Settings } from '../../core/scenario/settings.ts';
import { isAddress } from '../database/address.ts';
import type { Responses } from './api.ts';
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
  // A scenario cannot name a database, which is given beside it.
  const paths = [
    ...launch.paths.filter((path) => !isAddress(path)),
    ...(launch.patch ? [launch.patch.file] : []),
  ];
  const beside = scenario?.file ?? paths.at(0) ?? 'world';
  const fromThere = (path: string): string => relative(dirname(beside), path).split(sep).join('/');
  const silences = known
    .filter(
      ({ severity, rule }) => severity === 'warning' || (severity === 'note' && RAISED_RULES.includes(rule)),
    )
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
  return { text: document.toString(), beside: basename(beside), lacksEdits: kept.length < added.length };
}
