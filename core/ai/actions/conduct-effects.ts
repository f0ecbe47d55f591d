// Actions that change what a creature is, or how it behaves.
import { formatNumber } from '../../base/text.ts';
import {
  type ActionOf,
  equalChoices,
  MAX_PHASE,
  type Switch,
  UNIT_FIELD,
} from '../../content/behaviour/action.ts';
import { clamp } from '../../math/geometry.ts';
import { maxManaOf, restoreFaction, setHitPoints, takeTemplate } from '../../sim/combat/body.ts';
import { rangedModeInWords } from '../../sim/combat/chase.ts';
import { showAggroRadius } from '../../sim/combat/senses.ts';
import { changeConduct, conductOf } from '../../sim/conduct.ts';
import type { World } from '../../sim/world.ts';
import { entryLabel } from '../../spawn/entry-choice.ts';
import { rulesOf } from '../events/rules.ts';
import { choose, type Doing, type Effects } from './effect.ts';

const SWITCH_WORDS: Record<Switch, [off: string, on: string]> = {
  melees: ['Stops swinging', 'Swings again'],
  chases: ['Stops moving in combat', 'Moves in combat again'],
  follows: ['Stops following', 'Follows again'],
  running: ['Walks from now on', 'Runs from now on'],
  rooted: ['Is no longer rooted', 'Is rooted'],
};

export const isSwitchedOn = (world: World, entity: number, what: Switch): boolean =>
  what === 'running' ? world.columns.running[entity] === 1 : conductOf(world, entity)[what];

function turn({ what, on, untilCombatEnds }: ActionOf<'switch'>, { world, source, record }: Doing): void {
  const { running, speed, steered, leader, wakeAt } = world.columns;
  if (what === 'running') {
    running[source] = Number(on);
    if (!steered[source]) speed[source] = world.speedOf(source);
  } else changeConduct(world, source)[what] = on;
  if (what === 'rooted' && untilCombatEnds) changeConduct(world, source).temporary.push(what);
  if (what === 'follows' && leader[source] >= 0) wakeAt[source] = world.tick;
  record(SWITCH_WORDS[what][Number(on)]);
}

function changeField({ field, value, mode }: ActionOf<'field'>, { world, source, record }: Doing): void {
  const conduct = changeConduct(world, source);
  const old = field === UNIT_FIELD.flags ? conduct.unitFlags : (conduct.marks[`field ${field}`] ?? 0);
  const now = { assign: value, set: old | value, clear: old & ~value, toggle: old ^ value }[mode];
  if (field === UNIT_FIELD.flags) conduct.unitFlags = now;
  else if (field === UNIT_FIELD.health) setHitPoints(world, source, Math.max(1, now));
  else if (field === UNIT_FIELD.mana)
    world.columns.mana[source] = clamp(now / Math.max(1, maxManaOf(world, source)), 0, 1);
  else conduct.marks[`field ${field}`] = now;
  const name = Object.entries(UNIT_FIELD).find(([, number]) => number === field)?.[0] ?? `field ${field}`;
  record(`Sets its ${name} to ${field === UNIT_FIELD.flags ? `0x${(now >>> 0).toString(16)}` : now}`);
}

const hasMainSpell = (world: World, entity: number): boolean =>
  rulesOf(world, entity).some(({ actions }) =>
    actions.flat().some(({ action }) => action.do === 'cast' && action.flags.main),
  );

export const CONDUCT_EFFECTS: Effects<
  | 'switch'
  | 'field'
  | 'phase'
  | 'stance'
  | 'faction'
  | 'template'
  | 'healthFloor'
  | 'rangedMode'
  | 'spellList'
> = {
  switch: turn,
  field: changeField,
  phase({ choices, adds }, doing) {
    const { phase } = doing.world.columns;
    const chosen = choose(doing, equalChoices(...choices));
    if (!chosen) return 'it has no phase to choose';
    const wanted = chosen.value + (adds ? phase[doing.source] : 0);
    phase[doing.source] = clamp(wanted, 0, MAX_PHASE);
    return void doing.record(`Enters phase ${phase[doing.source]}${chosen.rolled}`, { phase: wanted });
  },
  stance({ stance }, { world, source, record }) {
    changeConduct(world, source).stance = stance;
    showAggroRadius(world, source);
    record(`Turns ${stance}`);
  },
  faction({ faction, untilCombatEnds }, { world, source, record }) {
    if (faction === 0) restoreFaction(world, source);
    else world.columns.faction[source] = faction;
    if (untilCombatEnds) changeConduct(world, source).temporary.push('faction');
    showAggroRadius(world, source);
    record(faction === 0 ? 'Goes back to its own faction' : `Joins faction ${faction}`);
  },
  template({ entry }, { world, source, record }) {
    if (!world.definitions.templates.has(entry)) return `there is no entry ${entry}`;
    world.columns.entry[source] = entry;
    const level = takeTemplate(world, source, world.columns.health[source]);
    showAggroRadius(world, source);
    return void record(`Turns into ${entryLabel(world, source, entry)}${level}`);
  },
  healthFloor({ amount, isPercent }, { world, source, record }) {
    const floor = isPercent ? (amount * world.columns.maxHitPoints[source]) / 100 : amount;
    changeConduct(world, source).healthFloor = floor;
    record(floor > 0 ? `Cannot fall below ${formatNumber(floor, 0)} health` : 'Can die again');
  },
  rangedMode({ mode, distance }, { world, source, record }) {
    if (!hasMainSpell(world, source)) return 'ranged mode needs a main spell, and no row casts one';
    Object.assign(changeConduct(world, source), { rangedMode: mode, rangedDistance: distance });
    return void record(
      mode === 0
        ? 'Leaves ranged mode'
        : `Will fight from ${distance} yd, ${rangedModeInWords(mode)} (ranged mode ${mode})`,
    );
  },
  spellList({ choices }, doing) {
    const { value = 0, rolled = '' } = choose(doing, choices) ?? {};
    const { fight } = doing.world.entities[doing.source];
    changeConduct(doing.world, doing.source).spellList = value;
    if (fight) fight.spellsReadyAt = null;
    doing.record(value === 0 ? `Drops its spell list${rolled}` : `Takes spell list ${value}${rolled}`);
  },
};
