// What CMaNGOS's loader says of EventAI rows, as far as that needs no client data.
import { groupBy } from '../base/collections.ts';
import type { RuleTable } from '../base/findings.ts';
import { creatureId } from '../base/ids.ts';
import { MAX_PHASE } from '../content/behaviour/action.ts';
import { ACTION_SLOTS, castsMainSpell, type Rule } from '../content/behaviour/rule.ts';
import { partOf } from '../content/dialects/dialect.ts';
import { CMANGOS_ACTION_NAMES, CMANGOS_EVENT_NAMES } from '../content/dialects/vocabulary.ts';
import type { ContentRow } from '../content/rows/rows.ts';
import { entriesOf } from '../content/world/spawns.ts';
import type { LintCheck, Linter } from './linter.ts';

const RULES = {
  'event-dropped': [
    'error',
    'The server drops an EventAI row',
    'The creature never does this. Mend the value.',
  ],
  'bad-event': [
    'warning',
    'The server logs an error for an EventAI row',
    'The creature does this never, or not as the row says. Mend the value.',
  ],
  'no-main-spell': [
    'warning',
    'Ranged mode is set without a main spell',
    'It runs into melee. Give one of its casts flag 256, or give it a spell list with a ranged action.',
  ],
  'misfiled-event': [
    'warning',
    "An event is numbered as one entry's, and belongs to another",
    'The wrong creature does this. Check its creature_id.',
  ],
  'duplicate-event': [
    'warning',
    'Two events are the same in all but their ids',
    'It does this twice. Remove one, or mend the one that was copied.',
  ],
} satisfies RuleTable;
type Lint = Linter<keyof typeof RULES>;
type Fault = string | false;

/** The highest of any expansion. */
const LAST = { event: 42, action: 66, aiEvent: 15, target: 18 };
const FLAG = { repeatable: 0x1, randomAction: 0x20, combatAction: 0x400 };
const EVENTS = {
  timers: [0, 1, 29],
  percentages: [2, 3, 12, 18, 31],
  ranges: [9, 32],
  auras: [23, 24, 27, 28],
  spellHits: [8, 34],
  once: [4, 6, 7, 21],
  outOfCombat: [1, 21],
  notImplemented: [19, 20],
};
const EVENT = { seen: 10, spawned: 11, lacksBuff: 16, emote: 22, aiEvent: 30, facing: 33 };
const ENEMY_TARGETS = [1, 2, 3, 4, 5, 8, 9];

const isBackwards = (what: string, least: number, most: number): Fault =>
  most < least && `its ${what} goes from ${least} down to ${most}`;

function whyDropped(type: number, [a, b]: number[]): Fault {
  return (
    ((type > LAST.event || EVENTS.notImplemented.includes(type)) && `there is no event type ${type}`) ||
    (EVENTS.auras.includes(type) && b < 1 && `it asks for ${b} stacks of an aura`) ||
    (type === EVENT.lacksBuff && b <= 0 && `its radius is ${b}`) ||
    (type === EVENT.facing && a !== 0 && a !== 1 && `its side is ${a}, and not 0 or 1`) ||
    (type === EVENT.aiEvent && a > LAST.aiEvent && `there is no AI event ${a}`)
  );
}

function eventFaults(row: ContentRow, type: number, parameters: number[]): Fault[] {
  const [[a, b], [chance, flags]] = [parameters, row.numbers('event_chance', 'event_flags')];
  const repeat = [1, 2, 3].find((n) => partOf(CMANGOS_EVENT_NAMES, type, n)?.startsWith('repeat min')) ?? 0;
  const [least = 0, most = 0] = repeat > 0 ? parameters.slice(repeat - 1) : [];
  const [repeats, isPercent] = [(flags & FLAG.repeatable) !== 0, EVENTS.percentages.includes(type)];
  return [
    chance === 0 && 'its chance is 0',
    chance > 100 && `its chance is ${chance}`,
    isBackwards('repeat time', least, most),
    EVENTS.timers.includes(type) && isBackwards('first delay', a, b),
    EVENTS.ranges.includes(type) && isBackwards('range', a, b),
    isPercent && (a > 100 || a <= b) && `it fires at most at ${a}% and at least at ${b}%`,
    (isPercent || type === EVENT.facing) &&
      repeats &&
      least === 0 &&
      most === 0 &&
      'it repeats, and has no repeat time',
    EVENTS.spellHits.includes(type) && b === 0 && 'its school mask is 0',
    EVENTS.once.includes(type) && repeats && 'it cannot repeat, and has flag 1',
    type === EVENT.emote && !repeats && 'it lacks flag 1, which an emote must have',
    type === EVENT.spawned && (a < 0 || a > 2) && `there is no spawn mode ${a}`,
  ];
}

const isPhase = (phase: number): Fault => (phase < 0 || phase > MAX_PHASE) && `there is no phase ${phase}`;
const isShare = ([percent]: number[]): Fault => Math.abs(percent) > 101 && `it changes threat by ${percent}%`;

const ACTIONS: Record<number, (parameters: number[]) => Fault> = {
  1: ([a, b, c]) => ((a === 0 && b !== 0) || (b === 0 && c !== 0)) && 'a text follows an empty one',
  11: ([spell]) => spell === 0 && 'it casts spell 0',
  12: ([entry]) => entry === 0 && 'it summons entry 0',
  13: isShare,
  14: isShare,
  22: ([phase]) => isPhase(phase),
  23: ([step]) => (step === 0 || Math.abs(step) > MAX_PHASE) && `it changes the phase by ${step}`,
  30: (phases) => phases.map(isPhase).find(Boolean) ?? false,
  31: ([least, most]) => isPhase(most) || (least >= most && `its phases go from ${least} to ${most}`),
  45: ([kind]) => kind > LAST.aiEvent && kind < 1000 && `there is no AI event ${kind}`,
  47: ([state]) => state > 9 && `there is no stand state ${state}`,
  48: ([type]) => type > 4 && `there is no movement type ${type}`,
  50: ([state]) => state > 2 && `there is no react state ${state}`,
  57: ([mode, yards]) =>
    (mode > 4 && `there is no ranged mode ${mode}`) || (yards > 200 && `it keeps ${yards} yd away`),
};

function actionFault(row: ContentRow, slot: number, eventType: number): Fault {
  const [type, ...parameters] = ['type', 'param1', 'param2', 'param3'].map((part) =>
    row.number(`action${slot}_${part}`),
  );
  const target = parameters.find((_, i) => partOf(CMANGOS_ACTION_NAMES, type, i + 1) === 'target') ?? 0;
  const fault =
    (type > LAST.action && `there is no action ${type}`) ||
    (type === 0 && parameters[0] !== 0 && 'it has parameters, and no type') ||
    (target > LAST.target && `there is no target ${target}`) ||
    (ENEMY_TARGETS.includes(target) &&
      EVENTS.outOfCombat.includes(eventType) &&
      `target ${target} is an enemy, and there is none out of combat`) ||
    (ACTIONS[type]?.(parameters) ?? false);
  return fault && `in action ${slot}, ${fault}`;
}

function checkRow(lint: Lint, row: ContentRow): void {
  const [id, owner, type] = row.numbers('id', 'creature_id', 'event_type');
  const [ids, parameters] = [[Math.abs(owner), id], [1, 2, 3, 4].map((n) => row.number(`event_param${n}`))];
  const dropped = whyDropped(type, parameters);
  if (dropped) return lint.report('event-dropped', row, ids, `event ${id} is dropped: ${dropped}`);
  const faults = [
    ...eventFaults(row, type, parameters),
    ...ACTION_SLOTS.map((slot) => actionFault(row, slot, type)),
  ];
  if (faults.some(Boolean))
    lint.report('bad-event', row, ids, `event ${id}: ${faults.filter(Boolean).join('; ')}`);
}

function checkMainSpell(lint: Lint, owner: number, own: Rule[]): void {
  const { rules, spawns, templates, spellLists } = lint.definitions;
  const setter = own.find(({ actions }) =>
    actions.flat().some(({ action }) => action.do === 'rangedMode' && action.mode > 0),
  );
  const spawn = spawns.get(creatureId(-owner));
  const template = templates.get(owner > 0 ? owner : spawn ? entriesOf(spawn)[0] : 0);
  if (!setter || castsMainSpell([...own, ...(rules.get(template?.entry ?? 0) ?? [])])) return;
  // Without the template or its list, nobody can say that no list supplies one.
  const list = spellLists.get(template?.spellListId ?? 0);
  if (
    !lint.rows.find(template?.source ?? '')?.spells('SpellList') ||
    (template?.spellListId && (!list || castsMainSpell([], list)))
  )
    return;
  lint.report(
    'no-main-spell',
    setter.source,
    [Math.abs(owner), setter.id],
    `event ${setter.id} sets ranged mode, and nothing gives it a main spell`,
  );
}

/** Ids are the entry and two more digits. */
function checkFiling(lint: Lint, events: ContentRow[]): void {
  const isFiled = (row: ContentRow | undefined): boolean =>
    !!row && Math.floor(row.number('id') / 100) === row.number('creature_id');
  for (const [entry, siblings] of groupBy(events, (row) => Math.floor(row.number('id') / 100))) {
    const odd = siblings.filter((row) => !isFiled(row) && row.number('creature_id') > 0);
    if (odd.length !== 1 || !siblings.some(isFiled)) continue;
    const [id, owner] = odd[0].numbers('id', 'creature_id');
    const nameOf = (row: ContentRow): string => row.text('comment').split(' - ')[0];
    if (siblings.some((row) => isFiled(row) && nameOf(row) === nameOf(odd[0])))
      lint.report(
        'misfiled-event',
        odd[0],
        [owner, id, entry],
        `event ${id} is numbered and named as one of entry ${entry}'s, and belongs to entry ${owner}`,
      );
  }
}

function checkCopies(lint: Lint, events: ContentRow[]): void {
  const valuesOf = (row: ContentRow): string =>
    row
      .describe()
      .fields.flatMap(({ name, value }) => (/^(id|comment)$/i.test(name) ? [] : value))
      .join();
  // Summons and random actions are repeated to get more of them.
  const adds = (row: ContentRow): boolean =>
    row.number('event_chance') < 100 ||
    /summon/i.test(row.text('comment')) ||
    ACTION_SLOTS.some((slot) =>
      /summon/.test(partOf(CMANGOS_ACTION_NAMES, row.number(`action${slot}_type`)) ?? ''),
    );
  for (const [first, second] of groupBy(
    events.filter((row) => !adds(row)),
    valuesOf,
  ).values()) {
    const [id, owner] = second?.numbers('id', 'creature_id') ?? [];
    if (second)
      lint.report(
        'duplicate-event',
        second,
        [Math.abs(owner), id],
        `event ${id} repeats event ${first.number('id')}`,
      );
  }
}

function lintEvents(lint: Lint): void {
  const events = lint.rows.table('creature_ai_scripts').filter((row) => !row.has('command'));
  for (const row of events) checkRow(lint, row);
  for (const [owner, own] of lint.definitions.rules) checkMainSpell(lint, owner, own);
  checkFiling(lint, events);
  checkCopies(lint, events);
}

export const EVENT_CHECKS: LintCheck = { rules: RULES, run: lintEvents };
