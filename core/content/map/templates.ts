import type { Notices } from '../../base/notices.ts';
import { DIALECTS } from '../dialects/registry.ts';
import type { ContentRow, ContentRows } from '../rows/rows.ts';
import { MIN_REACH, type Range, type Template } from '../world/template.ts';
import { namesInComments, usesOfEntries } from './entry-uses.ts';

const BASE_WALK_SPEED = 2.5;
const BASE_RUN_SPEED = 7;
const FALLBACK_RUN_MULTIPLIER = 1.14286;
const CRITTER_TYPE = 8;
const DEFAULT_HELP_RANGE = 5;
export const EXTRA = { defensive: 0x2, invisible: 0x80, guard: 0x400 };
const STATIC = { immobile: 0x100, noMelee: 0x100000, ignoresCombat: 0x2000000 };
const USUAL_RADIUS = 0.389;
const INHABITS_WATER = 2;
const INHABITS_AIR = 4;
const WORLD_BOSS_RANK = 3;

const spellingsOf = (column: string): string[] => [
  column,
  ...DIALECTS.flatMap(({ template }) => template?.spellings?.[column] ?? []),
];

function readUsual(entry: number, row: ContentRow | undefined, fallbacks: Fallbacks): Template {
  const value = (column: string): number => row?.number(...spellingsOf(column)) ?? 0;
  const assumed: string[] = [];
  const orAssume = <Value>(what: string, given: Value | undefined, fallback: Value): Value => {
    if (given === undefined) assumed.push(what);
    return given ?? fallback;
  };
  const stated = (column: string): number | undefined =>
    row?.cell(...spellingsOf(column)) === undefined ? undefined : Math.max(0, value(column));
  const range = (least: number, most: number): Range | undefined =>
    Math.max(least, most) > 0 ? [least > 0 ? least : most, Math.max(least, most)] : undefined;

  const extra = value('ExtraFlags');
  const fixed = value('StaticFlags1');
  const isPassive = extra & EXTRA.invisible || fixed & STATIC.ignoresCombat;
  const health = range(value('MinLevelHealth'), value('MaxLevelHealth'));
  const damage = range(value('MinMeleeDmg'), value('MaxMeleeDmg'));
  const helpRange = value('CallForHelp') > 0 ? value('CallForHelp') : stated('call_for_help_range');
  return {
    entry,
    name: row?.text('Name') || fallbacks.names.get(entry),
    source: row?.ref,
    core: 'vmangos',
    walkSpeed: BASE_WALK_SPEED * (stated('SpeedWalk') || 1),
    runSpeed: BASE_RUN_SPEED * (stated('SpeedRun') || FALLBACK_RUN_MULTIPLIER),
    aiName: String(row?.cell('AIName') ?? (fallbacks.entriesWithEvents.has(entry) ? 'EventAI' : '')),
    scriptName: row?.text('ScriptName') ?? '',
    guard: (extra & EXTRA.guard) !== 0,
    critter: value('CreatureType') === CRITTER_TYPE,
    spellListId: 0,
    levels: orAssume('level', range(value('MinLevel'), value('MaxLevel')), [60, 60]),
    health: orAssume('health', health, [3857, 3857]),
    mana: range(value('MinLevelMana'), value('MaxLevelMana')) ?? [0, 0],
    damage: orAssume('damage', damage, [164, 212]),
    swingMs: orAssume('swing time', stated('MeleeBaseAttackTime') || undefined, 2000),
    faction: value('Faction'),
    detection: orAssume('detection', stated('Detection'), 18),
    helpRange: helpRange ?? DEFAULT_HELP_RANGE,
    leashRange: stated('Leash') ?? 0,
    pursuitMs: stated('Pursuit') || 15_000,
    reach: MIN_REACH,
    radius: USUAL_RADIUS,
    stance: isPassive ? 'passive' : extra & EXTRA.defensive ? 'defensive' : 'aggressive',
    unitFlags: value('UnitFlags'),
    immobile: (fixed & STATIC.immobile) !== 0,
    melees: !(fixed & STATIC.noMelee),
    flies: (value('InhabitType') & INHABITS_AIR) !== 0,
    swims: ((value('InhabitType') || INHABITS_WATER) & INHABITS_WATER) !== 0,
    civilian: value('Civilian') !== 0,
    worldBoss: value('Rank') === WORLD_BOSS_RANK,
    answersCalls: true,
    callsForHelp: true,
    actsAsInDungeon: false,
    evadesUnreachable: true,
    assumed,
  };
}

function inItsDialect(usual: Template, row: ContentRow, rows: ContentRows): Template {
  const dialect = DIALECTS.findLast(({ template }) =>
    template?.tellingColumns.split(' ').some((column) => row.spells(column)),
  );
  return dialect ? { ...usual, core: dialect.core, ...dialect.template?.read?.(usual, row, rows) } : usual;
}

interface Fallbacks {
  names: Map<number, string>;
  entriesWithEvents: Set<number>;
}

export const fallbackTemplate = (entry: number): Template =>
  readUsual(entry, undefined, { names: new Map(), entriesWithEvents: new Set() });

/** A template for every entry that can spawn, and for `others`. Missing ones get fallbacks, and a notice says so. */
export function readTemplates(
  rows: ContentRows,
  others: readonly number[],
  notices: Notices,
): Map<number, Template> {
  const uses = usesOfEntries(rows);
  const eventRows = [...rows.table('creature_ai_scripts'), ...rows.table('creature_ai_events')];
  const fallbacks = {
    names: namesInComments(rows, uses),
    entriesWithEvents: new Set(eventRows.map((row) => row.number('creature_id'))),
  };
  // Rows come in key order, so VMaNGOS's highest patch is the one that stays.
  const templateRows = new Map(rows.table('creature_template').map((row) => [row.number('entry'), row]));
  const templates = new Map<number, Template>();
  for (const { entry, row } of [...uses, ...others.map((other) => ({ entry: other, row: undefined }))]) {
    if (templates.has(entry)) continue;
    const own = templateRows.get(entry);
    const usual = readUsual(entry, own, fallbacks);
    const template = own ? inItsDialect(usual, own, rows) : usual;
    templates.set(entry, template);
    if (template.source) continue;
    const title =
      'Templates that no input defines; these are ordinary level 60 creatures, hostile to players only';
    notices.add('assumed', title, `entry ${entry}${template.name ? ` (${template.name})` : ''}`, row?.place);
  }
  return templates;
}
