import { expect, test } from 'vitest';
import { formation, group, openBytes, path, plan, recordToBytes, spawn } from '../../test/support/worlds.ts';
import { explain } from './explain.ts';
import { eventDensity, markersIn } from './lanes.ts';
import { RecordingIndex } from './recording-index.ts';

const SQL =
  spawn(1) +
  group(1, [[1, 0]]) +
  formation(1, 1, 2, 2) +
  path('waypoint_path', 1, [
    [25, 0, 5000],
    [0, 0],
  ]);
const index = new RecordingIndex(await openBytes(await recordToBytes(plan(SQL, { seconds: 100 }))));
await index.cover(Infinity);

test('causes lead from what it is doing back to its group, across blocks', async () => {
  const { chain, decisions } = await explain(index.events, 'creature:1', 360);
  expect(chain.map(({ type, source }) => `${type} ${source}`)).toEqual([
    'wait waypoint_path/1/1',
    'movement spawn_group_formation/1',
    'slot spawn_group_spawn/1/1',
    'group-spawn spawn_group/1',
  ]);
  expect(decisions.map(({ type }) => type)).toEqual(['ai']);
});

test('a lane starts with the state that held before its window', () => {
  expect(index.states.spansIn(0, { from: 120, to: 360, pixels: 500 })).toEqual([
    { tick: 100, label: 'wait' },
    { tick: 151, label: 'patrol' },
    { tick: 350, label: 'wait' },
  ]);
});

test('a narrow timeline gets few items, but counts every event', () => {
  const window = { from: 0, to: 1000, pixels: 2 };
  expect(index.states.spansIn(0, window).length).toBeLessThanOrEqual(4);
  expect(markersIn(index.events, 'creature:1', window).length).toBeLessThanOrEqual(4);
  const total = eventDensity(index.events, true, window).reduce((a, b) => a + b);
  expect(total).toBe(index.events.positions({ routine: true }).length);
});
