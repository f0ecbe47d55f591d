import { expect, test } from 'vitest';
import * as z from 'zod';
import { execute } from '../../test/support/worlds.ts';
import { planRun } from '../run/plan.ts';
import { parseScenario, scenarioSchema } from './scenario.ts';

test('fills in defaults', () => {
  expect(parseScenario('inputs: [a.sql]', 's.yaml').values).toMatchObject({
    seed: 1,
    seconds: 300,
    rules: 'documented',
  });
});

test.each([
  ['inputs: [a.sql]\nsecnods: 5', /s.yaml:2: unknown key "secnods". Did you mean "seconds"/],
  ['seed: 1\n\nrules: sever', /s.yaml:3: rules must be one of documented, server. Did you mean "server"/],
  ['tasks:\n  - guid: 1\n    run:\n      - task: patrl', /s.yaml:4: task must be one of .* "patrol"/],
  ['tasks:\n  - guid: 1\n    run:\n      - task: wait', /s.yaml:4: duration is missing/],
  ['interventions:\n  - { at: 1, kil: 5 }', /s.yaml:2: unknown key "kil". Did you mean "kill"/],
  ['interventions:\n  - { at: 1, kill: 5 }\n  - { at: 2 }', /s.yaml:3: .*exactly one of kill/],
  ['interventions:\n  - { at: 1, teleport: 5 }', /s.yaml:2: .*teleport needs/],
  ['interventions:\n  - { at: 1, damage: 5 }', /s.yaml:2: .*damage needs "amount" or "percent"/],
  ['actors:\n  - name: A\n    position: [0, 0]\n    team: hord', /s.yaml:4: team must be one of .* "horde"/],
  [
    'actors:\n  - { name: A, position: [0, 0], levl: 3 }',
    /s.yaml:2: unknown key "levl". Did you mean "level"/,
  ],
  ['actors:\n  - { name: A, kind: pet, position: [0, 0] }', /s.yaml:2: .*needs an owner/],
  ['spells:\n  7: { damge: 3 }', /s.yaml:2: unknown key "damge". Did you mean "damage"/],
  ['seconds: -1', /s.yaml:1: seconds is wrong/],
  ['seed: 1\nseed: 2', /s.yaml:2: .*unique/],
])('names the line of the mistake in %j', (text, message) => {
  expect(() => parseScenario(text, 's.yaml')).toThrow(message);
});

test.each([
  [
    'interventions:\n  - { at: 1, pull: Wolff }',
    /s.yaml:4: "Wolff" is no actor, group or string id on this map. Did you mean "Wolf"/,
  ],
  ['  - { name: Wolf, position: [0, 0] }', /s.yaml:3: another actor is called Wolf/],
  ['  - { name: Cub, kind: pet, owner: 77, position: [0, 0] }', /s.yaml:3: guid 77 does not spawn/],
  ['tasks:\n  - { actor: Wlf, run: [{ task: chase }] }', /s.yaml:4: "Wlf" .* Did you mean "Wolf"/],
])('names the line of the unknown name in %j', (text, message) => {
  const scenario = parseScenario(`actors:\n  - { name: Wolf, position: [0, 0] }\n${text}`, 's.yaml');
  expect(() => planRun({ ...execute(), title: '', groundSources: [], scenario })).toThrow(message);
});

test('the published JSON Schema is current', async () => {
  const schema = z.toJSONSchema(scenarioSchema, { io: 'input', target: 'draft-7' });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot('../../docs/scenario.schema.json');
});
