// CMaNGOS's `creature_ai_scripts`: the events.
import { flagsIn } from '../behaviour/action.ts';
import {
  aura,
  happening,
  range,
  readRuleHead,
  repeating,
  type Rule,
  SHARED_EVENTS,
  spellEvent,
  timer,
  unlessZero,
} from '../behaviour/rule.ts';
import type { ContentRow, ContentRows } from '../rows/rows.ts';
import { readActions } from './cmangos-actions.ts';

export const CMANGOS_EVENT_FLAGS = {
  repeatable: 0x1,
  randomAction: 0x20,
  debugOnly: 0x80,
  rangedOnly: 0x100,
  meleeOnly: 0x200,
  combatAction: 0x400,
};

const EVENTS: typeof SHARED_EVENTS = {
  ...SHARED_EVENTS,
  5: ([a, b, players]) => repeating(happening('killed', { playersOnly: players !== 0 }), a, b),
  6: ([conditionId]) => ({ trigger: happening('died'), conditionId }),
  10: ([peaceful, radius, c, d, players, conditionId]) => ({
    trigger: {
      on: 'seen',
      hostile: peaceful === 0,
      radius,
      playersOnly: players !== 0,
      atLooks: true,
      when: 'idle',
    },
    repeat: range(c, d),
    conditionId,
  }),
  11: ([mode, id]) => ({
    trigger: happening('spawned', { map: mode === 1 ? id : undefined, zone: mode === 2 ? id : undefined }),
  }),
  22: ([emote, conditionId]) => ({ trigger: happening('emote', { value: emote }), conditionId }),
  27: aura('self', false, 'always'),
  29: timer('always'),
  30: ([kind, sender]) => ({ trigger: happening('aiEvent', { value: kind, entry: unlessZero(sender) }) }),
  32: ([a, b, c, d]) => repeating({ on: 'enemyInRange', yards: [a, b], when: 'combat' }, c, d),
  33: ([inFront, , c, d]) => repeating({ on: 'position', behind: inFront === 0, when: 'combat' }, c, d),
  34: spellEvent('spellLanded'),
  36: () => ({ trigger: { on: 'unreachable', when: 'combat' } }),
  37: ([spell]) => ({ trigger: happening('spellCast', { value: spell }) }),
};

const ARMED_BY_COMBAT = [0, 4];
const DELAYED_BY_COMBAT = [14, 15, 16, 32];
const KEPT_AT_HOME = [0, 4, 29];

export function readCmangosRule(row: ContentRow, rows: ContentRows): Rule {
  const head = readRuleHead(row, EVENTS);
  const { eventType, initial, repeat } = head;
  const flags = flagsIn(row.number('event_flags'), CMANGOS_EVENT_FLAGS);
  const steps = readActions(row, rows);
  const delay = DELAYED_BY_COMBAT.includes(eventType) ? repeat : undefined;
  return {
    ...head,
    testsAllFirst: true,
    actions: steps.map((step) => [step]),
    runsOneAction: !!flags.randomAction,
    debugOnly: !!flags.debugOnly,
    needsMode: flags.rangedOnly ? 'ranged' : flags.meleeOnly ? 'melee' : undefined,
    waitsWhile: flags.combatAction ? 'busy' : undefined,
    mustSucceed: flags.combatAction && !flags.randomAction ? steps.slice(0, 1) : [],
    onAggro: ARMED_BY_COMBAT.includes(eventType) ? initial : delay,
    rearmsAtHome: !KEPT_AT_HOME.includes(eventType),
  };
}
