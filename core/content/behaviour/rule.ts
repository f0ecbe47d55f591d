// An EventAI row, in neither dialect's terms.
import type { RowRef } from '../../base/ids.ts';
import type { ContentRow } from '../rows/rows.ts';
import type { Range } from '../world/template.ts';
import type { Step } from './action.ts';

/** What can happen to a creature, that its AI hears of. */
export type Happening =
  | 'spawned'
  | 'aggro'
  | 'hit'
  | 'killed'
  | 'died'
  | 'despawned'
  | 'evade'
  | 'leftCombat'
  | 'home'
  | 'spellHit'
  | 'spellLanded'
  | 'spellCast'
  | 'emote'
  | 'aiEvent'
  | 'scriptEvent'
  | 'summoned'
  | 'summonDied'
  | 'memberDied'
  | 'arrived';

export type When = 'combat' | 'idle' | 'always';

/** Each filter that is given must match. */
export interface HappeningTrigger {
  on: 'happening';
  what: Happening;
  /** The spell, emote, kind of event, or kind of movement. */
  value?: number;
  /** The event's data, or the point. */
  detail?: number;
  /** Of the other unit. */
  entry?: number;
  playersOnly?: boolean;
  schools?: number;
  map?: number;
  zone?: number;
}

/** A state that is polled. */
export type StateTrigger = { when: When } & (
  | { on: 'timer' | 'unreachable' | 'victimCasting' | 'victimRooted' }
  | { on: 'percentage'; of: 'self' | 'victim'; what: 'health' | 'mana'; percent: Range }
  | { on: 'victimInRange' | 'enemyInRange'; yards: Range }
  | { on: 'position'; behind: boolean }
  | { on: 'aura'; of: 'self' | 'victim'; spell: number; stacks: number; present: boolean }
  | { on: 'friendHurt'; missing: number; isPercent: boolean; radius: number }
  | { on: 'friendControlled'; radius: number }
  | { on: 'friendLacksAura'; spell: number; radius: number }
  | { on: 'seen'; hostile: boolean | undefined; radius: number; playersOnly: boolean; atLooks?: boolean }
  | { on: 'unknown'; needs: string }
);

type Trigger = HappeningTrigger | StateTrigger | { on: 'unsupported' };

/** What an event type makes of a row's parameters. */
export interface Timing {
  trigger: Trigger;
  /** Milliseconds. */
  initial?: Range;
  repeat?: Range;
  conditionId?: number;
}

export interface Rule extends Required<Timing> {
  id: number;
  /** An entry, or a guid as a negative number. */
  owner: number;
  /** It runs only once all rows have been tested. Otherwise a change of phase reaches the rows after it. */
  testsAllFirst: boolean;
  eventType: number;
  /** From the row's comment. Never hashed. */
  label: string;
  source: RowRef;
  blockedPhases: number;
  chance: number;
  repeatable: boolean;
  /** Each is the steps of one action. */
  actions: Step[][];
  runsOneAction: boolean;
  debugOnly: boolean;
  needsMode?: 'ranged' | 'melee';
  waitsWhile?: 'busy' | 'casting';
  /** While one of these could not run, the row waits and loses nothing. */
  mustSucceed: Step[];
  /** The delay that it starts a fight with. Without this, a fight leaves it as it is. */
  onAggro?: Range;
  rearmsAtHome: boolean;
}

export interface SpellSlot {
  slot: number;
  spell: number;
  step: Step;
  chance: number;
  /** Milliseconds. */
  initial: Range;
  repeat: Range;
  script: string;
}

export const ACTION_SLOTS = [1, 2, 3];
export const NO_DELAY: Range = [0, 0];
export const range = (least: number, most: number): Range => [least, Math.max(least, most)];
/** For parameters in which 0 means any. */
export const unlessZero = (value: number): number | undefined => (value === 0 ? undefined : value);
export const happening = (what: Happening, filters: Partial<HappeningTrigger> = {}): Trigger => ({
  on: 'happening',
  what,
  ...filters,
});

export const repeating = (trigger: Trigger, least: number, most: number): Timing => ({
  trigger,
  repeat: range(least, most),
});

type Reader = (parameters: number[]) => Timing;

export const timer =
  (when: When): Reader =>
  ([a, b, c, d]) => ({ trigger: { on: 'timer', when }, initial: range(a, b), repeat: range(c, d) });
const percentage =
  (of: 'self' | 'victim', what: 'health' | 'mana'): Reader =>
  ([most, least, c, d, alsoIdle]) => {
    const when = of === 'self' && what === 'health' && alsoIdle ? 'always' : 'combat';
    return repeating({ on: 'percentage', of, what, percent: [least, most], when }, c, d);
  };
export const aura =
  (of: 'self' | 'victim', present: boolean, when: When): Reader =>
  ([spell, stacks, c, d]) =>
    repeating({ on: 'aura', of, spell, stacks: Math.max(1, stacks), present, when }, c, d);
export const spellEvent =
  (what: Happening): Reader =>
  ([spell, mask, c, d]) => {
    const schools = spell === 0 && mask !== -1 ? mask : undefined;
    return repeating(happening(what, { value: unlessZero(spell), schools }), c, d);
  };
const summonEvent =
  (what: Happening): Reader =>
  ([entry, b, c]) =>
    repeating(happening(what, { entry: unlessZero(entry) }), b, c);

const BUFF_MODES: When[] = ['combat', 'always', 'idle'];

/** The event types that mean the same in both dialects. A parameter that one lacks reads as 0. */
export const SHARED_EVENTS: Record<number, Reader> = {
  0: timer('combat'),
  1: timer('idle'),
  2: percentage('self', 'health'),
  3: percentage('self', 'mana'),
  4: () => ({ trigger: happening('aggro') }),
  7: () => ({ trigger: happening('evade') }),
  8: spellEvent('spellHit'),
  9: ([a, b, c, d]) => repeating({ on: 'victimInRange', yards: [a, b], when: 'combat' }, c, d),
  12: percentage('victim', 'health'),
  13: ([a, b]) => repeating({ on: 'victimCasting', when: 'combat' }, a, b),
  14: ([missing, radius, c, d, isPercent]) =>
    repeating({ on: 'friendHurt', missing, radius, isPercent: isPercent !== 0, when: 'combat' }, c, d),
  15: ([, radius, c, d]) => repeating({ on: 'friendControlled', radius, when: 'combat' }, c, d),
  16: ([spell, radius, c, d, mode]) =>
    repeating({ on: 'friendLacksAura', spell, radius, when: BUFF_MODES[mode] ?? 'combat' }, c, d),
  17: summonEvent('summoned'),
  18: percentage('victim', 'mana'),
  21: () => ({ trigger: happening('home') }),
  23: aura('self', true, 'always'),
  24: aura('victim', true, 'combat'),
  25: summonEvent('summonDied'),
  28: aura('victim', false, 'combat'),
};

const REPEATABLE = 0x1;
const PARAMETERS = [1, 2, 3, 4, 5, 6];

/** The part of a rule that both dialects read alike, with the repairs that both servers make on loading. */
export function readRuleHead(row: ContentRow, events: Record<number, Reader>) {
  const eventType = row.number('event_type');
  const parameters = PARAMETERS.map((n) => row.number(`event_param${n}`));
  const timing: Timing = events[eventType]?.(parameters) ?? { trigger: { on: 'unsupported' } };
  const { trigger, initial = NO_DELAY, repeat = NO_DELAY, conditionId = row.number('condition_id') } = timing;
  const isEmote = trigger.on === 'happening' && trigger.what === 'emote';
  const runsOnce = trigger.on === 'percentage' && repeat[1] === 0;
  return {
    id: row.number('id'),
    owner: row.number('creature_id'),
    eventType,
    // Comments start with the creature's name.
    label: row.text('comment').replace(/^.*? - /, ''),
    source: row.ref,
    trigger,
    initial,
    repeat,
    conditionId,
    blockedPhases: row.number('event_inverse_phase_mask'),
    chance: Math.min(100, row.number('event_chance')),
    repeatable: isEmote || (!runsOnce && (row.number('event_flags') & REPEATABLE) !== 0),
  } satisfies Partial<Rule>;
}

/** Ranged mode needs one. */
export const castsMainSpell = (rules: readonly Rule[], list: readonly SpellSlot[] = []): boolean =>
  [...rules.flatMap(({ actions }) => actions.flat()), ...list.map(({ step }) => step)].some(
    ({ action }) => action.do === 'cast' && action.flags.main,
  );
