// No input says what a spell does. One that the scenario does not describe is instant, succeeds and does nothing.
import { NEVER } from '../../base/columns.ts';
import type { EventId } from '../../base/events.ts';
import { formatNumber } from '../../base/text.ts';
import type { ActionOf } from '../../content/behaviour/action.ts';
import { stateIndex } from '../columns.ts';
import { resumeMovement, suspendMovement } from '../movement/movement.ts';
import { stir, stirWithEnemies } from '../stir.ts';
import type { Magic } from '../unit-state.ts';
import type { Reason, World } from '../world.ts';
import {
  isCasting,
  isInMelee,
  isStunned,
  maxManaOf,
  setHitPoints,
  stacksOf,
  unreachableFor,
} from './body.ts';
import { standStill } from './chase.ts';
import { hurt } from './damage.ts';
import { pacifism } from './fight.ts';
import { attitudeOf } from './hostility.ts';
import { yards } from './senses.ts';

export type Cast = Omit<ActionOf<'cast'>, 'do'>;

const HELD_STATES = [stateIndex('stunned'), stateIndex('cast')];

const magicOf = (world: World, entity: number): Magic =>
  (world.entities[entity].magic ??= { casting: null, auras: [], readyAt: {} });

export const spellOption = (spell: number): string => `spell ${spell}`;
export function spellTitle(world: World, { spell, name }: Pick<Cast, 'spell' | 'name'>): string {
  const known = world.settings.spells[spell]?.name ?? name;
  return known ? `${known} (${spell})` : `spell ${spell}`;
}

/** Whether the scenario says enough for "nobody is casting" to mean anything. */
export const knowsCastTimes = ({ settings }: World): boolean =>
  Object.values(settings.spells).some(({ castTime }) => castTime > 0);

function flagObstacle(
  world: World,
  caster: number,
  target: number,
  { spell, flags }: Cast,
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
export function castObstacle(world: World, caster: number, target: number, cast: Cast): string | undefined {
  const { triggered, forced, interrupts } = cast.flags;
  const spell = world.settings.spells[cast.spell];
  const obstacle = flagObstacle(world, caster, target, cast);
  if (obstacle || forced || caster < 0) return obstacle;
  const away = target < 0 ? 0 : world.distanceBetween(caster, target);
  if (spell?.range !== undefined && away > spell.range)
    return `${world.mention(target)} is ${yards(away)} away (range ${spell.range})`;
  if (triggered) return undefined;
  if (isStunned(world, caster)) return 'it is stunned';
  if (isCasting(world, caster) && !interrupts) return 'it is casting already';
  const wait = ((world.entities[caster].magic?.readyAt[cast.spell] ?? 0) - world.tick) * world.tickSeconds;
  if (wait > 0) return `the spell has ${formatNumber(wait, 1)} s of cooldown left`;
  const mana = Math.round(world.columns.mana[caster] * maxManaOf(world, caster));
  return spell && spell.cost > mana ? `it has ${mana} mana, and needs ${spell.cost}` : undefined;
}

function addAura(world: World, target: number, spell: number, seconds: number, cause: EventId): void {
  const magic = magicOf(world, target);
  const stacks = stacksOf(world, target, spell) + 1;
  magic.auras = [
    ...magic.auras.filter((aura) => aura.spell !== spell),
    { spell, stacks, until: world.tickAfter(1000 * seconds) },
  ];
  world.columns.thinkAt[target] = world.tick;
  if (world.settings.spells[spell].stuns) stirWithEnemies(world, target);
  else stir(world, target);
  const text = `Has ${spellTitle(world, { spell })} for ${formatNumber(seconds)} s${stacks > 1 ? `, ${stacks} times over` : ''}`;
  world.report(target, {
    type: 'aura',
    text,
    data: { spell, stacks },
    cause,
    aside: !world.settings.spells[spell].stuns,
  });
}

function land(world: World, caster: number, target: number, id: number, event: EventId): void {
  if (caster >= 0) world.signals.push({ what: 'spellCast', entity: caster, other: target, event, value: id });
  if (!world.columns.alive[target]) return;
  if (caster >= 0)
    world.signals.push({ what: 'spellLanded', entity: caster, other: target, event, value: id });
  world.signals.push({ what: 'spellHit', entity: target, other: caster, event, value: id });
  const spell = world.settings.spells[id];
  if (!spell || world.spawnOf(target).kind === 'gameobject') return;
  if (spell.aura !== undefined) addAura(world, target, id, spell.aura, event);
  if (spell.heal !== undefined) setHitPoints(world, target, world.columns.hitPoints[target] + spell.heal);
  const isHarmful =
    spell.stuns ||
    spell.roots ||
    (caster >= 0 && spell.heal === undefined && attitudeOf(world, caster, target) !== 'friendly');
  if (spell.damage !== undefined || isHarmful)
    hurt(world, caster, target, spell.damage ?? 0, { text: spellTitle(world, { spell: id }), cause: event });
}

/** Check `castObstacle` first. */
export function castSpell(
  world: World,
  caster: number,
  target: number,
  cast: Cast,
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
    const magic = magicOf(world, caster);
    const maxMana = maxManaOf(world, caster);
    if (maxMana > 0)
      world.columns.mana[caster] = Math.max(0, world.columns.mana[caster] - spell.cost / maxMana);
    magic.readyAt[id] = world.tickAfter(1000 * spell.cooldown);
    if (castMs > 0 || magic.casting) stir(world, caster);
    magic.casting = castMs > 0 ? { spell: id, target, endsAt: world.tickAfter(castMs), cause: event } : null;
    world.columns.thinkAt[caster] = world.tick;
  }
  if (castMs === 0) land(world, caster, target, id, event);
  return event;
}

export function firstExpiry({ auras }: Magic): number {
  let first = NEVER;
  for (const { until } of auras) first = Math.min(first, until);
  return first;
}

/** Returns when it next needs to be called. */
export function updateMagic(world: World, entity: number): number {
  const { magic } = world.entities[entity];
  if (!magic) return NEVER;
  if (firstExpiry(magic) <= world.tick) magic.auras = magic.auras.filter(({ until }) => until > world.tick);
  const { casting } = magic;
  const stunned = isStunned(world, entity);
  if (casting && (stunned || world.tick >= casting.endsAt)) {
    magic.casting = null;
    if (!stunned) land(world, entity, casting.target, casting.spell, casting.cause);
  }
  const { fight, homing } = world.entities[entity];
  if (!world.columns.alive[entity] || homing) return NEVER;
  if (stunned || magic.casting) {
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
  return firstExpiry(magic);
}

export const isIncapacitated = (world: World, entity: number): boolean =>
  isStunned(world, entity) || isCasting(world, entity);
