// Runs one step of a script or an EventAI row.
import type { Entity, EventId } from '../../../base/ids.ts';
import type { Action, ActionOf, Roles, Step } from '../../../content/behaviour/action.ts';
import { castBlocker } from '../combat/spells.ts';
import { attributesOf } from '../creature/attributes.ts';
import { testCondition } from '../spawn/conditions.ts';
import { ATTRIBUTE_EFFECTS, isSwitchedOn } from './attribute-effects.ts';
import { COMBAT_EFFECTS } from './combat-effects.ts';
import type { Effects, StepContext } from './effect.ts';
import { MOVEMENT_EFFECTS } from './movement-effects.ts';
import { ENDED } from './script-queue.ts';
import type { ScriptWorld } from './state.ts';
import { type Context, describeMiss, findAll, picksAtRandom } from './targets.ts';
import { WORLD_EFFECTS } from './world-effects.ts';

type Name = Action['do'];

const EFFECTS: Effects<Name> = {
  ...ATTRIBUTE_EFFECTS,
  ...COMBAT_EFFECTS,
  ...MOVEMENT_EFFECTS,
  ...WORLD_EFFECTS,
  unsupported: ({ what }) => `${what} is not simulated`,
};
/** The rest need a living creature. */
const NEED_NO_SOURCE: Name[] = [
  'note',
  'store',
  'credit',
  'summon',
  'script',
  'worldstate',
  'formation',
  'respawn',
  'cast',
  'endScript',
];
const NEED_ANY_SOURCE: Name[] = ['aiEvent', 'dismiss', 'despawn', 'field', 'removeAura', 'phase'];

function assign({ findsSource, swap, targetsItself }: Roles, given: Context, found?: number): Context {
  let { source, target } = given;
  if (found !== undefined) [source, target] = findsSource ? [found, target] : [source, found];
  if (swap) [source, target] = [target, source];
  return { source, target: targetsItself ? source : target };
}

function roleBlocker(
  world: ScriptWorld,
  { action, type }: Step,
  { source, target }: Context,
): string | undefined {
  if (action.do === 'cast') return castBlocker(world, source, target, action);
  if (NEED_NO_SOURCE.includes(action.do) || (source >= 0 && NEED_ANY_SOURCE.includes(action.do)))
    return undefined;
  return world.columns.alive[source] && !world.isObject(source)
    ? undefined
    : `${type} needs a living creature as its source`;
}

/** Every source and target that the step could run with, or why there are none. It changes nothing. */
function casts(world: ScriptWorld, step: Step, context: Context): Context[] | string {
  const { action, roles, conditionId } = step;
  if (action.do === 'unsupported') return `${action.what} is not simulated`;
  const condition = conditionId !== 0 && testCondition(world, conditionId);
  if (condition && !condition.holds) return condition.text;
  const given = roles.swapFirst ? { source: context.target, target: context.source } : context;
  const found = roles.find ? findAll(world, roles.find, given) : [undefined];
  if (roles.find && found.length === 0) return describeMiss(roles.find);
  const all = (roles.find && (roles.forAll || picksAtRandom(roles.find)) ? found : found.slice(0, 1)).map(
    (each) => assign(roles, given, each),
  );
  const usable = all.filter((each) => !roleBlocker(world, step, each));
  return usable.length > 0 ? usable : (roleBlocker(world, step, all[0]) ?? '');
}

export function stepBlocker(world: ScriptWorld, step: Step, context: Context): string | undefined {
  const options = casts(world, step, context);
  return typeof options === 'string' ? options : undefined;
}

/** Whether it is only for show, or would leave everything as it is. */
export function changesNothing(world: ScriptWorld, { action, roles }: Step, entity: Entity): boolean {
  if (action.do === 'note') return true;
  if (entity < 0 || roles.find) return false;
  if (action.do === 'phase')
    return !action.adds && action.choices.every((phase) => phase === world.columns.phase[entity]);
  if (action.do === 'switch') return isSwitchedOn(world, entity, action.what) === action.on;
  if (action.do === 'rangedMode') return attributesOf(world, entity).rangedMode === action.mode;
  return action.do === 'stance' && attributesOf(world, entity).stance === action.stance;
}

const perform = <Each extends Name>(
  name: Each,
  action: ActionOf<Each>,
  context: StepContext,
): string | void => EFFECTS[name](action, context);

/** Returns whether it ran. If it did not, an event says why. */
export function runStep(
  world: ScriptWorld,
  step: Step,
  context: Context & { next?: number },
  cause: EventId,
  depth = 0,
): boolean {
  const { action, type } = step;
  const reason = { cause, source: step.source };
  const endScript = (): void => void (context.next = ENDED);
  const runWith = ({ source, target }: Context): string | void => {
    const routine = changesNothing(world, step, source);
    const aside = action.do !== 'moveTo';
    const record = (text: string, facts?: Record<string, number>): EventId =>
      world.report(source, {
        type: 'script-step',
        text,
        data: { step: type, ...facts },
        routine,
        aside,
        ...reason,
      });
    return perform(action.do, action, { world, source, target, reason, depth, record, endScript });
  };
  const run = (options: Context[]): string | void =>
    step.roles.forAll
      ? options.map(runWith).find(Boolean)
      : runWith(options.length > 1 ? world.randomOf(context.source, 'target').pick(options) : options[0]);
  const options = casts(world, step, context);
  const blocker = typeof options === 'string' ? options : run(options);
  if (blocker)
    world.report(context.source, {
      type: 'script-skip',
      text: `Skips a step: ${blocker}`,
      data: { step: type, simulated: Number(action.do !== 'unsupported') },
      aside: true,
      ...reason,
    });
  return !blocker;
}
