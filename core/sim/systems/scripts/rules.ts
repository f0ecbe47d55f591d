import type { Entity } from '../../../base/ids.ts';
import type { Rule } from '../../../content/behaviour/rule.ts';
import type { ScriptWorld } from './state.ts';

const NONE: Rule[] = [];

/** Its entry's rows, then its own guid's, whether or not its AI runs them. */
export function rulesOf(world: ScriptWorld, entity: Entity): Rule[] {
  const { rules } = world.definitions;
  if (!world.isCreature(entity)) return NONE;
  const guid = world.guidOf(entity);
  const entry = world.entities[entity].eventAi?.entry ?? world.columns.entry[entity];
  const shared = (entry > 0 && rules.get(entry)) || NONE;
  const own = guid > 0 && rules.get(-guid);
  return own ? [...shared, ...own] : shared;
}
