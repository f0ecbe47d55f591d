import type { Candidate } from '../../../base/events.ts';
import { type Entity, type EventId, tickOfEvent } from '../../../base/ids.ts';
import { formatClock, formatNumber } from '../../../base/text.ts';
import { FACTION_FLAG } from '../../../content/world/factions.ts';
import { MIN_REACH } from '../../../content/world/template.ts';
import { bearingFrom, pointToward } from '../../../math/directions.ts';
import { distance } from '../../../math/geometry.ts';
import { coreOf, isCmangos } from '../creature/attributes.ts';
import { startScriptedMove } from '../movement/movement.ts';
import { withinReach } from '../movement/travel.ts';
import { isBeyond, rangeBetween, reachesOf } from './body.ts';
import { areFighting, pacifism, startAttack } from './fight.ts';
import { attitudeOf, factionOf, fightBlocker } from './hostility.ts';
import { canSee, yards } from './senses.ts';
import { type Call, COMBAT, type CombatWorld } from './state.ts';

const FIRST_CALL = { cmangosMs: 2000, vmangosMs: 1500, vmangosRadius: 10 };
/** Further than this from its spawn point, one in VMaNGOS calls every second. */
const CALLS_BEYOND = 10;
const BACK_OFF_YARDS = 10;
export const BYSTANDER = { radius: 5, afterMs: 2000 };
/** How far a stored position and a body can put someone from where they truly are. */
export const SEARCH_MARGIN = 12;
const MAX_UNHEARD = 8;

const callsAtAll = (world: CombatWorld, entity: Entity): boolean =>
  world.templateOf(entity).helpRange > 0 &&
  world.templateOf(entity).callsForHelp &&
  world.columns.owner[entity] < 0 &&
  !world.isPlayer(entity) &&
  !pacifism(world, entity);

const isFriend = (world: CombatWorld, friend: Entity, caller: Entity): boolean =>
  friend !== caller &&
  world.columns.owner[friend] < 0 &&
  world.isCreature(friend) &&
  attitudeOf(world, friend, caller) === 'friendly';

/** Why a friend would not come, however near it is. */
function helpBlocker(world: CombatWorld, friend: Entity, caller: Entity, enemy: Entity): string | undefined {
  const mayBeBusy = isCmangos(world, caller) && world.settings.dungeon && !areFighting(world, friend, enemy);
  if (world.columns.combat[friend] !== COMBAT.none && !mayBeBusy) return 'it is in a fight already';
  if (!world.templateOf(friend).answersCalls) return 'its template answers no calls';
  const attitude = attitudeOf(world, friend, enemy);
  if (isCmangos(world, caller) ? attitude !== 'hostile' : attitude === 'friendly')
    return `it is ${attitude} towards ${world.mention(enemy)}`;
  if (isCmangos(world, caller) && world.templateOf(friend).critter) return 'it is a critter';
  return (
    pacifism(world, friend) ??
    fightBlocker(world, friend, enemy) ??
    (canSee(world, caller, friend) ? undefined : 'it is out of sight')
  );
}

const heeds = (world: CombatWorld, helper: Entity, flag: number): boolean =>
  (factionOf(world, helper).flags & flag) !== 0;

/** Why a call of this radius does not reach a friend. */
function outOfRange(world: CombatWorld, caller: Entity, friend: Entity, radius: number): string | undefined {
  const [away, reach] = [rangeBetween(world, caller, friend), radius + reachesOf(world, caller, friend)];
  return isBeyond(world, caller, away, reach)
    ? `${yards(away)} away, and the call reaches ${formatNumber(reach, 1)}`
    : undefined;
}

/** Those that a call of this radius could reach, and a few more, nearest first. */
const friendsAround = (world: CombatWorld, caller: Entity, radius: number, withBusy = true): Entity[] =>
  world.neighbours.within(
    world.positionOf(caller),
    radius + (isCmangos(world, caller) ? SEARCH_MARGIN : 0),
    (friend) => (withBusy || world.columns.combat[friend] === COMBAT.none) && isFriend(world, friend, caller),
  );

const callBlocker = (
  world: CombatWorld,
  friend: Entity,
  caller: Entity,
  enemy: Entity,
  radius: number,
): string | undefined =>
  outOfRange(world, caller, friend, radius) ??
  helpBlocker(world, friend, caller, enemy) ??
  (heeds(world, friend, FACTION_FLAG.answersCalls | FACTION_FLAG.fleesFromCalls)
    ? undefined
    : 'its faction lacks flag 0x1, and so answers no calls');

/** Those who would come, nearest first. */
export const helpersNear = (world: CombatWorld, caller: Entity, enemy: Entity, radius: number): Entity[] =>
  friendsAround(world, caller, radius).filter(
    (friend) =>
      !callBlocker(world, friend, caller, enemy, radius) &&
      !heeds(world, friend, FACTION_FLAG.fleesFromCalls),
  );

function backOff(world: CombatWorld, entity: Entity, enemy: Entity, cause: EventId): void {
  if (world.entities[entity].scriptedMove) return;
  const from = world.positionOf(entity);
  const goal = pointToward(from, bearingFrom(world.positionOf(enemy), from), BACK_OFF_YARDS);
  const event = world.report(entity, {
    type: 'back-off',
    text: `Backs away from ${world.mention(enemy)}, as its faction does when called`,
    cause,
  });
  startScriptedMove(world, entity, withinReach(world, from, goal), { facing: null, point: 0, cause: event });
}

function answer(
  world: CombatWorld,
  helper: Entity,
  { caller, enemy, cause }: Omit<Call, 'reason' | 'at'>,
  text: string,
): void {
  if (heeds(world, helper, FACTION_FLAG.fleesFromCalls)) backOff(world, helper, enemy, cause);
  else startAttack(world, helper, enemy, { how: 'help', from: caller, text, cause });
}

/** Friends within the radius join at once. */
export function callForHelp(world: CombatWorld, caller: Entity, radius: number, cause: EventId): void {
  const enemy = world.columns.target[caller];
  for (const helper of enemy < 0 ? [] : friendsAround(world, caller, radius)) {
    if (callBlocker(world, helper, caller, enemy, radius)) continue;
    const away = `${yards(rangeBetween(world, caller, helper))} (radius ${formatNumber(radius + reachesOf(world, caller, helper), 1)})`;
    answer(
      world,
      helper,
      { caller, enemy, cause },
      `Answers a call for help from ${world.mention(caller)} at ${away}`,
    );
  }
}

/** For the viewer: how far its first call reaches an ordinary friend. */
export function showCallRadius(world: CombatWorld, entity: Entity): void {
  const { helpRange, reach } = world.templateOf(entity);
  const radius = isCmangos(world, entity) ? helpRange + reach + MIN_REACH : FIRST_CALL.vmangosRadius;
  world.columns.callRadius[entity] = callsAtAll(world, entity) ? radius : 0;
}

/** Who is called is settled now, and they join a moment later. In VMaNGOS only its own faction template does, and calls no further. */
export function makeFirstCall(world: CombatWorld, caller: Entity, enemy: Entity, cause: EventId): void {
  const { fight } = world.change(caller);
  if (!fight || fight.caller >= 0 || !callsAtAll(world, caller)) return;
  const [byCmangos, { faction }] = [isCmangos(world, caller), world.columns];
  const radius = byCmangos ? world.templateOf(caller).helpRange : FIRST_CALL.vmangosRadius;
  const helpers: Entity[] = [];
  fight.unheard = [];
  for (const friend of friendsAround(world, caller, radius, !!world.settings.dungeon)) {
    const isBusy = world.columns.combat[friend] !== COMBAT.none;
    const isOtherKind =
      !byCmangos &&
      (faction[friend] !== faction[caller] || heeds(world, friend, FACTION_FLAG.fleesFromCalls));
    const reason = isOtherKind
      ? 'only its own faction template is called'
      : callBlocker(world, friend, caller, enemy, radius);
    if (!reason) helpers.push(friend);
    else if (!isBusy && fight.unheard.length < MAX_UNHEARD) fight.unheard.push({ friend, reason });
  }
  if (helpers.length === 0) return;
  const delayMs = byCmangos ? FIRST_CALL.cmangosMs : FIRST_CALL.vmangosMs;
  const text = `Calls to ${helpers.map((helper) => world.mention(helper)).join(', ')} for help. The call lands in ${delayMs / 1000} s`;
  const event = world.report(caller, { type: 'call', text, cause, aside: true });
  world.calls.push({ reason: 'help', at: world.tickAfter(delayMs), caller, enemy, cause: event, helpers });
}

const clockOf = (world: CombatWorld, event: EventId): string =>
  formatClock(tickOfEvent(event) * world.settings.tickMs);

export function answerFirstCall(world: CombatWorld, call: Call): void {
  const { caller, enemy, cause, helpers = [] } = call;
  const byCmangos = isCmangos(world, caller);
  const delay = formatNumber((world.tick - tickOfEvent(cause)) * world.tickSeconds, 1);
  const called = `${world.mention(caller)} called for help at ${clockOf(world, cause)}`;
  for (const helper of helpers.filter((each) => world.columns.alive[each])) {
    if (byCmangos && !world.entities[caller].fight)
      world.report(helper, {
        type: 'call',
        text: `Does not come: ${called}, and was out of combat when the call landed ${delay} s later`,
        cause,
        aside: true,
      });
    else if (world.columns.combat[helper] === COMBAT.none || (byCmangos && world.settings.dungeon)) {
      answer(
        world,
        helper,
        call,
        `Comes to help against ${world.mention(enemy)}: ${called}, and the call landed ${delay} s later`,
      );
      const { fight } = world.change(helper);
      if (fight && !byCmangos) fight.caller = caller;
    }
  }
}

/** Why it does not join the fight of a friend that it passes, or that passes it. */
function bystanderBlocker(world: CombatWorld, entity: Entity, friend: Entity): string | undefined {
  const [{ fight }, enemy] = [world.entities[friend], world.columns.target[friend]];
  if (!fight || enemy < 0 || !isFriend(world, entity, friend) || !isFriend(world, friend, entity))
    return 'it is no friend in a fight';
  const [away, reach] = [
    rangeBetween(world, entity, friend),
    BYSTANDER.radius + reachesOf(world, entity, friend),
  ];
  if (isBeyond(world, entity, away, reach))
    return `${yards(away)} away, and a bystander joins within ${formatNumber(reach, 1)}`;
  if (world.tick < tickOfEvent(fight.cause) + world.ticksIn(BYSTANDER.afterMs))
    return 'its fight is not yet 2 s old';
  if (![entity, friend].every((each) => world.templateOf(each).callsForHelp))
    return 'one of them has extra flag 0x800';
  return helpBlocker(world, entity, friend, enemy);
}

export function joinAsBystander(world: CombatWorld, entity: Entity, friend: Entity): void {
  const { fight } = world.entities[friend];
  if (!fight || bystanderBlocker(world, entity, friend)) return;
  const text = `Joins ${world.mention(friend)}, whose fight it notices from ${yards(rangeBetween(world, entity, friend))}`;
  startAttack(world, entity, world.columns.target[friend], {
    how: 'help',
    from: friend,
    text,
    cause: fight.cause,
  });
}

/** For "why not": each friend near by that is in a fight, and what keeps it from joining. */
export function helpOptions(world: CombatWorld, entity: Entity): Candidate[] {
  const fighting = friendsAround(world, entity, FIRST_CALL.vmangosRadius + SEARCH_MARGIN).filter(
    (friend) => world.entities[friend].fight,
  );
  const callers = world.entities.flatMap(({ fight }, caller) =>
    fight?.unheard.some(({ friend }) => friend === entity) ? caller : [],
  );
  const pending = world.calls.filter(({ helpers }) => helpers?.includes(entity));
  return [...new Set([...pending.map(({ caller }) => caller), ...callers, ...fighting])].map((caller) => {
    const [{ fight }, call] = [world.entities[caller], pending.find((each) => each.caller === caller)];
    const missed = fight?.unheard.find(({ friend }) => friend === entity)?.reason;
    const reasons = [
      call &&
        `it was called at ${clockOf(world, call.cause)}, and the call lands in ${formatNumber((call.at - world.tick) * world.tickSeconds, 1)} s`,
      missed && fight && `at the call of ${clockOf(world, fight.cause)}: ${missed}`,
      !call &&
        !missed &&
        (callsAtAll(world, caller) ? 'it was not near when that one called' : 'that one calls nobody'),
      !call &&
        isCmangos(world, entity) &&
        `now: ${bystanderBlocker(world, entity, caller) ?? 'near enough, but only motion causes a look'}`,
    ];
    return {
      label: world.mention(caller),
      verdict: call ? 'lost' : 'blocked',
      reason: reasons.filter(Boolean).join('; '),
    };
  });
}

/** VMaNGOS's creatures keep calling while they fight away from their spawn points. */
export function callIfAway(world: CombatWorld, entity: Entity): void {
  if (coreOf(world, entity) === 'cmangos') return;
  const { fight } = world.entities[entity];
  if (!fight || !callsAtAll(world, entity)) return;
  if (distance(world.positionOf(entity), world.spawnOf(entity).home) > CALLS_BEYOND)
    callForHelp(world, entity, world.templateOf(entity).helpRange, fight.targetCause);
}
