// Spawns that no spawn group places: alone, in a pool, or during a game event.
import { type Candidate, type EventId, mention } from '../base/events.ts';
import { formatNumber } from '../base/text.ts';
import type { Pool } from '../content/world/pools.ts';
import { NEVER } from '../sim/columns.ts';
import type { PoolState } from '../sim/state.ts';
import { required, type World } from '../sim/world.ts';
import { chooseOwnEntry } from './entry-choice.ts';
import { clearRespawnTimer, noteAbsence, type Reason, remove, spawn } from './life.ts';
import { linkObstacle } from './links.ts';

function eventObstacle(world: World, entity: number): Reason | undefined {
  const { gameEvents } = world.spawnOf(entity);
  const isRunning = ({ event }: { event: number }): boolean =>
    world.facts.gameEvents.includes(Math.abs(event));
  const [needed, banned] = [
    gameEvents.filter(({ event }) => event > 0),
    gameEvents.filter(({ event }) => event < 0),
  ];
  const obstacle = banned.find(isRunning) ?? (needed.some(isRunning) ? undefined : needed.at(0));
  if (!obstacle) return undefined;
  const { event, source } = obstacle;
  return { text: `game event ${Math.abs(event)} is ${event > 0 ? 'not ' : ''}running`, source };
}

export function spawnAlone(world: World, entity: number, cause?: EventId | null): void {
  spawn(world, entity, chooseOwnEntry(world, entity, false) ?? { entry: 0 }, cause);
}

function spawnUnlessHeld(world: World, entity: number, cause: EventId | null): void {
  const { withheld, source } = world.spawnOf(entity);
  const obstacle = withheld
    ? { text: withheld, source }
    : (eventObstacle(world, entity) ?? linkObstacle(world, entity));
  if (!obstacle) return spawnAlone(world, entity, cause);
  if (!world.entities[entity].held) noteAbsence(world, entity, { ...obstacle, cause });
  world.entities[entity].held = true;
}

/** Chances count only in a pool of one, where all members share one roll. */
function drawFromPool(world: World, state: PoolState, pool: Pool, cause: EventId | null): void {
  const random = world.random(state, 'members');
  const free = random.shuffled(pool.members.filter(({ id }) => !state.chosen.includes(id)));
  const roll = pool.limit === 1 && free.some(({ chance }) => chance > 0) ? random.between(0, 100) : undefined;
  const byChance =
    roll !== undefined &&
    (free.find(({ chance }) => chance > roll) ?? free.find(({ chance }) => chance === 0));
  const winners = byChance ? [byChance] : free.slice(0, Math.max(0, pool.limit - state.chosen.length));
  const candidates = pool.members
    .filter((member) => free.includes(member))
    .map((member): Candidate => ({
      label: mention(member.id),
      verdict: winners.includes(member) ? 'won' : 'lost',
      reason:
        roll === undefined
          ? undefined
          : `rolled ${formatNumber(roll)} against its chance of ${member.chance}`,
      source: member.source,
    }));
  const share = `${winners.length} of ${free.length}`;
  const decision = { question: 'Which members spawn?', winner: share, candidates };
  const event = world.emit(state, {
    type: 'pool-draw',
    text: `Draws ${share} members`,
    decision,
    cause,
    source: pool.source,
  });
  state.chosen.push(...winners.map(({ id }) => id));
  for (const member of free) {
    const entity = world.entityOf(member.id);
    const wasWaiting = world.columns.respawnAt[entity] !== NEVER;
    world.columns.respawnAt[entity] = NEVER;
    if (winners.includes(member)) spawnUnlessHeld(world, entity, event);
    else if (wasWaiting) {
      world.setState(entity, 'absent');
      noteAbsence(world, entity, {
        text: `${mention(state.id)} drew others`,
        source: member.source,
        cause: event,
      });
    }
  }
}

export function updateSingles(world: World): void {
  const { entities, tick, definitions } = world;
  const { respawnAt } = world.columns;
  for (let entity = 0; entity < entities.length; entity++) {
    if (respawnAt[entity] > tick) continue;
    const { id, held, respawnCause } = entities[entity];
    if (definitions.groupOf.get(id)?.spawnsMembers) continue;
    const pool = definitions.poolOf.get(id);
    if (pool && !held) {
      const state = required(world.poolStates, pool.id);
      state.chosen = state.chosen.filter((other) => other !== id);
      drawFromPool(world, state, pool, respawnCause);
    } else {
      respawnAt[entity] = NEVER;
      spawnUnlessHeld(world, entity, respawnCause);
    }
  }
}

/** Brings and takes away the spawns of a game event that has just started or stopped. */
export function applyGameEvent(world: World, event: number, cause: EventId): void {
  world.entities.forEach(({ held }, entity) => {
    if (!world.spawnOf(entity).gameEvents.some((each) => Math.abs(each.event) === event)) return;
    const obstacle = eventObstacle(world, entity);
    if (obstacle)
      remove(world, entity, 'despawned', { ...obstacle, text: `because ${obstacle.text}`, cause }, 0);
    else if (held) clearRespawnTimer(world, entity, cause);
  });
}
