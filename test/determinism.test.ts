import { describe, expect, test } from 'vitest';
import { planRun } from '../core/run/plan.ts';
import { Simulation } from '../core/sim/simulation.ts';
import { gather } from '../host/files/gather.ts';
import { loadInputs } from '../host/files/load-inputs.ts';
import { DEMO, hasShared, ZULGURUB } from './support/paths.ts';
import { plan, spawn } from './support/worlds.ts';

const setupOf = (paths, overrides = {}) => planRun(loadInputs(gather(paths)), overrides).setup;

function after(ticks, setup) {
  const simulation = Simulation.start(setup);
  while (simulation.tick < ticks) simulation.step();
  return simulation;
}

describe.for([
  { name: 'the demo', paths: [DEMO], ticks: 1500, available: true },
  { name: "Zul'Gurub", paths: [ZULGURUB], ticks: 300, available: hasShared },
])('$name', ({ paths, ticks, available }) => {
  test.skipIf(!available)('restoring from a snapshot at every tick changes no hash, event or state', () => {
    const setup = setupOf(paths);
    const straight = Simulation.start(setup);
    let restored = Simulation.start(setup);
    while (straight.tick < ticks) {
      restored = Simulation.restore(setup, restored.snapshot());
      straight.step();
      restored.step();
      expect([restored.hash, restored.events]).toEqual([straight.hash, straight.events]);
    }
    expect(Buffer.from(restored.snapshot()).equals(straight.snapshot())).toBe(true);
  });

  test.skipIf(!available)('the same seed gives the same hash, and another seed gives other places', () => {
    const [first, again, other] = [5, 5, 6].map((seed) => after(100, setupOf(paths, { seed })));
    expect(again.hash).toBe(first.hash);
    expect(other.hash).not.toBe(first.hash);
    expect(other.world.columns.x).not.toEqual(first.world.columns.x);
  });
});

const wanderer = (guid) => spawn(guid, { movement: 1, radius: 9 });

test('comments, line numbers and the order of rows stay out of the hash', () => {
  const hashOf = (sql) => after(100, plan(sql).setup).hash;
  expect(hashOf(`\n\n${wanderer(2).replace(';', '; -- Wolf')}${wanderer(1)}`)).toBe(
    hashOf(wanderer(1) + wanderer(2)),
  );
});

test("adding a creature leaves another's future alone", () => {
  const placeOf = (sql) => {
    const { world } = after(600, plan(sql).setup);
    return world.positionOf(world.entityOf(5));
  };
  expect(placeOf(wanderer(1) + wanderer(5))).toEqual(placeOf(wanderer(5)));
});
