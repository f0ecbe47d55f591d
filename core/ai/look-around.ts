// Aggro by proximity. Like the server, creatures look once a second and not at every tick.
import { attitudeBetween, type Faction } from '../content/world/factions.ts';
import { COMBAT } from '../sim/columns.ts';
import { pacifism, startAttack } from '../sim/combat/fight.ts';
import { callIfAway } from '../sim/combat/help.ts';
import { factionOf, fightObstacle } from '../sim/combat/hostility.ts';
import { MAX_LEVEL_BONUS, type Sighting, unseen } from '../sim/combat/senses.ts';
import type { World } from '../sim/world.ts';
import { GUARD, GUARD_ALARM_RADIUS } from './builtin/guard.ts';
import { behaviourOf } from './builtin/registry.ts';

const LOOK_MS = 1000;

/** Why it would start no fight with anyone just now. */
export function watchObstacle(world: World, entity: number): string | undefined {
  if (world.columns.combat[entity] === COMBAT.evading) return 'it is evading';
  return pacifism(world, entity) ?? behaviourOf(world, entity).watch?.obstacle(world, entity);
}

export function sightingOf(world: World, entity: number, other: number): Sighting {
  const sighting =
    behaviourOf(world, entity).watch?.sight(world, entity, other) ?? unseen('it does not look out');
  const obstacle = sighting.sees && fightObstacle(world, entity, other);
  return obstacle ? unseen(obstacle) : sighting;
}

/** Everyone whom it could possibly notice, nearest first. */
export function unitsInReach(world: World, entity: number): number[] {
  const reach = Math.max(world.templateOf(entity).detection + MAX_LEVEL_BONUS, GUARD_ALARM_RADIUS);
  const enemies = world.entities[entity].fight?.threats ?? [];
  return world.neighbours
    .within(world.positionOf(entity), reach)
    .filter(
      (other) =>
        other !== entity &&
        world.spawnOf(other).kind !== 'gameobject' &&
        !enemies.some(({ enemy }) => enemy === other),
    );
}

/** The factions on the map that have no enemy on it. Without actors that is usually all, and nobody need look. */
function factionsAtPeace(world: World): Set<number> {
  if (world.actorEntities.length > 0) return new Set();
  const { alive, faction } = world.columns;
  const present = new Map<number, Faction>();
  for (let entity = 0; entity < world.entities.length; entity++)
    if (alive[entity] && !present.has(faction[entity]))
      present.set(faction[entity], factionOf(world, entity));
  const all = [...present.values()];
  return new Set(
    all.filter((own) => all.every((other) => attitudeBetween(own, other) !== 'hostile')).map(({ id }) => id),
  );
}

export function lookAround(world: World): void {
  if (world.tick % world.ticksIn(LOOK_MS) !== 0) return;
  const { alive, faction, combat } = world.columns;
  const atPeace = factionsAtPeace(world);
  for (let entity = 0; entity < world.entities.length; entity++) {
    if (!alive[entity]) continue;
    if (combat[entity] === COMBAT.fighting) callIfAway(world, entity);
    const behaviour = behaviourOf(world, entity);
    if (
      !behaviour.watch ||
      (atPeace.has(faction[entity]) && behaviour !== GUARD) ||
      watchObstacle(world, entity)
    )
      continue;
    for (const other of unitsInReach(world, entity)) {
      const { sees, text } = sightingOf(world, entity, other);
      if (sees)
        startAttack(world, entity, other, { how: 'proximity', text, source: world.spawnOf(entity).source });
      if (sees) break;
    }
  }
}
