import { spawnSync } from 'node:child_process';
import { timed } from './timing.ts';

const PEAK_PATTERN = /peak (\d+) kB/;
const REPORT_PEAK = `process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS, 'kB'))`;

/** Runs `spoor` as a user would. Returns its wall time, and the most memory that it held. */
export const runSpoor = (...commandLine) => runSpoorIn('.', ...commandLine);

/** The same, of the checkout at `root`. */
export function runSpoorIn(root, ...commandLine) {
  const { result, ms } = timed(() =>
    spawnSync(
      process.execPath,
      [
        '--import',
        `data:text/javascript,${encodeURIComponent(REPORT_PEAK)}`,
        `${root}/host/bin/spoor.js`,
        ...commandLine,
      ],
      { encoding: 'utf8', stdio: ['ignore', 'ignore', 'pipe'], maxBuffer: 1e9 },
    ),
  );
  if (result.status !== 0)
    throw new Error(`spoor ${commandLine.join(' ')} failed: ${result.stderr.slice(-2000)}`);
  return { ms, megabytes: (1024 * Number(PEAK_PATTERN.exec(result.stderr)[1])) / 1e6 };
}
