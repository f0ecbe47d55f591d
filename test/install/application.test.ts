// The launch check. SPOOR_APP names the executable of a build; without it, an unpacked one is made.
import { execSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { beforeAll, expect, test } from 'vitest';
import { EXAMPLES } from '../../host/api/examples.ts';
import configuration from '../../host/build/desktop-config.js';
import { NOTICES_FILE } from '../../host/build/notices.js';
import { json } from '../support/cli.ts';
import { DEMO, ROOT, scratch } from '../support/paths.ts';
import { attach, debuggingFlags } from './attach.ts';
import { CORNER_TILE_NAME, cornerTile } from './corner-tile.ts';

const ARCH = process.arch === 'x64' ? '' : `-${process.arch}`;
const UNPACKED = {
  linux: `linux${ARCH}-unpacked/spoor-desktop`,
  win32: `win${ARCH}-unpacked/Spoor.exe`,
  darwin: `mac${ARCH}/Spoor.app/Contents/MacOS/Spoor`,
};
const executable = resolve(process.env.SPOOR_APP ?? join(ROOT, 'release', UNPACKED[process.platform]));
const resources = join(dirname(executable), process.platform === 'darwin' ? '../Resources' : 'resources');

beforeAll(() => {
  if (!process.env.SPOOR_APP) execSync('npm run package -- --dir', { cwd: ROOT });
});

function launch(paths: string[] = [], env = {}) {
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  return attach(executable, [...debuggingFlags(), ...asRoot, ...paths], scratch()('.'), env);
}

async function openExample({ title }: { title: string }) {
  const app = await launch();
  await app.region('Examples').getByRole('button', { name: title }).click();
  await app.whenRecorded();
  return app;
}

test('its fuses are as configured', async () => {
  const wire = await getCurrentFuseWire(executable);
  const isOn = (name: string) =>
    wire[FuseV1Options[name[0].toUpperCase() + name.slice(1)]] === '1'.charCodeAt(0);
  const { electronFuses } = configuration;
  expect(Object.fromEntries(Object.keys(electronFuses).map((name) => [name, isOn(name)]))).toEqual(
    electronFuses,
  );
});

test('it starts as Spoor where the environment asks for Node', async () => {
  const script = scratch()('quit.cjs', 'process.exit(3)');
  const app = await launch([], { ELECTRON_RUN_AS_NODE: '1', NODE_OPTIONS: `--require ${script}` });
  expect(await app.region('Examples').innerText()).toContain(EXAMPLES.demo.title);
});

test('it carries its licence and notices, and no updater or loose code', () => {
  expect(readFileSync(join(resources, NOTICES_FILE), 'utf8')).toContain('Mikko Mononen');
  expect(readFileSync(join(resources, 'LICENSE.txt'), 'utf8')).toContain('The Spoor contributors');
  for (const name of ['LICENSE.electron.txt', 'LICENSES.chromium.html'])
    expect([resources, dirname(executable)].map((folder) => existsSync(join(folder, name)))).toContain(true);
  expect(readdirSync(resources).filter((name) => /^app([.-]|$)/.test(name))).toEqual(['app.asar']);
});

test("it records the demo from the start screen, with Node's hash", async () => {
  const app = await openExample(EXAMPLES.demo);
  await app.seek(6000);
  expect(await app.drawn('triangles')).toBeGreaterThan(0);
  await expect.poll(app.inspectorText).toContain(json('run', DEMO, '-o', scratch()('demo.spoor')).hash);
  await app.picture('packaged-demo');
  // Files in the archive have no true time of change, which must not set off a second run.
  expect(await app.page.locator('body').innerText()).not.toContain('An input changed on disk');
  expect(app.problems).toEqual([]);
});

test('it opens a recording from within its archive', async () => {
  const app = await openExample(EXAMPLES.report);
  await expect.poll(app.inspectorText).toContain('the goal is in a wall');
  expect(app.problems).toEqual([]);
});

test('it runs Lua', async () => {
  const app = await openExample(EXAMPLES.skirmish);
  await app.tab('Events');
  await app.page.getByLabel('Type of event').selectOption('print');
  await expect
    .poll(() => app.page.getByLabel('Events', { exact: true }).innerText())
    .toMatch(/Prints .*\s+\w+\.lua:\d+/);
  expect(app.problems).toEqual([]);
});

test('it opens a file that it is given, and Detour leads round a corner', async () => {
  const file = scratch();
  file(CORNER_TILE_NAME, cornerTile());
  // Both legs are 10 long, so it is at the inner corner after 10 seconds. A straight line passes (13, 13).
  const actors = [{ name: 'Walker', position: [8, 19.8, 0], route: [[19.8, 8, 0]], walkSpeed: 1 }];
  const scenario = `inputs: [${CORNER_TILE_NAME}]\nseconds: 15\nactors: ${JSON.stringify(actors)}`;
  const app = await launch([file('corner.scenario.yaml', scenario)]);
  await app.whenRecorded();
  await app.seek(100);
  await app.goTo('Walker');
  await app.tab('State');
  const position = async () =>
    /\nx\s+([\d.]+)\s+y\s+([\d.]+)/
      .exec(await app.inspectorText())
      ?.slice(1)
      .map(Number);
  await expect.poll(position).toEqual([expect.closeTo(10, 0), expect.closeTo(10, 0)]);
  expect(app.problems).toEqual([]);
});
