import { isCasting } from '../../sim/combat/body.ts';
import { attitudeOf, fightObstacle } from '../../sim/combat/hostility.ts';
import { canSee } from '../../sim/combat/senses.ts';
import { type Cast, castObstacle, castSpell } from '../../sim/combat/spells.ts';
import { changeConduct, conductOf } from '../../sim/conduct.ts';
import type { World } from '../../sim/world.ts';
import type { Behaviour } from './behaviour.ts';
import { INERT } from './fighter.ts';
import { ownersEnemies } from './pet.ts';
import { ownSpells } from './spell-list.ts';

const DEFAULT_RANGE = 20;

/** Its last victim, then its owner's opponent, then the nearest enemy in range. */
function victimOf(world: World, totem: number, cast: Cast): number | undefined {
  const range = world.settings.spells[cast.spell].range ?? DEFAULT_RANGE;
  const near = world.neighbours.within(world.positionOf(totem), range);
  const hostile = near.filter((other) => attitudeOf(world, totem, other) === 'hostile');
  return [conductOf(world, totem).marks.victim, ...ownersEnemies(world, totem, true), ...hostile].find(
    (other) =>
      near.includes(other) &&
      !fightObstacle(world, totem, other) &&
      canSee(world, totem, other) &&
      !castObstacle(world, totem, other, cast),
  );
}

/** A spell without a cast time is applied once. One with a cast time is an attack, and is cast again and again. */
export const TOTEM: Behaviour = {
  ...INERT,
  restless: true,
  act(world, totem) {
    const [cast] = ownSpells(world, totem);
    if (!cast || isCasting(world, totem)) return;
    const isAttack = (world.settings.spells[cast.spell]?.castTime ?? 0) > 0;
    const target = isAttack
      ? victimOf(world, totem, cast)
      : conductOf(world, totem).marks.victim === undefined
        ? totem
        : undefined;
    if (target === undefined) return;
    changeConduct(world, totem).marks.victim = target;
    castSpell(world, totem, target, cast, {
      cause: world.entities[totem].cause,
      source: world.spawnOf(totem).source,
    });
  },
};
