// The first is back where it was whenever a block begins, and the others are moved or spawned by hand in the second block.
import { describe, expect, test } from 'vitest';
import { clip } from '../core/analysis/clip.ts';
import { compareRecordings } from '../core/analysis/diff.ts';
import { report } from '../core/analysis/report/report.ts';
import { find } from '../core/analysis/search/find.ts';
import { checksSchema, NO_CHECKS } from '../core/base/checks.ts';
import { EMPTY_NOTEBOOK } from '../core/base/notes.ts';
import { recover } from '../core/recording/recover.ts';
import { detect } from '../core/review/check-recording.ts';
import { TimeMachine } from '../core/run/time-machine.ts';
import { verify } from '../core/run/verify.ts';
import { chunksOf, flipped, withBrokenIndex, withDamaged, written } from './support/damage.ts';
import { group, openBytes, path, plan, recordToBytes, spawn } from './support/worlds.ts';

const SQL =
  spawn(1, { movement: 2 }) +
  spawn(2, { y: 9 }) +
  spawn(3, { y: 20 }) +
  spawn(4, { y: 30 }) +
  group(1, [[3], [4]], { maxCount: 1 }) +
  path('creature_movement', 1, [
    [0, 0],
    [25, 0],
  ]);
const interventions = [
  { at: 25, teleport: 2, to: [300, 9] },
  { at: 30, respawn: 4 },
];
const bytes = await recordToBytes(plan(SQL, { seconds: 130, interventions }));
const sound = await openBytes(bytes);
const [frames, events] = [await chunksOf(bytes, 'frames'), await chunksOf(bytes, 'events')];
const lossesOf = async (recording) =>
  (await recording.findDamage()).map(({ part, ticks }) => `${part} ${ticks}`);
const recovered = async (recording) => openBytes(await written((sink) => recover(recording, sink)));

describe.for([
  ['frames', await withDamaged(bytes, 'frames', 1), ['frames 200,399']],
  ['events', await withDamaged(bytes, 'events', 1), ['events 200,399']],
  ['checkpoint', await withDamaged(bytes, 'checkpoints', 2), ['checkpoint 1200,1200']],
  ['first block', await withDamaged(bytes, 'frames', 0), ['frames 0,199']],
  ['index', withBrokenIndex(bytes), []],
  ['record length, and index', withBrokenIndex(flipped(bytes, frames[1].offset + 3)), ['frames 200,399']],
  ['record time, and index', withBrokenIndex(flipped(bytes, frames[1].offset + 13)), []],
  [
    'stretch of two blocks, and index',
    withBrokenIndex(bytes.slice().fill(0, events[1].offset, frames[2].offset + 60)),
    ['frames 200,599'],
  ],
])('a damaged %s', ([, damaged, losses]) => {
  const gap = losses
    .find((each) => !each.startsWith('checkpoint'))
    ?.match(/\d+/g)
    .map(Number);

  test('costs only its own ticks, in the file and in its recovered copy', async () => {
    const recording = await openBytes(damaged);
    const copy = await recovered(await openBytes(damaged));
    expect(await lossesOf(recording)).toEqual(losses);
    expect(await lossesOf(copy)).toEqual(losses.filter((each) => !each.startsWith('checkpoint')));
    expect([copy.complete, copy.hash, recording.hash]).toEqual([true, sound.hash, sound.hash]);
    for (const each of [recording, copy]) {
      const { ranges } = await find(each, 'alive');
      const expected = gap
        ? [
            [0, gap[0] - 1],
            [gap[1] + 1, 1300],
          ].filter(([, to]) => to >= 0)
        : [[0, 1300]];
      expect(ranges.map(({ tick, endTick }) => [tick, endTick])).toEqual(expected);
    }
    expect((await compareRecordings(sound, copy)).equal).toBe(true);
  });

  test('raises no finding, is listed as not checked, and stops no simulation', async () => {
    const { findings, unchecked } = await detect(await openBytes(damaged), NO_CHECKS, {});
    expect(findings).toEqual([]);
    expect(unchecked.map(({ what }) => what).filter((what) => what.startsWith('Ticks'))).toEqual(
      gap ? [`Ticks ${gap[0]} to ${gap[1]}`] : [],
    );
    expect(await verify(await openBytes(damaged))).toEqual({ equal: true, ticks: 1300 });
    expect(await new TimeMachine(await openBytes(damaged)).look(1250, ({ tick }) => tick)).toBe(1250);
  });
});

test('a tick in a gap is refused, and one whose events are lost is shown', async () => {
  const recording = await openBytes(await withDamaged(await withDamaged(bytes, 'frames', 1), 'events', 2));
  await expect(recording.frameAt(250)).rejects.toThrow(
    'run.spoor: tick 250 lies in a gap: ticks 200 to 399 are lost',
  );
  expect((await recording.frameAt(450)).hash).toBe(await sound.hashAt(450));
});

test('a damaged last block ends the recording early, and is remembered', async () => {
  const recording = await openBytes(await withDamaged(bytes, 'frames', -1));
  for (const each of [recording, await recovered(recording)]) {
    expect([each.lastTick, await lossesOf(each)]).toEqual([1199, ['frames 1200,1300']]);
    expect((await compareRecordings(sound, each)).equal).toBe(true);
  }
});

test('what may have come true in a gap is not checked, and what is broken beyond it is found', async () => {
  const checks = checksSchema.parse({ expect: [{ eventually: 'tick = 250' }, { never: 'tick = 900' }] });
  const { findings, unchecked } = await detect(
    await openBytes(await withDamaged(bytes, 'frames', 1)),
    checks,
    {},
  );
  expect(findings.map(({ tick }) => tick)).toEqual([900]);
  expect(unchecked.map(({ what }) => what)).toContain('The expectation "eventually tick = 250"');
});

test('a clip and a report go across a gap', async () => {
  const recording = await openBytes(await withDamaged(await withDamaged(bytes, 'frames', 1), 'events', 2));
  const clipOf = async (range) =>
    openBytes(await written((sink) => clip(recording, range, EMPTY_NOTEBOOK, sink)));
  const part = await clipOf([300, 700]);
  expect(await lossesOf(part)).toEqual(['frames 300,399', 'events 400,599']);
  expect(await verify(part)).toEqual({ equal: true, ticks: 700 });
  await expect(clipOf([210, 220])).rejects.toThrow('all of ticks 210 to 220 are lost');
  const notes = [{ id: 'a', name: 'In the gap', text: '', tick: 250, subject: 'creature:1' }];
  const found = await detect(recording, NO_CHECKS, {});
  const html = await report(recording, 'run.spoor', { ...found, silenced: [], notes, pictures: {} });
  expect(html).toMatch(/In the gap[^]*Ticks 200 to 399/);
});

test('entities whose part of the catalogue is lost keep their places', async () => {
  const damaged = await withDamaged(bytes, 'catalogue', 0);
  for (const each of [damaged, withBrokenIndex(damaged)]) {
    const recording = await recovered(await openBytes(each));
    expect(await lossesOf(recording)).toEqual(['catalogue 0,1300']);
    expect(recording.catalogue.entities.map(({ id }) => id)).toEqual([0, 1, 2, 3].map((i) => `unnamed:${i}`));
    expect((await recording.frameAt(900)).position(1).x).toBe(300);
    expect((await detect(recording, NO_CHECKS, {})).findings).toEqual([]);
  }
});

test('a copy is made without a damaged embedded file, and says so', async () => {
  const damaged = await withDamaged(bytes, 'files', 0);
  for (const each of [damaged, withBrokenIndex(damaged)]) {
    const copy = await recovered(await openBytes(each));
    expect([copy.hash, copy.manifest.files]).toEqual([sound.hash, []]);
    expect(copy.manifest.notices[0].cases[0].text).toMatch(/^the embedded rows \(byte \d+/);
  }
});

test('a damaged manifest is named', async () => {
  const damaged = await withDamaged(bytes, 'manifest', 0);
  await expect(openBytes(damaged)).rejects.toThrow(/byte \d+: the block that starts here is damaged/);
  await expect(openBytes(withBrokenIndex(damaged))).rejects.toThrow('its manifest is damaged');
});
