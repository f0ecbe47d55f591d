import { InputError } from '../base/errors.ts';
import type { Notice, Notices } from '../base/notices.ts';
import { plural } from '../base/text.ts';
import type { FileReport } from '../content/sql/session.ts';
import type { Database } from '../content/tables/database.ts';
import { readDefinitions } from '../content/world/definitions.ts';
import { extractMap, spawnsByMap } from '../content/world/extract.ts';
import { noteGaps } from '../content/world/gaps.ts';
import { ContentRows, type StoredRows } from '../content/world/rows.ts';
import { type GroundFile, loadGround } from '../ground/load-ground.ts';
import { type GroundSource, tilesByMap } from '../ground/tiles/choose-tiles.ts';
import type { Manifest } from '../recording/format.ts';
import { entriesOfActors, withActors } from '../scenario/cast-actors.ts';
import { type LuaFile, withLuaRows } from '../scenario/lua-rows.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { completeSettings, type Settings } from '../scenario/settings.ts';
import { withScenarioRows } from '../scenario/scenario-rows.ts';
import type { Setup } from '../sim/world.ts';
import { checkSettings, noteUnused } from './check-settings.ts';
import { chooseGround } from './choose-ground.ts';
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
}

/** A run, ready to start. */
export interface Plan {
  title: string;
  setup: Setup;
  /** Ground alone has no time, unless a scenario changes it. */
  hasTicks: boolean;
  hasContent: boolean;
  rows: StoredRows;
  groundFiles: GroundFile[];
  scenario: Scenario | undefined;
  reports: FileReport[];
  notices: Notice[];
  suggestions: Manifest['suggestions'];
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

/** `overrides` win over the scenario. Leave out the keys that the user did not give. */
export function planRun(inputs: Inputs, overrides: Partial<Settings> = {}): Plan {
  const { title, database, groundSources, notices, reports, scenario } = inputs;
  const hasContent = reports.length > 0;
  const given = { ...scenario?.values, ...overrides };
  const map = hasContent
    ? chooseMap(spawnsByMap(database), 'spawn', given.map, title)
    : chooseMap(tilesByMap(groundSources), 'tile file', given.map, title);
  const settings = completeSettings({ ...given, map });
  const extracted = extractMap(database, settings.map, entriesOfActors(settings));
  const rows = withLuaRows(
    scenario ? withScenarioRows(extracted, scenario) : extracted,
    inputs.luaFiles ?? [],
  );
  const content = new ContentRows(rows);
  const definitions = readDefinitions(content, entriesOfActors(settings), notices);
  const hasActors = settings.actors.length > 0 || !!settings.skirmish;
  noteGaps(content, definitions, { ...settings, factions: settings.assume.factions }, notices);
  if (hasContent && !hasActors && definitions.spawns.size === 0) noteEmptiness(inputs);
  const groundFiles = chooseGround(groundSources, map, withActors(definitions, settings, undefined), notices);
  const ground = loadGround(groundFiles);
  if (ground && !ground.parts.base && hasActors)
    notices.add('assumed', 'Nothing blocks sight', 'only a navgrid knows what does');
  if (!hasContent && !hasActors && !ground)
    throw new InputError('it holds no grid, mesh or tile', { file: title });
  const setup = populate({ definitions, ground, settings }, content, inputs);
  checkSettings(setup, scenario);
  noteUnused(setup, scenario, notices);
  const suggestions = suggestScripts(setup, content, notices);
  return {
    title: scenario?.values.title ?? title,
    setup,
    suggestions,
    hasTicks: hasContent || hasActors || settings.interventions.length > 0,
    hasContent,
    rows,
    groundFiles,
    scenario,
    reports,
    notices: notices.list(),
  };
}
