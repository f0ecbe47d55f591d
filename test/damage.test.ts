// The first is back where it was whenever a block begins, and the others are moved or spawned by hand in the second block.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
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
import { withRecording } from '../host/files/recording-file.ts';
import { withRecordingSink } from '../host/files/recording-sink.ts';
import { killRecorder } from './fuzz/kills.ts';
import { json, spoor } from './support/cli.ts';
import { chunksOf, flipped, withBrokenIndex, withDamaged, written } from './support/damage.ts';
import { scratch, SPOOR } from './support/paths.ts';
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
  ['manifest', await withDamaged(bytes, 'manifest', 0), []],
  ['manifest, and index', withBrokenIndex(await withDamaged(bytes, 'manifest', 0)), []],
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
    expect((await compareRecordings(sound, recording)).equal).toBe(true);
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

test('a damaged manifest is named when its spare is damaged too', async () => {
  const damaged = await withDamaged(await withDamaged(bytes, 'manifest', 0), 'manifest', 1);
  await expect(openBytes(damaged)).rejects.toThrow(/byte \d+: the block that starts here is damaged/);
  await expect(openBytes(withBrokenIndex(damaged))).rejects.toThrow('its manifest is damaged');
});

test('an embedded file is never taken for its damaged neighbour', async () => {
  const run = plan(SQL, { seconds: 1 });
  const extras = ['a', 'b', 'c'].map((name) => ({ role: name, name, bytes: Buffer.from(name) }));
  const whole = await recordToBytes({ ...run, files: [...extras, ...run.files] });
  const textsIn = async (damaged) => {
    const recording = await openBytes(withBrokenIndex(damaged));
    const textOf = ([file]) => String(Buffer.from(file.bytes));
    return Promise.all(extras.map(({ role }) => recording.embeddedFiles(role).then(textOf, () => 'lost')));
  };
  const withoutB = await withDamaged(whole, 'files', 1);
  expect(await textsIn(withoutB)).toEqual(['a', 'lost', 'c']);
  expect(await textsIn(await withDamaged(withoutB, 'manifest', 0))).toEqual(['lost', 'lost', 'c']);
});

test('a command says what it has had to pass over', async () => {
  const path = scratch()('run.spoor', await withDamaged(bytes, 'frames', 1));
  const { status, stdout, stderr } = spoor('check', path);
  expect([status, stdout]).toEqual([0, expect.stringContaining('Not checked: Ticks 200 to 399')]);
  expect(stderr).toContain(`run.spoor has lost ticks 200 to 399 (byte ${frames[1].offset}: `);
});

test('a recorder that is killed leaves a start of the run, and harms no older recording', async () => {
  const file = scratch();
  const [scenario, output, draft] = [file('world.sql', SQL), file('run.spoor'), file('run.spoor.partial')];
  await killRecorder(scenario, { output }, (size) => size > 20_000);
  const first = readFileSync(output);
  await killRecorder(scenario, { output, file: draft }, (size) => size > 35_000);
  expect(readFileSync(output).equals(first)).toBe(true);
  for (const path of [output, draft])
    await withRecording(path, async (recording) => {
      expect([recording.complete, await recording.findDamage()]).toEqual([false, []]);
      expect(await recording.hashAt(199)).toBe(await sound.hashAt(199));
    });

  // The draft is the input here, and must not be taken for the output's own.
  const [size, notes] = [
    statSync(draft).size,
    file('run.spoor.partial.notes.json', '{"format": 1, "notes": []}'),
  ];
  const { lastTick, lost } = json('recover', draft, '-o', output);
  expect([lost, statSync(draft).size]).toEqual([[`whatever came after tick ${lastTick}`], size]);
  expect(await openBytes(readFileSync(output))).toMatchObject({ complete: true, lastTick });
  expect(readFileSync(`${output}.notes.json`)).toEqual(readFileSync(notes));
});

test.skipIf(process.platform === 'win32')('a disk that fills is named, and the old recording stays', () => {
  const file = scratch();
  const output = file('run.spoor', bytes);
  const command = [process.execPath, SPOOR, 'run', file('world.sql', SQL), '-o', output];
  const { status, stderr } = spawnSync('sh', ['-c', 'ulimit -f 8; exec "$@"', 'sh', ...command], {
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([
    2,
    expect.stringContaining(`${output}: cannot write it: it has reached the largest size`),
  ]);
  expect(readFileSync(output).equals(bytes)).toBe(true);
  expect(readdirSync(dirname(output)).sort()).toEqual(['run.spoor', 'world.sql']);
});

test('a folder that cannot be written is named before anything is recorded', async () => {
  const file = scratch();
  const writeTo = (path) => withRecordingSink(path, () => expect.fail('It was lent a sink'));
  await expect(writeTo(file('missing/run.spoor'))).rejects.toThrow(
    'run.spoor: cannot write it: no such file or folder',
  );
  await expect(writeTo(`${file('plain', 'text')}/run.spoor`)).rejects.toThrow('run.spoor: cannot write it');
});
