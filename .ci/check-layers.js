// Fails on an import against the flow: files → content and ground → simulation → recording → analysis and window.
// It fails on folders that import each other, however indirectly, and even if only for types.
// It also keeps `**` out of core/, since its result differs between engines and the linter has no rule for it.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { parseSync, Visitor } from 'vite';

const FOUNDATION = ['core/base', 'core/math'];
const INPUTS = [...FOUNDATION, 'core/content', 'core/ground', 'core/scenario'];
const SIMULATION = [...INPUTS, 'core/sim'];
/** In their order of dependence. */
const SYSTEMS = 'creature movement combat spawn scripts ai tasks skirmish interventions'
  .split(' ')
  .map((name) => `core/sim/systems/${name}`);
const RECORDING = [...FOUNDATION, 'core/content/rows', 'core/recording'];

/**
 * What each folder may import besides itself.
 * @type {Record<string, string[]>}
 */
const ALLOWED = {
  'core/base': [],
  'core/math': [],
  'core/content': FOUNDATION,
  'core/ground': FOUNDATION,
  'core/scenario': INPUTS,
  'core/sim/kernel': INPUTS,
  ...Object.fromEntries(
    SYSTEMS.map((system, i) => [system, [...INPUTS, 'core/sim/kernel', ...SYSTEMS.slice(0, i)]]),
  ),
  'core/sim': INPUTS,
  'core/lint': SIMULATION,
  'core/edit': INPUTS,
  'core/recording': RECORDING,
  'core/analysis': [...RECORDING, 'core/ground'],
  'core/trace': [...RECORDING, 'core/ground', 'core/analysis'],
  'core/run': [...SIMULATION, ...RECORDING],
  'core/review': [...SIMULATION, ...RECORDING, 'core/lint', 'core/edit', 'core/analysis', 'core/run'],
  'host/api': ['core'],
  'host/ground': ['core', 'host', 'node:', 'three'],
  host: ['core', 'package.json', 'node:'],
  electron: ['core', 'host', 'electron', 'node:'],
  renderer: [
    ...RECORDING,
    'core/analysis',
    'core/ground',
    'core/trace',
    'host/api',
    'react',
    'three',
    'zustand',
  ],
};
/** Any layer may use any other package. */
const LISTED_PACKAGES = /^(node:|electron$|react|three|zustand)/;

/**
 * For each folder, the folders that it imports, with one such import.
 * @type {Map<string, Map<string, string>>}
 */
const imports = new Map();

/** It counts for the files' own folders, and for the two neighbours that hold those. */
function noteImport(/** @type {string} */ file, /** @type {string} */ target) {
  const [from, to] = [file, target].map((path) => posix.dirname(path).split('/'));
  const depth = 1 + from.findIndex((name, i) => name !== to[i]);
  const neighbours =
    depth > 0 && depth <= to.length
      ? [[from, to].map((names) => `${names.slice(0, depth).join('/')}/**`)]
      : [];
  for (const [a, b] of [[from.join('/'), to.join('/')], ...neighbours])
    if (a !== b) imports.set(a, (imports.get(a) ?? new Map()).set(b, `${file} imports ${target}`));
}

/** The shortest circle through a folder, as the imports that make it. */
function circleThrough(/** @type {string} */ folder) {
  /** @type {Map<string, string[]>} */
  const ways = new Map([[folder, []]]);
  for (const [reached, way] of ways)
    for (const [next, example] of imports.get(reached) ?? []) {
      if (next === folder) return [...way, example];
      if (!ways.has(next)) ways.set(next, [...way, example]);
    }
  return undefined;
}

/** @type {(file: string, layer: string) => string[]} */
function faultsIn(file, layer) {
  const { module, program } = parseSync(file, readFileSync(file, 'utf8'));
  const requests = [
    ...module.staticImports.map(({ moduleRequest }) => moduleRequest.value),
    ...module.staticExports.flatMap(({ entries }) =>
      entries.flatMap(({ moduleRequest }) => moduleRequest?.value ?? []),
    ),
  ];
  const faults = requests.flatMap((request) => {
    const target = request.startsWith('.') ? posix.join(posix.dirname(file), request) : request;
    const isPackage = target === request && !LISTED_PACKAGES.test(request);
    if (target !== request) noteImport(file, target);
    const allowed = isPackage || [layer, ...ALLOWED[layer]].some((prefix) => target.startsWith(prefix));
    return allowed ? [] : [`${file}: ${layer} may not import ${target}`];
  });
  /** @param {{ operator: string }} node */
  const refusePower = ({ operator }) =>
    void (operator.startsWith('**') && faults.push(`${file}: core may not use **`));
  if (layer.startsWith('core'))
    new Visitor({ BinaryExpression: refusePower, AssignmentExpression: refusePower }).visit(program);
  return faults;
}

const files = ['core', 'host', 'electron', 'renderer']
  .flatMap((top) =>
    readdirSync(top, { recursive: true }).map((name) => `${top}/${String(name).replaceAll('\\', '/')}`),
  )
  .filter((file) => /\.tsx?$/.test(file) && !/\.(test|d)\.ts$/.test(file));
const faults = files.flatMap((file) => {
  const layer = Object.keys(ALLOWED).find((folder) => file.startsWith(`${folder}/`));
  return layer ? faultsIn(file, layer) : [`${file}: it is in no layer`];
});
const circles = [...imports.keys()].flatMap((folder) => circleThrough(folder)?.sort().join('\n  ') ?? []);
faults.push(...[...new Set(circles)].map((circle) => `Folders import each other:\n  ${circle}`));
console.log(
  faults.length > 0 ? faults.join('\n') : `The imports of ${files.length} files follow the layers.`,
);
process.exitCode = Number(faults.length > 0);
