import { creatureId, type EventId, mention } from '../base/events.ts';
import { baseName } from '../base/text.ts';
import { findScripts } from '../content/world/scripts.ts';
import { type Intervention, tickOfIntervention } from '../scenario/interventions.ts';
import { interventionRef } from '../scenario/scenario-rows.ts';
import { remove } from '../spawn/life.ts';
import { forceSpawn, updatePopulation } from '../spawn/population.ts';
import { setRunning, setWorldstate } from './facts.ts';
import { teleport } from './movement/locomotion.ts';
import { travel } from './movement/travel.ts';
import { startScript } from './script-queue.ts';
import type { World } from './world.ts';

/** Records what the scenario did, and returns that event. */
type Announce = (text: string) => EventId;

/** Whoever is on the way finds it again, since it may now cross a wall. */
function rerouteEveryone(world: World): void {
  const { moving, flying, speed, leader, wakeAt } = world.columns;
  world.entities.forEach(({ route }, entity) => {
    if (leader[entity] >= 0) wakeAt[entity] = world.tick;
    else if (moving[entity] && !flying[entity])
      travel(world, entity, route[route.length - 1], speed[entity], {});
  });
}

function actOnCreature(
  world: World,
  { kill, despawn, respawn, teleport: moved, to }: Intervention,
  announce: Announce,
): void {
  const id = creatureId(kill ?? despawn ?? respawn ?? moved ?? 0);
  const entity = world.entityOf(id);
  const isAlive = world.columns.alive[entity] === 1;
  if (isAlive === (respawn !== undefined)) {
    announce(`Leaves ${mention(id)} as it is, since it is ${isAlive ? 'alive already' : 'not alive'}`);
  } else if (respawn !== undefined) {
    forceSpawn(world, entity, announce(`Respawns ${mention(id)}`));
  } else if (to) {
    const [x, y, z = world.columns.z[entity]] = to;
    world.emit(world.entities[entity], {
      type: 'teleport',
      text: `Is moved to ${x}, ${y}`,
      cause: announce(`Teleports ${mention(id)}`),
    });
    teleport(world, entity, { x: x + 0, y: y + 0, z: z + 0 });
    world.columns.wakeAt[entity] = world.tick;
  } else {
    const cause = announce(`${kill === undefined ? 'Despawns' : 'Kills'} ${mention(id)}`);
    remove(world, entity, kill === undefined ? 'despawned' : 'died', { text: 'by intervention', cause });
  }
}

function carryOut(world: World, intervention: Intervention, announce: Announce): void {
  const {
    overlay,
    script,
    table,
    source,
    worldstate,
    value = 1,
    gameEvent,
    holiday,
    running = true,
  } = intervention;
  const verb = running ? 'Starts' : 'Stops';
  if (overlay !== undefined) {
    world.applyOverlay(baseName(overlay));
    announce(`Applies the overlay ${baseName(overlay)}`);
    rerouteEveryone(world);
  } else if (script !== undefined) {
    const [key] = findScripts(world.definitions.scripts, script, table);
    startScript(
      world,
      key,
      source === undefined ? -1 : world.entityOf(creatureId(source)),
      -1,
      announce(`Calls script ${script}`),
    );
  } else if (worldstate !== undefined) {
    setWorldstate(world, worldstate, value, announce(`Sets worldstate ${worldstate} to ${value}`));
  } else if (gameEvent !== undefined) {
    setRunning(world, 'gameEvents', gameEvent, running, announce(`${verb} game event ${gameEvent}`));
  } else if (holiday !== undefined) {
    setRunning(world, 'holidays', holiday, running, announce(`${verb} holiday ${holiday}`));
  } else {
    actOnCreature(world, intervention, announce);
  }
}

/** Carries out what the scenario has planned for this tick, in order. The world settles after each. */
export function intervene(world: World): void {
  world.settings.interventions.forEach((intervention, index) => {
    if (tickOfIntervention(intervention, world.settings.tickMs) !== world.tick) return;
    const announce: Announce = (text) =>
      world.emit(world.subjectFor(-1), { type: 'intervention', text, source: interventionRef(index) });
    carryOut(world, intervention, announce);
    updatePopulation(world);
  });
}
