import { type Candidate, creatureId, mention, type RowRef } from '../base/events.ts';
import type { Group, Member } from '../content/world/groups.ts';
import { NEVER } from '../sim/columns.ts';
import type { GroupState } from '../sim/state.ts';
import { required, type World } from '../sim/world.ts';
import { type Facts, testCondition } from './conditions.ts';
import { chooseGroupEntry, chooseOwnEntry, type EntryChoice } from './entry-choice.ts';
import { arrangeFormation } from './formation.ts';
import { noteAbsence, spawnCreature } from './spawn-creature.ts';

/** A map as the server starts it. */
const STARTING_FACTS: Facts = {
  worldstate: () => 0,
  gameEventActive: () => false,
  holidayActive: () => false,
};

/** Why the whole group cannot spawn, if it cannot. */
function obstacleTo(world: World, group: Group): { reason: string; source: RowRef } | undefined {
  const { spawns, conditions } = world.definitions;
  const withheld = group.members.map(({ guid }) => required(spawns, guid)).find((spawn) => spawn.withheld);
  if (withheld)
    return { reason: `${mention(creatureId(withheld.guid))} has spawnMask 0`, source: withheld.source };
  if (group.maxCount === 0) return { reason: "its entries' MaxCounts add up to 0", source: group.source };
  if (group.conditionId === 0) return undefined;
  const { holds, text } = testCondition(group.conditionId, conditions, STARTING_FACTS);
  return holds
    ? undefined
    : { reason: text, source: conditions.get(group.conditionId)?.source ?? group.source };
}

/** Shuffles the members, rolls their chances, and takes the first MaxCount that pass. */
function drawMembers(world: World, state: GroupState, group: Group): Map<Member, Candidate> {
  const random = world.random(state, 'members');
  const draw = new Map<Member, Candidate>();
  let places = group.maxCount;
  for (const member of random.shuffled(group.members)) {
    const { guid, chance, source } = member;
    const roll = chance > 0 ? random.integer(1, 100) : 0;
    const rolled = chance > 0 ? `rolled ${roll} against its Chance of ${chance}` : undefined;
    const candidate: Candidate = { label: mention(creatureId(guid)), verdict: 'won', reason: rolled, source };
    if (roll > chance) candidate.verdict = 'blocked';
    else if (places-- <= 0) {
      Object.assign(candidate, {
        verdict: 'lost',
        reason: `others filled the MaxCount of ${group.maxCount} first`,
      });
    }
    draw.set(member, candidate);
  }
  return draw;
}

function chooseEntries(world: World, group: Group, members: Member[]): Map<Member, EntryChoice> {
  const choices = new Map<Member, EntryChoice>();
  const counts = new Map<number, number>();
  const settle = (member: Member, choice: EntryChoice | undefined): void => {
    if (!choice) return;
    choices.set(member, choice);
    counts.set(choice.entry, (counts.get(choice.entry) ?? 0) + 1);
  };
  const own = (member: Member): EntryChoice | undefined =>
    chooseOwnEntry(world, world.entityOf(member.guid), true);
  // In dungeons the fixed entries are counted before any are drawn.
  if (world.settings.dungeon) for (const member of members) settle(member, own(member));
  for (const member of members.filter((each) => !choices.has(each))) {
    settle(
      member,
      own(member) ?? chooseGroupEntry(world, world.entityOf(member.guid), group.entries, counts),
    );
  }
  return choices;
}

function populate(world: World, state: GroupState, group: Group): void {
  const obstacle = obstacleTo(world, group);
  if (obstacle) {
    const { reason, source } = obstacle;
    const cause = world.emit(state, { type: 'group-held', text: `Spawns nothing: ${reason}`, source });
    for (const member of group.members) {
      noteAbsence(
        world,
        world.entityOf(member.guid),
        `${mention(state.id)} is held back`,
        member.source,
        cause,
      );
    }
    return;
  }

  const draw = drawMembers(world, state, group);
  const chosen = [...draw.keys()].filter((member) => required(draw, member).verdict === 'won');
  const share = `${chosen.length} of ${group.members.length}`;
  const candidates = group.members.map((member) => required(draw, member));
  const cause = world.emit(state, {
    type: 'group-spawn',
    text: `Spawns ${share} members`,
    decision: { question: 'Which members spawn?', winner: share, candidates },
    source: group.source,
  });
  state.placed = chosen.map(({ guid }) => guid);
  const entries = chooseEntries(world, group, chosen);
  for (const member of group.members) {
    const entity = world.entityOf(member.guid);
    const choice = entries.get(member);
    if (choice)
      spawnCreature(world, entity, choice, { cause, inFormation: !!group.formation && member.slot >= 0 });
    else noteAbsence(world, entity, required(draw, member).reason ?? '', member.source, cause);
  }
  arrangeFormation(world, state, group, cause);
}

/** In id order, as on the server. */
export function updateGroups(world: World): void {
  for (const state of world.groups) {
    if (state.dueAt > world.tick) continue;
    state.dueAt = NEVER;
    populate(world, state, required(world.definitions.groups, state.groupId));
  }
}
