// Finds Chromium, Electron and a display for the window tests, and says what it could not find.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const onPath = (...names) =>
  names
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);

function findElectron() {
  const { stdout } = spawnSync(process.execPath, ['-p', "require('electron')"], {
    encoding: 'utf8',
    timeout: 180_000,
  });
  return [stdout.trim().split('\n').at(-1)].find(existsSync);
}

export async function startDisplay() {
  const xvfb = process.platform === 'linux' && onPath('Xvfb');
  if (!xvfb) return { name: process.platform === 'linux' ? process.env.DISPLAY : 'native' };
  const server = spawn(xvfb, ['-displayfd', '1', '-screen', '0', '1600x1000x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [number] = await once(server.stdout, 'data');
  return { name: `:${String(number).trim()}`, server };
}

export default async function setup({ provide }) {
  const chromium = process.env.CHROMIUM ?? onPath('chromium', 'chromium-browser', 'google-chrome');
  const display = await startDisplay();
  const electron = display.name && findElectron();
  const missing = [!chromium && 'Chromium (set CHROMIUM)', !electron && 'Electron with a display'].filter(
    Boolean,
  );
  if (missing.length > 0) {
    const message = `Could not find ${missing.join(' or ')}`;
    if (process.env.CI === 'true') {
      display.server?.kill();
      throw new Error(`${message}, and CI must run the window tests.`);
    }
    console.warn(`${message}, so those window tests are skipped.`);
  }
  provide('browsers', { chromium, electron, display: display.name });
  return () => void display.server?.kill();
}
