import { InputError, type Place } from '../base/errors.ts';
import { mayRearrange, reachable } from '../content/edit/reachable.ts';
import { type Definitions, readDefinitions } from '../content/map/definitions.ts';
import { ContentRows, type StoredRows } from '../content/rows/rows.ts';
import { loadGround } from '../ground/load-ground.ts';
import { checked } from '../recording/format.ts';
import type { Recording } from '../recording/recording.ts';
import { entriesOfActors, withActors } from '../scenario/actor-spawns.ts';
import { editionsOf, rowsAt } from '../scenario/editions.ts';
import { narrowed } from '../scenario/narrow.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { codeFilesOf, type Settings, settingsSchema } from '../scenario/settings.ts';
import type { Setup } from '../sim/setup.ts';
import type { UserCode } from '../sim/systems/ai/user-code.ts';
import { readArmies, withArmies } from '../sim/systems/skirmish/armies.ts';
import type { SkirmishContent } from '../sim/systems/skirmish/state.ts';
import { checkSettings } from './check-settings.ts';

/** What a host lends to a run. */
export interface Runtime {
  code?: UserCode;
  /** The Lua binary. It is read only for a skirmish. */
  readLua?(): Uint8Array;
  /** Throws if the act does not end soon. */
  withinTime?<Result>(act: () => Result): Result;
}

/** All that the state refers to by key or by position. */
function outlineOf({ spawns, groups, pools, paths, rules, scripts }: Definitions): string {
  return JSON.stringify([
    [...spawns.keys(), ...paths.keys()],
    [...groups.values(), ...pools.values()].map(({ id, members }) => [
      id,
      members.map((member) => member.id),
    ]),
    [...rules].map(([owner, own]) => [owner, own.map(({ id }) => id)]),
    [...scripts].map(([key, steps]) => [key, steps.length]),
  ]);
}

/** Adds the scenario's actors, armies and edits to the content. `definitions` are those of the rows as they are, if they have been read. */
export function populate(
  { definitions, ground, settings }: Pick<Setup, 'ground' | 'settings'> & Partial<Pick<Setup, 'definitions'>>,
  rows: ContentRows,
  { code, readLua }: Runtime,
  scenario?: Scenario,
): Setup {
  if (settings.skirmish && !readLua) throw new Error('A skirmish needs the Lua binary');
  const placeOf = (i: number): Place | undefined =>
    scenario?.values.interventions[i] && { file: scenario.file, line: scenario.lineOf(['interventions', i]) };
  const contentOf = (
    content: ContentRows,
    read = readDefinitions(content, entriesOfActors(settings)),
  ): SkirmishContent => {
    const armies = settings.skirmish && readLua && readArmies(settings.skirmish, content, readLua());
    const peopled = withActors(narrowed(read, settings), settings, ground);
    return { definitions: armies ? withArmies(peopled, armies) : peopled, armies };
  };

  const editions = editionsOf(rows.stored, settings, placeOf);
  const opening = editions.findLast(({ tick }) => tick === 0);
  const isRearranged = settings.interventions.some((each) => each.rows?.some(mayRearrange));
  const narrow = (edited: StoredRows): ContentRows =>
    new ContentRows(isRearranged ? reachable(edited, settings.map, entriesOfActors(settings)) : edited);
  const first = opening ? contentOf(narrow(opening.rows)) : contentOf(rows, definitions);
  let last = first.definitions;
  const edits = editions
    .filter(({ tick }) => tick > 0)
    .map(({ intervention, tick, rows: edited, refs }) => {
      const { definitions: read, armies } = contentOf(narrow(edited));
      if (outlineOf(read) !== outlineOf(last)) {
        const what =
          'adds or removes a spawn, member, path, event or step, so it can only apply from the start';
        throw new InputError(`the edit of ${refs[0]} ${what}`, placeOf(intervention));
      }
      // The living may still be of an entry that no row asks for any more.
      last = { ...read, templates: new Map([...last.templates, ...read.templates]) };
      return { intervention, tick, refs, definitions: last, armies };
    });
  return { ...first, ground, settings, code, edits };
}

export function settingsOf({ manifest: { simulation, trace }, name: file }: Recording): Settings {
  if (!simulation)
    throw new InputError(
      trace
        ? 'this needs a simulation to run again, and a trace holds none'
        : 'it holds no simulation to run again',
      { file },
    );
  return checked(settingsSchema, simulation.settings, 'the settings', file);
}

/** A recording's ground, once it is sure that the user's code is the same as it was. */
export async function prepareToRun(
  recording: Recording,
  { code }: Runtime,
  settings: Settings,
): Promise<Setup['ground']> {
  const file = recording.name;
  for (const name of codeFilesOf(settings)) {
    const [used, given] = [recording.manifest.simulation?.code, code?.files].map(
      (files) => files?.find((each) => each.name === name)?.hash,
    );
    const fault =
      given === undefined ? 'which a recording never holds' : given !== used && 'which has changed since';
    if (fault) throw new InputError(`it cannot be simulated again without ${name}, ${fault}`, { file });
  }
  await code?.prepare();
  return loadGround(await recording.embeddedFiles('ground'))?.prepare();
}

/** The setup that made a recording. It has everything but the user's code. */
export async function setupOf(
  recording: Recording,
  runtime: Runtime = {},
  { settings = settingsOf(recording), rows }: { settings?: Settings; rows?: ContentRows } = {},
): Promise<Setup> {
  const ground = await prepareToRun(recording, runtime, settings);
  const setup = populate({ settings, ground }, rows ?? (await recording.rows()), runtime);
  checkSettings(setup, undefined);
  return setup;
}

/** Its rows as its last edit leaves them, or its last up to a tick. */
export async function latestRows(recording: Recording, tick?: number): Promise<ContentRows> {
  const rows = await recording.rows();
  const edited = recording.manifest.simulation && rowsAt(rows.stored, settingsOf(recording), tick);
  return edited && edited !== rows.stored ? new ContentRows(edited) : rows;
}
