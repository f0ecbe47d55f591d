import { evade } from '../../sim/combat/evade.ts';
import { startFlight } from '../../sim/combat/flight.ts';
import type { Signal } from '../../sim/signals.ts';
import type { World } from '../../sim/world.ts';
import type { Behaviour } from './behaviour.ts';
import { INERT } from './fighter.ts';

const FLIGHT_MS = 30_000;

export function startle(world: World, { entity, other, event }: Signal): void {
  const { fight } = world.entities[entity];
  if (fight && !fight.flight && other >= 0)
    startFlight(world, entity, fight, other, FLIGHT_MS, false, { cause: event });
}

export const CRITTER: Behaviour = {
  ...INERT,
  decide(world, entity) {
    INERT.decide(world, entity);
    const { fight } = world.entities[entity];
    if (fight && world.tick >= fight.extendedAt + world.ticksIn(FLIGHT_MS))
      evade(world, entity, { text: '30 s after it was last hit', cause: fight.cause });
  },
};
