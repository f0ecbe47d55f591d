import { spawnSync } from 'node:child_process';
import { timed } from './timing.ts';

const PEAK_PATTERN = /peak (\d+) kB, (\d+) us/;
const REPORT_PEAK = `process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS, 'kB,', process.cpuUsage().user + process.cpuUsage().system, 'us'))`;

/** Node's arguments for a `spoor` that reports what it has used. */
export const measured = (root) => [
  '--import',
  `data:text/javascript,${encodeURIComponent(REPORT_PEAK)}`,
  `${root}/host/bin/spoor.js`,
];

export function usageIn(errors) {
  const [, kilobytes, microseconds] = PEAK_PATTERN.exec(errors);
  return { megabytes: (1024 * kilobytes) / 1e6, cpuMs: microseconds / 1000 };
}

/** Runs `spoor` as a user would. Returns its wall time, and the most memory that it held. */
export const runSpoor = (...commandLine) => runSpoorIn('.', ...commandLine);

/** The same, of the checkout at `root`. */
export function runSpoorIn(root, ...commandLine) {
  const { result, ms } = timed(() =>
    spawnSync(process.execPath, [...measured(root), ...commandLine], {
      encoding: 'utf8',
      stdio: ['ignore', 'ignore', 'pipe'],
      maxBuffer: 1e9,
    }),
  );
  if (result.status !== 0)
    throw new Error(`spoor ${commandLine.join(' ')} failed: ${result.stderr.slice(-2000)}`);
  return { ms, ...usageIn(result.stderr) };
}
