import { InputError } from '../base/errors.ts';
import { creatureId } from '../base/ids.ts';
import type { Notices } from '../base/notices.ts';
import { plural, toUtf8 } from '../base/text.ts';
import { habitsOf } from '../content/edit/habits.ts';
import { readDefinitions } from '../content/map/definitions.ts';
import { extractMap, spawnsByMap } from '../content/map/extract.ts';
import { noteGaps } from '../content/map/gaps.ts';
import type { Patch } from '../content/patch/patch.ts';
import { reachOf } from '../content/patch/reach.ts';
import { withCompanions } from '../content/patch/references.ts';
import { ContentRows, type StoredRows } from '../content/rows/rows.ts';
import type { Database } from '../content/sql/database.ts';
import type { FileReport } from '../content/sql/session.ts';
import { loadGround, noteRemarks } from '../ground/load-ground.ts';
import { type GroundSource, tilesByMap } from '../ground/tiles/choose-tiles.ts';
import { misplacedInput } from '../recording/input-order.ts';
import type { EmbeddedFile } from '../recording/writer.ts';
import { entriesOfActors, withActors } from '../scenario/actor-spawns.ts';
import { type Change, rebase } from '../scenario/changes.ts';
import { entriesNamedBy, rowsAt } from '../scenario/editions.ts';
import { type LuaFile, withLuaRows } from '../scenario/lua-rows.ts';
import { withScenarioRows } from '../scenario/scenario-rows.ts';
import { checksOf, type Scenario } from '../scenario/scenario.ts';
import { completeSettings, guidsNamedBy, type Settings } from '../scenario/settings.ts';
import { populateWith, withChanges } from './changes.ts';
import { checkSettings, noteUnused } from './check-settings.ts';
import { chooseGround } from './choose-ground.ts';
import type { Recordable } from './record.ts';
import { populate, type Runtime } from './setup.ts';
import { suggestScripts } from './suggestions.ts';

/** What the user's files came to. */
export interface Inputs extends Runtime {
  title: string;
  database: Database;
  reports: FileReport[];
  notices: Notices;
  groundSources: GroundSource[];
  scenario: Scenario | undefined;
  luaFiles?: (LuaFile & { path: string })[];
  /** It has been applied to `database`, and its reports are the last. */
  patch?: Patch;
}

/** A run of the user's files, ready to start. */
export interface Plan extends Recordable {
  rows: StoredRows;
}

/** The inputs have several maps, and the user must say which. */
export class MapChoiceError extends InputError {
  constructor(
    readonly maps: { map: number; holds: string }[],
    problem: string,
    file: string,
  ) {
    const list = maps.map(({ map, holds }) => `${map} (${holds})`).join(', ');
    super(`${problem}. Choose one with --map, or with "map:" in a scenario: ${list}`, { file });
  }
}

/** `counts` says how many of `noun` each map has. */
export function chooseMap(
  counts: Map<number, number>,
  noun: string,
  wanted: number | undefined,
  title: string,
): number {
  const maps = [...counts].map(([map, count]) => ({ map, holds: plural(count, noun) }));
  if (maps.length === 0 || counts.has(wanted ?? -1)) return wanted ?? 0;
  if (wanted !== undefined) throw new MapChoiceError(maps, `it has no ${noun}s on map ${wanted}`, title);
  if (maps.length > 1) throw new MapChoiceError(maps, `it has ${noun}s on ${maps.length} maps`, title);
  return maps[0].map;
}

function noteEmptiness({ reports, notices }: Inputs): void {
  const broken = reports.find(({ failed }) => failed.length > 0);
  if (broken) {
    const [{ line, reason }] = broken.failed;
    throw new InputError(`${reason}. Without this statement nothing spawns`, { file: broken.file, line });
  }
  const text = 'no input adds a creature row. A patch needs the world that it changes, given before it';
  notices.add('warning', 'Nothing spawns', text, { file: reports[0].file });
}

export const rowsFile = (role: EmbeddedFile['role'], rows: StoredRows): EmbeddedFile => ({
  role,
  name: `${role}.json`,
  bytes: toUtf8(JSON.stringify(rows)),
});

/** `overrides` win over the scenario. Leave out the keys that the user did not give. `changes` were made on earlier inputs. */
export function planRun(inputs: Inputs, overrides: Partial<Settings> = {}, changes: Change[] = []): Plan {
  const { title, database, groundSources, notices, reports, scenario, patch } = inputs;
  const hasContent = reports.length > 0;
  const given = { ...scenario?.values, ...overrides };
  const reach = patch && reachOf(patch, database, given.map, notices);
  const map = hasContent
    ? chooseMap(spawnsByMap(database), 'spawn', reach?.map ?? given.map, title)
    : chooseMap(tilesByMap(groundSources), 'tile file', given.map, title);
  const settings = completeSettings({ ...given, map });
  const mayHappen = [...settings.interventions, ...changes.map(({ intervention }) => intervention)];
  const named = new Set(guidsNamedBy({ ...settings, interventions: mayHappen }).map(creatureId));
  const placed = entriesNamedBy(mayHappen);
  const rowsOf = (tables: Database): StoredRows => {
    const only = reach?.nearby && withCompanions(tables, [...reach.nearby, ...named]);
    const extracted = extractMap(tables, settings.map, [...entriesOfActors(settings), ...placed], only);
    return withLuaRows(scenario ? withScenarioRows(extracted, scenario) : extracted, inputs.luaFiles ?? []);
  };
  const rows = rowsOf(database);
  if (hasContent) rows.habits = habitsOf(database, reports, rows, placed);
  const content = new ContentRows(rows);
  const definitions = readDefinitions(content, entriesOfActors(settings), notices);
  const hasActors = settings.actors.length > 0 || !!settings.skirmish;
  noteGaps(content, definitions, { ...settings, factions: settings.assume.factions }, notices);
  if (hasContent && !hasActors && definitions.spawns.size === 0) noteEmptiness(inputs);
  const groundFiles = chooseGround(groundSources, map, withActors(definitions, settings, undefined), notices);
  const ground = loadGround(groundFiles);
  noteRemarks(ground, notices);
  if (ground && !ground.parts.base && hasActors)
    notices.add('assumed', 'Nothing blocks sight', 'only a navgrid knows what does');
  if (!hasContent && !hasActors && !ground)
    throw new InputError('it holds no grid, mesh or tile', { file: title });
  const { setup, changes: laid } = populateWith(rebase(rowsAt(rows, settings, 0), changes), (own) =>
    populate({ definitions, ground, settings: withChanges(settings, own) }, content, inputs, scenario),
  );
  checkSettings(setup, scenario);
  noteUnused(setup, scenario, notices);
  const suggestions = suggestScripts(setup, content, notices);
  const misplaced = misplacedInput(reports);
  if (misplaced) notices.add('warning', 'The inputs may be in the wrong order', misplaced);
  const hasTicks = hasContent || hasActors || settings.interventions.length > 0;
  const files = groundFiles.map((file): EmbeddedFile => ({ role: 'ground', ...file }));
  if (hasTicks) files.push(rowsFile('rows', rows));
  if (patch) files.push(rowsFile('unpatched-rows', rowsOf(patch.before)));
  if (scenario) files.push({ role: 'scenario', name: scenario.file, bytes: toUtf8(scenario.text) });
  const about: Plan['about'] = {
    title: scenario?.values.title ?? title,
    space:
      ground && !hasContent
        ? ground.space
        : { north: 'x', ...ground?.space, axes: ['x', 'y', 'z'], unit: 'yd' },
    notices: notices.list(),
    suggestions,
    loaded: reports.map(({ file, tables, unmatched }) => ({ file, tables, unmatched })),
    changes: laid.length > 0 ? laid : undefined,
    checks: scenario && checksOf(scenario),
    patch: patch &&
      reach && { file: patch.file, base: patch.base?.ref, subjects: reach.touched, wholeMap: !reach.nearby },
  };
  return { setup, hasTicks, about, files, rows };
}
