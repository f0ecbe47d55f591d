import { spawn } from 'node:child_process';
import { serve } from '../browser/server.ts';
import { Connection } from '../database/connection.ts';
import { environmentWithoutPassword } from '../database/password.ts';
import { STOP_SIGNALS } from '../files/temporary.ts';
import { arePairOfRuns, gather, scenariosInFolder } from '../inputs/gather.ts';
import { withPasswordApart } from '../inputs/launch.ts';
import { ServiceThread } from '../service/service-thread.ts';
import { type GroundFlags, groundChoicesOf } from './ground-options.ts';
import { type InputOptions, overridesOf, patchOf } from './options.ts';
import { withPassword } from './read-inputs.ts';
import { hasDisplay, runElectron } from './run-electron.ts';
import { warn } from './terminal.ts';

function showInBrowser(address: string): void {
  const openers: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' };
  const opener = process.env.BROWSER ?? openers[process.platform] ?? 'xdg-open';
  if (!hasDisplay() || opener === 'none') return;
  // The address has been printed, which is enough where there is no such program.
  spawn(opener, [address], { stdio: 'ignore', detached: true, env: environmentWithoutPassword() })
    .on('error', () => undefined)
    .unref();
}

type OpenOptions = InputOptions & GroundFlags & { browser?: boolean; port: number };

export async function open(paths: string[], options: OpenOptions): Promise<void> {
  const launch = withPasswordApart({
    paths,
    overrides: overridesOf(options),
    patch: patchOf(options),
    ground: groundChoicesOf(options),
  });
  // A wrong path or password is better told here than after a window has opened.
  const isNotOneRun = arePairOfRuns(paths) || scenariosInFolder(paths).length > 0;
  const database = isNotOneRun ? undefined : gather(paths, launch.patch).database;
  if (database)
    launch.password = await withPassword((typed = launch.password) =>
      Connection.lend(database, typed, async () => typed),
    );
  if (!options.browser) {
    const blocker = await runElectron(launch);
    if (!blocker) return;
    warn(`${blocker.reason}, so Spoor serves the same application to your browser.`);
    blocker.remedy?.forEach((line) => warn(line));
  }
  const service = new ServiceThread();
  const stop = (): void => {
    for (const { title, holds } of service.status.unsaved ?? [])
      warn(`${title} is not saved. The next start offers it, with ${holds}.`);
    void service.dispose().then(() => process.exit());
  };
  const address = await serve(service, options.port).catch(async (error: unknown) => {
    await service.dispose();
    throw error;
  });
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  if (paths.length > 0) service.open(launch);
  process.stdout.write(`Spoor is at ${address} until you press Ctrl+C\n`);
  showInBrowser(address);
}
