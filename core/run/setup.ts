import type { UserCode } from '../ai/user/user-code.ts';
import { InputError } from '../base/errors.ts';
import { readDefinitions } from '../content/world/definitions.ts';
import { loadGround } from '../ground/load-ground.ts';
import { checked } from '../recording/format.ts';
import type { Recording } from '../recording/recording.ts';
import { entriesOfActors, withActors } from '../scenario/cast-actors.ts';
import { codeFilesOf, settingsSchema } from '../scenario/settings.ts';
import type { Setup } from '../sim/world.ts';
import { checkSettings } from './check-settings.ts';

/** The setup that made a recording. It has everything but the user's code, which must be the same as it was. */
export async function setupOf(recording: Recording, code?: UserCode): Promise<Setup> {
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
  const content = readDefinitions(await recording.rows(), entriesOfActors(settings));
  const setup = { settings, definitions: withActors(content, settings, ground), ground, code };
  checkSettings(setup, undefined);
  return setup;
}
