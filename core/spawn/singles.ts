// Spawns that no spawn group places: alone, in a pool, or during a game event.
import { NEVER } from '../base/columns.ts';
import { type Candidate, type EventId, mention, type SubjectId } from '../base/events.ts';
import { formatNumber } from '../base/text.ts';
import type { Pool } from '../content/world/pools.ts';
import { nextDue } from '../sim/columns.ts';
import { type Reason, required, type World } from '../sim/world.ts';
import { chooseLimitedEntry, chooseOwnEntry } from './entry-choice.ts';
import { clearRespawnTimer, noteAbsence, remove, spawn } from './life.ts';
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
  spawn(
    world,
    entity,
    chooseLimitedEntry(world, entity) ?? chooseOwnEntry(world, entity, false) ?? { entry: 0 },
    cause,
  );
}

export function singleObstacle(world: World, entity: number): Reason | undefined {
  const { withheld, source } = world.spawnOf(entity);
  return withheld
    ? { text: withheld, source }
    : (eventObstacle(world, entity) ?? linkObstacle(world, entity));
}

function spawnUnlessHeld(world: World, entity: number, cause: EventId | null): void {
  const obstacle = singleObstacle(world, entity);
  if (!obstacle) return spawnAlone(world, entity, cause);
  if (!world.entities[entity].held) noteAbsence(world, entity, { ...obstacle, cause });
  world.entities[entity].held = true;
}

/** Chances count only in a pool of one, where all members share one roll. */
function drawFromPool(world: World, pool: Pool, cause: EventId | null): void {
  const state = required(world.poolStates, pool.id);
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
  for (const member of free.filter((each) => !winners.includes(each)))
    passOver(world, member.id, {
      text: `${mention(state.id)} drew others`,
      source: member.source,
      cause: event,
    });
  for (const { id } of free.filter((each) => winners.includes(each))) {
    const inner = world.definitions.pools.get(id);
    if (inner) drawFromPool(world, inner, event);
    else {
      world.columns.respawnAt[world.entityOf(id)] = NEVER;
      spawnUnlessHeld(world, world.entityOf(id), event);
    }
  }
}

function passOver(world: World, id: SubjectId, reason: Reason): void {
  const inner = world.definitions.pools.get(id);
  if (inner) return inner.members.forEach((member) => passOver(world, member.id, reason));
  const entity = world.entityOf(id);
  if (world.columns.respawnAt[entity] === NEVER) return;
  world.columns.respawnAt[entity] = NEVER;
  world.setState(entity, 'absent');
  noteAbsence(world, entity, reason);
}

/** Frees a member's place. A pool that this leaves empty frees its own place, and the outermost draws again. */
function redraw(world: World, pool: Pool, member: SubjectId, cause: EventId | null): void {
  const state = required(world.poolStates, pool.id);
  state.chosen = state.chosen.filter((other) => other !== member);
  const mother = world.definitions.poolOf.get(pool.id);
  if (mother && state.chosen.length === 0) redraw(world, mother, pool.id, cause);
  else drawFromPool(world, pool, cause);
}

export function updateSingles(world: World): void {
  const { entities, tick, definitions } = world;
  const { respawnAt } = world.columns;
  for (let entity = nextDue(respawnAt, tick); entity >= 0; entity = nextDue(respawnAt, tick, entity + 1)) {
    const { id, held, respawnCause } = entities[entity];
    if (definitions.groupOf.get(id)?.spawnsMembers) continue;
    const pool = definitions.poolOf.get(id);
    if (pool && !held) {
      redraw(world, pool, id, respawnCause);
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
