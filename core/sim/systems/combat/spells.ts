// No input says what a spell does. One that the scenario does not describe is instant, succeeds and does nothing.
import { NEVER } from '../../../base/columns.ts';
import type { Entity, EventId } from '../../../base/ids.ts';
import { formatNumber } from '../../../base/text.ts';
import type { ActionOf } from '../../../content/behaviour/action.ts';
import { stateIndex } from '../../kernel/state.ts';
import type { Frozen } from '../../kernel/system.ts';
import type { Reason } from '../../kernel/world.ts';
import { resumeMovement, suspendMovement } from '../movement/movement.ts';
import {
  isCasting,
  isInMelee,
  isStunned,
  maxManaOf,
  setHitPoints,
  stacksOf,
  unreachableFor,
  wakeEnemies,
} from './body.ts';
import { standStill } from './chase.ts';
import { hurt } from './damage.ts';
import { pacifism } from './fight.ts';
import { attitudeOf } from './hostility.ts';
import { yards } from './senses.ts';
import type { CombatWorld, SpellState } from './state.ts';

export type SpellCast = Omit<ActionOf<'cast'>, 'do'>;

const HELD_STATES = [stateIndex('stunned'), stateIndex('cast')];

const spellStateOf = (world: CombatWorld, entity: Entity): SpellState =>
  (world.change(entity).spellState ??= { casting: null, auras: [], readyAt: {} });

export const spellOption = (spell: number): string => `spell ${spell}`;
export function spellTitle(world: CombatWorld, { spell, name }: Pick<SpellCast, 'spell' | 'name'>): string {
  const known = world.settings.spells[spell]?.name ?? name;
  return known ? `${known} (${spell})` : `spell ${spell}`;
}

/** Whether the scenario says enough for "nobody is casting" to mean anything. */
export const knowsCastTimes = ({ settings }: CombatWorld): boolean =>
  Object.values(settings.spells).some(({ castTime }) => castTime > 0);

function flagBlocker(
  world: CombatWorld,
  caster: Entity,
  target: Entity,
  { spell, flags }: SpellCast,
): string | undefined {
  if (target < 0) return undefined;
  const name = world.mention(target);
  if (flags.needsPlayer && !world.isPlayer(target)) return `${name} is not a player`;
  if (flags.needsAuraAbsent && stacksOf(world, target, spell) > 0) return `${name} has the aura already`;
  if (flags.needsCasting && knowsCastTimes(world) && !isCasting(world, target))
    return `${name} is not casting`;
  if (flags.needsUnreachable && unreachableFor(world, caster) < 0) return `it can reach ${name}`;
  if (flags.needsMelee && !isInMelee(world, caster, target)) return `${name} is not in melee`;
  return flags.needsDistance && isInMelee(world, caster, target) ? `${name} is in melee` : undefined;
}

/** `target` may be -1, for a spell that finds its own. */
export function castBlocker(
  world: CombatWorld,
  caster: Entity,
  target: Entity,
  cast: SpellCast,
): string | undefined {
  const { triggered, forced, interrupts } = cast.flags;
  const spell = world.settings.spells[cast.spell];
  const blocker = flagBlocker(world, caster, target, cast);
  if (blocker || forced || caster < 0) return blocker;
  const away = target < 0 ? 0 : world.distanceBetween(caster, target);
  if (spell?.range !== undefined && away > spell.range)
    return `${world.mention(target)} is ${yards(away)} away (range ${spell.range})`;
  if (triggered) return undefined;
  if (isStunned(world, caster)) return 'it is stunned';
  if (isCasting(world, caster) && !interrupts) return 'it is casting already';
  const wait =
    ((world.entities[caster].spellState?.readyAt[cast.spell] ?? 0) - world.tick) * world.tickSeconds;
  if (wait > 0) return `the spell has ${formatNumber(wait, 1)} s of cooldown left`;
  const mana = Math.round(world.columns.mana[caster] * maxManaOf(world, caster));
  return spell && spell.cost > mana ? `it has ${mana} mana, and needs ${spell.cost}` : undefined;
}

function addAura(world: CombatWorld, target: Entity, spell: number, seconds: number, cause: EventId): void {
  const spellState = spellStateOf(world, target);
  const stacks = stacksOf(world, target, spell) + 1;
  spellState.auras = [
    ...spellState.auras.filter((aura) => aura.spell !== spell),
    { spell, stacks, until: world.tickAfter(1000 * seconds) },
  ];
  world.columns.thinkAt[target] = world.tick;
  if (world.settings.spells[spell].stuns) wakeEnemies(world, target);
  const text = `Has ${spellTitle(world, { spell })} for ${formatNumber(seconds)} s${stacks > 1 ? `, ${stacks} times over` : ''}`;
  world.report(target, {
    type: 'aura',
    text,
    data: { spell, stacks },
    cause,
    aside: !world.settings.spells[spell].stuns,
  });
}

function land(world: CombatWorld, caster: Entity, target: Entity, id: number, event: EventId): void {
  if (caster >= 0) world.signals.push({ what: 'spellCast', entity: caster, other: target, event, value: id });
  if (!world.columns.alive[target]) return;
  if (caster >= 0)
    world.signals.push({ what: 'spellLanded', entity: caster, other: target, event, value: id });
  world.signals.push({ what: 'spellHit', entity: target, other: caster, event, value: id });
  const spell = world.settings.spells[id];
  if (!spell || world.isObject(target)) return;
  if (spell.aura !== undefined) addAura(world, target, id, spell.aura, event);
  if (spell.heal !== undefined) setHitPoints(world, target, world.columns.hitPoints[target] + spell.heal);
  const isHarmful =
    spell.stuns ||
    spell.roots ||
    (caster >= 0 && spell.heal === undefined && attitudeOf(world, caster, target) !== 'friendly');
  if (spell.damage !== undefined || isHarmful)
    hurt(world, caster, target, spell.damage ?? 0, { text: spellTitle(world, { spell: id }), cause: event });
}

/** Check `castBlocker` first. */
export function castSpell(
  world: CombatWorld,
  caster: Entity,
  target: Entity,
  cast: SpellCast,
  reason: Omit<Reason, 'text'> & { option?: string },
): EventId {
  const { spell: id, flags } = cast;
  const spell = world.settings.spells[id];
  const title = spellTitle(world, cast);
  const castMs = flags.triggered || !world.columns.alive[caster] ? 0 : 1000 * (spell?.castTime ?? 0);
  const at = target < 0 ? '' : target === caster ? ' on itself' : ` at ${world.mention(target)}`;
  const effect = spell ? 'the scenario gives its effect' : 'effect not simulated';
  const event = world.report(caster, {
    type: 'cast',
    text: `Casts ${title}${at}${spell ? '' : ` (${effect})`}`,
    data: { spell: id, effect: spell ? 'scenario' : 'not simulated' },
    decision: {
      question: 'What does it cast?',
      winner: title,
      candidates: [{ label: title + at, verdict: 'won', reason: effect, source: reason.source }],
    },
    aside: castMs === 0,
    option: reason.option ?? spellOption(id),
    cause: reason.cause,
    source: reason.source,
  });
  if (spell && !flags.triggered && caster >= 0) {
    const spellState = spellStateOf(world, caster);
    const maxMana = maxManaOf(world, caster);
    if (maxMana > 0)
      world.columns.mana[caster] = Math.max(0, world.columns.mana[caster] - spell.cost / maxMana);
    spellState.readyAt[id] = world.tickAfter(1000 * spell.cooldown);
    spellState.casting =
      castMs > 0 ? { spell: id, target, endsAt: world.tickAfter(castMs), cause: event } : null;
    world.columns.thinkAt[caster] = world.tick;
  }
  if (castMs === 0) land(world, caster, target, id, event);
  return event;
}

export function firstExpiry({ auras }: Frozen<SpellState>): number {
  let first = NEVER;
  for (const { until } of auras) first = Math.min(first, until);
  return first;
}

/** Returns when it next needs to be called. */
export function updateSpells(world: CombatWorld, entity: Entity): number {
  const { spellState } = world.change(entity);
  if (!spellState) return NEVER;
  if (firstExpiry(spellState) <= world.tick)
    spellState.auras = spellState.auras.filter(({ until }) => until > world.tick);
  const { casting } = spellState;
  const stunned = isStunned(world, entity);
  if (casting && (stunned || world.tick >= casting.endsAt)) {
    spellState.casting = null;
    if (!stunned) land(world, entity, casting.target, casting.spell, casting.cause);
  }
  const { fight, returning } = world.change(entity);
  if (!world.columns.alive[entity] || returning) return NEVER;
  if (stunned || spellState.casting) {
    suspendMovement(world, entity);
    standStill(world, entity);
    world.setState(entity, stunned ? 'stunned' : 'cast');
    if (fight) {
      fight.reportedState = null;
      fight.reportedEnemy = world.columns.target[entity];
    }
    return world.tick + 1;
  }
  const wasHeld = HELD_STATES.includes(world.columns.state[entity]);
  if (wasHeld && (!fight || (pacifism(world, entity) && !fight.flight))) resumeMovement(world, entity);
  return firstExpiry(spellState);
}

export const isIncapacitated = (world: CombatWorld, entity: Entity): boolean =>
  isStunned(world, entity) || isCasting(world, entity);
