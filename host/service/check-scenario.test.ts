import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { checksSchema, NO_CHECKS } from '../../core/base/checks.ts';
import { judge } from '../../core/review/judge.ts';
import { settingsSchema } from '../../core/scenario/settings.ts';
import { checkScenario } from './check-scenario.ts';

function saved(interventions, known = []) {
  const settings = settingsSchema.parse({ map: 0, dungeon: false, interventions });
  const check = checkScenario(settings, { launch: { paths: ['world/a.sql'] } }, NO_CHECKS, known, '1-3');
  return { ...check, values: parse(check.text) };
}

test('a check repeats what was done to creatures, and leaves edits to the files', () => {
  const [kill, edit] = [
    { at: 3, kill: 1 },
    { at: 0, edit: 'creature/1', set: { spawndist: 2 } },
  ];
  expect(saved([edit, kill])).toMatchObject({
    lacksEdits: true,
    values: { inputs: ['a.sql'], interventions: [kill] },
  });
  expect(saved([kill]).lacksEdits).toBe(false);
});

test('a check fails on a new route off the navmesh, which is otherwise only a note', () => {
  const [old, fresh] = [1, 2].map((guid) => ({ rule: 'route-failed', severity: 'note', ids: [guid] }));
  const { strict, errors, silence } = saved([], [old]).values;
  const { findings } = judge(
    { findings: [old, fresh], unchecked: [] },
    checksSchema.parse({ strict, errors, silence }),
  );
  expect(findings).toEqual([{ ...fresh, severity: 'error' }]);
});
