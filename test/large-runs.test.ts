// With thousands of entities, a command packs its recording on another thread. This process has none.
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Pass } from '../core/analysis/moments.ts';
import { Hasher } from '../core/math/hash.ts';
import { LocalPacker } from '../core/recording/packer.ts';
import { loadZstd } from '../core/recording/zstd.ts';
import { recordInMemory } from '../core/run/record.ts';
import { planPatrols, patrolSql } from './bench/workloads.ts';
import { json, started } from './support/cli.ts';
import { scratch } from './support/paths.ts';
import { openRecording } from './support/traces.ts';

const CREATURES = 2500;

/** A line for each tick, over all that is stored of it. */
async function contentsOf(recording, columns?, options?) {
  const [pass, ticks] = [new Pass(recording, columns, options), []];
  for (let moments = await pass.next(); moments; moments = await pass.next())
    for (const { frame, before, events } of moments) {
      const hasher = new Hasher().text(JSON.stringify(events));
      for (const { values } of [...frame.columns.values(), ...before.columns.values()]) hasher.words(values);
      ticks.push(`${frame.tick} ${frame.hash} ${hasher.hex()}`);
    }
  return ticks;
}

test('it holds what one thread would have written, and reads the same into memory that is used again', async () => {
  const file = scratch();
  json('run', file('a.sql', patrolSql(CREATURES)), '--seconds', 65, '-o', file('a.spoor'));
  const threaded = await openRecording(file('a.spoor'));
  const expected = await contentsOf(await recordInMemory(planPatrols(CREATURES, { seconds: 65 })));
  expect(expected).toHaveLength(651);
  expect(await contentsOf(threaded)).toEqual(expected);
  const names = [...(await threaded.frameAt(0)).columns.keys()];
  expect(await contentsOf(threaded, names, { isFleeting: true })).toEqual(expected);
  expect(json('verify', file('a.spoor')).equal).toBe(true);
});

test('on a full disk it names the file, and keeps the blocks that fitted', async () => {
  const file = scratch();
  const command = ['run', file('a.sql', patrolSql(CREATURES)), '--seconds', 600, '-o', file('a.spoor')];
  const { status, stderr } = await started(command, { before: 'ulimit -f 4000' }).ended;
  expect([status, stderr]).toEqual([2, expect.stringMatching(/a\.spoor: cannot write it/)]);
  const { complete, lastTick, damage } = await openRecording(file('a.spoor'));
  expect([complete, lastTick > 0, damage]).toEqual([false, true, []]);
});

test('a block that the clock has ended is written before the next tick, however slow the packer', async () => {
  const packer = new LocalPacker(await loadZstd());
  const late =
    (method) =>
    (...given) =>
      setTimeout(5, packer[method](...given));
  const slow = {
    backlog: 6,
    addColumns: packer.addColumns.bind(packer),
    pack: late('pack'),
    packFrames: late('packFrames'),
  };
  const log = [];
  await recordInMemory(planPatrols(5, { seconds: 0.3 }), {
    packer: slow,
    flushDue: () => log.push('tick') > 0,
    onFlush: (_, tick) => void log.push(tick),
  });
  expect(log).toEqual(['tick', 0, 'tick', 1, 'tick', 2, 'tick', 3]);
});
