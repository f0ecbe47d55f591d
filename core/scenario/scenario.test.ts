import { expect, test } from 'vitest';
import { z } from 'zod';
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
  ['seconds: -1', /s.yaml:1: seconds is wrong/],
  ['seed: 1\nseed: 2', /s.yaml:2: .*unique/],
])('names the line of the mistake in %j', (text, message) => {
  expect(() => parseScenario(text, 's.yaml')).toThrow(message);
});

test('the published JSON Schema is current', async () => {
  const schema = z.toJSONSchema(scenarioSchema, { io: 'input', target: 'draft-7' });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot('../../docs/scenario.schema.json');
});
