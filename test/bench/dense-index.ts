// Patrols have few events. This feeds the index as many as a war would, without the cost of simulating one.
import { EventIndex } from '../../core/analysis/event-index.ts';
import { eventDensity, markersIn } from '../../core/analysis/lanes.ts';
import { Pages } from '../../core/analysis/pages.ts';
import { TemporaryPageFile } from '../../host/files/page-file.ts';
import { cpuTime, figure } from './timing.ts';
import { CREATURES } from './workloads.ts';

const EVENTS_PER_TICK = 250;
const LANES = 30;
const PIXELS = 1200;

export async function benchDenseIndex() {
  console.log(`The index of ${EVENTS_PER_TICK} events a tick among ${CREATURES} creatures`);
  const file = new TemporaryPageFile();
  const index = new EventIndex(undefined, new Pages(file));
  const subjects = Array.from({ length: CREATURES }, (_, i) => `creature:${i}`);
  let tick = 0;
  const eventAt = (_, i) => {
    const routine = (tick + i) % 7 > 0;
    return {
      tick,
      subject: subjects[(tick * EVENTS_PER_TICK + i) % CREATURES],
      type: routine ? 'hit' : 'cast',
      routine,
    };
  };
  for (const minutes of [6, 30, 60]) {
    for (; tick < 600 * minutes; tick++) index.addBlock(Array.from({ length: EVENTS_PER_TICK }, eventAt));
    const window = { from: 0, to: tick, pixels: PIXELS };
    const ms = await cpuTime(() => {
      for (const subject of subjects.slice(0, LANES)) markersIn(index, subject, window);
      for (const routine of [true, false]) eventDensity(index, routine, window);
    });
    figure(
      `${tick * EVENTS_PER_TICK} events: the process's peak`,
      process.resourceUsage().maxRSS * 1024e-6,
      'MB',
      0,
    );
    figure(`${LANES} lanes of ${PIXELS} pixels`, ms, 'ms');
  }
  file.close();
}
