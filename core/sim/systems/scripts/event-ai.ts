// Runs EventAI rows of either dialect.
import { NEVER } from '../../../base/columns.ts';
import type { Entity, EventId } from '../../../base/ids.ts';
import { formatNumber } from '../../../base/text.ts';
import type { Rule } from '../../../content/behaviour/rule.ts';
import type { Range } from '../../../content/world/template.ts';
import type { Signal } from '../../kernel/signals.ts';
import { isCmangos } from '../creature/attributes.ts';
import { contextOf, gateOf, holdOf, isPhaseBlocked } from './judge.ts';
import { rulesOf } from './rules.ts';
import type { EventAi, RuleState, ScriptWorld } from './state.ts';
import { changesNothing, runStep } from './steps.ts';
import type { Context } from './targets.ts';
import { describeHappening, isSeen, matches, testState } from './triggers.ts';

/** Rows are polled once more than this has passed. */
const POLL_AFTER_MS = 500;
const pollTicks = (world: ScriptWorld): number => Math.floor(POLL_AFTER_MS / world.settings.tickMs) + 1;
const seconds = (milliseconds: number): string => `${formatNumber(milliseconds / 1000, 1)} s`;

/** Each row has a stream of its own, so that editing one leaves the others' rolls alone. */
const draw = (world: ScriptWorld, entity: Entity, { id }: Rule, [least, most]: Range): number =>
  least === most ? least : world.randomOf(entity, `row ${id}`).integer(least, most);

/** Enables each row that `delayOf` gives a delay for. */
function arm(
  world: ScriptWorld,
  entity: Entity,
  cause: EventId,
  delayOf: (rule: Rule) => Range | undefined,
): void {
  const states = world.entities[entity].eventAi?.rules ?? [];
  const rolled = rulesOf(world, entity).flatMap((rule, i) => {
    const delay = delayOf(rule);
    if (!delay) return [];
    states[i] = { enabled: true, waitMs: draw(world, entity, rule, delay), failedRoll: 0 };
    return delay[0] < delay[1] ? `row ${rule.id} in ${seconds(states[i].waitMs)}` : [];
  });
  if (rolled.length > 0)
    world.report(entity, {
      type: 'timers',
      text: `Rolls its timers: ${rolled.join(', ')}`,
      cause,
      routine: true,
      aside: true,
    });
}

export function stopEventAi(world: ScriptWorld, entity: Entity): void {
  world.entities[entity].eventAi = null;
  world.columns.pollAt[entity] = NEVER;
}

export function startEventAi(world: ScriptWorld, entity: Entity, cause: EventId): void {
  if (rulesOf(world, entity).length === 0) return;
  world.entities[entity].eventAi = { entry: world.columns.entry[entity], rules: [] };
  world.columns.pollAt[entity] = world.tick + pollTicks(world);
  // A combat timer is drawn when the fight starts.
  arm(world, entity, cause, ({ trigger, initial }) =>
    trigger.on === 'timer' && trigger.when === 'combat' ? [0, 0] : initial,
  );
}

function fire(
  world: ScriptWorld,
  rule: Rule,
  state: RuleState,
  context: Context,
  why: string,
  cause: EventId | null,
): void {
  const entity = context.source;
  const roll = rule.chance < 100 ? draw(world, entity, rule, [1, 100]) : 0;
  const misses = roll > rule.chance;
  state.enabled = rule.repeatable;
  state.waitMs = rule.repeatable ? draw(world, entity, rule, rule.repeat) : 0;
  state.failedRoll = misses ? roll : 0;
  const actions =
    rule.runsOneAction && !misses && rule.actions.length > 1
      ? [rule.actions[draw(world, entity, rule, [0, rule.actions.length - 1])]]
      : rule.actions;
  const rolled = roll > 0 ? `, and it rolls ${roll} against a chance of ${rule.chance}` : '';
  const again = state.waitMs > 0 ? `. It is ready again in ${seconds(state.waitMs)}` : '';
  const event = world.report(entity, {
    type: misses ? 'row-miss' : 'row',
    text: `${misses ? 'Skips' : 'Fires'} row ${rule.id}${rule.label && ` (${rule.label})`}: ${why}${rolled}${again}`,
    data: { row: rule.id, roll },
    cause,
    source: rule.source,
    option: misses ? undefined : rule.source,
    routine: misses || actions.every((steps) => steps.every((step) => changesNothing(world, step, entity))),
    aside: true,
  });
  if (misses) return;
  for (const steps of actions) steps.every((step) => runStep(world, step, context, event) || !step.aborts);
}

/** A polled row whose state test holds. */
interface Passed {
  rule: Rule;
  state: RuleState;
  why: string;
  other: Entity | undefined;
}

function runPassed(world: ScriptWorld, entity: Entity, { rule, state, why, other }: Passed): void {
  const context = contextOf(world, entity, other);
  if (world.columns.alive[entity] && !holdOf(world, rule, context))
    fire(world, rule, state, context, why, world.entities[entity].fight?.cause ?? null);
}

function poll(world: ScriptWorld, entity: Entity, eventAi: EventAi): void {
  const ticks = pollTicks(world);
  world.columns.pollAt[entity] = world.tick + ticks;
  const rules = rulesOf(world, entity);
  const waiting: Passed[] = [];
  for (let i = 0; i < rules.length; i++) {
    const rule = rules[i];
    const state = eventAi.rules[i];
    if (state.waitMs > 0 && !isPhaseBlocked(world, entity, rule))
      state.waitMs = Math.max(0, state.waitMs - ticks * world.settings.tickMs);
    // Most rows stop here, and `gateOf` would prepare to say why.
    if (state.waitMs > 0 || !state.enabled) continue;
    const { trigger } = rule;
    if (
      trigger.on === 'happening' ||
      trigger.on === 'unsupported' ||
      waitsForLook(world, entity, rule) ||
      gateOf(world, entity, rule, state)
    )
      continue;
    const { holds, text, other } = testState(world, entity, trigger);
    if (!holds) continue;
    const passed = { rule, state, why: text(), other };
    if (rule.testsAllFirst) waiting.push(passed);
    else runPassed(world, entity, passed);
  }
  for (const passed of waiting) runPassed(world, entity, passed);
}

export function pollRules(world: ScriptWorld, entity: Entity): void {
  if (world.tick < world.columns.pollAt[entity]) return;
  const { eventAi } = world.entities[entity];
  if (eventAi) poll(world, entity, eventAi);
}

/** Only CMaNGOS's creatures have looks. Others poll such a row. */
export const waitsForLook = (world: ScriptWorld, entity: Entity, { trigger }: Rule): boolean =>
  trigger.on === 'seen' && !!trigger.atLooks && isCmangos(world, entity);

export const watchesForOthers = (world: ScriptWorld, entity: Entity): boolean =>
  !!world.entities[entity].eventAi &&
  rulesOf(world, entity).some((rule) => waitsForLook(world, entity, rule));

/** At a look, by either of them. */
export function testSightRules(world: ScriptWorld, entity: Entity, other: Entity): void {
  const states = world.entities[entity].eventAi?.rules;
  if (!states) return;
  rulesOf(world, entity).forEach((rule, i) => {
    const { trigger } = rule;
    if (
      trigger.on === 'seen' &&
      trigger.atLooks &&
      !gateOf(world, entity, rule, states[i]) &&
      isSeen(world, entity, other, trigger)
    )
      runPassed(world, entity, {
        rule,
        state: states[i],
        why: `${world.mention(other)} is in sight within ${trigger.radius} yd`,
        other,
      });
  });
}

export function hearRules(world: ScriptWorld, signal: Signal): void {
  const { what, entity, other, sender, event } = signal;
  const { eventAi } = world.entities[entity];
  if (!eventAi) return;
  // The time since the last poll is lost to every timer.
  if ((what === 'aggro' || what === 'home') && isCmangos(world, entity))
    world.columns.pollAt[entity] = world.tick + pollTicks(world) - Number(what === 'home');
  if (what === 'aggro') arm(world, entity, event, ({ onAggro }) => onAggro);
  rulesOf(world, entity).forEach((rule, i) => {
    const { trigger } = rule;
    if (
      trigger.on !== 'happening' ||
      !matches(world, trigger, signal) ||
      gateOf(world, entity, rule, eventAi.rules[i])
    )
      return;
    const context = contextOf(world, entity, other, sender);
    if (!holdOf(world, rule, context))
      fire(world, rule, eventAi.rules[i], context, describeHappening(trigger), event);
  });
  if (what === 'home')
    arm(world, entity, event, ({ rearmsAtHome, initial }) => (rearmsAtHome ? initial : undefined));
  if (what === 'died') world.columns.phase[entity] = 0;
}
