import { gzipSync } from 'node:zlib';
import { groupBy } from '../../core/base/collections.ts';
import { InputError } from '../../core/base/errors.ts';
import type { CheckResult } from '../../core/base/findings.ts';
import type { Space } from '../../core/base/space.ts';
import { didYouMean, formatNumber, plural } from '../../core/base/text.ts';
import { HEIGHT_PNG } from '../../core/ground/formats/height-png.ts';
import { readQueries } from '../../core/ground/formats/moving-ai.ts';
import { NGRID } from '../../core/ground/formats/ngrid.ts';
import { groundFormatByName } from '../../core/ground/formats/registry.ts';
import type { Ground } from '../../core/ground/ground.ts';
import { GROUND_RULES } from '../../core/ground/heights/hazards.ts';
import { differenceOf } from '../../core/ground/layers/difference.ts';
import { asNavGrid, heightFiles } from '../../core/ground/layers/export-heights.ts';
import { layersOf } from '../../core/ground/layers/layers.ts';
import { layerPng, paintLayer } from '../../core/ground/layers/pictures.ts';
import {
  probe as probeGround,
  hazardsOf,
  type Spot,
  type SurveyedRoute,
  surveyRoute,
} from '../../core/ground/layers/survey.ts';
import type { Agent } from '../../core/ground/levels/build-navmesh.ts';
import type { GroundFile } from '../../core/ground/load-ground.ts';
import { writeNgrid } from '../../core/ground/navgrid/ngrid-file.ts';
import type { Team } from '../../core/ground/navgrid/pathing.ts';
import { lengthOf } from '../../core/ground/routes/route.ts';
import { flatDistance, type Point } from '../../core/math/geometry.ts';
import { readText } from '../files/input-file.ts';
import { writeOutput } from '../files/output.ts';
import { gather, pathsIn } from '../inputs/gather.ts';
import type { GroundFlags } from './ground-options.ts';
import { openGround } from './open-ground.ts';
import { type OutputOptions, print, table, warn } from './terminal.ts';

type GroundOptions = OutputOptions & GroundFlags & { map?: number };

/** Under the source's own names for the axes. */
const inSourceAxes = ({ x, y, z }: Point, { axes }: Space): Record<string, number> =>
  Object.fromEntries([x, y, z].map((value, i) => [axes[i], value] as const).sort());

function describeValue(value: unknown): string {
  if (typeof value === 'number') return formatNumber(value, 4);
  return value && typeof value === 'object'
    ? Object.values(value).map(describeValue).join(', ')
    : String(value);
}

export async function probe(paths: string[], options: GroundOptions & { at: Spot }): Promise<void> {
  const ground = await openGround(paths, options, [options.at]);
  const result = probeGround(ground, ground.overlayNames, options.at);
  if (result.height === null) warn(`warning: there is no ground at ${options.at.x}, ${options.at.y}`);
  const { regions, fields, ...rest } = result;
  const rows = Object.entries({ ...rest, ...regions, ...fields }).filter(([, value]) => value !== undefined);
  print(options, result, () => table(rows.map(([name, value]) => [name, describeValue(value)])));
}

type PathOptions = GroundOptions & {
  from?: Spot;
  to?: Spot;
  queries?: string;
  team: Team;
  radius?: number;
} & Partial<Agent>;

const agentIn = (options: Partial<Agent>): Partial<Agent> =>
  Object.fromEntries(Object.entries(options).filter(([name]) => /^(radius|height|climb|slope)$/.test(name)));

function routeOn(ground: Ground, from: Spot, to: Spot, options: PathOptions): SurveyedRoute {
  const { team, radius = 0 } = options;
  return surveyRoute(ground, ground.overlayNames, from, to, { team, radius }, agentIn(options));
}

function answerQueries(ground: Ground, file: string, options: PathOptions): void {
  const queries = readQueries(readText(file), file);
  const routes = queries.map(({ from, to }) => routeOn(ground, from, to, options));
  const lengths = routes.map(({ status, length }) => (status === 'complete' ? length : null));
  const rows = routes.map(({ length, reason }, i) => [
    i + 1,
    Number(length.toFixed(3)),
    queries[i].optimalLength,
    reason,
  ]);
  print(options, { lengths }, () => table([['query', 'length', 'listed', 'fault'], ...rows]));
  if (lengths.includes(null)) process.exitCode = 1;
}

export async function path(paths: string[], options: PathOptions): Promise<void> {
  const { from, to, queries } = options;
  if (queries) return answerQueries(await (await openGround(paths, options)).prepare(), queries, options);
  if (!from || !to) throw new InputError('path needs --from and --to, or --queries');
  const ground = await (await openGround(paths, options, [from, to])).prepare();
  const route = routeOn(ground, from, to, options);
  const { status, reason, length, points, optimal } = route;
  const named = (list: Point[]): Record<string, number>[] =>
    list.map((point) => inSourceAxes(point, ground.space));
  const smoothed = optimal && { length: lengthOf(points, flatDistance), points: named(points) };
  const isFound = status !== 'failed';
  const result = {
    status,
    reason,
    length: isFound ? length : null,
    points: named(optimal ?? points),
    smoothed,
  };
  const cellsOf = (point: Record<string, number>): string[] =>
    Object.entries(point).flatMap(([axis, value]) => [axis, value.toFixed(2)]);
  print(options, result, () => [
    reason ? `The route is ${status}: ${reason}` : 'The route is complete',
    isFound &&
      `Length ${formatNumber(length)}${smoothed ? `, or ${formatNumber(smoothed.length)} smoothed` : ''}`,
    ...table(named(points).map(cellsOf)),
  ]);
  if (status !== 'complete') process.exitCode = 1;
}

type ExportOptions = GroundOptions & { output: string; layer?: string; heights?: boolean };

function exportedFiles(ground: Ground, { output, layer: wanted, heights }: ExportOptions): GroundFile[] {
  const { overlayNames, space, parts } = ground;
  const [grid, format] = [ground.surfaceWith(overlayNames), groundFormatByName(output)];
  if (!grid) throw new InputError('a mesh alone has no layers or heights to export');
  if (format === NGRID)
    return [
      {
        name: output,
        bytes: writeNgrid(asNavGrid(ground, ground.gridWith(overlayNames) ?? grid), parts.base?.extras),
      },
    ];
  if (format !== HEIGHT_PNG || heights) {
    const files = wanted === undefined && heightFiles(ground, output);
    if (files) return files;
    throw new InputError(`its name must end in .png${wanted ? '' : ', .tif, .raw, .r16 or .aimesh_ngrid'}`, {
      file: output,
    });
  }
  const layers = layersOf(ground, overlayNames);
  const layer = layers.find(({ id }) => wanted === undefined || id === wanted);
  if (layer) return [{ name: output, bytes: layerPng(paintLayer(grid, layer.read()), space) }];
  const ids = layers.map(({ id }) => id);
  const hint = didYouMean(wanted ?? '', ids) || `. There are ${ids.join(', ')}`;
  throw new InputError(`there is no layer ${wanted}${hint}`);
}

export async function exportGround(paths: string[], options: ExportOptions): Promise<void> {
  const { output } = options;
  const [{ bytes }, ...beside] = exportedFiles(await openGround(paths, options), options);
  const written = /\.gz$/i.test(output) ? gzipSync(bytes) : bytes;
  const sources = pathsIn(gather(paths));
  await writeOutput({ path: output, sources }, written);
  for (const each of beside) await writeOutput({ path: each.name, sources }, each.bytes);
  print(options, { output, bytes: written.length }, () => [
    `Wrote ${plural(written.length, 'byte')} to ${output}`,
    ...beside.map(({ name }) => `Its scale is in ${name}, which Spoor reads with it`),
  ]);
}

const placeOf = (point: Point, space: Space): string =>
  Object.entries(inSourceAxes(point, space))
    .map(([axis, value]) => `${axis} ${formatNumber(value)}`)
    .join(', ');

export async function diffGround(
  paths: string[],
  options: GroundOptions & { against?: string[]; within: number },
): Promise<void> {
  const ground = await openGround(paths, options);
  const { other, meshes, space } = ground;
  if (!other && meshes.length === 0)
    throw new InputError('it has no mesh to hold against its surface. --against names another ground');
  const found = differenceOf(ground, other, options.within);
  if (!found)
    throw new InputError('the first ground must have a grid or heights. A mesh can be the second', {
      file: paths[0],
    });
  const { compared, oneSided, beyond, largest } = found;
  if (compared === 0) throw new InputError('the two have no place in common', { file: paths[0] });
  print(
    options,
    {
      compared,
      oneSided,
      beyond,
      largest: largest.map(({ at, by }) => ({ ...inSourceAxes(at, space), by })),
    },
    () => [
      `${beyond} of ${plural(compared, 'place')} differ by more than ${options.within}${oneSided > 0 ? `, and ${oneSided} have ground on one side only` : ''}`,
      ...table(
        largest.map(({ at, text }) => [placeOf(at, space), `the ${other ? 'other' : 'mesh'} is ${text}`]),
      ),
    ],
  );
  process.exitCode = Number(beyond > 0);
}

/** Beyond this many of a rule, they are only counted. */
const MAX_HAZARDS = 100;

export async function checkGround(
  paths: string[],
  options: GroundOptions & Partial<Agent>,
): Promise<CheckResult> {
  const ground = await openGround(paths, options);
  const { base } = ground.parts;
  const hazards = base?.only !== 'walls' && hazardsOf(ground, agentIn(options), ground.gridWith([]))?.hazards;
  if (!hazards) throw new InputError('it holds no SQL and no heights to check', { file: paths[0] });
  const byRule = [...groupBy(hazards, ({ rule }) => rule)];
  return {
    findings: byRule.flatMap(([rule, all]) =>
      all.slice(0, MAX_HAZARDS).map(({ at, text, size }) => ({
        rule,
        severity: GROUND_RULES[rule][0],
        message: `At ${placeOf(at, ground.space)}, ${text}`,
        ids: [],
        file: base?.file,
        measured: size,
      })),
    ),
    unchecked: byRule.flatMap(([rule, { length }]) =>
      length > MAX_HAZARDS
        ? {
            what: `${length - MAX_HAZARDS} smaller cases of ${rule}`,
            reason: `only the ${MAX_HAZARDS} largest are listed`,
          }
        : [],
    ),
  };
}
