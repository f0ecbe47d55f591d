import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { json, refusal, spoor } from './support/cli.ts';
import { CAMP, DEMO, scratch, SKIRMISH } from './support/paths.ts';
import { group, spawn, template } from './support/worlds.ts';

test('an error is printed at its line, as text or SARIF, and exits 1', () => {
  const file = scratch()('my world.sql', `\n${template(1, { ai_name: '[a](b){0}' })}`);
  const [text, sarif] = [spoor('check', file), spoor('check', file, '--sarif')];
  expect([text.status, sarif.status]).toEqual([1, 1]);
  expect(text.stdout).toContain(
    `${file}:2: error: entry 1 asks for "[a](b){0}", which is not a registered AI`,
  );
  expect(text.stdout).toMatch(
    /Not checked: Walls and heights.*\nNot checked: The run.*\n1 error, 0 warnings, 0 notes/,
  );
  expect(JSON.parse(sarif.stdout).runs[0].results).toEqual([
    {
      ruleId: 'unknown-ai',
      suppressions: [],
      level: 'error',
      message: { text: expect.stringContaining(String.raw`"\[a\](b){{0}}"`) },
      locations: [
        {
          physicalLocation: { artifactLocation: { uri: pathToFileURL(file).href }, region: { startLine: 2 } },
        },
      ],
    },
  ]);
});

test('one mistyped guid in a patch is the only finding in a world of several maps', () => {
  const file = scratch();
  const world = file(
    'world.sql',
    [1, 2, 3].map((map) => spawn(map, { map }) + spawn(10 + map, { map, x: 3 })).join(''),
  );
  const patch = file('patch.sql', group(7, [[2], [21]]));
  expect(json('check', world, patch).findings).toMatchObject([{ ids: [7, 21], file: patch, line: 2 }]);
});

test("the examples have the tutorial's mistake and no other, and ground alone is refused", () => {
  const findings = [DEMO, CAMP, SKIRMISH].flatMap(
    (example) => json('check', example, '--seconds', 90).findings,
  );
  expect(findings.map(({ rule, source }) => `${rule} ${source}`)).toEqual([
    'in-wall waypoint_path/7/3',
    'route-failed waypoint_path/7/3',
  ]);
  expect(refusal('check', scratch()('a.map', 'type octile\nheight 1\nwidth 1\nmap\n.\n'))).toContain(
    'no SQL and no heights to check',
  );
});
