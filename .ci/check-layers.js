// Fails on an import against the flow: files → content and ground → simulation → recording → analysis and window.
// It also keeps `**` out of core/, since its result differs between engines and the linter has no rule for it.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { parseSync, Visitor } from 'vite';

const FOUNDATION = ['core/base', 'core/math'];
const INPUTS = [...FOUNDATION, 'core/content', 'core/ground', 'core/scenario'];
const SIMULATION = [...INPUTS, 'core/sim', 'core/spawn', 'core/ai'];
const RECORDING = [...FOUNDATION, 'core/content/world/rows.ts', 'core/recording'];
const SERVICE_API = ['api.ts', 'client.ts', 'commands.ts', 'desktop-bridge.ts', 'examples.ts'].map(
  (name) => `host/service/${name}`,
);

/**
 * What each folder may import besides itself and packages.
 * @type {Record<string, string[]>}
 */
const ALLOWED = {
  'core/base': [],
  'core/math': [],
  'core/content': FOUNDATION,
  'core/ground': FOUNDATION,
  'core/scenario': INPUTS,
  'core/sim': SIMULATION,
  'core/spawn': SIMULATION,
  'core/ai': SIMULATION,
  'core/lint': SIMULATION,
  'core/recording': RECORDING,
  'core/analysis': [...RECORDING, 'core/ground'],
  'core/trace': [...RECORDING, 'core/ground', 'core/analysis'],
  'core/run': [...SIMULATION, ...RECORDING],
  'core/review': [...SIMULATION, ...RECORDING, 'core/lint', 'core/analysis', 'core/run'],
  host: ['core', 'package.json', 'node:'],
  electron: ['core', 'host', 'electron', 'node:'],
  renderer: [...RECORDING, 'core/analysis', 'core/ground', 'core/trace/options.ts', ...SERVICE_API],
};
const WINDOW_PACKAGES = /^(react|three|zustand)/;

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
    const isPackage = target === request && !/^(node:|electron$)/.test(request);
    const allowed = isPackage
      ? layer === 'renderer' || !WINDOW_PACKAGES.test(request)
      : [layer, ...ALLOWED[layer]].some((prefix) => target.startsWith(prefix));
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
console.log(
  faults.length > 0 ? faults.join('\n') : `The imports of ${files.length} files follow the layers.`,
);
process.exitCode = Number(faults.length > 0);
