import type { Notices } from '../base/notices.ts';
import { plural } from '../base/text.ts';
import { parseScriptKey } from '../content/behaviour/script-keys.ts';
import type { Definitions } from '../content/map/definitions.ts';
import type { ContentRows } from '../content/rows/rows.ts';
import type { Manifest } from '../recording/format.ts';
import type { Setup } from '../sim/setup.ts';
import { CONDITION_TYPE, OPERATORS } from '../sim/systems/spawn/conditions.ts';

/** Scripts in these tables are started by the simulation itself. */
const STARTED_WITHIN = ['creature_movement', 'creature_death', 'relay'];

/** For each group that waits for one worldstate, that variable and whether a value would let it spawn. */
function waits({ groups, conditions }: Definitions): { variable: number; accepts(value: number): boolean }[] {
  return [...groups.values()].flatMap(({ conditionId }) => {
    const condition = conditions.get(conditionId);
    if (condition?.type !== CONDITION_TYPE.worldstate) return [];
    const [variable, operator, wanted] = condition.values;
    const accepts = (value: number): boolean =>
      (OPERATORS[operator]?.[1](value, wanted) ?? false) !== condition.negated;
    return accepts(0) ? [] : { variable, accepts };
  });
}

/** Scripts that nothing in the run would start, and that would let waiting groups spawn. */
export function suggestScripts(
  { definitions, settings }: Setup,
  rows: ContentRows,
  notices: Notices,
): Manifest['suggestions'] {
  const waiting = waits(definitions);
  return [...definitions.scripts].flatMap(([key, steps]) => {
    const { starter: table, id: script } = parseScriptKey(key);
    if (STARTED_WITHIN.includes(table) || settings.interventions.some((each) => each.script === script))
      return [];

    const freed = waiting.filter(({ variable, accepts }) =>
      steps.some(
        ({ action }) => action.do === 'worldstate' && action.variable === variable && accepts(action.value),
      ),
    );
    if (freed.length === 0) return [];
    const text = `script ${script} frees ${plural(freed.length, 'group')}. A scenario starts it with "interventions: [{ at: 0, script: ${script} }]"`;
    notices.add(
      'warning',
      'Groups that do not spawn until a script sets their worldstates',
      text,
      rows.find(steps[0].source)?.place,
    );
    return { script, table, groups: freed.length };
  });
}
