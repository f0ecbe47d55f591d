import type { Decision, EventId } from '../../base/events.ts';
import type { Template } from '../../content/world/templates.ts';
import type { EventDraft, World } from '../../sim/world.ts';
import { AI_NAMES, type AiName } from './ai-names.ts';
import { CMANGOS_ORDER } from './cmangos-order.ts';
import { selectAi, type Traits } from './selection.ts';
import { vmangosOrder } from './vmangos-order.ts';

const ORDERS = {
  vmangos: { rules: vmangosOrder(), title: "VMaNGOS's order" },
  cmangos: { rules: CMANGOS_ORDER, title: "CMaNGOS's order" },
};
type OrderName = keyof typeof ORDERS;

function selectFor(template: Template, order: OrderName): { ai: AiName; draft: EventDraft } {
  const { guard, critter, aiName, scriptName, source } = template;
  // A database cannot say whether a script name has an AI behind it, so any name is taken to have one.
  const script = scriptName ? 'registered' : 'none';
  const traits: Traits = {
    possessedByPlayer: false,
    charmed: false,
    pet: 'none',
    totem: false,
    guard,
    critter,
    aiName,
    script,
  };
  const { rules, title } = ORDERS[order];
  const { ai, rule, candidates } = selectAi(rules, traits);
  const decision: Decision = { question: 'Which AI controls it?', winner: ai, candidates };

  const standIn = ai === 'Script' && selectAi(rules, { ...traits, script: 'none' }).ai;
  const chosen = standIn ? `C++ script ${scriptName}, not simulated (${standIn} stands in),` : ai;
  const text = `Gets ${chosen} by rule ${rule} of ${title}${source ? '' : ', on an assumed template'}`;
  return { ai, draft: { type: 'ai', text, data: { ai, rule, order }, decision, source } };
}

/** Thousands of creatures share a template, and so can share one decision. */
const known: Record<OrderName, WeakMap<Template, ReturnType<typeof selectFor>>> = {
  vmangos: new WeakMap(),
  cmangos: new WeakMap(),
};

export function selectCreatureAi(world: World, entity: number, cause: EventId): void {
  const template = world.templateOf(entity);
  const { aiOrder } = world.settings;
  const byColumns = template.dialect === 'cmangos' ? 'cmangos' : 'vmangos';
  const order = aiOrder === 'auto' ? byColumns : aiOrder;
  const selected = known[order].get(template) ?? selectFor(template, order);
  known[order].set(template, selected);
  world.columns.ai[entity] = 1 + AI_NAMES.indexOf(selected.ai);
  world.emit(world.entities[entity], { ...selected.draft, cause });
}
