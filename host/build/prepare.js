// Brings a checkout up to date. It runs before anything is installed, so it imports only Node.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const SOURCES = ['core', 'host', 'electron', 'renderer', 'package.json', 'package-lock.json'];
const BUILD_STAMP = join(ROOT, 'dist', 'built');

/** @type {(path: string) => number} */
function lastChange(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return path.endsWith('.test.ts') ? 0 : (stats?.mtimeMs ?? 0);
  return Math.max(0, ...readdirSync(path).map((name) => lastChange(join(path, name))));
}

function install() {
  // A linked folder is another checkout's, and npm ci would empty it.
  if (lstatSync(join(ROOT, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) return;
  const installed = lastChange(join(ROOT, 'node_modules', '.package-lock.json'));
  // npm writes the two lock files a moment apart, in either order.
  if (installed + 5000 > lastChange(join(ROOT, 'package-lock.json'))) return;
  console.error('Installing dependencies…');
  const command =
    'npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error';
  const { status } = spawnSync(command, { cwd: ROOT, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

export async function build() {
  const changed = Math.max(...SOURCES.map((name) => lastChange(join(ROOT, name))));
  if (existsSync(BUILD_STAMP) && lastChange(BUILD_STAMP) > changed) return;
  console.error('Building…');
  await (await import('./bundle.js')).bundle(ROOT);
  writeFileSync(BUILD_STAMP, '');
}

export async function prepare() {
  install();
  await build();
}

// npm has just installed when it passes this flag, except for a global install from git, where it installs nothing.
const isInstalled = process.argv[2] === '--installed' && existsSync(join(ROOT, 'node_modules'));
if (process.argv[1] === fileURLToPath(import.meta.url)) await (isInstalled ? build() : prepare());
