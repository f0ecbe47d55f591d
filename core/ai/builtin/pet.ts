import { PI } from '../../math/trig.ts';
import { COMBAT, stateIndex } from '../../sim/columns.ts';
import { isInMelee, isStunned } from '../../sim/combat/body.ts';
import { pacifism, startAttack } from '../../sim/combat/fight.ts';
import { unseen } from '../../sim/combat/senses.ts';
import { takeTarget, type TargetChoice, targetByThreat } from '../../sim/combat/threat.ts';
import { conductOf } from '../../sim/conduct.ts';
import { follow } from '../../sim/movement/movement.ts';
import type { Fight } from '../../sim/unit-state.ts';
import type { World } from '../../sim/world.ts';
import type { Behaviour } from './behaviour.ts';
import { fightTarget, fightToDecide, sightOfEnemy, whileUnengaged } from './fighter.ts';

const AT_HEEL = { angle: PI / 2, distance: 2 };
const RETURNING = stateIndex('catch-up');

/** It does not break crowd control, and on stay it fights only what it can reach. */
const wouldTake = (world: World, pet: number, enemy: number): boolean =>
  !isStunned(world, enemy) && (!conductOf(world, pet).stays || isInMelee(world, pet, enemy));

/** Its owner's victim first, and then its owner's attackers. */
export function ownersEnemies(world: World, pet: number, joinsUnasked: boolean): number[] {
  const { owner, target } = world.columns;
  const enemies = world.entities[owner[pet]]?.fight?.threats.map(({ enemy }) => enemy) ?? [];
  const victims = enemies.filter((enemy) => joinsUnasked && enemy === target[owner[pet]]);
  return [...victims, ...enemies.filter((enemy) => target[enemy] === owner[pet])];
}

function standByOwner(world: World, pet: number, joinsUnasked: boolean): void {
  const { fight } = world.entities[pet];
  if (pacifism(world, pet) || fight?.threats.some(({ enemy }) => wouldTake(world, pet, enemy))) return;
  const owner = world.columns.owner[pet];
  const enemy = ownersEnemies(world, pet, joinsUnasked || !!fight).find((each) =>
    wouldTake(world, pet, each),
  );
  if (enemy === undefined) return;
  const text = `Stands by ${world.mention(owner)} against ${world.mention(enemy)}`;
  startAttack(world, pet, enemy, {
    how: 'owner',
    from: owner,
    text,
    cause: world.entities[owner].fight?.cause,
  });
}

function keepTarget(world: World, pet: number, fight: Fight): TargetChoice {
  const byThreat = targetByThreat(world, pet, fight);
  const current = world.columns.target[pet];
  if (byThreat.enemy === fight.taunt?.enemy && world.tick < fight.taunt.until) return byThreat;
  return current >= 0 ? { enemy: current, why: 'is its target, which a pet keeps' } : byThreat;
}

function heel(world: World, pet: number): void {
  const { owner, leader, alive, steered } = world.columns;
  const master = owner[pet];
  if (!alive[master] || leader[pet] === master || steered[pet] || conductOf(world, pet).stays) return;
  const cause = world.entities[pet].cause;
  follow(
    world,
    pet,
    master,
    AT_HEEL,
    world.report(pet, { type: 'movement', text: `Follows its owner ${world.mention(master)}`, cause }),
  );
}

const pet = (
  choose: typeof keepTarget,
  joinsUnasked: (world: World, owner: number) => boolean,
): Behaviour => ({
  restless: true,
  watch: {
    obstacle(world, entity) {
      const { state, combat, owner } = world.columns;
      if (combat[owner[entity]] === COMBAT.evading) return 'its owner is evading';
      return state[entity] === RETURNING ? 'it is returning to its owner' : whileUnengaged(world, entity);
    },
    sight(world, entity, other) {
      if (world.templateOf(other).civilian) return unseen('pets leave civilians alone');
      return wouldTake(world, entity, other)
        ? sightOfEnemy(world, entity, other)
        : unseen('they are stunned, or out of its reach on stay');
    },
  },
  decide(world, entity) {
    standByOwner(world, entity, joinsUnasked(world, world.columns.owner[entity]));
    const fight = fightToDecide(world, entity);
    if (!fight) return;
    const choice = choose(world, entity, fight);
    const other = fight.threats.find(({ enemy }) => !isStunned(world, enemy))?.enemy ?? -1;
    takeTarget(
      world,
      entity,
      fight,
      isStunned(world, choice.enemy) ? { enemy: other, why: 'is not stunned' } : choice,
    );
  },
  act(world, entity) {
    fightTarget(world, entity);
    heel(world, entity);
  },
});

/** A player's pet joins its owner's attack only once it is in combat itself. */
export const PET = pet(keepTarget, (world, owner) => !world.isPlayer(owner));
export const EVENT_PET = pet(targetByThreat, () => true);
