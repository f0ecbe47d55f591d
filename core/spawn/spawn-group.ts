import { NEVER } from '../base/columns.ts';
import { type Candidate, type EventId, mention } from '../base/events.ts';
import type { Group, Member } from '../content/world/groups.ts';
import type { Random } from '../math/random.ts';
import type { GroupState, LifeChange } from '../sim/state.ts';
import { type Reason, required, type World } from '../sim/world.ts';
import { testCondition, type Verdict } from './conditions.ts';
import { chooseGroupEntry, chooseOwnEntry, type EntryChoice } from './entry-choice.ts';
import { testExpression } from './expressions.ts';
import { clearRespawnTimer, noteAbsence, remove, spawn } from './life.ts';
import { linkObstacle } from './links.ts';

/** Expressions can read the clock and roll dice, so they are tested again this often. */
const EXPRESSION_POLL_MS = 1000;
const FAILED_CONDITION_RESPAWN_SECONDS = 1;

export const hasChances = ({ members }: Group): boolean => members.some(({ chance }) => chance > 0);

/** Its condition, or else its expression, if it has either. */
export function testGroup(
  world: World,
  { conditionId, expressionId, source }: Group,
  dice: Random,
): (Verdict & Reason) | undefined {
  const { conditions, expressions } = world.definitions;
  if (conditionId !== 0)
    return { ...testCondition(world, conditionId), source: conditions.get(conditionId)?.source ?? source };
  if (expressionId === 0) return undefined;
  return {
    ...testExpression(world, expressionId, dice),
    source: expressions.get(expressionId)?.ref ?? source,
  };
}

function failedCondition(world: World, state: GroupState, group: Group): Reason | undefined {
  if (group.conditionId === 0 && world.definitions.expressions.has(group.expressionId))
    state.dueAt = world.tickAfter(EXPRESSION_POLL_MS);
  const verdict = testGroup(world, group, world.random(state, 'expression'));
  return verdict && !verdict.holds ? { text: verdict.text, source: verdict.source } : undefined;
}

/** What keeps the group from ever spawning by itself. */
export function standingObstacle(world: World, group: Group): Reason | undefined {
  const blocker = group.members
    .map(({ id }) => required(world.definitions.spawns, id))
    .find(({ withheld }) => withheld);
  if (blocker) return { text: `for ${mention(blocker.id)}, ${blocker.withheld}`, source: blocker.source };
  return group.maxCount === 0
    ? { text: "its entries' MaxCounts add up to 0", source: group.source }
    : undefined;
}

function holdBack(
  world: World,
  state: GroupState,
  group: Group,
  { text, source }: Reason,
  despawns: boolean,
): void {
  if (state.held && !(despawns && state.placed.length > 0)) return;
  state.held = true;
  const cause = world.emit(state, {
    type: 'group-held',
    text: `Is held back: ${text}`,
    source,
    cause: state.cause,
  });
  for (const member of group.members) {
    const entity = world.entityOf(member.id);
    if (!world.columns.alive[entity]) {
      noteAbsence(world, entity, { text: `${mention(state.id)} is held back`, source: member.source, cause });
    } else if (despawns) {
      remove(
        world,
        entity,
        'despawned',
        { text: 'with its group', source: group.source, cause },
        FAILED_CONDITION_RESPAWN_SECONDS,
      );
    }
  }
  if (despawns) state.placed = [];
}

/** Absent members whose timers have run out. It also books the group's next look for when another does. */
function readyMembers(world: World, state: GroupState, group: Group): Member[] {
  const timerOf = ({ id }: Member): number => world.columns.respawnAt[world.entityOf(id)];
  const absent = group.members.filter(({ id }) => !state.placed.includes(id));
  const waiting = absent.filter((member) => timerOf(member) > world.tick && timerOf(member) !== NEVER);
  state.dueAt = Math.min(state.dueAt, ...waiting.map(timerOf));
  if (group.maxCount === 1 && waiting.length > 0) return [];
  const settled = world.settings.dungeon && state.chosen.length >= group.maxCount;
  return absent.filter((member) => {
    if (waiting.includes(member) || (settled && !state.chosen.includes(member.id))) return false;
    const entity = world.entityOf(member.id);
    const obstacle = linkObstacle(world, entity);
    if (obstacle && !world.entities[entity].held) noteAbsence(world, entity, obstacle);
    world.entities[entity].held = !!obstacle;
    return !obstacle;
  });
}

function chooseEntries(
  world: World,
  state: GroupState,
  group: Group,
  members: Member[],
): Map<Member, EntryChoice> {
  const choices = new Map<Member, EntryChoice>();
  const counts = new Map<number, number>();
  const count = (entry: number): unknown => counts.set(entry, (counts.get(entry) ?? 0) + 1);
  for (const entity of state.placed.map((id) => world.entityOf(id)))
    if (world.columns.alive[entity]) count(world.columns.entry[entity]);
  const settle = (member: Member, choice: EntryChoice | undefined): void => {
    if (!choice) return;
    choices.set(member, choice);
    count(choice.entry);
  };
  const own = ({ id }: Member): EntryChoice | undefined => chooseOwnEntry(world, world.entityOf(id), true);
  // In dungeons the fixed entries are counted before any are drawn.
  if (world.settings.dungeon) for (const member of members) settle(member, own(member));
  for (const member of members.filter((each) => !choices.has(each))) {
    settle(member, own(member) ?? chooseGroupEntry(world, world.entityOf(member.id), group.entries, counts));
  }
  return choices;
}

function place(
  world: World,
  state: GroupState,
  group: Group,
  entries: Map<Member, EntryChoice>,
  cause: EventId,
): void {
  for (const member of group.members) {
    const choice = entries.get(member);
    if (!choice) continue;
    state.placed.push(member.id);
    if (!state.chosen.includes(member.id)) state.chosen.push(member.id);
    spawn(world, world.entityOf(member.id), choice, cause);
  }
}

/** What ended the wait: a condition that changed, or else the first ready member's timer. */
const causeOf = (world: World, state: GroupState, [first]: Member[]): EventId | null =>
  state.held ? state.cause : world.entities[world.entityOf(first.id)].respawnCause;

/** Shuffles the members, rolls their chances, and takes the first that pass until the group is full. */
function spawnMembers(world: World, state: GroupState, group: Group, ready: Member[]): void {
  const random = world.random(state, 'members');
  const draw = new Map<Member, Candidate>();
  let places = group.maxCount - state.placed.length;
  for (const member of random.shuffled(ready)) {
    const { id, chance, source } = member;
    const roll = chance > 0 ? random.integer(1, 100) : 0;
    const rolled = chance > 0 ? `rolled ${roll} against its Chance of ${chance}` : undefined;
    const candidate: Candidate = { label: mention(id), verdict: 'won', reason: rolled, source };
    if (roll > chance) candidate.verdict = 'blocked';
    else if (places-- <= 0)
      Object.assign(candidate, {
        verdict: 'lost',
        reason: `others filled the MaxCount of ${group.maxCount} first`,
      });
    draw.set(member, candidate);
  }
  state.rolled += ready.length;
  const winners = [...draw.keys()].filter((member) => required(draw, member).verdict === 'won');
  const share = `${winners.length} of ${ready.length}`;
  const cause = world.emit(state, {
    type: 'group-spawn',
    text: `Spawns ${share} ${ready.length < group.members.length ? 'ready ' : ''}members`,
    decision: {
      question: 'Which members spawn?',
      winner: share,
      candidates: ready.map((member) => required(draw, member)),
    },
    cause: causeOf(world, state, ready),
    source: group.source,
  });
  place(world, state, group, chooseEntries(world, state, group, winners), cause);
  for (const member of ready.filter((each) => !winners.includes(each))) {
    noteAbsence(world, world.entityOf(member.id), {
      text: required(draw, member).reason ?? '',
      source: member.source,
      cause,
    });
  }
}

/** A dungeon keeps its first draw. Elsewhere a squad is drawn again whenever it is incomplete. */
function spawnSquad(world: World, state: GroupState, group: Group, ready: Member[]): void {
  const current = group.squads.find(({ id }) => id === state.squad);
  const missing = current && [...current.entries.keys()].filter((id) => !state.placed.includes(id));
  if (missing && !ready.some(({ id }) => missing.includes(id))) return;
  const kept = world.settings.dungeon && current;
  const squad = kept || world.random(state, 'squad').pick(group.squads);
  state.squad = squad.id;
  const candidates = group.squads.map(({ id, source }): Candidate => ({
    label: `Squad ${id}`,
    verdict: id === squad.id ? 'won' : 'lost',
    reason: kept ? 'a dungeon keeps its first draw' : `1 in ${group.squads.length}`,
    source,
  }));
  const decision = { question: 'Which squad spawns?', winner: `Squad ${squad.id}`, candidates };
  const text = `Spawns squad ${squad.id}`;
  const cause = world.emit(state, {
    type: 'group-spawn',
    text,
    decision,
    cause: causeOf(world, state, ready),
    source: squad.source,
  });
  const members = ready
    .filter(({ id }) => squad.entries.has(id))
    .slice(0, group.maxCount - state.placed.length);
  place(
    world,
    state,
    group,
    new Map(members.map((member) => [member, { entry: required(squad.entries, member.id) }])),
    cause,
  );
}

function updateGroup(world: World, state: GroupState, group: Group): void {
  state.dueAt = world.tick < state.cooldownUntil ? state.cooldownUntil : NEVER;
  if (world.tick < state.cooldownUntil) return;
  const failed = failedCondition(world, state, group);
  const obstacle = failed ?? standingObstacle(world, group);
  if (obstacle) return holdBack(world, state, group, obstacle, !!failed && group.despawnsOnFailure);
  const isFull =
    state.placed.length >= group.maxCount || (hasChances(group) && state.rolled >= group.maxCount);
  const ready = isFull ? [] : readyMembers(world, state, group);
  if (ready.length > 0) (group.squads.length > 0 ? spawnSquad : spawnMembers)(world, state, group, ready);
  state.held = false;
}

/** In id order, as on the server. */
export function updateGroups(world: World): void {
  if (world.groupsDueAt > world.tick) return;
  world.groupsDueAt = NEVER;
  for (const state of world.groups) {
    if (state.dueAt <= world.tick) {
      const group = required(world.definitions.groups, state.groupId);
      if (group.spawnsMembers) updateGroup(world, state, group);
      else state.dueAt = NEVER;
    }
    world.groupsDueAt = Math.min(world.groupsDueAt, state.dueAt);
  }
}

/** Spawns one member now, whatever its timer and its group's limits say. */
export function forceMember(world: World, group: Group, entity: number, cause: EventId): void {
  const state = world.groupState(group.id);
  const members = group.members.filter(({ id }) => id === world.entities[entity].id);
  const inSquad = group.squads.find(({ id }) => id === state.squad)?.entries.get(members[0].id);
  state.placed = state.placed.filter((id) => id !== members[0].id);
  place(
    world,
    state,
    group,
    inSquad ? new Map([[members[0], { entry: inSquad }]]) : chooseEntries(world, state, group, members),
    cause,
  );
}

/** Outside dungeons, losing the last member starts the group afresh. */
function wipe(world: World, state: GroupState, group: Group, last: number, cause: EventId): void {
  const { respawnAt } = world.columns;
  if (group.respawnSeconds) {
    const seconds = world.random(state, 'cooldown').integer(...group.respawnSeconds);
    state.cooldownUntil = world.tickAfter(1000 * seconds);
    const text = `Has nobody left, and rests for ${seconds} s, rolled from ${group.respawnSeconds.join(' to ')}`;
    world.emit(state, { type: 'group-cooldown', text, data: { seconds }, cause, source: group.source });
  }
  if (!hasChances(group)) return;
  state.rolled = 0;
  for (const { id } of group.members) respawnAt[world.entityOf(id)] = respawnAt[last];
}

export function memberChanged(world: World, group: Group, { entity, change, event }: LifeChange): void {
  const state = world.groupState(group.id);
  if (change === 'spawned') {
    if (group.respawnTogether)
      for (const { id } of group.members) clearRespawnTimer(world, world.entityOf(id), event);
    return;
  }
  // It may have been brought back within the same tick.
  if (world.columns.alive[entity]) return;
  state.placed = state.placed.filter((id) => id !== world.entities[entity].id);
  world.wakeGroup(state);
  if (group.spawnsMembers && state.placed.length === 0 && !world.settings.dungeon)
    wipe(world, state, group, entity, event);
}
