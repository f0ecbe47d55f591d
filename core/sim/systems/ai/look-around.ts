// Aggro by proximity. Players and VMaNGOS's creatures look once a second. CMaNGOS's go by notice-motion.ts.
import { getOrAdd } from '../../../base/collections.ts';
import type { Entity } from '../../../base/ids.ts';
import { attitudeBetween } from '../../../content/world/factions.ts';
import { Neighbours } from '../../kernel/neighbours.ts';
import { pacifism, startAttack } from '../combat/fight.ts';
import { callIfAway } from '../combat/help.ts';
import { factionOf, fightBlocker, playerBehind } from '../combat/hostility.ts';
import { aggroRadiusAtLevel, MAX_LEVEL_BONUS, type Sighting, unseen } from '../combat/senses.ts';
import { COMBAT } from '../combat/state.ts';
import { isCmangos } from '../creature/attributes.ts';
import { GUARD_ALARM_RADIUS } from './builtin/guard.ts';
import { type AiWorld, behaviourOf, driverOf } from './state.ts';

const LOOK_MS = 1000;

/** Why it would start no fight with anyone just now. */
export function perceptionBlocker(world: AiWorld, entity: Entity): string | undefined {
  if (world.columns.combat[entity] === COMBAT.evading) return 'it is evading';
  return pacifism(world, entity) ?? behaviourOf(world, entity).perception?.blocker(world, entity);
}

export function sightingOf(world: AiWorld, entity: Entity, other: Entity): Sighting {
  const sighting =
    behaviourOf(world, entity).perception?.sight(world, entity, other) ?? unseen('it does not look out');
  const blocker = sighting.sees && fightBlocker(world, entity, other);
  return blocker ? unseen(blocker) : sighting;
}

function strangersWithin(world: AiWorld, entity: Entity, radius: number, neighbours: Neighbours): number[] {
  const enemies = world.entities[entity].fight?.threats ?? [];
  return neighbours.within(
    world.positionOf(entity),
    radius,
    (other) => other !== entity && !world.isObject(other) && !enemies.some(({ enemy }) => enemy === other),
  );
}

/** Everyone whom it could notice at any level, nearest first. */
export function unitsInReach(world: AiWorld, entity: Entity): number[] {
  const reach = Math.max(world.templateOf(entity).detection + MAX_LEVEL_BONUS, GUARD_ALARM_RADIUS);
  return strangersWithin(world, entity, reach, world.neighbours);
}

/** Nobody is noticed from further away than one of this level. A pet counts as its player, alive or not. */
export function lowestLevel(world: AiWorld): number {
  const { alive, level } = world.columns;
  let lowest = Infinity;
  for (let entity = 0; entity < world.entities.length; entity++)
    if (alive[entity] ? !world.isObject(entity) : world.isPlayer(entity))
      lowest = Math.min(lowest, level[entity]);
  return lowest;
}

/** By faction, an index of all who could be its enemies. Most factions have none, and then nobody need look. */
function possibleEnemies(world: AiWorld): Map<number, Neighbours | undefined> {
  const { alive, faction } = world.columns;
  const members = new Map<number, number[]>();
  // Reputation can turn anyone against a player, or a player's pet.
  const ofPlayers: number[] = [];
  for (let entity = 0; entity < world.entities.length; entity++) {
    if (!alive[entity]) continue;
    if (world.actorEntities.length > 0 && playerBehind(world, entity) >= 0) ofPlayers.push(entity);
    else getOrAdd(members, faction[entity], () => []).push(entity);
  }
  const present = [...members.values()].map((entities) => ({
    entities,
    faction: factionOf(world, entities[0]),
  }));
  const indexes = new Map<string, Neighbours>();
  return new Map(
    present.map(({ faction: own }) => {
      const hated = present.filter((other) => attitudeBetween(own, other.faction) === 'hostile');
      const build = (): Neighbours =>
        new Neighbours(world.columns, [...ofPlayers, ...hated.flatMap(({ entities }) => entities)]);
      return [
        own.id,
        hated.length + ofPlayers.length > 0
          ? getOrAdd(indexes, String(hated.map((other) => other.faction.id)), build)
          : undefined,
      ];
    }),
  );
}

export function lookAround(world: AiWorld): void {
  if (world.tick % world.ticksIn(LOOK_MS) !== 0) return;
  const { alive, faction, combat } = world.columns;
  let enemies: ReturnType<typeof possibleEnemies> | undefined;
  let level: number | undefined;
  for (let entity = 0; entity < world.entities.length; entity++) {
    if (!alive[entity] || isCmangos(world, entity)) continue;
    enemies ??= possibleEnemies(world);
    if (combat[entity] === COMBAT.fighting) callIfAway(world, entity);
    const alarmRadius = driverOf(world, entity)?.behaviour.perception?.alarmRadius ?? 0;
    const neighbours =
      alarmRadius > 0 || playerBehind(world, entity) >= 0 ? world.neighbours : enemies.get(faction[entity]);
    if (!neighbours || !behaviourOf(world, entity).perception || perceptionBlocker(world, entity)) continue;
    level ??= lowestLevel(world);
    const reach = Math.max(aggroRadiusAtLevel(world, entity, level), alarmRadius);
    for (const other of strangersWithin(world, entity, reach, neighbours)) {
      const { sees, text } = sightingOf(world, entity, other);
      if (!sees) continue;
      startAttack(world, entity, other, { how: 'proximity', text, source: world.spawnOf(entity).source });
      break;
    }
  }
}
