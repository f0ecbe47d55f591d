import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { json, refusal, spoor } from './support/cli.ts';
import { DEMO, ROOT, scratch } from './support/paths.ts';
import { plan, recordToBytes, spawn } from './support/worlds.ts';

const GRID = gunzipSync(readFileSync(join(ROOT, 'recordings/demo/hollow.aimesh_ngrid.gz')));

test('run, info, state and verify keep the contract', () => {
  const output = scratch()('demo.spoor');
  const run = json('run', DEMO, '-o', output, '--seconds', 20);
  expect(run).toEqual({
    ticks: 200,
    tickMs: 100,
    entities: 50,
    hash: expect.stringMatching(/^[0-9a-f]{16}$/),
  });
  expect(json('info', output)).toMatchObject({ ...run, complete: true, seed: 7 });
  expect(json('verify', output)).toMatchObject({ equal: true });
  const { entities, hash } = json('state', output, '--tick', 200);
  expect(hash).toBe(run.hash);
  expect(entities.find(({ guid }) => guid === 40)).toMatchObject({
    id: 'creature:40',
    kind: 'creature',
    name: 'Grey Goose',
    alive: true,
    ai: 'CritterAI',
    group: 4,
    slot: 0,
    x: expect.any(Number),
    y: expect.any(Number),
    z: expect.any(Number),
    heading: expect.any(Number),
  });
  expect(entities.filter(({ group }) => group === 8)).toHaveLength(3);
  expect(spoor('state', output, '--tick', 0).stdout).toMatch(/creature:40 +Grey Goose/);
  expect(refusal('state', output, '--tick', 201)).toMatch(/demo.spoor: there is no tick 201/);
});

test('a folder runs in name order, and files are known by content, gzipped or not', () => {
  const file = scratch();
  mkdirSync(file('world'));
  file('world/2.sql.gz', gzipSync('UPDATE creature SET id = id * 10;'));
  file('world/1.sql', spawn(1, { id: 2 }));
  file('world/README.md', 'Not ours.');
  const patch = file('patch.bin', gzipSync('UPDATE creature SET id = id + 1;'));
  expect(json('rows', file('world'), patch, '--table', 'Creature')).toMatchObject([
    { guid: 1, id: 21, spawnMask: 1 },
  ]);
  expect(json('info', file('world')).tables).toMatchObject({ creature: 1, spawn_group: 0 });
  expect(json('info', file('grid.dat', GRID))).toMatchObject({
    countX: 160,
    countZ: 110,
    flagCounts: { 66: 20 },
  });
});

test('probe, path and export work on a grid', () => {
  const file = scratch();
  const grid = file('hollow.aimesh_ngrid', GRID);
  expect(json('probe', grid, '--at=67.5,55.5')).toMatchObject({
    flags: 2,
    cell: [67, 55],
    fields: { x: 67, z: 55 },
  });
  expect(json('probe', grid, '--at=-5,0').height).toBeNull();

  const route = json('path', grid, '--from=80.5,55.5', '--to=80.5,75.5');
  expect(route.points.at(-1)).toEqual({ x: 80.5, y: expect.any(Number), z: 75.5 });
  expect(route.smoothed.length).toBeGreaterThan(50);
  expect(route.smoothed.length).toBeLessThan(route.length);
  const wide = spoor('path', grid, '--from=80.5,55.5', '--to=80.5,75.5', '--radius=4');
  expect([wide.status, wide.stdout]).toEqual([1, expect.stringContaining('the goal is on an island')]);

  json('export', grid, '-o', file('copy.aimesh_ngrid'));
  expect(readFileSync(file('copy.aimesh_ngrid')).equals(GRID)).toBe(true);
  json('export', grid, '-o', file('heights.png'), '--heights');
  expect(json('probe', file('heights.png'), '--at=40,30').height).toBeCloseTo(
    json('probe', grid, '--at=40,30').height,
    3,
  );
  json('export', grid, '-o', file('slope.png'), '--layer', 'slope');
  expect(json('info', file('slope.png'))).toMatchObject({ countX: 321, countZ: 221 });
  expect(refusal('export', grid, '-o', file('a.png'), '--layer', 'slop')).toContain('Did you mean "slope"');
  expect(refusal('export', grid, '-o', grid)).toContain('will not overwrite');
  expect(refusal('probe', grid, '--at=5')).toContain('two numbers');
  expect(refusal('info', join(ROOT, 'recordings/demo/fallen-tree.ngrid_overlay'))).toContain(
    'Open its .aimesh_ngrid',
  );
});

test('verify exits 1 on a difference', async () => {
  const forged = { ...plan(spawn(1), { seconds: 1 }), files: plan(spawn(1, { x: 3 })).files };
  const { status, stdout } = spoor(
    'verify',
    scratch()('forged.spoor', await recordToBytes(forged)),
    '--json',
  );
  expect([status, JSON.parse(stdout)]).toMatchObject([1, { equal: false, firstTick: 0 }]);
});

test('several maps need --map', () => {
  const file = scratch();
  const world = file('world.sql', spawn(1) + spawn(2, { map: 9 }) + spawn(3, { map: 9 }));
  expect(refusal('run', world, '-o', file('a.spoor'))).toContain('0 (1 spawn), 9 (2 spawns)');
  expect(json('run', world, '-o', file('a.spoor'), '--map', 9).entities).toBe(2);
});

test('a statement that cannot run is reported on standard error, and the rest still counts', () => {
  const { status, stdout, stderr } = spoor(
    'info',
    scratch()('w.sql', `UPDATE creature SET;\n${spawn(1)}`),
    '--json',
  );
  expect([status, JSON.parse(stdout).tables.creature]).toEqual([0, 1]);
  expect(stderr).toMatch(/w.sql:1: expected a column name/);
});

describe('bad input', () => {
  test.each([
    ['missing.sql', undefined, /missing.sql: cannot read it: no such file/],
    ['empty.sql', '', /empty.sql: the file is empty/],
    ['comments.sql', '-- nothing\n', /comments.sql: the file is empty of SQL/],
    ['cut.sql', spawn(1).slice(0, -9), /cut.sql:2: the file is cut off/],
    ['cut.sql.gz', gzipSync(spawn(1)).subarray(0, 60), /cut.sql.gz, byte 60: the gzip file is cut off/],
    ['broken.sql', 'INSERT INTO creature (guid) VALUES (1, 2);', /broken.sql:1: this row .* nothing spawns/],
    ['binary.sql', Uint8Array.of(200, 1, 2, 3), /binary.sql, byte 1: it holds binary data/],
    ['letter.txt', 'Dear reader', /letter.txt, byte 0: it does not start like/],
    ['cut.aimesh_ngrid', GRID.subarray(0, 5000), /cut.aimesh_ngrid, byte 39: the file is cut off/],
    ['new.aimesh_ngrid', Uint8Array.from(GRID).with(0, 9), /byte 0: unknown .aimesh_ngrid version 9/],
    [
      'k.scenario.yaml',
      `inputs: [${join(DEMO, '../hollow.sql')}]\ninterventions:\n  - { at: 1, kill: 99 }`,
      /k.scenario.yaml:3: guid 99 does not spawn on this map/,
    ],
    ['s.scenario.yaml', 'seed: 1\ninputs:\n  - gone.sql', /s.scenario.yaml:3: .*gone.sql: cannot read it/],
  ])('%s is named with its cause, and the recording that was there survives', (name, content, message) => {
    const file = scratch();
    const output = file('old.spoor', 'precious');
    expect(refusal('run', file(name, content), '-o', output)).toMatch(message);
    expect(readFileSync(output, 'utf8')).toBe('precious');
  });

  test('run replaces a recording, but never another kind of file', () => {
    const file = scratch();
    const world = file('world.sql', spawn(1));
    expect(refusal('run', world, '-o', world)).toContain('will not overwrite');
    expect(refusal('run', world, '-o', file('no/such/a.spoor'))).toContain('cannot write it');
    for (const seconds of [1, 2]) json('run', world, '-o', file('a.spoor'), '--seconds', seconds);
    expect(json('info', file('a.spoor')).ticks).toBe(20);
    expect(readdirSync(file('.'))).toEqual(['a.spoor', 'world.sql']);
  });

  test('a cut-off recording opens as incomplete', async () => {
    const bytes = await recordToBytes(plan(spawn(1), { seconds: 30 }));
    expect(json('info', scratch()('cut.spoor', bytes.subarray(0, -20)))).toMatchObject({
      complete: false,
      ticks: 300,
    });
  });

  test.each([
    [['run', DEMO], /--output/],
    [['run', DEMO, '-o', 'x', '--seconds', 'ten'], /not a number/],
    [['rows', DEMO, '--table', 'creatur'], /Did you mean "creature"/],
    [['verify', DEMO], /not a Spoor recording/],
    [['verfy'], /Did you mean "verify"/],
    [['gone.sql'], /gone.sql: cannot read it/],
  ])('bad usage exits 2: %j', (args, message) => {
    expect(refusal(...args)).toMatch(message);
  });
});
