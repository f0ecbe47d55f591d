// The ways in that need Node. Those through git take what is committed, not the working tree.
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { EXAMPLES } from '../../host/api/examples.ts';
import { NOTICES_FILE } from '../../host/build/notices.js';
import { ROOT, scratch } from '../support/paths.ts';
import { attach, debuggingFlags } from './attach.ts';

const MAX_TARBALL_BYTES = 10e6;
const GIT_URL = `git+${pathToFileURL(ROOT)}`;

const run = (cwd: string, command: string, ...args: string[]): string =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
const lastLine = (text: string): string => text.slice(text.lastIndexOf('\n') + 1);
const install = (cwd: string, ...args: string[]) => run(cwd, 'npm', 'install', '--prefer-offline', ...args);

/** Stands a script in front of the Electron that `folder` finds, to give it a debugging port. */
function withDebuggingPort(folder: string) {
  const electron = lastLine(run(folder, process.execPath, '-p', "require('electron')"));
  const script = scratch()('electron', `#!/bin/sh\nexec "${electron}" ${debuggingFlags().join(' ')} "$@"`);
  chmodSync(script, 0o755);
  return { ELECTRON_OVERRIDE_DIST_PATH: dirname(script) };
}

/** Records with the command, and then opens the demo with it. Resolves with the window's title. */
async function use(spoor: string, installed: string): Promise<string> {
  const [cwd, examples] = [scratch()('.'), join(installed, 'recordings')];
  expect(existsSync(join(installed, 'dist', NOTICES_FILE))).toBe(true);
  run(cwd, spoor, 'run', join(examples, 'skirmish/skirmish.scenario.yaml'), '--seconds=5', '-o', 'lua.spoor');
  expect(run(cwd, spoor, 'info', 'lua.spoor')).toContain(EXAMPLES.skirmish.title);

  const demo = [join(examples, 'demo/demo.scenario.yaml'), '--seconds=10'];
  const app = await attach(spoor, demo, cwd, withDebuggingPort(installed));
  await app.whenRecorded();
  return app.page.title();
}

function installGlobally(...args: string[]): [spoor: string, installed: string] {
  const prefix = scratch()('.');
  install(prefix, '--global', '--prefix', prefix, ...args);
  return [join(prefix, 'bin/spoor'), join(prefix, 'lib/node_modules/spoor')];
}

// The script in front of Electron needs a shell, and Electron's package names it so only on Linux.
describe.skipIf(process.platform !== 'linux')('with npm', () => {
  test('a packed file installs globally', async () => {
    const folder = scratch()('.');
    const tarball = join(folder, lastLine(run(folder, 'npm', 'pack', ROOT)));
    expect(statSync(tarball).size).toBeLessThan(MAX_TARBALL_BYTES);
    expect(await use(...installGlobally(tarball))).toContain(EXAMPLES.demo.title);
  });

  test('a git URL installs globally', async () => {
    expect(await use(...installGlobally('--install-links', GIT_URL))).toContain(EXAMPLES.demo.title);
  });

  test('a git URL installs into a project', async () => {
    const project = dirname(scratch()('package.json', '{}'));
    install(project, GIT_URL);
    expect(
      await use(join(project, 'node_modules/.bin/spoor'), join(project, 'node_modules/spoor')),
    ).toContain(EXAMPLES.demo.title);
  });

  test('`npm start` opens the demo in a fresh clone', async () => {
    const clone = scratch()('spoor');
    run(ROOT, 'git', 'clone', '.', clone);
    const app = await attach('npm', ['start', '--', '--seconds', '10'], clone, withDebuggingPort(ROOT));
    await app.whenRecorded();
    expect(await app.page.title()).toContain(EXAMPLES.demo.title);
  });
});
