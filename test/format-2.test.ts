// The promise that what users have stored keeps opening. Neither the files nor these values may change.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadGround } from '../core/ground/load-ground.ts';
import { entriesIn } from '../host/files/work-folder.ts';
import { SettingsFile } from '../host/service/settings-file.ts';
import { json } from './support/cli.ts';
import { ROOT, scratch } from './support/paths.ts';
import { openRecording, statesAt } from './support/traces.ts';

const frozen = (name) => join(ROOT, 'recordings/format-2', name);

test.for(['guards.spoor', 'clip.spoor'])('%s has its tree, level, shapes and empty values', async (name) => {
  const path = frozen(name);
  const recording = await openRecording(path);
  expect(recording.manifest.format).toBe(2);
  expect(await statesAt(recording, 141)).toMatchObject({
    'Hall guard': { x: 3, y: 0, state: 'investigate', fields: { retries: 5, 'node.MoveToNoise': 'failure' } },
    'Gallery guard': { y: 3, fields: { retries: null } },
  });
  expect(new Set((await recording.frameAt(141)).shapes.map(({ type }) => type))).toEqual(
    new Set(['cone', 'arrow', 'box']),
  );
  expect(loadGround(await recording.embeddedFiles('ground')).floorsAt(10, 3)).toEqual([0, 3]);
  expect(json('why', path, '--entity', 'Hall guard', '--tick', 141).tree.at(-1)).toMatchObject({
    node: 'MoveToNoise',
    reason: 'no path: (4, 0, 3) is inside the tower',
  });
  expect(json('check', path).findings).toMatchObject([{ rule: 'stalled' }]);
});

test('transients are who they were', () => {
  const { entities } = json('state', frozen('shots.spoor'), '--tick', 405);
  expect([entities.length, entities.find(({ id }) => id === 'shot4053').x]).toEqual([11, 3]);
});

test('heights keep their scale, in a recording and in exports', async () => {
  const recording = await openRecording(frozen('hill.spoor'));
  expect(loadGround(await recording.embeddedFiles('ground')).heightAt(102, 204)).toBe(21);
  expect(json('verify', frozen('hill.spoor')).equal).toBe(true);
  for (const name of ['hill.raw', 'hill.png'])
    expect(json('probe', frozen(name), '--at=102,204').height).toBeCloseTo(21);
});

test('unsaved work and settings open', () => {
  expect(entriesIn(frozen('.'))).toMatchObject([
    [expect.any(String), { isLive: true, notebook: { notes: [{ tick: 141 }] } }],
  ]);
  const file = scratch();
  copyFileSync(frozen('settings.json'), file('settings.json'));
  expect(new SettingsFile(file('.')).values).toMatchObject({
    recent: [{ ground: { heights: { spacing: 2 } } }, { trace: { preset: 'godot' } }],
    readings: [{ options: { columns: { x: 'Ost' } } }],
  });
});
