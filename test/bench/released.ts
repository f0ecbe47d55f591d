// The last release, built from git, so that both are measured in one run.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const RELEASED = '2a7b8d6';

/** It is built once, and kept. */
export function releasedRoot() {
  const root = join(tmpdir(), `spoor-released-${RELEASED}`);
  if (existsSync(join(root, 'dist/built'))) return root;
  mkdirSync(root, { recursive: true });
  execSync('tar -x', { cwd: root, input: execSync(`git archive ${RELEASED}`, { maxBuffer: 1e9 }) });
  execSync('node host/build/prepare.js', { cwd: root, stdio: 'ignore' });
  return root;
}
