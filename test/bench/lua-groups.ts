import { Simulation } from '../../core/sim/simulation.ts';
import { luaModule, skirmishOf } from '../support/skirmishes.ts';
import { plan } from '../support/worlds.ts';
import { report, timed } from './timing.ts';

const TICKS = 600;
const MODULES = [
  luaModule('Hurt', 'function CanUpdate() return Units.GetUnitHealth(me) < 50 end', { priority: 0 }),
  luaModule('Stall', 'function CanUpdate() return EcoState.IsStallingMetal() end', { priority: 1 }),
  luaModule(
    'Roam',
    `function Update()
    if not Units.IsUnitIdle(me) then return false end
    local x, y, z = Units.GetUnitPos(me)
    give(me, { type = CMD.CMD_MOVE, args = { x + math.random(-20, 20), y, z + math.random(-20, 20) } })
  end`,
  ),
];

function run(groups) {
  const simulation = Simulation.start(plan('', skirmishOf(MODULES, [[['helper', 0, 0, groups]]])).setup);
  const { ms } = timed(() => {
    while (simulation.tick < TICKS) simulation.step();
  });
  return { simulation, ms };
}

export function benchLuaGroups() {
  run(50);
  const [few, many] = [run(50), run(500)];
  const snapshot = timed(() => many.simulation.snapshot());
  console.log('Lua groups of one unit, each with three modules, for a minute');
  report(`${few.simulation.world.skirmish.squads.length} groups`, few.ms);
  report(`${many.simulation.world.skirmish.squads.length} groups`, many.ms);
  report(
    `a snapshot of them, of ${(snapshot.result.length / 1e6).toFixed(1)} MB before compression`,
    snapshot.ms,
  );
  console.log(
    `  They run at ${((100 * TICKS) / many.ms).toFixed(0)} times real time, and each costs ${(many.ms / few.ms / 10).toFixed(2)} of what it does among 50`,
  );
}
