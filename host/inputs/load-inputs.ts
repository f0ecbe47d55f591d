import { basename } from 'node:path';
import { InputError } from '../../core/base/errors.ts';
import { Notices } from '../../core/base/notices.ts';
import { loadFactionDbc } from '../../core/content/exports/faction-dbc.ts';
import { loadExport } from '../../core/content/exports/load-export.ts';
import { applyPatch, branchOf } from '../../core/content/patch/patch.ts';
import { runScript } from '../../core/content/sql/script.ts';
import { Session } from '../../core/content/sql/session.ts';
import { otherGroundFile } from '../../core/ground/formats/height-maps.ts';
import { groundFormatByName } from '../../core/ground/formats/registry.ts';
import { type HeightOptions, withoutUndefined } from '../../core/ground/heights/options.ts';
import { type GroundSource, tilesByMap } from '../../core/ground/tiles/choose-tiles.ts';
import { isOtherTile, tileAddressOf } from '../../core/ground/tiles/tile-names.ts';
import { readSources } from '../../core/run/choose-ground.ts';
import type { Inputs } from '../../core/run/plan.ts';
import { loadCode } from '../code/load-code.ts';
import { loadLuaFiles } from '../code/load-lua.ts';
import { readLua } from '../code/webassembly.ts';
import { type LiveContent, readDatabase } from '../database/read-database.ts';
import { readBytes, readText } from '../files/input-file.ts';
import { decodePieces, decodeText } from '../files/text.ts';
import { stampOf } from '../files/watch-files.ts';
import { decodeGround, sourceOf } from '../ground/decode-ground.ts';
import type { Progress } from '../progress.ts';
import { baseVersionOf } from './base-version.ts';
import { gather, type Gathered, type GatheredFile } from './gather.ts';

/** What the files come to, without the patch. */
interface LoadedWorld extends Pick<Inputs, 'reports' | 'groundSources'> {
  session: Session;
}

/** Applies SQL and exports in order, and lists the ground. */
function loadWorld(files: GatheredFile[], progress?: Progress, session = new Session()): LoadedWorld {
  const world: LoadedWorld = { session, reports: [], groundSources: [] };
  files.forEach(({ path, kind, folder, read: readOld }, i) => {
    const read = readOld ?? ((): Uint8Array => readBytes(path));
    const label = `Reading ${basename(path)}`;
    const advance = (fraction: number): void => progress?.(label, (i + fraction) / files.length);
    advance(0);
    if (kind === 'recording')
      throw new InputError('this is a recording, and content is needed here', { file: path });
    if (kind === 'trace')
      throw new InputError(
        'this is a trace, and content is needed here. "spoor import" makes a recording of it',
        { file: path },
      );
    if (kind === 'table')
      return void world.reports.push(loadExport(session, decodeText(read(), path, session.notices), path));
    if (kind === 'ground') return void world.groundSources.push({ name: path, read });
    if (kind === 'factions') return void loadFactionDbc(session.database, read(), path);
    const report = runScript(session, decodePieces(read(), path, session.notices), path, advance);
    // Update folders keep files that have been emptied, to hold their numbers.
    if (report.statements === 0 && folder === undefined && !readOld)
      throw new InputError('the file is empty of SQL statements', { file: path });
    world.reports.push(report);
  });
  return world;
}

/** The world of the last patch. A patch leaves it as it is, so it serves until one of its files changes. */
let kept: { stamp: string; world: LoadedWorld } | undefined;

function keptWorld(files: GatheredFile[], progress?: Progress): LoadedWorld {
  const stamp = stampOf(files.map(({ path }) => path));
  if (kept?.stamp !== stamp) kept = { stamp, world: loadWorld(files, progress) };
  return kept.world;
}

/** Loads files on top of a world, which stays as it is. */
function loadOnTop(
  { session, reports, groundSources }: LoadedWorld,
  files: GatheredFile[],
  notices: Notices,
  progress?: Progress,
) {
  const { database, result } = branchOf(session, notices, (branch) => loadWorld(files, progress, branch));
  return {
    database,
    own: result.reports,
    reports: [...reports, ...result.reports],
    groundSources: [...groundSources, ...result.groundSources],
  };
}

/** `live` is what their database holds, if they have one. `fetchInputs` reads it. */
export function loadInputs(gathered: Gathered, progress?: Progress, live?: LiveContent): Inputs {
  const { title, files, scenario, patch } = gathered;
  if (gathered.database && !live) throw new Error('The database has not been read');
  const old = patch?.base === undefined ? undefined : baseVersionOf(files, patch.base);
  // What both versions begin with is loaded once.
  const parting = old ? files.findIndex((file, i) => file !== old.files[i]) : -1;
  const shared = parting < 0 ? files : files.slice(0, parting);
  // Nothing tells when a database has changed, so its world is never kept.
  const loaded = patch && !live ? keptWorld(shared, progress) : loadWorld(shared, progress, live?.session);
  const { session, ...world } = { ...loaded, reports: [...(live ? [live.report] : []), ...loaded.reports] };
  const notices = patch ? new Notices() : session.notices;
  live?.noteMissing(notices);
  const code = { code: loadCode(scenario), luaFiles: loadLuaFiles(scenario), readLua };
  const inputs = { title, scenario, ...code, ...world, database: session.database, notices };
  if (patch?.file !== undefined) {
    const { file, radius } = patch;
    const { database, report } = applyPatch(session, readText(file, notices), file, notices);
    const reports = [...world.reports, report];
    return {
      ...inputs,
      database,
      reports,
      patch: { file, radius, before: session.database, reports: [report] },
    };
  }
  if (!patch || !old) return inputs;
  const before = loadOnTop({ session, ...world }, old.files.slice(shared.length), new Notices(), progress);
  const { own, ...after } = loadOnTop({ session, ...world }, files.slice(shared.length), notices, progress);
  const changed = new Set(files.flatMap((file) => (old.files.includes(file) ? [] : file.path)));
  const base = {
    ref: patch.base,
    commit: old.commit,
    reports: before.own,
    changed: own.filter(({ file }) => changed.has(file)),
  };
  const file = `The change since ${patch.base}`;
  return {
    ...inputs,
    ...after,
    patch: { file, radius: patch.radius, before: before.database, reports: own, base },
  };
}

/** Loads any inputs, a live database included. `password` wins over the address's and the environment's. */
export async function fetchInputs(
  gathered: Gathered,
  progress?: Progress,
  password?: string,
): Promise<Inputs> {
  const { database } = gathered;
  const live = database && (await readDatabase(database, password ?? database.password, progress));
  const inputs = loadInputs(gathered, progress, live);
  const { ground = {}, scenario } = gathered;
  const heights = { ...scenario?.values.heights, ...withoutUndefined(ground.heights ?? {}) };
  const groundSources = await decodeGround(inputs.groundSources, { ...ground, heights });
  if (ground.against) groundSources.push(await otherGround(ground.against, groundSources, heights));
  return { ...inputs, groundSources };
}

/** Two versions of a height map are read alike. Of a server's tiles, those of the first ground's maps are taken. */
async function otherGround(
  paths: string[],
  own: GroundSource[],
  heights: HeightOptions,
): Promise<GroundSource> {
  const { files, title } = gather(paths);
  const maps = tilesByMap(own);
  const sources = loadWorld(files.filter(({ kind }) => kind === 'ground')).groundSources.filter(
    ({ name }) => {
      const map = tileAddressOf(name)?.map;
      return !isOtherTile(name) && (map === undefined || maps.size === 0 || maps.has(map));
    },
  );
  if (sources.length === 0) throw new InputError('it holds no ground of the same map', { file: title });
  const isAlike = sources.some(({ name }) =>
    own.some(
      (each) =>
        groundFormatByName(each.name) === groundFormatByName(name) && groundFormatByName(name)?.isHeightMap,
    ),
  );
  return sourceOf(otherGroundFile(readSources(await decodeGround(sources, isAlike ? { heights } : {}))));
}
