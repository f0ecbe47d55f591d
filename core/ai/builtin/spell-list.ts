// Casting that needs no EventAI: VMaNGOS's spell lists, and the spells that a scenario gives an actor.
import type { Candidate } from '../../base/events.ts';
import { formatNumber } from '../../base/text.ts';
import type { SpellSlot } from '../../content/behaviour/vmangos-events.ts';
import { type Cast, castObstacle, castSpell, spellOption, spellTitle } from '../../sim/combat/spells.ts';
import { conductOf } from '../../sim/conduct.ts';
import { startScript } from '../../sim/script-queue.ts';
import type { Fight } from '../../sim/unit-state.ts';
import type { World } from '../../sim/world.ts';
import { runStep, stepObstacle } from '../actions/steps.ts';

const LIST_PASS_MS = 1200;
const AUTOCAST_MS = 1500;

const NO_SLOTS: SpellSlot[] = [];

const slotsOf = (world: World, entity: number): SpellSlot[] =>
  world.definitions.spellLists.get(conductOf(world, entity).spellList) ?? NO_SLOTS;
const contextOf = (world: World, entity: number) => ({
  source: entity,
  target: world.columns.target[entity],
});

export const castsByItself = (world: World, entity: number): boolean =>
  slotsOf(world, entity).length > 0 || !!world.actorOf(entity);

/** Slots are tried in order, and a pass ends with the first cast that is not triggered. */
export function runSpellList(world: World, entity: number, fight: Fight): void {
  const slots = slotsOf(world, entity);
  if (slots.length > 0) trySlots(world, entity, fight, slots);
}

function trySlots(world: World, entity: number, fight: Fight, slots: readonly SpellSlot[]): void {
  const draw = (range: SpellSlot['repeat']): number => world.randomOf(entity, 'spell list').integer(...range);
  const readyAt = (fight.spellsReadyAt ??= slots.map(({ initial }) => world.tickAfter(draw(initial))));
  if ((world.tick - fight.startedAt) % world.ticksIn(LIST_PASS_MS) !== 0) return;
  for (const [i, { slot, step, chance, repeat, script }] of slots.entries()) {
    const context = contextOf(world, entity);
    if (world.tick < readyAt[i] || stepObstacle(world, step, context)) continue;
    const [delayMs, roll] = [draw(repeat), chance < 100 ? draw([1, 100]) : 0];
    readyAt[i] = world.tickAfter(delayMs);
    const rolled = roll > 0 ? `, having rolled ${roll} against ${chance}` : '';
    const text = `${roll > chance ? 'Passes over' : 'Takes'} slot ${slot} of its spell list${rolled}. It is ready again in ${formatNumber(delayMs / 1000, 1)} s`;
    const cause = world.report(entity, {
      type: 'spell-slot',
      text,
      cause: fight.targetCause,
      source: step.source,
      routine: true,
      aside: true,
    });
    if (roll > chance) continue;
    runStep(world, step, context, cause);
    startScript(world, script, { ...context, cause });
    if (step.action.do === 'cast' && !step.action.flags.triggered) return;
  }
}

export const ownSpells = (world: World, entity: number): Cast[] =>
  (world.actorOf(entity)?.spells ?? []).map((spell) => ({ spell, flags: {} }));

/** What only heals is for itself. */
function aimOf(world: World, entity: number, { spell }: Cast): number {
  const effect = world.settings.spells[spell];
  return effect?.heal !== undefined && effect.damage === undefined
    ? entity
    : (conductOf(world, entity).marks.victim ?? world.columns.target[entity]);
}

function autocastObstacle(world: World, entity: number, cast: Cast): string | undefined {
  const target = aimOf(world, entity, cast);
  if (target < 0) return 'it has no target';
  return target === entity && world.columns.health[entity] === 1
    ? 'it is not hurt'
    : castObstacle(world, entity, target, cast);
}

/** One usable spell at random. */
export function autocast(world: World, entity: number, fight: Fight): void {
  if ((world.tick - fight.startedAt) % world.ticksIn(AUTOCAST_MS) !== 0 || !world.actorOf(entity)) return;
  const usable = ownSpells(world, entity).filter((cast) => !autocastObstacle(world, entity, cast));
  if (usable.length === 0) return;
  const cast = world.randomOf(entity, 'autocast').pick(usable);
  castSpell(world, entity, aimOf(world, entity, cast), cast, {
    cause: fight.targetCause,
    source: world.spawnOf(entity).source,
  });
}

export function spellOptions(world: World, entity: number): Candidate[] {
  const { fight } = world.entities[entity];
  const judge = (spell: number, obstacle: string | undefined, source: string): Candidate => {
    const isCast = world.events.some(
      ({ subject, option }) => subject === world.entities[entity].id && option === spellOption(spell),
    );
    const verdict = isCast ? 'won' : obstacle ? 'blocked' : 'lost';
    const reason = isCast ? 'it casts it now' : (obstacle ?? 'ready for its next turn');
    return { label: spellTitle(world, { spell }), verdict, reason, source, option: spellOption(spell) };
  };
  const listed = slotsOf(world, entity).map(({ spell, step }, i) => {
    const wait = ((fight?.spellsReadyAt?.[i] ?? 0) - world.tick) * world.tickSeconds;
    const timer = wait > 0 ? `its timer has ${formatNumber(wait, 1)} s left` : undefined;
    return judge(
      spell,
      fight ? (timer ?? stepObstacle(world, step, contextOf(world, entity))) : 'it is not in combat',
      step.source,
    );
  });
  const own = ownSpells(world, entity).map((cast) =>
    judge(cast.spell, autocastObstacle(world, entity, cast), world.spawnOf(entity).source),
  );
  return [...listed, ...own];
}
