import { MASK } from '../../content/world/factions.ts';
import { attitudeOf, factionOf, isAssumed, playerBehind, standingWith } from '../../sim/combat/hostility.ts';
import { aggroRadius, lookAt, type Sighting, unseen } from '../../sim/combat/senses.ts';
import type { World } from '../../sim/world.ts';
import type { Behaviour } from './behaviour.ts';
import { BASIC, whileUnengaged } from './fighter.ts';

export const GUARD_ALARM_RADIUS = 30;

/** What a player has done to be attacked from further away. */
function offenceOf(world: World, guard: number, other: number): string | undefined {
  const player = playerBehind(world, other);
  if (player < 0 || attitudeOf(world, guard, other) === 'friendly') return undefined;
  if (world.actorOf(player)?.flagged) return 'who is flagged';
  const victim = world.columns.target[other];
  return victim >= 0 && attitudeOf(world, guard, victim) === 'friendly'
    ? `who is attacking ${world.mention(victim)}`
    : undefined;
}

function dislikeOf(world: World, guard: number, other: number): string | undefined {
  const [attitude, theirs] = [attitudeOf(world, guard, other), factionOf(world, other)];
  const standing = standingWith(world, playerBehind(world, other), factionOf(world, guard)) ?? 0;
  if (standing < 0) return `whose reputation is ${standing}`;
  if (attitude === 'hostile') return 'who is an enemy';
  // Every unknown faction is taken to be hostile to players, which would set guards on whole towns.
  return attitude === 'neutral' && !isAssumed(theirs) && theirs.hostile & MASK.player
    ? 'who is hostile to players'
    : undefined;
}

function sight(world: World, guard: number, other: number): Sighting {
  const offence = offenceOf(world, guard, other);
  const grounds = offence ?? dislikeOf(world, guard, other);
  if (!grounds)
    return unseen(`it is ${attitudeOf(world, guard, other)} towards them, and they have given no offence`);
  const radius = Math.max(aggroRadius(world, guard, other), offence ? GUARD_ALARM_RADIUS : 0);
  const { sees, text } = lookAt(world, guard, other, radius, !world.isPlayer(other));
  return { sees, text: sees ? `${text}, ${grounds}` : text };
}

export const GUARD: Behaviour = { ...BASIC, watch: { obstacle: whileUnengaged, sight } };
