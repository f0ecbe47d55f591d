import { Simulation } from '../../core/sim/simulation.ts';
import { figure, stepCosts, verdict } from './timing.ts';
import { CREATURES, PATROL_TICK_MS, planPatrols } from './workloads.ts';

/** Longer than a follower's plan lasts, so that each round holds its share of planning. */
const TICKS = 60;

export async function benchScale() {
  console.log('Simulating ten times as many patrols');
  const counts = [CREATURES, 10 * CREATURES];
  const costs = await stepCosts(
    counts.map((creatures) => {
      const simulation = Simulation.start(planPatrols(creatures, { tickMs: PATROL_TICK_MS }).setup);
      return { step: () => simulation.step(), ticks: TICKS, creatures };
    }),
  );
  counts.forEach((creatures, i) => figure(`${creatures} creatures`, costs[i], 'ns a creature and tick'));
  verdict('each costs more by', costs[1] / costs[0], { atMost: 1.5 });
}
