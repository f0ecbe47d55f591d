import { spawnSync } from 'node:child_process';
import { expect } from 'vitest';
import { SPOOR } from './paths.ts';

export const spoor = (...args) =>
  spawnSync(process.execPath, [SPOOR, ...args.map(String)], {
    encoding: 'utf8',
    maxBuffer: 1e9,
    timeout: 100_000,
  });

/** The JSON of a command that must succeed. */
export function json(...args) {
  const { status, stdout, stderr } = spoor(...args, '--json');
  expect(status, `${stderr}`).toBe(0);
  return JSON.parse(stdout);
}

/** The message of a command that must be refused. */
export function refusal(...args) {
  const { status, stdout, stderr } = spoor(...args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).not.toMatch(/^\s+at /m);
  return stderr;
}
