// A run's settings are its scenario's, and then the user's changes.
import * as z from 'zod';
import { fromUtf8 } from '../base/text.ts';
import { asComment, patchSql } from '../content/edit/patch-sql.ts';
import type { StoredRows } from '../content/rows/rows.ts';
import { checked } from '../recording/format.ts';
import type { Recording } from '../recording/recording.ts';
import { activeIn, type Change, changeSchema, isActive } from '../scenario/changes.ts';
import { rowsAt } from '../scenario/editions.ts';
import { describeIntervention, type Intervention } from '../scenario/interventions.ts';
import { parseScenario } from '../scenario/scenario.ts';
import type { Settings } from '../scenario/settings.ts';
import type { Setup } from '../sim/setup.ts';
import { faultIn } from './check-settings.ts';
import { settingsOf } from './setup.ts';

/** `written` are its scenario's own interventions. Events cite those by their positions, so they stay. */
export async function changesOf(
  recording: Recording,
): Promise<{ written: Intervention[]; changes: Change[] }> {
  const [{ interventions }, { manifest, name }] = [settingsOf(recording), recording];
  if (manifest.changes) {
    const changes = checked(z.array(changeSchema), manifest.changes, 'the list of changes', name);
    return { written: interventions.slice(0, interventions.length - activeIn(changes).length), changes };
  }
  const [scenario] = manifest.parent ? await recording.embeddedFiles('scenario') : [];
  const own = scenario ? parseScenario(fromUtf8(scenario.bytes), scenario.name).values.interventions : [];
  const count = manifest.parent ? own.length : interventions.length;
  return {
    written: interventions.slice(0, count),
    changes: interventions.slice(count).map((intervention) => ({ intervention })),
  };
}

export const withChanges = (settings: Settings, changes: Change[]): Settings => ({
  ...settings,
  interventions: [...settings.interventions, ...activeIn(changes)],
});

/** Leaves out each change that names someone who is not there, such as a spawn whose own change is off. */
export function populateWith(
  changes: Change[],
  populate: (changes: Change[]) => Setup,
): { setup: Setup; changes: Change[] } {
  const setup = populate(changes);
  const judged = changes.map((change) =>
    isActive(change) ? { ...change, conflict: faultIn(setup, change.intervention) } : change,
  );
  // One may be the stand-in that the next one names.
  return activeIn(judged).length < activeIn(changes).length
    ? populateWith(judged, populate)
    : { setup, changes };
}

/** One patch for all of a run's edits of rows. It is empty if they come to nothing. */
export function sqlOfChanges(
  original: StoredRows,
  settings: Pick<Settings, 'interventions' | 'tickMs'>,
): string {
  const sql = patchSql(original, rowsAt(original, settings));
  const modules = settings.interventions.filter(({ module }) => module !== undefined);
  return (
    sql &&
    [...modules.map((each) => `${asComment(`This has no SQL: ${describeIntervention(each)}`)}\n`), sql].join(
      '',
    )
  );
}
