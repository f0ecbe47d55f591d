// The ground and the content that a trace is recorded with.
import { getOrAdd } from '../../core/base/collections.ts';
import { InputError } from '../../core/base/errors.ts';
import type { Notices } from '../../core/base/notices.ts';
import type { Space } from '../../core/base/space.ts';
import { readDefinitions } from '../../core/content/map/definitions.ts';
import { extractMap, spawnsByMap } from '../../core/content/map/extract.ts';
import { ContentRows } from '../../core/content/rows/rows.ts';
import { loadGround, noteRemarks } from '../../core/ground/load-ground.ts';
import {
  chooseTiles,
  type GroundSource,
  tilesAround,
  tilesByMap,
} from '../../core/ground/tiles/choose-tiles.ts';
import type { Bounds } from '../../core/math/geometry.ts';
import { pairSpawns, type Sighted } from '../../core/review/pair-spawns.ts';
import { movementOf } from '../../core/review/spawn-facts.ts';
import { catalogueOf } from '../../core/run/catalogue.ts';
import { readSources } from '../../core/run/choose-ground.ts';
import { chooseMap, type Inputs, rowsFile } from '../../core/run/plan.ts';
import type { TraceReading } from '../../core/trace/reading.ts';
import type { TraceWorld } from '../../core/trace/recorder.ts';
import type { Sample } from '../../core/trace/sample.ts';
import { readBytes } from '../files/input-file.ts';
import { decodeGround, type GroundChoices } from '../ground/decode-ground.ts';
import { gather } from '../inputs/gather.ts';
import { fitLevel, hasLevel, warnIfOffHeights } from './fit-level.ts';

/** In yards. */
const TILE_MARGIN = 80;

/** For a live trace, whose creatures cannot be paired with spawns before they have all come. */
export function findGround(paths: readonly string[], choices?: GroundChoices): Promise<GroundSource[]> {
  const { files, scenario } = gather(paths);
  const stray = scenario?.file ?? files.find(({ kind, folder }) => kind !== 'ground' && !folder)?.path;
  if (stray)
    throw new InputError('only ground can go with a live trace. "spoor import" takes content too', {
      file: stray,
    });
  const ground = files.filter(({ kind }) => kind === 'ground');
  if (paths.length > 0 && ground.length === 0)
    throw new InputError('it holds no grid, mesh or tile', { file: paths[0] });
  return decodeGround(
    ground.map(({ path }) => ({ name: path, read: () => readBytes(path) })),
    choices,
  );
}

/** With an `area`, only the tiles around it are read. */
export function loadTraceGround(
  sources: GroundSource[],
  map: number | undefined,
  reading: TraceReading,
  { area, samples = [] }: { area?: Bounds; samples?: Iterable<Sample> } = {},
): TraceWorld {
  const { notices } = reading;
  if (sources.length === 0) return { files: [] };
  const chosen = chooseMap(tilesByMap(sources), 'tile file', map, sources[0].name);
  const files = readSources(chooseTiles(sources, chosen, area && tilesAround([area], TILE_MARGIN), notices));
  if (hasLevel(sources)) files.push(fitLevel(files, reading, samples));
  const ground = loadGround(files);
  noteRemarks(ground, notices);
  if (ground) warnIfOffHeights(ground, reading, samples);
  return {
    files: files.map((file) => ({ role: 'ground', ...file })),
    space: ground?.space,
    heightAt: ground && ((x, y) => ground.surfaceHeight(x, y) ?? ground.floorsAt(x, y).at(0)),
  };
}

/** Each creature keeps up to twice this many of its places. */
const PLACES = 16;

function creaturesIn(samples: Iterable<Sample>): Sighted[] {
  const all = new Map<string, Sighted & { count: number; stride: number }>();
  for (const { id, x, y, z = 0, time, kind = 'creature', state, fields } of samples) {
    if (id === undefined || x === undefined || y === undefined || kind !== 'creature') continue;
    const seen = getOrAdd(all, id, () => ({ id, places: [], entry: 0, since: time, count: 0, stride: 1 }));
    seen.entry ||= Number(fields.find(([name]) => name === 'entry')?.[1]) || 0;
    if (state === 'dead') seen.diedAt ??= time;
    // A fight may take it anywhere.
    if ((seen.count > 0 && /fight|evade|dead/.test(state ?? '')) || seen.count++ % seen.stride > 0) continue;
    if (seen.places.push({ x, y, z }) < 2 * PLACES) continue;
    seen.places = seen.places.filter((_, i) => i % 2 === 0);
    seen.stride *= 2;
  }
  return [...all.values()];
}

function withContent(
  world: TraceWorld,
  inputs: Inputs,
  samples: Iterable<Sample>,
  notices: Notices,
): TraceWorld {
  const { database, reports, title } = inputs;
  const map = chooseMap(spawnsByMap(database), 'spawn', world.map, title);
  const creatures = creaturesIn(samples);
  const entries = [...new Set(creatures.flatMap(({ entry }) => entry || []))];
  const rows = extractMap(database, map, entries);
  const definitions = readDefinitions(new ContentRows(rows), entries);
  const [{ entities, ...catalogue }, paired] = [catalogueOf(definitions), pairSpawns(creatures, definitions)];
  const [infos, paths] = [new Map(entities.map((info) => [info.id, info])), [...definitions.paths.values()]];
  const entryOf = new Map(creatures.map(({ id, entry }) => [id, entry]));
  const spawns = [...paired].flatMap(([id, subject]) => {
    const [info, spawn] = [infos.get(subject), definitions.spawns.get(subject)];
    const path = spawn && movementOf(spawn, definitions).path;
    const name = info?.name ?? definitions.templates.get(entryOf.get(id) ?? 0)?.name;
    return info ? [[id, { ...info, name, path: path && paths.indexOf(path) }] as const] : [];
  });
  const text = `${paired.size} of ${creatures.length} have one, by guid or else by entry and place`;
  notices.add('assumed', 'Creatures are paired with spawns', text);
  const loaded = reports.map(({ file, tables, unmatched }) => ({ file, tables, unmatched }));
  const files = [...world.files, rowsFile('rows', rows)];
  return { ...world, map, files, content: { catalogue, spawns: new Map(spawns), loaded } };
}

/** The servers' own. */
const SERVER_SPACE: Space = { axes: ['x', 'y', 'z'], unit: 'yd', north: 'x' };

export function loadTraceWorld(
  inputs: Inputs,
  reading: TraceReading,
  { map, area, samples }: { map: number | undefined; area: Bounds; samples: () => Iterable<Sample> },
): TraceWorld {
  const { notices, isCapture } = reading;
  const hasContent = inputs.reports.length > 0;
  for (const { level, title, cases } of inputs.notices.list())
    for (const { text, place } of cases) notices.add(level, title, text, place);
  const world = hasContent ? withContent({ files: [], map }, inputs, samples(), notices) : { files: [], map };
  const { files, space, heightAt } = loadTraceGround(inputs.groundSources, world.map, reading, {
    area,
    samples: samples(),
  });
  return {
    ...world,
    files: [...files, ...world.files],
    heightAt,
    space: space ?? (hasContent || isCapture ? SERVER_SPACE : undefined),
  };
}
