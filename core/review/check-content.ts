import { getOrAdd } from '../base/collections.ts';
import type { CheckResult, Finding } from '../base/findings.ts';
import { Notices } from '../base/notices.ts';
import { readDefinitions } from '../content/map/definitions.ts';
import { extractMap } from '../content/map/extract.ts';
import { IdlePatchError } from '../content/patch/reach.ts';
import { ContentRows } from '../content/rows/rows.ts';
import type { Database } from '../content/sql/database.ts';
import { lintContent, lintRows } from '../lint/lint.ts';
import { exceptForMissingWorld } from '../lint/missing-world.ts';
import { lintPatch } from '../lint/patch.ts';
import { type Inputs, planRun } from '../run/plan.ts';
import type { Settings } from '../scenario/settings.ts';
import type { Setup } from '../sim/setup.ts';

/** The ground of the map that would run, if the inputs have ground. */
function groundOf(inputs: Inputs, overrides: Partial<Settings>): Setup | undefined {
  try {
    // Planning adds notices, which belong to the run.
    return inputs.groundSources.length > 0
      ? planRun({ ...inputs, notices: new Notices() }, overrides).setup
      : undefined;
  } catch (error) {
    if (error instanceof IdlePatchError) return undefined;
    throw error;
  }
}

/** A world is patched again whenever the patch is saved, and its own faults stay the same. */
const faultsOfWorlds = new WeakMap<Database, Finding[]>();

/** Lints every map. With a patch, only what that introduces is reported. */
export function lintInputs(
  inputs: Inputs,
  overrides: Partial<Settings>,
): CheckResult & { mended?: Finding[] } {
  const { database, reports, patch } = inputs;
  const onGround = groundOf(inputs, overrides);
  if (!patch) return exceptForMissingWorld(lintContent(database, reports, onGround), reports);
  const known = getOrAdd(faultsOfWorlds, patch.before, (world) => lintContent(world, []).findings);
  const knownOnGround = (): Finding[] => {
    if (!onGround?.ground) return [];
    const rows = new ContentRows(extractMap(patch.before, onGround.settings.map, []));
    return lintRows(rows, { ground: onGround.ground, definitions: readDefinitions(rows, []) }).findings;
  };
  return lintPatch(patch, database, [...known, ...knownOnGround()], onGround);
}
