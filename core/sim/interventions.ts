import { baseName } from '../base/text.ts';
import { interventionRef } from '../scenario/scenario-rows.ts';
import { tickOfIntervention } from '../scenario/settings.ts';
import { travel } from './movement/travel.ts';
import type { Subject } from './state.ts';
import type { World } from './world.ts';

const GROUND: Subject = { id: 'world:ground', draws: {} };

/** Whoever is on the way finds it again, since it may now cross a wall. */
function rerouteEveryone(world: World): void {
  const { moving, flying, speed, leader, wakeAt } = world.columns;
  world.entities.forEach(({ route }, entity) => {
    if (leader[entity] >= 0) wakeAt[entity] = world.tick;
    else if (moving[entity] && !flying[entity])
      travel(world, entity, route[route.length - 1], speed[entity], {});
  });
}

/** Carries out what the scenario has planned for this tick. */
export function intervene(world: World): void {
  world.settings.interventions.forEach((intervention, index) => {
    if (tickOfIntervention(intervention, world.settings) !== world.tick) return;
    const overlay = baseName(intervention.overlay);
    world.applyOverlay(overlay);
    world.emit(GROUND, {
      type: 'overlay',
      text: `Takes the overlay ${overlay}`,
      source: interventionRef(index),
    });
    rerouteEveryone(world);
  });
}
