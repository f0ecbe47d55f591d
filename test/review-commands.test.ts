import { spawn as spawnProcess } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { json, refusal, spoor } from './support/cli.ts';
import { scratch, SPOOR } from './support/paths.ts';
import { group, spawn, template } from './support/worlds.ts';

const PACK =
  template(1, { name: 'Wolf' }) +
  [1, 2, 3, 4].map((guid) => spawn(guid, { x: 5 * guid })).join('') +
  group(7, [[1], [2, -1, 50], [3, -1, 50]]);

test('fork, find and diff follow a change', () => {
  const file = scratch();
  const [a, b] = [file('a.spoor'), file('b.spoor')];
  json('run', file('pack.sql', PACK), '-o', a, '--seconds', 10);
  const bytes = readFileSync(a);
  expect(json('fork', a, '-o', b).hash).toBe(json('info', a).hash);
  expect(json('diff', a, b)).toMatchObject({ equal: true });

  const { sql } = json(
    'fork',
    a,
    '-o',
    b,
    '--tick',
    30,
    '--kill',
    4,
    '--edit',
    'creature/4',
    '--set',
    'spawntimesecsmin=2',
    '--set',
    'spawntimesecsmax=2',
  );
  expect(sql).toEqual([
    'UPDATE `creature` SET `spawntimesecsmin` = 2, `spawntimesecsmax` = 2 WHERE `guid` = 4;',
  ]);
  expect(json('find', b, 'not alive').matches).toEqual([{ subject: 'creature:4', tick: 30, endTick: 49 }]);
  const { status, stdout } = spoor('diff', a, b);
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(
      /^Different from tick 30 \(00:03.0\): state of Wolf 4 is "idle", against "dead"[^]*b.spoor:\n.*dies by intervention/,
    ),
  ]);

  expect(refusal('find', a, 'alive and helth < 1')).toContain('  alive and helth < 1\n            ^^^^^');
  expect(refusal('fork', a, '-o', a)).toContain('another file');
  expect(refusal('fork', a, '-o', b, '--do', 'damage: 1')).toContain('damage needs');
  expect(readFileSync(a)).toEqual(bytes);
});

test('an expectation gives an exit code, a line, and can be silenced with a reason', () => {
  const file = scratch();
  file('pack.sql', PACK);
  const scenario = (more) =>
    file('a.scenario.yaml', `inputs: [pack.sql]\nseconds: 3\ninterventions: [{ at: 1, kill: 1 }]\n${more}`);
  const failing = "expect:\n  - { always: 'alive' }\n";
  const { status, stdout } = spoor('check', scenario(failing), '--json');
  expect([status, JSON.parse(stdout).findings]).toMatchObject([
    1,
    [{ rule: 'expectation', ids: [1], line: 5, tick: 10 }],
  ]);
  expect(
    json('check', scenario(`${failing}silence: [{ rule: expectation, id: 1, reason: Ticket 12 }]`)),
  ).toMatchObject({ findings: [], silenced: [{ reason: 'Ticket 12' }] });
  expect(refusal('check', scenario("expect:\n  - { never: 'helth < 1' }"))).toMatch(
    /a.scenario.yaml:5: there is no field helth/,
  );
  expect(refusal('check', scenario('silence: [{ rule: staled, reason: x }]'))).toMatch(
    /:4: there is no rule staled. Did you mean "stalled"/,
  );
});

test('a sweep gives each seed its own run, and its shards add up to it', () => {
  const file = scratch();
  const inputs = [file('pack.sql', PACK), '--seconds', 2, '--seeds', '1-8'];
  const { status, stdout } = spoor('sweep', ...inputs, '--always', 'count(alive) > 2', '--json');
  const { seeds, varieties } = JSON.parse(stdout);
  expect(varieties[0].draws.map(({ composition }) => composition).sort()).toEqual([
    '1 Wolf',
    '2 Wolf',
    '3 Wolf',
  ]);
  expect([status, seeds.map(({ findings }) => findings.length > 0)]).toEqual([
    1,
    seeds.map(({ compositions }) => compositions['group:7'] === '1 Wolf'),
  ]);
  expect(seeds[4].hash).toBe(json('run', inputs[0], '--seconds', 2, '--seed', 5, '-o', file('5.spoor')).hash);

  const sharded = ['1/2', '2/2'].flatMap((shard) =>
    json('sweep', ...inputs, '--shard', shard).seeds.map(({ hash }) => hash),
  );
  expect(sharded.sort()).toEqual(seeds.map(({ hash }) => hash).sort());
});

test.skipIf(process.platform === 'win32')('an interrupted sweep prints the seeds that it has', async () => {
  const child = spawnProcess(process.execPath, [
    SPOOR,
    'sweep',
    scratch()('pack.sql', PACK),
    '--seeds',
    '1-90000',
    '--json',
  ]);
  onTestFinished(() => void child.kill());
  for await (const data of child.stderr.iterator({ destroyOnReturn: false }))
    if (String(data).includes('Sweeping')) break;
  child.kill('SIGINT');
  const { complete, seeds } = JSON.parse(await text(child.stdout));
  expect([complete, seeds.length > 0, seeds.length < 90_000]).toEqual([false, true, true]);
});
