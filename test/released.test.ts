// The promise that a program which was written for a release keeps working. support/calls-0.1.json has a call for each
// command and flag of 0.1, with the exit code and the JSON fields that 0.1 gave. It may never change.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { InputError, load, openRecording } from '../host/library/spoor.js';
import { ROOT, scratch } from './support/paths.ts';
import { runLine } from './support/shell.ts';

const stored = (name) => join(ROOT, 'recordings', name);

/** 0.1 had the name of VMaNGOS's table wrong. */
const CORRECTED = { '.tables.creature_spell_scripts:number': '.tables.creature_spells_scripts:number' };

function fieldsOf(value, path = '') {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, `${path}[]`));
  if (typeof value !== 'object' || !value) return [`${path}:${value === null ? 'null' : typeof value}`];
  return Object.entries(value).flatMap(([key, inner]) => fieldsOf(inner, `${path}.${key}`));
}

test('every command and flag of 0.1 works, and gives the fields that it gave', async () => {
  const file = scratch();
  cpSync(stored('format-1'), file(''), { recursive: true });
  cpSync(stored('skirmish'), file('skirmish'), { recursive: true });
  cpSync(stored('skirmish/modules/generic/IdleModule.lua'), file('mine.lua'));
  file('fix.sql', 'UPDATE waypoint_path SET PositionY = 5 WHERE PathId = 1 AND Point = 2;');
  file('gate.map.scen', 'version 1\n0\tgate.map\t24\t24\t4\t4\t6\t4\t2\n');
  const faults = [];
  for (const { line, status, fields } of JSON.parse(
    readFileSync(join(ROOT, 'test/support/calls-0.1.json'), 'utf8'),
  )) {
    const now = await runLine(`spoor ${line}`, file(''), readFileSync(file('hunt.jsonl')));
    const given = new Set(fields && now.status < 2 ? fieldsOf(JSON.parse(now.stdout)) : []);
    const lost = (fields?.split(' ') ?? []).filter(
      (field) => !given.has(CORRECTED[field] ?? field.replaceAll('+', ' ')),
    );
    if (now.status !== status || lost.length > 0)
      faults.push({ line, status: now.status, lost, said: now.stderr });
  }
  expect(faults).toEqual([]);
});

test('every library call of 0.1 works', async () => {
  const [file, labels] = [scratch(), new Set()];
  const onProgress = (label) => labels.add(label);
  const content = await load([stored('format-1/gate.scenario.yaml')], { password: '', onProgress });
  expect([content.notices, content.rows('creature')[0]]).toMatchObject([expect.any(Array), { guid: 1 }]);
  const task = file('task.js', 'const getPriority = () => 9, start = (me) => me.say(me.options.word);');
  const tasks = [{ guid: 1 }, { entry: 2 }, { actor: 'Hare' }].map((who) => ({
    ...who,
    file: task,
    with: { word: 'Hail' },
  }));
  const options = { seconds: 2, seed: 2, map: 1, rules: 'server', tasks, scripts: {}, onProgress };
  (await content.run({ ...options, output: file('run.spoor') })).close();

  const recording = await openRecording(file('run.spoor'));
  expect(recording).toMatchObject({
    ticks: 20,
    tickMs: 100,
    complete: true,
    hash: (await content.run(options)).hash,
    notices: expect.any(Array),
  });
  expect(Object.keys((await recording.stateAt(0))[0]).join(' ')).toBe(
    'id kind guid entry name x y z heading alive state moving health ai target group slot',
  );
  const hailers = [];
  for await (const { subject, text } of recording.events()) if (text.includes('Hail')) hailers.push(subject);
  expect(hailers).toHaveLength(3);
  const look = ({ tick, seconds, entities, events }, report) =>
    tick === 10 && report(entities[0].id, `at ${seconds} s, ${Array.isArray(events)}`);
  const { findings, unchecked } = await recording.check({
    detectors: [{ rule: 'mine', severity: 'error', look }],
  });
  expect([findings[0], unchecked]).toMatchObject([
    { rule: 'mine', message: 'Warden 1 at 1 s, true', tick: 10 },
    expect.any(Array),
  ]);
  recording.close();
  expect(labels).toContain('Recording');
  await expect(openRecording(task)).rejects.toThrow(InputError);
});
