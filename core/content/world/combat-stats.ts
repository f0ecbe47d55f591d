// The part of a template that matters in a fight, from the columns of any of the three cores.
import type { ContentRow } from './rows.ts';

export type Dialect = 'cmangos' | 'vmangos' | 'zero' | 'unknown';
export type Range = [min: number, max: number];

/** In the order that scripts number them. */
export const STANCES = ['passive', 'defensive', 'aggressive'] as const;
export type Stance = (typeof STANCES)[number];

export interface CombatStats {
  levels: Range;
  /** At its lowest and its highest level. */
  health: Range;
  mana: Range;
  damage: Range;
  swingMs: number;
  /** A faction template, or 0. */
  faction: number;
  detection: number;
  helpRange: number;
  /** 0 for none. */
  leashRange: number;
  pursuitMs: number;
  /** Its share of the distance at which melee lands. */
  reach: number;
  stance: Stance;
  unitFlags: number;
  immobile: boolean;
  melees: boolean;
  flies: boolean;
  civilian: boolean;
  worldBoss: boolean;
  answersCalls: boolean;
  /** It has no soft leash, and notices new enemies while it fights. */
  actsAsInDungeon: boolean;
  evadesUnreachable: boolean;
  /** The values that are fallbacks, in words. */
  assumed: string[];
}

export const MIN_REACH = 1.5;
const DEFAULT_HELP_RANGE = 5;
const EXTRA = { defensive: 0x2, invisible: 0x80 };
/** These bits mean other things in the other cores. */
const VMANGOS_EXTRA = { asInDungeon: 0x1, neverUnreachable: 0x8, noAssist: 0x10000, noTarget: 0x20000 };
const STATIC = { immobile: 0x100, noMelee: 0x100000, ignoresCombat: 0x2000000 };
const INHABITS_AIR = 4;
const WORLD_BOSS_RANK = 3;

export function readCombatStats(row: ContentRow | undefined, dialect: Dialect): CombatStats {
  const value = (...columns: string[]): number => row?.number(...columns) ?? 0;
  const assumed: string[] = [];
  const orAssume = <Value>(what: string, given: Value | undefined, fallback: Value): Value => {
    if (given === undefined) assumed.push(what);
    return given ?? fallback;
  };
  const stated = (...columns: string[]): number | undefined =>
    row?.cell(...columns) === undefined ? undefined : Math.max(0, value(...columns));
  const range = (least: number, most: number): Range | undefined =>
    Math.max(least, most) > 0 ? [least > 0 ? least : most, Math.max(least, most)] : undefined;

  const extra = value('ExtraFlags', 'flags_extra');
  const vmangosExtra = dialect === 'vmangos' ? extra : 0;
  const fixed = value('StaticFlags1');
  const isPassive =
    extra & EXTRA.invisible || vmangosExtra & VMANGOS_EXTRA.noTarget || fixed & STATIC.ignoresCombat;
  const health = range(value('MinLevelHealth', 'health_min'), value('MaxLevelHealth', 'health_max'));
  const damage = range(value('MinMeleeDmg', 'dmg_min'), value('MaxMeleeDmg', 'dmg_max'));
  const helpRange = value('CallForHelp') > 0 ? value('CallForHelp') : stated('call_for_help_range');
  return {
    levels: orAssume(
      'level',
      range(value('MinLevel', 'level_min'), value('MaxLevel', 'level_max')),
      [60, 60],
    ),
    health: orAssume('health', health, [3857, 3857]),
    mana: range(value('MinLevelMana', 'mana_min'), value('MaxLevelMana', 'mana_max')) ?? [0, 0],
    damage: orAssume('damage', damage, [164, 212]),
    swingMs: orAssume('swing time', stated('MeleeBaseAttackTime', 'base_attack_time') || undefined, 2000),
    faction: value('Faction', 'FactionAlliance'),
    detection: orAssume('detection', stated('Detection', 'detection_range'), 18),
    helpRange: helpRange ?? DEFAULT_HELP_RANGE,
    leashRange: stated('Leash', 'leash_range') ?? 0,
    pursuitMs: stated('Pursuit') || 15_000,
    reach: MIN_REACH,
    stance: isPassive ? 'passive' : extra & EXTRA.defensive ? 'defensive' : 'aggressive',
    unitFlags: value('UnitFlags'),
    immobile: (fixed & STATIC.immobile) !== 0,
    melees: !(fixed & STATIC.noMelee),
    flies: (value('InhabitType') & INHABITS_AIR) !== 0,
    civilian: value('Civilian') !== 0,
    worldBoss: value('Rank') === WORLD_BOSS_RANK,
    answersCalls: !(vmangosExtra & VMANGOS_EXTRA.noAssist),
    actsAsInDungeon: (vmangosExtra & VMANGOS_EXTRA.asInDungeon) !== 0,
    evadesUnreachable: !(vmangosExtra & VMANGOS_EXTRA.neverUnreachable),
    assumed,
  };
}
