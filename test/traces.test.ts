import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { describe, expect, it } from 'vitest';
import { exportToFile } from '../host/trace/export-file.ts';
import { importTrace } from '../host/trace/import-trace.ts';
import { json, refusal, spoor } from './support/cli.ts';
import { CAMP, scratch, SKIRMISH, SPOOR } from './support/paths.ts';
import { frames, imported, jsonLines, openRecording, statesAt } from './support/traces.ts';

/** A wolf sees a hare at 2 s, and is stuck from 3 s on. */
const hunt = (hareSpeed = 1) =>
  frames(100, (i) => [
    {
      t: i / 10,
      id: 'wolf',
      name: '=Grey, "the" wolf',
      group: 'pack',
      x: Math.min(i, 30) / 4,
      y: 2,
      z: 3,
      heading: 90,
      moving: true,
      hunger: i,
      state: i < 20 ? 'roam' : 'hunt',
      target: i < 20 ? undefined : 7,
      event: i === 20 ? { type: 'sight', text: 'Sees a hare' } : undefined,
      candidates: [
        { name: 'roam', score: 0.2 },
        i < 20 ? { name: 'hunt', blocked: 'no prey' } : { name: 'hunt', score: 0.9, source: 'Wolf.cs:42' },
      ],
    },
    ...(i < 80 ? [{ t: i / 10, id: 7, x: i < 50 ? i / 8 : (hareSpeed * i) / 8, y: 0, z: 9 }] : []),
  ]);

describe('a trace on the command line', () => {
  it('is imported, and answers every question that needs no simulation', async () => {
    const file = scratch();
    const [trace, a, b] = [file('hunt.jsonl', jsonLines(hunt())), file('a.spoor'), file('b.spoor')];
    const { hash, ...summary } = json('import', trace, '-o', a, '--preset', 'unity');
    expect(summary).toMatchObject({ ticks: 99, tickMs: 100, entities: 2 });
    expect(json('info', a)).toMatchObject({ ticks: 99, hash, complete: true });
    expect(json('state', a, '--tick', 24).entities).toMatchObject([
      { id: '7', guid: 7, x: 3, y: 0, z: 9 },
      {
        id: 'wolf',
        kind: 'creature',
        x: 6,
        y: 2,
        z: 3,
        heading: 90,
        alive: true,
        group: 'pack',
        target: '7',
      },
    ]);
    expect(json('why', a, '--entity', 'wolf', '--tick', 50)).toMatchObject({
      selection: { ai: 'hunt' },
      chain: [
        { text: 'Goes from roam to hunt' },
        { text: 'because it chooses hunt' },
        { text: 'because it sees a hare', line: 41 },
      ],
      candidates: [
        { label: 'roam', verdict: 'lost', file: trace, line: 41 },
        { label: 'hunt', verdict: 'won', score: 0.9, file: 'Wolf.cs', line: 42 },
      ],
    });
    expect(json('check', a).findings).toMatchObject([
      { rule: 'stalled', ids: ['wolf'], tick: 30, file: trace },
    ]);
    expect(json('find', a, 'hunger > 89 and group == "pack" and y == 2').ranges).toEqual([
      { tick: 90, endTick: 99 },
    ]);
    await importTrace({ trace: file('other.jsonl', jsonLines(hunt(1.1))), output: b }, { preset: 'unity' });
    expect(JSON.parse(spoor('diff', a, b, '--json').stdout)).toMatchObject({ equal: false, firstTick: 50 });
    for (const command of [
      ['verify', a],
      ['fork', a, '-o', b],
    ])
      expect(refusal(...command)).toMatch(/needs a simulation/);
    json('export', a, '--events', '-o', file('events.csv'));
    expect(readFileSync(file('events.csv'), 'utf8')).toContain(
      `\n2,20,wolf,"'=Grey, ""the"" wolf",sight,Sees a hare,`,
    );
  });

  it('stops at a bad line and writes nothing, unless told to skip', () => {
    const file = scratch();
    const args = [
      'import',
      file('a.csv', 'when,id,x,y\n0,a,1,2\n1,a,?,2\n'),
      '-o',
      file('a.spoor'),
      '--column',
      't=when',
    ];
    expect(refusal(...args)).toMatch(/a\.csv:3: x is "\?".*--skip-bad/);
    expect(existsSync(file('a.spoor'))).toBe(false);
    expect(spoor(...args, '--skip-bad')).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('a.csv:3'),
    });
  });

  it('is listened for until the sender leaves', async () => {
    const output = scratch()('live.spoor');
    const listener = spawn(process.execPath, [SPOOR, 'listen', '-o', output, '--port', '0']);
    const [, port] = /127\.0\.0\.1:(\d+)/.exec(String(await once(listener.stderr, 'data')));
    connect(Number(port), '127.0.0.1').end(jsonLines(hunt()));
    expect(await once(listener, 'exit')).toEqual([0, null]);
    expect(await openRecording(output)).toMatchObject({ complete: true, lastTick: 99 });
  });
});

describe('export followed by import', () => {
  async function statesOf(recording, step) {
    const all = [];
    for (let tick = 0; tick <= recording.lastTick; tick += step) all.push(await statesAt(recording, tick));
    return all;
  }

  async function copyOf(recording, name, options) {
    const path = scratch()(name);
    await exportToFile(recording, 'states', path);
    const copy = await imported(readFileSync(path), options);
    expect(copy).toMatchObject({ ticks: recording.lastTick, tickMs: recording.manifest.tickMs, notices: [] });
    return copy.recording;
  }

  it.each([
    ['states.jsonl.gz', {}],
    ['states.csv', { preset: 'unity' }],
  ])('gives the states of a trace through %s', async (name, options) => {
    const { recording } = await imported(hunt(), { preset: 'unity' });
    expect(await statesOf(await copyOf(recording, name, options), 1)).toEqual(await statesOf(recording, 1));
  });

  it.each([
    ['states.csv', CAMP, 25],
    ['states.jsonl', SKIRMISH, 5],
  ])('gives the states of a simulation through %s', async (name, scenario, seconds) => {
    const path = scratch()('run.spoor');
    json('run', scenario, '--seconds', seconds, '-o', path);
    const recording = await openRecording(path);
    const copied = await statesOf(await copyOf(recording, name), 10);
    // Only a trace lists its other columns.
    for (const state of copied.flatMap(Object.values)) delete state.fields;
    expect(copied).toEqual(await statesOf(recording, 10));
  });
});
