// Playwright's own launcher needs Node's inspector, which a fuse turns off. Chromium's debugging port remains.
import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { scratch } from '../support/paths.ts';
import { displayEnv, Driver } from '../support/windows.ts';

export const debuggingFlags = (): string[] => [
  '--remote-debugging-port=0',
  `--user-data-dir=${scratch()('profile')}`,
  ...(process.platform === 'linux' ? ['--use-gl=angle', '--use-angle=gl'] : []),
];

/** A polite close would ask about the unsaved run. */
async function killWithChildren(child: ChildProcess): Promise<void> {
  if (!child.pid || child.exitCode !== null || child.signalCode !== null) return;
  const closed = once(child, 'exit');
  if (process.platform === 'win32') spawnSync('taskkill', ['/pid', String(child.pid), '/t', '/f']);
  else process.kill(-child.pid, 'SIGKILL');
  await closed;
}

/** Runs a command that starts Electron with `debuggingFlags`, and drives the window until the test ends. */
export async function attach(command: string, args: string[], cwd: string, env = {}): Promise<Driver> {
  const child = spawn(command, args, {
    cwd,
    env: { ...displayEnv, BROWSER: 'none', TMPDIR: scratch()('.'), ...env },
    stdio: ['ignore', 'ignore', 'pipe'],
    detached: process.platform !== 'win32',
  });
  onTestFinished(() => killWithChildren(child));
  const endpoint = await new Promise<string>((resolve, reject) => {
    let errors = '';
    const fail = () => reject(new Error(`${command} opened no window:\n${errors}`));
    child.on('error', reject).on('close', fail);
    child.stderr.on('data', (data) => {
      errors += data;
      const address = /DevTools listening on (\S+)\s/.exec(errors)?.[1];
      if (address) resolve(address);
      else if (errors.includes('to your browser')) fail();
    });
  });
  const [context] = (await chromium.connectOverCDP(endpoint, { noDefaults: true })).contexts();
  return new Driver(context.pages()[0] ?? (await context.waitForEvent('page')));
}
