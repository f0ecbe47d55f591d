import { expect, test } from 'vitest';
import { Playhead } from './playhead.ts';

test('it reaches a tick that is still being recorded, although it is told to pause meanwhile', () => {
  const playhead = new Playhead({ tickMs: 100 }, () => new Promise(() => undefined), expect.fail);
  playhead.setExtent(10, true);
  playhead.seekWhenRecorded(300);
  playhead.pause();
  playhead.setExtent(600, false);
  expect(playhead.tick).toBe(300);
});
