// VMaNGOS's `creature_ai_events` and `creature_spells`.
import { flagsIn, plainStep, type Step, unsupported } from '../behaviour/action.ts';
import {
  ACTION_SLOTS,
  aura,
  happening,
  NO_DELAY,
  range,
  readRuleHead,
  repeating,
  type Rule,
  SHARED_EVENTS,
  spellEvent,
  type SpellSlot,
} from '../behaviour/rule.ts';
import { scriptKey } from '../behaviour/script-keys.ts';
import type { ContentRow } from '../rows/rows.ts';
import type { Range } from '../world/template.ts';
import { VMANGOS_CAST_FLAGS } from './vmangos-commands.ts';
import { VMANGOS_TARGETS } from './vmangos-targets.ts';

export const VMANGOS_EVENT_FLAGS = {
  repeatable: 0x1,
  randomAction: 0x2,
  notWhileCasting: 0x4,
  retries: 0x8,
  debugOnly: 0x10,
};
const [COMBAT_TIMER, IDLE_TIMER] = [0, 1];

const EVENTS: typeof SHARED_EVENTS = {
  ...SHARED_EVENTS,
  5: ([a, b]) => repeating(happening('killed', { playersOnly: true }), a, b),
  6: () => ({ trigger: happening('died') }),
  10: ([whom, radius, c, d]) => {
    const hostile = whom === 0 ? undefined : whom === 1;
    return repeating({ on: 'seen', hostile, radius, playersOnly: false, when: 'idle' }, c, d);
  },
  11: () => ({ trigger: happening('spawned') }),
  22: ([emote]) => ({ trigger: happening('emote', { value: emote }) }),
  27: aura('self', false, 'combat'),
  29: ([motion, point, c, d]) => repeating(happening('arrived', { value: motion, detail: point }), c, d),
  30: () => ({ trigger: happening('leftCombat') }),
  31: ([id, data]) => ({ trigger: happening('scriptEvent', { value: id, detail: data }) }),
  32: ([entry]) => ({ trigger: happening('memberDied', { entry: entry || undefined }) }),
  33: ([a, b]) => repeating({ on: 'victimRooted', when: 'combat' }, a, b),
  35: ([a, b]) => repeating({ on: 'unknown', needs: 'stealth auras', when: 'idle' }, a, b),
  36: spellEvent('spellLanded'),
};

export function readVmangosRule(row: ContentRow, scripts: ReadonlyMap<string, Step[]>): Rule {
  const head = readRuleHead(row, EVENTS);
  const flags = flagsIn(row.number('event_flags'), VMANGOS_EVENT_FLAGS);
  const missing = (id: number): Step =>
    plainStep(row.ref, 'missing script', unsupported(`script ${id}, which no input has,`));
  const actions = ACTION_SLOTS.map((slot) => row.number(`action${slot}_script`))
    .filter((id) => id !== 0)
    .map((id) => scripts.get(scriptKey('creature_ai', id)) ?? [missing(id)]);
  return {
    ...head,
    testsAllFirst: false,
    actions,
    runsOneAction: !!flags.randomAction,
    debugOnly: !!flags.debugOnly,
    waitsWhile: flags.notWhileCasting ? 'casting' : undefined,
    mustSucceed: flags.retries && !flags.randomAction ? actions.flat().filter(({ aborts }) => aborts) : [],
    onAggro: head.eventType === COMBAT_TIMER ? head.initial : NO_DELAY,
    rearmsAtHome: head.eventType === IDLE_TIMER,
  };
}

export const SPELL_SLOTS = [1, 2, 3, 4, 5, 6, 7, 8];

export function readSpellList(row: ContentRow): SpellSlot[] {
  return SPELL_SLOTS.filter((slot) => row.number(`spellId_${slot}`) !== 0).map((slot) => {
    const value = (column: string): number => row.number(`${column}_${slot}`);
    const delay = (kind: string): Range =>
      range(1000 * value(`delay${kind}Min`), 1000 * value(`delay${kind}Max`));
    const [spell, target] = [value('spellId'), value('castTarget')];
    const find =
      target === 0
        ? { pick: 'self' as const }
        : VMANGOS_TARGETS[target]?.(value('targetParam1'), value('targetParam2'));
    const action = find
      ? { do: 'cast' as const, spell, flags: flagsIn(value('castFlags'), VMANGOS_CAST_FLAGS) }
      : unsupported(`castTarget ${target}`);
    return {
      slot,
      spell,
      step: plainStep(row.ref, 'spell slot', action, { find }),
      chance: value('probability'),
      initial: delay('Initial'),
      repeat: delay('Repeat'),
      script: scriptKey('creature_spell', value('scriptId')),
    };
  });
}
