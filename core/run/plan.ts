import { InputError } from '../base/errors.ts';
import type { Notice, Notices } from '../base/notices.ts';
import { plural } from '../base/text.ts';
import type { FileReport } from '../content/sql/session.ts';
import type { Database } from '../content/tables/database.ts';
import { type Definitions, readDefinitions } from '../content/world/definitions.ts';
import { extractMap, spawnsByMap } from '../content/world/extract.ts';
import { noteGaps } from '../content/world/gaps.ts';
import { ContentRows, type StoredRows } from '../content/world/rows.ts';
import { type GroundFile, loadGround } from '../ground/ground.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { completeSettings, type Settings } from '../scenario/settings.ts';
import { withTaskRows } from '../scenario/task-rows.ts';
import type { Setup } from '../sim/world.ts';

/** What the user's files came to. */
export interface Inputs {
  title: string;
  database: Database;
  reports: FileReport[];
  notices: Notices;
  groundFiles: GroundFile[];
  scenario: Scenario | undefined;
}

/** A run, ready to start. */
export interface Plan {
  title: string;
  setup: Setup;
  /** Ground alone has nothing to simulate. */
  hasContent: boolean;
  rows: StoredRows;
  groundFiles: GroundFile[];
  scenario: Scenario | undefined;
  reports: FileReport[];
  notices: Notice[];
}

/** The content has several maps, and the user must say which. */
export class MapChoiceError extends InputError {
  constructor(
    readonly maps: { map: number; spawns: number }[],
    problem: string,
    file: string,
  ) {
    const list = maps.map(({ map, spawns }) => `${map} (${plural(spawns, 'spawn')})`).join(', ');
    super(`${problem}. Choose one with --map, or with "map:" in a scenario: ${list}`, { file });
  }
}

function chooseMap({ database, title }: Inputs, wanted: number | undefined): number {
  const maps = [...spawnsByMap(database)].map(([map, spawns]) => ({ map, spawns }));
  if (maps.length === 0 || maps.some(({ map }) => map === wanted)) return wanted ?? 0;
  if (wanted !== undefined) throw new MapChoiceError(maps, `nothing spawns on map ${wanted}`, title);
  if (maps.length > 1) throw new MapChoiceError(maps, `it spawns creatures on ${maps.length} maps`, title);
  return maps[0].map;
}

function checkTaskOwners(scenario: Scenario, { spawns, templates }: Definitions): void {
  scenario.values.tasks.forEach(({ guid, entry = 0 }, list) => {
    if (guid === undefined ? templates.has(entry) : spawns.has(guid)) return;
    const owner = guid === undefined ? `entry ${entry}` : `guid ${guid}`;
    const place = { file: scenario.file, line: scenario.lineOf(['tasks', list]) };
    throw new InputError(`these tasks are for ${owner}, which does not spawn on this map`, place);
  });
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
  const { database, groundFiles, notices, reports, scenario } = inputs;
  const given = { ...scenario?.values, ...overrides };
  const settings = completeSettings({ ...given, map: chooseMap(inputs, given.map) });
  const extracted = extractMap(database, settings.map);
  const rows = scenario ? withTaskRows(extracted, scenario) : extracted;
  const content = new ContentRows(rows);
  const definitions = readDefinitions(content, notices);
  noteGaps(content, definitions, notices);
  const hasContent = reports.length > 0;
  if (hasContent && definitions.spawns.size === 0) noteEmptiness(inputs);
  if (scenario) checkTaskOwners(scenario, definitions);
  return {
    title: scenario?.values.title ?? inputs.title,
    setup: { definitions, ground: loadGround(groundFiles), settings },
    hasContent,
    rows,
    groundFiles,
    scenario,
    reports,
    notices: notices.list(),
  };
}
