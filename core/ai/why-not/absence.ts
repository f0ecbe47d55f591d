// Why a spawn is not in the world, and why a group does not fill.
import { NEVER } from '../../base/columns.ts';
import { type Candidate, mention } from '../../base/events.ts';
import { formatClock } from '../../base/text.ts';
import type { Group } from '../../content/world/groups.ts';
import { type Reason, required, type World } from '../../sim/world.ts';
import { SPAWN_OPTION } from '../../spawn/life.ts';
import { linkObstacle } from '../../spawn/links.ts';
import { singleObstacle } from '../../spawn/singles.ts';
import { hasChances, standingObstacle, testGroup } from '../../spawn/spawn-group.ts';

const gate = (label: string, passes: boolean, { text: reason, source }: Reason): Candidate => ({
  label,
  verdict: passes ? 'won' : 'blocked',
  reason,
  source,
});
const obstacle = (label: string, reason: Reason | undefined): Candidate[] =>
  reason ? [gate(label, false, reason)] : [];
const timeLeft = (world: World, until: number): string =>
  `${formatClock((until - world.tick) * world.settings.tickMs)} left`;
const isTimerRunning = (world: World, entity: number): boolean =>
  world.columns.respawnAt[entity] > world.tick && world.columns.respawnAt[entity] !== NEVER;

export function groupGates(world: World, group: Group): Candidate[] {
  if (!group.spawnsMembers) return [];
  const { source, maxCount } = group;
  const state = world.groupState(group.id);
  const condition = testGroup(world, group, world.peekRandom(state, 'expression'));
  const isRolledOut = hasChances(group) && state.rolled >= maxCount;
  const blocking =
    maxCount === 1 ? group.members.find(({ id }) => isTimerRunning(world, world.entityOf(id))) : undefined;
  return [
    ...obstacle('Group', standingObstacle(world, group)),
    ...(condition
      ? [
          {
            ...gate('Condition', condition.holds, condition),
            ...(condition.unknown && condition.holds && { verdict: 'unknown' as const }),
          },
        ]
      : []),
    ...obstacle(
      'Cooldown',
      world.tick < state.cooldownUntil ? { text: timeLeft(world, state.cooldownUntil), source } : undefined,
    ),
    gate('MaxCount', state.placed.length < maxCount, {
      text: `${state.placed.length} of ${maxCount} places are taken`,
      source,
    }),
    ...obstacle(
      'Chances',
      isRolledOut
        ? {
            text: 'its members have had their rolls, and only a wipe outside a dungeon gives new ones',
            source,
          }
        : undefined,
    ),
    ...obstacle(
      'Group of one',
      blocking && { text: `it waits for the timer of ${mention(blocking.id)}`, source },
    ),
  ];
}

export const memberTimers = (world: World, { members }: Group): Candidate[] =>
  members
    .filter(({ id }) => isTimerRunning(world, world.entityOf(id)))
    .map(({ id, source }) =>
      gate(`Timer of ${mention(id)}`, false, {
        text: timeLeft(world, world.columns.respawnAt[world.entityOf(id)]),
        source,
      }),
    );

function memberGates(world: World, entity: number, group: Group): Candidate[] {
  const [{ id }, { placed, chosen, squad }, { source }] = [
    world.entities[entity],
    world.groupState(group.id),
    group,
  ];
  const isPassedOver = world.settings.dungeon && chosen.length >= group.maxCount && !chosen.includes(id);
  const lineUp = group.squads.find((each) => each.id === squad);
  return [
    ...groupGates(world, group),
    ...obstacle(
      'Entry',
      placed.includes(id) ? { text: 'it has a place, but no entry was left for it', source } : undefined,
    ),
    ...obstacle(
      'First choice',
      isPassedOver ? { text: 'a dungeon keeps to the members that it chose first', source } : undefined,
    ),
    ...obstacle(
      'Squad',
      lineUp && !lineUp.entries.has(id)
        ? { text: `it is not in squad ${squad}`, source: lineUp.source }
        : undefined,
    ),
    ...obstacle('Link', linkObstacle(world, entity)),
  ];
}

function poolGates(world: World, id: string): Candidate[] {
  const pool = world.definitions.poolOf.get(id);
  if (!pool) return [];
  const { chosen } = required(world.poolStates, pool.id);
  const text = `${mention(pool.id)} has drawn ${chosen.map(mention).join(', ') || 'nobody'} (limit ${pool.limit})`;
  return [gate('Pool', chosen.includes(id), { text, source: pool.source }), ...poolGates(world, pool.id)];
}

export function spawnGates(world: World, entity: number): Candidate[] {
  const { id, source, actor, entry, entryChoices } = world.spawnOf(entity);
  const { respawnAt, generation } = world.columns;
  const group = world.definitions.groupOf.get(id);
  const isWaiting = isTimerRunning(world, entity);
  const isGone =
    !isWaiting && generation[entity] > 0 && (actor !== undefined || !!world.entities[entity].summoning);
  const timer = gate('Timer', !isWaiting && !isGone, {
    text: isWaiting
      ? timeLeft(world, respawnAt[entity])
      : isGone
        ? 'it has no respawn time'
        : 'it is not waiting for one',
    source,
  });
  const hasNoEntry = entry === 0 && entryChoices.length === 0;
  const others = group?.spawnsMembers
    ? memberGates(world, entity, group)
    : [
        ...obstacle('Spawn', singleObstacle(world, entity)),
        ...obstacle('Entry', hasNoEntry ? { text: 'it has none to choose from', source } : undefined),
        ...poolGates(world, id),
      ];
  return [{ ...timer, option: SPAWN_OPTION }, ...others];
}
