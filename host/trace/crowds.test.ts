import fc from 'fast-check';
import { expect, it } from 'vitest';
import { frames, imported } from '../../test/support/traces.ts';

const IDS = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 7, 8];
const sometimes = (usual, ...odd) =>
  fc.oneof({ weight: 60, arbitrary: usual }, { weight: 1, arbitrary: fc.constantFrom(...odd) });
const member = fc.record({
  x: sometimes(fc.integer({ min: 0, max: 3 }), '2', 'far', 1e12),
  y: fc.constant(1),
  state: sometimes(fc.constantFrom('roam', ' hunt', 'dead', ''), 'Absent', null),
  target: sometimes(fc.constantFrom('a', 'zed', null, -1), true),
  hp: sometimes(fc.nat(9), null, '3', 'NaN', 'full', 1e19),
  moving: sometimes(fc.boolean(), 'yes', 'perhaps'),
  name: fc.constantFrom('Wolf', 'Hare'),
});
const frame = fc.record({
  step: sometimes(fc.constantFrom(0.1, 0.1, 0.3), 0, -3, 7),
  missing: fc.nat(2),
  members: fc.array(member, { minLength: IDS.length, maxLength: IDS.length }),
});

const outcomeOf = async (lines) => {
  const { hash, ticks, skipped, notices } = await imported(lines, { skipBad: true });
  return { hash, ticks, skipped, notices: notices.map(({ title, count }) => [title, count]) };
};
const asCrowd = (lines) => ({
  ...Object.fromEntries(Object.keys(lines[0]).map((name) => [name, lines.map((line) => line[name])])),
  t: lines[0].t,
});

it('lines give the same recording one by one, gathered, and as a line for each crowd', () =>
  fc.assert(
    fc.asyncProperty(fc.array(frame, { minLength: 8, maxLength: 30 }), async (all) => {
      let t = 0;
      const crowds = all.map(({ step, missing, members }) => {
        t = Number(Math.max(0, t + step).toFixed(1));
        return members.map((each, i) => ({ t, id: IDS[i], ...each })).slice(missing);
      });
      // Only lines that follow each other are gathered.
      const apart = await outcomeOf(crowds.flat().flatMap((line) => [line, '']));
      expect(await outcomeOf(crowds.flat())).toEqual(apart);
      expect(await outcomeOf(crowds.map(asCrowd))).toEqual(apart);
    }),
    { seed: 22, numRuns: 40 },
  ));

it('lines that leave keys out, spell them otherwise or turn them round are gathered to the same', () => {
  const odd = fc.record(
    {
      ammo: fc.nat(3),
      Ammo: sometimes(fc.constant(undefined), 9),
      mood: fc.constantFrom('calm', 'wild'),
      leader: fc.constantFrom('a', 'ghost'),
      kind: fc.constant('player'),
      z: sometimes(fc.constant(undefined), 2),
      alive: fc.boolean(),
    },
    { requiredKeys: [] },
  );
  const line = fc
    .tuple(
      member,
      odd,
      fc.subarray(['state', 'target', 'hp', 'moving', 'name']),
      sometimes(fc.constant(false), true),
    )
    .map(([usual, more, left, isTurned]) => {
      const entries = Object.entries({ ...usual, ...more }).filter(([key]) => !left.includes(key));
      return Object.fromEntries(isTurned ? entries.toReversed() : entries);
    });
  return fc.assert(
    fc.asyncProperty(fc.array(line, { minLength: 100, maxLength: 200 }), async (all) => {
      const lines = all.map((each, i) => ({ t: Math.floor(i / 25) / 10, id: `c${i % 25}`, ...each }));
      expect(await outcomeOf(lines)).toEqual(await outcomeOf(lines.flatMap((each) => [each, ''])));
    }),
    { seed: 22, numRuns: 60 },
  );
});

it('a fault among gathered lines is placed at its own line', async () => {
  const lines = (count, more) =>
    Array.from({ length: count }, (_, i) => ({
      t: Math.floor(i / 100),
      id: i % 100,
      x: 0,
      y: 0,
      ...more(i),
    }));
  await expect(imported(lines(400, (i) => ({ [`k${i}`]: 1 })))).rejects.toMatchObject({
    reason: expect.stringContaining('"k300" is one field too many'),
    place: { line: 301 },
  });
  const odd = { 0: { a: 1, b: 1 }, 112: { b: 'text' }, 117: { a: 'text' } };
  const { notices } = await imported(lines(200, (i) => odd[i]));
  expect(notices.find(({ title }) => /mixed/.test(title)).cases.map(({ place }) => place.line)).toEqual([
    113, 118,
  ]);
});

const packed = (values) => ({ f32: Buffer.from(Float32Array.from(values).buffer).toString('base64') });

it('a crowd may have packed floats, values for all, and lines longer than the start of a file', async () => {
  const id = Array.from({ length: 10_000 }, (_, i) => `a-rather-long-name-${i}`);
  const { at, entities } = await imported(
    frames(3, (t) => ({ t, id, x: packed(id.map((_, i) => i + t / 2)), y: 4, state: 'roam' })),
  );
  expect([entities, (await at(1))[id[9999]]]).toMatchObject([10_000, { x: 9999.5, y: 4, state: 'roam' }]);
});

it.for([
  [{ x: [1] }, 'it has 2 ids, and 1 values of x'],
  [{ x: { f32: '***' } }, 'which is not Base64'],
  [{ x: { f32: 'AAA=' } }, 'x has 2 bytes'],
  [{ x: packed([1, Number.NaN]) }, 'which is not a number'],
])('%j is a bad line', async ([columns, message]) => {
  const line = { t: 0, id: ['a', 'b'], x: [1, 2], y: 0 };
  await expect(imported([line, { ...line, t: 1, ...columns }])).rejects.toMatchObject({
    reason: expect.stringContaining(message),
    place: { line: 2 },
  });
});
