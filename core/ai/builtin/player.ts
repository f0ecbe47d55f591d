// A scripted player follows its route, attacks its targets on sight, and fights back unless it is passive.
import { spawnsNamed } from '../../scenario/cast-actors.ts';
import { lookAt, unseen } from '../../sim/combat/senses.ts';
import { takeTarget } from '../../sim/combat/threat.ts';
import { conductOf } from '../../sim/conduct.ts';
import type { World } from '../../sim/world.ts';
import type { Behaviour } from './behaviour.ts';
import { fightTarget, fightToDecide, sightOfEnemy } from './fighter.ts';

const targetsOf = (world: World, player: number): number[] =>
  (world.actorOf(player)?.targets ?? [])
    .flatMap((who) => spawnsNamed(world.definitions, who))
    .map((id) => world.entityOf(id));

export const PLAYER: Behaviour = {
  watch: {
    obstacle: (world, player) => (world.entities[player].fight ? 'it is in a fight already' : undefined),
    sight(world, player, other) {
      if (targetsOf(world, player).includes(other))
        return lookAt(world, player, other, world.templateOf(player).detection, false);
      return conductOf(world, player).stance === 'aggressive'
        ? sightOfEnemy(world, player, other)
        : unseen('they are not among its targets');
    },
  },
  decide(world, player) {
    const fight = fightToDecide(world, player);
    if (!fight || world.columns.target[player] >= 0) return;
    const listed = targetsOf(world, player).find((target) =>
      fight.threats.some(({ enemy }) => enemy === target),
    );
    takeTarget(
      world,
      player,
      fight,
      listed === undefined
        ? { enemy: fight.threats[0].enemy, why: 'has hurt it most' }
        : { enemy: listed, why: 'is next among its targets' },
    );
  },
  act: fightTarget,
};
