import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { serve } from '../browser/server.ts';
import { Connection } from '../database/connection.ts';
import { environmentWithoutPassword, PASSWORD_VARIABLE } from '../database/password.ts';
import { arePairOfRecordings, gather } from '../files/gather.ts';
import { PACKAGE_ROOT } from '../install-paths.ts';
import { encodeLaunch, type Launch, withPasswordApart } from '../launch.ts';
import { ServiceThread } from '../service/service-thread.ts';
import { overridesOf, patchOf, type PatchOptions, type RunOptions } from './options.ts';
import { withPassword } from './read-inputs.ts';
import { warn } from './terminal.ts';

/** The first launch downloads Electron. */
const ELECTRON_DOWNLOAD_TIMEOUT_MS = 180_000;
/** An Electron that fails sooner than this never showed a window. */
const ELECTRON_START_MS = 5000;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const hasDisplay = (): boolean =>
  process.platform !== 'linux' || !!(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Asked in a child process, because the electron package may download, print and throw. */
function findElectron(): string | undefined {
  const { stdout, status } = spawnSync(process.execPath, ['-p', "require('electron')"], {
    cwd: PACKAGE_ROOT,
    env: environmentWithoutPassword(),
    encoding: 'utf8',
    timeout: ELECTRON_DOWNLOAD_TIMEOUT_MS,
  });
  const path = status === 0 ? stdout.trim().split('\n').at(-1) : undefined;
  return path && existsSync(path) ? path : undefined;
}

/** Runs the desktop window until it closes. Returns why it could not, if it could not. */
async function runElectron(launch: Launch): Promise<string | undefined> {
  if (!hasDisplay()) return 'There is no display';
  const electron = findElectron();
  if (!electron) return 'Electron could not be installed';
  // Chromium refuses to start as root with its sandbox on.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const startedAt = performance.now();
  const child = spawn(electron, [...flags, PACKAGE_ROOT, encodeLaunch(launch)], {
    stdio: 'inherit',
    env: {
      ...process.env,
      ELECTRON_RUN_AS_NODE: undefined,
      ...(launch.password !== undefined && { [PASSWORD_VARIABLE]: launch.password }),
    },
  });
  for (const signal of STOP_SIGNALS) process.once(signal, () => child.kill());
  const [code] = await once(child, 'exit').catch(() => [1]);
  const failedToStart = code !== 0 && !child.killed && performance.now() - startedAt < ELECTRON_START_MS;
  return failedToStart ? 'Electron could not start' : undefined;
}

function showInBrowser(address: string): void {
  const openers: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' };
  const opener = process.env.BROWSER ?? openers[process.platform] ?? 'xdg-open';
  if (!hasDisplay() || opener === 'none') return;
  // The address has been printed, which is enough where there is no such program.
  spawn(opener, [address], { stdio: 'ignore', detached: true, env: environmentWithoutPassword() })
    .on('error', () => undefined)
    .unref();
}

export async function open(
  paths: string[],
  options: RunOptions & PatchOptions & { browser?: boolean; port: number },
): Promise<void> {
  const launch = withPasswordApart({ paths, overrides: overridesOf(options), patch: patchOf(options) });
  // A wrong path or password is better told here than after a window has opened.
  const database = arePairOfRecordings(paths) ? undefined : gather(paths, launch.patch).database;
  if (database)
    launch.password = await withPassword((typed = launch.password) =>
      Connection.lend(database, typed, async () => typed),
    );
  if (!options.browser) {
    const obstacle = await runElectron(launch);
    if (!obstacle) return;
    warn(`${obstacle}, so Spoor serves the same application to your browser.`);
  }
  const service = new ServiceThread();
  const stop = (): void => void service.dispose().then(() => process.exit());
  const address = await serve(service, options.port).catch(async (error: unknown) => {
    await service.dispose();
    throw error;
  });
  let isWarned = false;
  const interrupt = (): void => {
    if (isWarned || !service.status.document?.unsaved) return stop();
    isWarned = true;
    warn(
      `\nThe ${service.status.document.unsaved} in the browser would be lost. Save there first, or press Ctrl+C again.`,
    );
  };
  for (const signal of STOP_SIGNALS)
    process.on(signal, signal === 'SIGINT' && process.stdin.isTTY ? interrupt : stop);
  if (paths.length > 0) service.open(launch);
  process.stdout.write(`Spoor is at ${address} until you press Ctrl+C\n`);
  showInBrowser(address);
}
