import { McapIndexedReader, McapStreamReader } from '@mcap/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openBytes, plan, recordToBytes, spawn } from '../../test/support/worlds.ts';
import { InputError } from '../base/errors.ts';
import { setupOf } from '../run/setup.ts';
import { verify } from '../run/verify.ts';
import { Simulation } from '../sim/simulation.ts';
import { memorySource } from './chunk-index.ts';
import { Recording } from './recording.ts';
import { loadZstd } from './zstd.ts';

const SQL = spawn(1, { movement: 1, radius: 9, x: -11_000 }) + spawn(2, { movement: 1, radius: 4 });
const runPlan = plan(SQL, { seconds: 70 });
const bytes = await recordToBytes(runPlan);

test('every tick holds what was simulated, in whatever order it is read', async () => {
  const simulation = Simulation.start(runPlan.setup);
  const expected = [];
  for (; simulation.tick <= 700; simulation.step())
    expected.push([simulation.world.columns.x[0], simulation.hash]);
  const recording = await openBytes(bytes);
  for (const tick of [...expected.keys(), ...[...expected.keys()].reverse(), 700, 0, 399, 200]) {
    const frame = await recording.frameAt(tick);
    expect(Math.abs(frame.number('x', 0) - expected[tick][0])).toBeLessThanOrEqual(1 / 512);
    expect(frame.hash).toBe(expected[tick][1]);
  }
});

test("MCAP's own readers accept it, checksums included", async () => {
  const decompressHandlers = { zstd: (await loadZstd()).decompress };
  const readable = {
    size: async () => BigInt(bytes.length),
    read: async (at, n) => bytes.subarray(Number(at), Number(at + n)),
  };
  const indexed = await McapIndexedReader.Initialize({ readable, decompressHandlers });
  const times = [];
  for await (const { logTime } of indexed.readMessages({ topics: ['spoor/frames'], validateCrcs: true }))
    times.push(logTime);
  expect(times).toEqual([0n, 20n, 40n, 60n].map((seconds) => seconds * 1_000_000_000n));

  const stream = new McapStreamReader({ decompressHandlers, validateCrcs: true });
  stream.append(bytes);
  while (stream.nextRecord());
  expect(stream.done()).toBe(true);
});

test('a seek reads only its own block', async () => {
  const source = memorySource(bytes, 'run.spoor');
  const reads = [];
  const recording = await Recording.open({
    ...source,
    read: (at, length) => (reads.push(length), source.read(at, length)),
  });
  reads.length = 0;
  await recording.frameAt(250);
  expect(reads).toHaveLength(1);
  expect(reads[0]).toBeLessThan(bytes.length / 3);
});

test('a checkpoint in the file continues to the same hash', async () => {
  const recording = await openBytes(bytes);
  const checkpoint = recording.checkpoints.latestAt(700);
  const simulation = Simulation.restore(await setupOf(recording), await checkpoint.read());
  while (simulation.tick < 700) simulation.step();
  expect([checkpoint.tick, simulation.hash]).toEqual([600, recording.hash]);
});

test('where blocks end changes nothing', async () => {
  let calls = 0;
  const choppy = await openBytes(await recordToBytes(runPlan, { flushDue: () => ++calls % 7 === 0 }));
  expect(choppy.blockCount).toBeGreaterThan(90);
  expect(await verify(choppy)).toEqual({ equal: true, ticks: 700 });
});

test('verify names the first tick that the embedded inputs do not give', async () => {
  const forged = { ...runPlan, files: plan(SQL.replace(',4,1)', ',5,1)')).files };
  const result = await verify(await openBytes(await recordToBytes(forged)));
  expect(result).toMatchObject({ equal: false, firstTick: 0, difference: 'the checkpoint differs' });
  const faster = plan(`${SQL}INSERT INTO creature_template (entry, speed_walk) VALUES (1, 2);`).files;
  const later = await verify(await openBytes(await recordToBytes({ ...runPlan, files: faster })));
  expect(later).toMatchObject({ firstTick: 1, difference: 'x of creature:1 differs' });
});

test('cut anywhere, it opens as incomplete and verifies, or says that it is cut off', async () => {
  const outcomes = new Set();
  for (let length = 8; length < bytes.length; length += 97) {
    const opened = await openBytes(bytes.subarray(0, length)).catch((error) => error);
    const refused = opened instanceof InputError && opened.message.includes('cut off');
    outcomes.add(
      refused ? 'cut off' : `${opened.complete} ${(await verify(opened)).equal} ${opened.lastTick}`,
    );
  }
  expect([...outcomes]).toEqual(['cut off', ...[199, 399, 599, 700].map((tick) => `false true ${tick}`)]);
});

test('a damaged byte gives a named error, or nothing false', async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(bytes.length - 1), fc.integer({ min: 1, max: 255 }), async (offset, flip) => {
      const outcome = await openBytes(bytes.with(offset, bytes[offset] ^ flip))
        .then(verify)
        .then(
          ({ equal }) => equal,
          (error) => (error instanceof InputError ? error.place.file === 'run.spoor' : error),
        );
      expect(outcome).toBe(true);
    }),
    { seed: 1, numRuns: 150 },
  );
});
