import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { json, spoor } from './support/cli.ts';
import { scratch } from './support/paths.ts';
import { frames, jsonLines, openRecording } from './support/traces.ts';

/** 60 shots a second, for half a second each. One jumps, one alone has a charge, and the guard aims at a third. */
const battery = (jump) =>
  jsonLines(
    frames(1000, (tick) => [
      { t: tick / 10, id: 'guard', x: 0, y: 0, target: 'shot7' },
      ...Array.from({ length: 30 }, (_, i) => 6 * tick - i)
        .filter((shot) => shot >= 0)
        .map((shot) => {
          const age = tick - Math.ceil(shot / 6);
          const x = age / 2 + (shot === 4002 && age >= 2 ? jump : 0);
          return { t: tick / 10, id: `shot${shot}`, x, y: shot % 50, ...(shot === 60 && { charge: 9 }) };
        }),
    ]),
  );

test('thousands of short-lived entities share a few slots, and each answer names the right one', async () => {
  const file = scratch();
  const [a, b] = [90, 0].map((jump) => {
    json('import', file('t.jsonl', battery(jump)), '-o', file(`${jump}.spoor`));
    return file(`${jump}.spoor`);
  });
  expect((await openRecording(a)).catalogue.entities.length).toBeLessThan(700);

  const shotsAt = (path, tick) =>
    json('state', path, '--tick', tick).entities.filter(({ id }) => id !== 'guard');
  const shots = shotsAt(a, 668);
  expect(shots.map(({ id }) => id).sort()).toEqual(Array.from({ length: 30 }, (_, i) => `shot${3979 + i}`));
  expect(shots.find(({ id }) => id === 'shot4002')).toMatchObject({ x: 0.5, y: 2, fields: { charge: null } });
  expect(json('state', a, '--tick', 900).entities[0]).toMatchObject({ id: 'guard', target: 'shot7' });

  const { findings } = JSON.parse(spoor('check', a, '--json').stdout);
  expect(findings).toMatchObject([{ rule: 'speed-jump', ids: ['shot4002'], tick: 669 }]);
  expect(json('find', a, 'charge == 9 or name == "shot5000"').matches).toMatchObject([
    { subject: 'creature:shot60' },
    { subject: 'creature:shot5000', tick: 834, endTick: 838 },
  ]);
  expect(json('why', a, '--entity', 'shot4002', '--tick', 668).chain).toMatchObject([
    { type: 'appear', tick: 667 },
  ]);
  expect(JSON.parse(spoor('diff', a, b, '--json').stdout).spread).toMatchObject([
    { entity: 'creature:shot4002', tick: 669, field: 'x' },
  ]);

  json('clip', a, '--from', 66, '--to', 72, '-o', file('clip.spoor'));
  expect(shotsAt(file('clip.spoor'), 668)).toEqual(shots);
  expect(json('diff', a, file('clip.spoor')).equal).toBe(true);
  json('export', a, '--states', '-o', file('s.csv'));
  expect(readFileSync(file('s.csv'), 'utf8').match(/(?<=^[\d.]+),shot4002,[^,]*/gm)).toEqual(
    ['0', '0.5', '91', '91.5', '92', ''].map((x) => `,shot4002,${x}`),
  );
});

/** Squads of six who live for 9 s. Some come with a target, change state at every tick, jump at once, or spread out. */
const minions = () =>
  frames(1000, (tick) => [
    { t: tick / 10, id: 'tower', x: 0, y: 0 },
    ...Array.from({ length: 6 * 90 }, (_, i) => 6 * tick + 5 - i)
      .filter((minion) => minion >= 0)
      .map((minion) => {
        const [squad, age] = [Math.floor(minion / 6), tick - Math.floor(minion / 6)];
        return {
          t: tick / 10,
          id: `m${minion}`,
          group: `squad ${squad}`,
          x: 100 + age / 2 + (minion % 97 === 0 && age > 0 ? 90 : 0),
          y: (minion % 6) * (squad % 7 === 0 ? 40 : 2),
          state: minion % 89 === 0 && age % 2 === 1 ? 'flee' : 'walk',
          target: minion % 83 < 2 ? 'tower' : null,
        };
      }),
  ]);

test('sharing slots changes no hash and no finding', () => {
  const [file, lines] = [scratch(), minions()];
  // Whoever is a target keeps a slot of its own.
  const aims = Array.from({ length: 6000 }, (_, i) => ({ t: 99.9, id: 'eye', x: 0, y: 0, target: `m${i}` }));
  const [shared, own] = [lines, [...lines, ...aims]].map((each) => {
    const summary = json('import', file('t.jsonl', jsonLines(each)), '-o', file('t.spoor'));
    const { findings } = JSON.parse(spoor('check', file('t.spoor'), '--json').stdout);
    const changes = ['name', 'group', 'heading'].map(
      (field) => json('find', file('t.spoor'), `changed(${field}) and t < 99`).total,
    );
    return { ...summary, changes, findings: findings.map((finding) => JSON.stringify(finding)).sort() };
  });
  expect([shared.entities < 1000, own.entities]).toEqual([true, 6002]);
  expect([shared.findings, shared.changes]).toEqual([own.findings, own.changes]);
  expect(new Set(own.findings.map((text) => JSON.parse(text).rule))).toEqual(
    new Set(['flapping', 'speed-jump', 'split-pull']),
  );
  // That of release 0.1, which shares no slots.
  expect(shared.hash).toBe('eb785e9ec2c02680');
});
