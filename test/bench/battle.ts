import { dirname } from 'node:path';
import { NO_CHECKS } from '../../core/base/checks.ts';
import { checkRecording } from '../../core/review/check-recording.ts';
import { Simulation } from '../../core/sim/simulation.ts';
import { COMBAT } from '../../core/sim/systems/combat/state.ts';
import { withRecording } from '../../host/files/recording-file.ts';
import { recordToFile } from '../../host/files/recording-sink.ts';
import { withScratchFile } from '../../host/files/temporary.ts';
import { battleGroundName, planBattle, writeBattle } from './battle-workload.ts';
import { printProfile } from './profile.ts';
import { runSpoorIn } from './program.ts';
import { releasedRoot } from './released.ts';
import { cpuTime, figure, verdict } from './timing.ts';
import { CREATURES } from './workloads.ts';

/** All spawn at once, so at first nobody is dying, respawning or marching back. */
const OPENING_SECONDS = 60;
const SECONDS = 60;
const PROFILED_SECONDS = 15;
const RECORDED_SECONDS = 60;

/** Counts the calls of a method, until the function that it returns takes the count. */
function counter(object, method) {
  const original = object[method].bind(object);
  let calls = 0;
  object[method] = function counted(from, to) {
    calls++;
    return original(from, to);
  };
  return () => {
    const taken = calls;
    calls = 0;
    return taken;
  };
}

/** Returns a function that simulates some seconds, and says what each cost and held. */
function secondsOf(simulation) {
  const { world } = simulation;
  const [routes, searches] = ['route', 'searchRoute'].map((method) => counter(world.navigator, method));
  const fighters = () => world.columns.combat.reduce((sum, each) => sum + (each === COMBAT.fighting), 0);
  return async (count) => {
    const seconds = [];
    while (seconds.length < count) {
      const second = { ms: 0, events: 0, fighters: Infinity };
      for (let tick = 0; tick < world.ticksIn(1000); tick++) {
        second.ms += await cpuTime(() => simulation.step());
        second.events += simulation.events.length;
        second.fighters = Math.min(second.fighters, fighters());
      }
      seconds.push({ ...second, routes: routes(), searches: searches() });
    }
    return seconds;
  };
}

export async function benchBattle() {
  console.log(
    `A battle of ${CREATURES} on ${battleGroundName()}: ${SECONDS} s, after an opening of ${OPENING_SECONDS} s`,
  );
  const plan = planBattle(CREATURES, { seconds: RECORDED_SECONDS });
  const simulate = secondsOf(Simulation.start(plan.setup));
  const opening = await simulate(OPENING_SECONDS);
  const seconds = await simulate(SECONDS);
  const mean = (key, among = seconds) => among.reduce((sum, each) => sum + each[key], 0) / among.length;
  const least = (key) => Math.min(...seconds.map((each) => each[key]));
  verdict('in combat, at the quietest tick', (100 * least('fighters')) / CREATURES, { atLeast: 50 }, '%');
  verdict('new routes, in the quietest second', least('routes'), { atLeast: 500 }, '');
  figure('new routes', mean('routes'), 'a second', 0);
  figure('of which those that need a search', mean('searches'), 'a second', 0);
  figure('events', mean('events'), 'a second', 0);
  verdict('simulating is faster than real time by', 1000 / mean('ms'), { atLeast: 5 });
  figure('in the opening', 1000 / mean('ms', opening), '×', 2);
  await printProfile(() => simulate(PROFILED_SECONDS), 'step');

  await withScratchFile(async (path) => {
    const recordingMs = await cpuTime(() => recordToFile(plan, path));
    const checkingMs = await cpuTime(() =>
      withRecording(path, (opened) => checkRecording(opened, NO_CHECKS, {})),
    );
    figure(
      `recording its first ${RECORDED_SECONDS} s is faster than real time by`,
      (1000 * RECORDED_SECONDS) / recordingMs,
      '×',
      2,
    );
    verdict('checking takes, of the time of recording', checkingMs / recordingMs, { atMost: 1 });
    const scenario = writeBattle(dirname(path));
    const [released, today] = [releasedRoot(), '.'].map(
      (root) => runSpoorIn(root, 'run', scenario, '--seconds', String(RECORDED_SECONDS), '-o', path).ms,
    );
    verdict('"spoor run" is faster than released by', released / today, { atLeast: 1.5 });
  });
}
