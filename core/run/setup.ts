import { readArmies, withArmies } from '../ai/groups/armies.ts';
import type { UserCode } from '../ai/user/user-code.ts';
import { InputError } from '../base/errors.ts';
import { readDefinitions } from '../content/world/definitions.ts';
import type { ContentRows } from '../content/world/rows.ts';
import { loadGround } from '../ground/load-ground.ts';
import { checked } from '../recording/format.ts';
import type { Recording } from '../recording/recording.ts';
import { entriesOfActors, withActors } from '../scenario/cast-actors.ts';
import { codeFilesOf, settingsSchema } from '../scenario/settings.ts';
import type { Setup } from '../sim/world.ts';
import { checkSettings } from './check-settings.ts';

/** What a host lends to a run. */
export interface Runtime {
  code?: UserCode;
  /** The Lua binary. It is read only for a skirmish. */
  readLua?(): Uint8Array;
}

/** Adds the scenario's actors and armies to the content. */
export function populate(
  { definitions, ground, settings }: Setup,
  rows: ContentRows,
  { code, readLua }: Runtime,
): Setup {
  if (settings.skirmish && !readLua) throw new Error('A skirmish needs the Lua binary');
  const armies = settings.skirmish && readLua && readArmies(settings.skirmish, rows, readLua());
  const peopled = withActors(definitions, settings, ground);
  return { definitions: armies ? withArmies(peopled, armies) : peopled, ground, settings, code, armies };
}

/** The setup that made a recording. It has everything but the user's code, which must be the same as it was. */
export async function setupOf(recording: Recording, runtime: Runtime = {}): Promise<Setup> {
  const { code } = runtime;
  const { simulation } = recording.manifest;
  const file = recording.name;
  if (!simulation) throw new InputError('it holds no simulation to run again', { file });
  const settings = checked(settingsSchema, simulation.settings, 'the settings', file);
  for (const name of codeFilesOf(settings)) {
    const [used, given] = [simulation.code, code?.files].map(
      (files) => files?.find((each) => each.name === name)?.hash,
    );
    const fault =
      given === undefined ? 'which a recording never holds' : given !== used && 'which has changed since';
    if (fault) throw new InputError(`it cannot be simulated again without ${name}, ${fault}`, { file });
  }
  await code?.prepare();
  const ground = await loadGround(await recording.embeddedFiles('ground'))?.prepare();
  const rows = await recording.rows();
  const setup = populate(
    { settings, definitions: readDefinitions(rows, entriesOfActors(settings)), ground },
    rows,
    runtime,
  );
  checkSettings(setup, undefined);
  return setup;
}
