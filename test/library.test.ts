import { execFileSync, execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import * as spoor from '../host/library/spoor.js';
import { json } from './support/cli.ts';
import { ROOT, scratch, SENTRY } from './support/paths.ts';
import { guardsTrace } from './support/traces.ts';

const { compare, importTrace, InputError, load, openRecording } = spoor;
const WORLD = `INSERT INTO creature_template (entry, name, script_name) VALUES (1, 'Crier', 'npc_crier');
  INSERT INTO creature (guid, id, position_x) VALUES (7, 1, 2.5);`;

async function textsOf(recording) {
  const texts = [];
  for await (const { text } of recording.events()) texts.push(text);
  return texts.join('\n');
}

test("the docs' example type-checks and runs against the packed and installed package", () => {
  const file = scratch();
  const inFolder = { cwd: file(''), encoding: 'utf8' };
  const docs = readFileSync(join(ROOT, 'docs/library.md'), 'utf8');
  const block = (language) => docs.split(`\`\`\`${language}\n`)[1].split('```')[0];
  // The library needs no Electron, so an empty package stands in for it and the install stays offline.
  const electron = {
    name: 'electron',
    version: createRequire(import.meta.url)('electron/package.json').version,
  };
  const dependencies = { electron: `file:${dirname(scratch()('package.json', JSON.stringify(electron)))}` };
  file('package.json', JSON.stringify({ type: 'module', dependencies }));
  file('example.ts', block('ts'));
  file('go-east.js', block('js'));
  const compilerOptions = {
    strict: true,
    module: 'nodenext',
    target: 'es2022',
    checkJs: true,
    outDir: 'out',
    types: [],
  };
  file('tsconfig.json', JSON.stringify({ compilerOptions, files: ['example.ts', 'go-east.js'] }));
  const quietly = '--offline --ignore-scripts --no-audit --no-fund --loglevel=error';
  const packed = execSync(`npm pack "${ROOT}" ${quietly}`, inFolder).trim().split('\n').at(-1);
  execSync(`npm install ./${packed} ${quietly}`, inFolder);
  execSync(`"${join(ROOT, 'node_modules/.bin/tsc')}" -p .`, { ...inFolder, stdio: 'inherit' });
  expect(execFileSync(process.execPath, ['out/example.js'], inFolder)).toBe(block('text'));
  expect(execSync(`"${file('node_modules/.bin/spoor')}" info hollow.spoor`, inFolder)).toContain('700 ticks');
});

test('the exports are these and no more', () => {
  expect(Object.keys(spoor).sort()).toEqual([
    'InputError',
    'compare',
    'importTrace',
    'load',
    'openRecording',
  ]);
});

test('two traces are imported and compared', async () => {
  const file = scratch();
  const open = (name, how) =>
    importTrace(file(`${name}.jsonl`, guardsTrace(how)), { output: file(`${name}.spoor`), unit: 'm' });
  const [calm, faster, alert] = [
    await open('a', {}),
    await open('b', { rate: 30 }),
    await open('c', { alertAt: 40 }),
  ];
  expect(await compare(calm, faster)).toMatchObject({ agree: true, pairs: { length: 6 }, onlyA: [] });
  expect(await compare(calm, alert)).toMatchObject({
    agree: false,
    differences: [{ a: { id: 'a2' }, message: expect.stringContaining('alert') }],
  });
  await expect(compare(calm, {})).rejects.toThrow(InputError);
  await expect(importTrace(file('a.jsonl'), { output: file('d.spoor'), rate: -1 })).rejects.toThrow(
    'options.rate is wrong',
  );
  for (const each of [calm, faster, alert]) each.close();
});

test("a run is the command line's, however often it is made", async () => {
  const output = scratch()('sentry.spoor');
  const { hash } = json('run', SENTRY, '-o', output, '--seconds', 5, '--seed', 3);
  const [content, saved] = [await load([SENTRY]), await openRecording(output)];
  for (let i = 0; i < 2; i++) {
    const run = await content.run({ seconds: 5, seed: 3 });
    expect(run).toMatchObject({ hash, ticks: 50, tickMs: 100, complete: true, notices: saved.notices });
    expect(await run.stateAt(50)).toEqual(await saved.stateAt(50));
  }
  saved.close();
  saved.close();
  await expect(saved.stateAt(0)).rejects.toThrow('has been closed');
});

test('a script stands for its script_name, and a task needs no scenario', async () => {
  const file = scratch();
  const content = await load([file('world.sql', WORLD)]);
  expect(content.rows('Creature')).toMatchObject([{ guid: 7, position_x: 2.5 }]);
  const scripts = { npc_crier: file('crier.js', "export const onSpawn = (me) => me.say('Oyez');") };
  expect(await textsOf(await content.run({ seconds: 1, scripts }))).toContain('Oyez');
  const task = file('task.js', 'const getPriority = () => 1, start = (me) => me.say(me.options.word);');
  const tasks = [{ entry: 1, file: task, with: { word: 'Hark' } }];
  expect(await textsOf(await content.run({ seconds: 1, tasks }))).toContain('Hark');
});

test('a detector sees what stateAt gives, and its reports fold into one finding', async () => {
  const recording = await (await load([SENTRY])).run({ seconds: 3 });
  const seen = [];
  const look = ({ tick, seconds, entities }, report) => {
    seen[tick] = entities;
    if (seconds >= 1 && seconds <= 2) report(entities[0].id, 'is watched');
  };
  const { findings } = await recording.check({ detectors: [{ rule: 'watched', severity: 'error', look }] });
  expect(findings[0]).toMatchObject({
    rule: 'watched',
    severity: 'error',
    message: 'Sentry is watched',
    tick: 10,
    endTick: 20,
  });
  expect(seen[30]).toEqual(await recording.stateAt(30));
});

test("an imported trace keeps its game's ids, axes and groups", async () => {
  const file = scratch();
  const lines = [0, 1].map((t) =>
    JSON.stringify({ t, id: 'wolf', x: t, y: 2, z: 3, group: 'pack', event: 'Howls' }),
  );
  json('import', file('a.jsonl', lines.join('\n')), '--preset', 'unity', '-o', file('a.spoor'));
  const recording = await openRecording(file('a.spoor'));
  expect(await recording.stateAt(1)).toMatchObject([{ id: 'wolf', x: 1, y: 2, z: 3, group: 'pack' }]);
  const look = ({ events }, report) => events.forEach(({ subject }) => report(subject, 'is loud'));
  const { findings } = await recording.check({ detectors: [{ rule: 'loud', look }] });
  expect(findings).toMatchObject([{ rule: 'loud', ids: ['wolf'], tick: 0, endTick: 1 }]);
  recording.close();
});

test('mistakes are InputErrors that name their cause', async () => {
  const file = scratch();
  const content = await load([file('world.sql', WORLD)]);
  const recording = await content.run({ seconds: 1 });
  const task = file('task.js', '');
  for (const [attempt, message] of [
    [() => load([file('none.sql')]), 'none.sql: cannot read it'],
    [() => load('world.sql'), 'inputs is wrong'],
    [() => openRecording(file('world.sql')), 'not a Spoor recording'],
    [async () => content.rows('creatures'), 'Did you mean "creature"'],
    [() => content.run({ seconds: -1 }), 'options.seconds is wrong'],
    [() => content.run({ secs: 1 }), '"secs"'],
    [() => content.run({ tasks: [{ file: task }] }), 'give one of guid, entry and actor'],
    [() => content.run({ tasks: [{ file: task, guid: 8 }] }), /\b8\b/],
    [() => recording.stateAt(11), 'there is no tick 11'],
    [() => recording.check({ detectors: [{ rule: 'stalled', look() {} }] }), 'a built-in rule has that name'],
    [
      () => recording.check({ detectors: [{ rule: 'a', look: (_, report) => report('7', '') }] }),
      "no entity's id",
    ],
  ]) {
    const error = await attempt().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  }
});
