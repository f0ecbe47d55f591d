import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { InputError } from '../../core/base/errors.ts';
import { compareText } from '../../core/base/text.ts';
import { tableNamedBy } from '../../core/content/exports/which-table.ts';
import type { Patch } from '../../core/content/patch/patch.ts';
import { groundFormatByName } from '../../core/ground/formats/registry.ts';
import { checkChecks } from '../../core/review/judge.ts';
import { checksOf, looksLikeScenario, parseScenario, type Scenario } from '../../core/scenario/scenario.ts';
import { type Address, parseAddress } from '../database/address.ts';
import { isAddress, onFile, unlessItFails } from '../files/file-errors.ts';
import {
  besideScenario,
  type FileKind,
  kindByName,
  kindOf,
  readStart,
  readText,
} from '../files/input-file.ts';
import type { GroundChoices } from '../ground/decode-ground.ts';

export interface GatheredFile {
  path: string;
  kind: Exclude<FileKind, 'scenario'>;
  /** The folder that the user named, if it was found in one. */
  folder?: string;
  /** Its bytes, if they are not those on disk. */
  read?(): Uint8Array;
}

/** The user's paths, with folders and the scenario opened out into files, in order. */
export interface Gathered {
  title: string;
  files: GatheredFile[];
  scenario: Scenario | undefined;
  patch?: PatchChoice;
  /** A live database, which the files apply on top of. */
  database?: Address;
  /** The scenarios in a folder that has been read as its files. */
  unusedScenarios?: string[];
  ground?: GroundChoices;
}

/** What is under review: a file on top of the inputs, or their own change since a git ref. */
export type PatchChoice = Pick<Patch, 'radius'> &
  ({ file: string; base?: undefined } | { base: string; file?: undefined });

export const CHECK_SCENARIO = 'check.scenario.yaml';

const LOG_NAME = /\.(csv|tsv|txt|log|dat|jsonl?|ndjson|btlog|xml)(\.gz)?$/i;

const holdsRows = ({ kind }: GatheredFile): boolean => kind === 'sql' || kind === 'table';

const isFolder = (path: string): boolean => onFile(path, 'read', () => statSync(path).isDirectory());

const isHidden = (name: string): boolean => name.startsWith('.');

/** For a path from a folder. Files that are neither content nor ground are not ours, and have none. */
export function kindInFolder(path: string): GatheredFile['kind'] | undefined {
  const name = basename(path);
  if (path.split(sep).some(isHidden) || groundFormatByName(name)?.onlyIfNamed) return undefined;
  const kind = kindByName(name);
  const isExport = kind === 'table' && tableNamedBy(name) !== undefined;
  return isExport || kind === 'sql' || kind === 'ground' || kind === 'factions' ? kind : undefined;
}

/** In name order, subfolders included. */
function filesIn(folder: string, visited = new Set<string>()): GatheredFile[] {
  const real = onFile(folder, 'read', () => realpathSync(folder));
  if (visited.has(real)) return [];
  visited.add(real);
  return onFile(folder, 'read', () => readdirSync(folder))
    .filter((name) => !isHidden(name))
    .sort(compareText)
    .flatMap((name) => {
      const path = join(folder, name);
      if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return filesIn(path, visited);
      const kind = kindInFolder(name);
      return kind ? [{ path, kind }] : [];
    });
}

/** The traces at the top of a folder that has no content, as when each agent has its file, and their level. */
function logsIn(folder: string): GatheredFile[] {
  return readdirSync(folder)
    .sort(compareText)
    .map((name) => join(folder, name))
    .filter((path) => LOG_NAME.test(path) || groundFormatByName(path)?.isLevel)
    .filter((path) => !isHidden(basename(path)) && statSync(path, { throwIfNoEntry: false })?.isFile())
    .flatMap((path): GatheredFile[] => {
      const kind = unlessItFails(() => kindOf(path));
      return kind === 'trace' || (kind === 'ground' && groundFormatByName(path)?.isLevel)
        ? [{ path, kind }]
        : [];
    });
}

/** Those at the top of a folder that is given alone. The one that the window saves as a check counts only by itself. */
export function scenariosInFolder([folder, ...others]: readonly string[]): string[] {
  if (!folder || others.length > 0 || isAddress(folder) || !isFolder(folder)) return [];
  const found = onFile(folder, 'read', () => readdirSync(folder))
    .filter((name) => !isHidden(name) && kindByName(name) === 'scenario')
    .sort(compareText)
    .map((name) => join(folder, name))
    .filter((path) => existsSync(path) && !isFolder(path) && looksLikeScenario(readStart(path)));
  return found.length > 1 ? found.filter((path) => basename(path) !== CHECK_SCENARIO) : found;
}

export function gather(paths: readonly string[], patch?: PatchChoice, ground?: GroundChoices): Gathered {
  const gathered: Gathered = {
    title: paths.map((path) => (isAddress(path) ? parseAddress(path).label : basename(path))).join(', '),
    files: [],
    scenario: undefined,
    patch,
    ground,
    unusedScenarios: scenariosInFolder(paths),
  };

  const add = (path: string): void => {
    if (isFolder(path)) {
      const content = filesIn(path);
      const files = content.length > 0 ? content : logsIn(path);
      const [scenario] = gathered.unusedScenarios ?? [];
      const hint = scenario ? `. Name its scenario: ${scenario}` : '';
      if (files.length === 0)
        throw new InputError(`the folder holds no SQL or ground files, and no trace${hint}`, { file: path });
      gathered.files.push(...files.map((file) => ({ ...file, folder: path })));
      return;
    }
    // Under review, a file named as SQL must not turn out to be a scenario, which can name code.
    const found = kindOf(path);
    const kind = patch?.base !== undefined && kindByName(path) === 'sql' ? 'sql' : found;
    if (kind === 'scenario') addScenario(path);
    else gathered.files.push({ path, kind });
  };

  const addScenario = (file: string): void => {
    if (gathered.scenario)
      throw new InputError(`a run takes one scenario, and has ${gathered.scenario.file}`, { file });
    const scenario = (gathered.scenario = parseScenario(readText(file), file));
    checkChecks(checksOf(scenario), (path) => ({ file, line: scenario.lineOf(path) }));
    const { inputs, interventions } = scenario.values;
    const named = [
      ...inputs.map((input, i) => ({ input, at: ['inputs', i] })),
      ...interventions.flatMap(({ overlay }, i) =>
        overlay ? { input: overlay, at: ['interventions', i] } : [],
      ),
    ];
    for (const { input, at } of named) {
      try {
        // Scenarios are passed around and embedded in recordings, so one must neither hold a password nor send ours away.
        if (isAddress(input))
          throw new InputError('a scenario cannot name a database. Give its address before the scenario');
        add(besideScenario(scenario, input));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        throw new InputError(error.message, { file, line: scenario.lineOf(at) });
      }
    }
  };

  const addDatabase = (address: Address): void => {
    if (gathered.database || gathered.files.some(holdsRows))
      throw new InputError('a database must come before all other content, which applies on top of it', {
        file: address.label,
      });
    gathered.database = address;
  };

  for (const path of paths) {
    if (isAddress(path)) addDatabase(parseAddress(path));
    else add(path);
  }
  const { files, scenario, database } = gathered;
  const isEmpty = !database && !scenario?.values.skirmish && files.length === 0;
  if (scenario && isEmpty && scenario.values.actors.length === 0)
    throw new InputError('the scenario has no inputs and no actors', { file: scenario.file, line: 1 });
  const recording = files.find(({ kind }) => kind === 'recording');
  if (recording && (files.length > 1 || scenario || database)) {
    throw new InputError('a recording is opened alone, not with other inputs', { file: recording.path });
  }
  const traces = files.filter(({ kind }) => kind === 'trace');
  if (traces.length > 0 && patch)
    throw new InputError('a patch cannot be reviewed on a trace', { file: traces[0].path });
  if (!patch) return gathered;
  if (patch.file === undefined) {
    if (files.some(holdsRows)) return gathered;
    throw new InputError('--base needs files of SQL, to hold against what git has of them', {
      file: gathered.title,
    });
  }
  const { file } = patch;
  if (kindOf(file) !== 'sql') throw new InputError('a patch must be SQL', { file });
  // The patch may lie in a folder of updates that is given as part of the world.
  gathered.files = files.filter(({ path }) => realpathSync(path) !== realpathSync(file));
  if (!database && !gathered.files.some(holdsRows))
    throw new InputError('a patch needs the SQL of the world that it changes', { file });
  return gathered;
}

export const arePairOfRuns = (paths: readonly string[]): boolean =>
  paths.length === 2 &&
  paths.every((path) => !isAddress(path) && !isFolder(path) && /^(recording|trace)$/.test(kindOf(path)));

/** The path of the recording, if that is what the user gave. */
export const recordingIn = ({ files }: Gathered): string | undefined =>
  files.find(({ kind }) => kind === 'recording')?.path;

/** The path of the trace's first file, if that is what the user gave. */
export const traceIn = ({ files }: Gathered): string | undefined =>
  files.find(({ kind }) => kind === 'trace')?.path;

export const pathsIn = ({ files, scenario, patch }: Gathered): string[] => [
  ...files.map(({ path }) => path),
  ...[scenario, patch].flatMap((each) => each?.file ?? []),
];
