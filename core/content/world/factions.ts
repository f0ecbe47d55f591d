import type { RowRef } from '../../base/ids.ts';
import type { ContentRows } from '../rows/rows.ts';

/** A faction template: the side that a unit is on. */
export interface Faction {
  id: number;
  /** What other templates' lists, and a player's reputation, know it by. */
  faction: number;
  flags: number;
  own: number;
  friendly: number;
  hostile: number;
  enemies: number[];
  friends: number[];
  /** Without a source, Spoor made it up. */
  source?: RowRef;
  team?: TeamName;
}

export const MASK = { player: 1, alliance: 2, horde: 4, monster: 8 };
export const FACTION_FLAG = { answersCalls: 0x1, fleesFromCalls: 0x400 };

export function readFactions(rows: ContentRows): Map<number, Faction> {
  // Rows come in key order, so the latest client build is the one that stays.
  return new Map(
    rows.table('faction_template').map((row) => {
      const list = (prefix: string): number[] =>
        [1, 2, 3, 4].map((n) => row.number(`${prefix}${n}`)).filter((faction) => faction !== 0);
      const faction: Faction = {
        id: row.number('id'),
        faction: row.number('faction_id'),
        flags: row.number('faction_flags'),
        own: row.number('our_mask'),
        friendly: row.number('friendly_mask'),
        hostile: row.number('hostile_mask'),
        enemies: list('enemy_faction'),
        friends: list('friend_faction'),
        source: row.ref,
      };
      return [faction.id, faction];
    }),
  );
}

const madeUp = (id: number, own: number, friendly: number, hostile: number): Faction => ({
  id,
  faction: id,
  flags: FACTION_FLAG.answersCalls,
  own,
  friendly,
  hostile,
  enemies: [],
  friends: [],
});

/** What a template that no input defines is taken to be. */
export const assumedFaction = (id: number): Faction => madeUp(id, MASK.monster, MASK.monster, MASK.player);

export const TEAM_NAMES = ['alliance', 'horde', 'monster', 'neutral'] as const;
export type TeamName = (typeof TEAM_NAMES)[number];
const TEAM_MASKS: Record<TeamName, [own: number, hostile: number]> = {
  alliance: [MASK.alliance, MASK.horde | MASK.monster],
  horde: [MASK.horde, MASK.alliance | MASK.monster],
  monster: [MASK.monster, MASK.player],
  neutral: [0, 0],
};

/** Sides for those who have no faction template. Their ids are negative. */
export function teamFaction(team: TeamName, isPlayer: boolean): Faction {
  const [own, hostile] = TEAM_MASKS[team];
  const id = -1 - 2 * TEAM_NAMES.indexOf(team) - Number(isPlayer);
  return { ...madeUp(id, own | (isPlayer ? MASK.player : 0), own, hostile), team };
}

export type Attitude = 'hostile' | 'neutral' | 'friendly';

/** How `a` regards `b`. It need not be mutual. */
export function attitudeBetween(a: Faction, b: Faction): Attitude {
  if (a.enemies.includes(b.faction)) return 'hostile';
  if (a.friends.includes(b.faction)) return 'friendly';
  if (a.hostile & b.own) return 'hostile';
  return a.id === b.id || a.friendly & b.own || a.own & b.friendly ? 'friendly' : 'neutral';
}
