// A skirmish's part in the tick. A frame is a tick: even ones update the economy, and odd ones the groups.
import { pointToward } from '../../math/bearings.ts';
import { teamRef } from '../../scenario/scenario-rows.ts';
import type { Signal } from '../../sim/signals.ts';
import type { World } from '../../sim/world.ts';
import { checkMemory } from './call-ins.ts';
import { ECONOMY_TICKS, updateEconomy } from './economy.ts';
import { addFigure } from './figures.ts';
import { middleOf } from './intel.ts';
import { loadModules } from './load-modules.ts';
import { notify } from './manager.ts';
import { followOrders } from './orders.ts';
import { pointOn } from './planning.ts';
import { updateSquad } from './stack.ts';
import { type Battlefield, defOf, hasSkirmish, isFinished, type Squad } from './state.ts';
import { showTasks } from './task-holder.ts';
import { advanceUnit, beginUnit, endUnit } from './units.ts';
import { fireWeapons } from './weapons.ts';

/** Units that start at one position stand in a spiral about it. */
const SPIRAL = { turn: 2.4, spacings: 0.3 };

function locate(world: Battlefield, { entity, members }: Squad): void {
  const { x, y, z } = middleOf(world, members);
  [world.columns.x[entity], world.columns.y[entity], world.columns.z[entity]] = [x, y, z];
}

export function beginSkirmish(world: World): void {
  if (!hasSkirmish(world)) return;
  const {
    skirmish,
    armies: { settings, defs },
  } = world;
  skirmish.teams = settings.teams.map(({ name, metal, energy }, team) => ({
    entity: addFigure(world, 'team', name, { team, source: teamRef(team) }),
    stock: { metal, energy },
    storage: { metal, energy },
    asked: { metal: 0, energy: 0 },
    reclaimed: 0,
    samples: { metal: [], energy: [] },
    units: [],
    stopped: false,
  }));
  loadModules(world);
  settings.teams.forEach(({ units, metal, energy }, team) => {
    const cause = world.report(skirmish.teams[team].entity, {
      type: 'team',
      text: `Starts with ${metal} metal and ${energy} energy`,
      source: teamRef(team),
    });
    for (const { def: name, position, count } of units) {
      for (const def of defs.filter((each) => each.name === name.toLowerCase())) {
        for (let i = 0; i < count; i++) {
          const { x, y } = pointToward(
            pointOn(world, position[0], position[1]),
            SPIRAL.turn * i,
            SPIRAL.spacings * settings.spacing * Math.sqrt(i),
          );
          advanceUnit(
            world,
            beginUnit(world, team, def, { ...pointOn(world, x, y), heading: 0 }, -1, cause),
            1,
            cause,
          );
        }
      }
    }
  });
  updateEconomy(world);
  for (const squad of skirmish.squads) locate(world, squad);
}

function updateSquads(world: Battlefield): void {
  const { skirmish } = world;
  for (const task of skirmish.tasks) if (task.target >= 0) task.place = world.positionOf(task.target);
  for (const squad of skirmish.squads) {
    locate(world, squad);
    if (!skirmish.teams[squad.team].stopped) updateSquad(world, squad);
  }
  checkMemory(world);
}

export function runSkirmish(world: World): void {
  if (!hasSkirmish(world)) return;
  if (world.tick % ECONOMY_TICKS === 0) updateEconomy(world);
  else updateSquads(world);
  for (const entity of world.skirmish.teams.flatMap(({ units }) => units)) {
    if (!world.columns.alive[entity] || !isFinished(world, entity)) continue;
    fireWeapons(world, entity);
    followOrders(world, entity);
  }
  showTasks(world);
}

/** Movement keeps everyone on the ground, and water is at height 0. */
export function floatUnits(world: World): void {
  if (!hasSkirmish(world)) return;
  const { z } = world.columns;
  for (const { units } of world.skirmish.teams)
    for (const entity of units) if (z[entity] < 0 && defOf(world, entity).floats) z[entity] = 0;
}

export function tellSkirmish(world: World, { what, entity, other, event }: Signal): void {
  if (!hasSkirmish(world) || !world.entities[entity].unit) return;
  if (what === 'hit' && world.columns.alive[entity])
    notify(world, entity, 'UnitDamaged', [other < 0 ? undefined : other], event);
  if (what === 'died' || what === 'despawned') endUnit(world, entity, what === 'died', event);
}
