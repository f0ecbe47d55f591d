import { statSync } from 'node:fs';
import { NO_CHECKS } from '../../core/base/checks.ts';
import { checkRecording } from '../../core/review/check-recording.ts';
import { Simulation } from '../../core/sim/simulation.ts';
import { openSource, withRecording } from '../../host/files/recording-file.ts';
import { recordToFile } from '../../host/files/recording-sink.ts';
import { withScratchFile } from '../../host/files/temporary.ts';
import { openJsonFrames, writeJsonFrames } from './json-peer.ts';
import { barePatrols, yukaPatrols } from './patrol-peers.ts';
import { frameSeeker, seekCost } from './seeking.ts';
import { cpuTime, figure, stepCosts, timedAsync, verdict } from './timing.ts';
import { CREATURES, PATROL_TICK_MS, patrolLoops, planPatrols } from './workloads.ts';

const SECONDS = 360;
const TICKS = (1000 * SECONDS) / PATROL_TICK_MS;
/** JSON is too slow and large for all of them, and costs the same at every tick. */
const JSON_TICKS = 150;
const NS = 'ns a creature and tick';

/** Returns the cost of Yuka, and the simulation as it has been left. */
async function compareMoving({ setup }) {
  const simulation = Simulation.start(setup);
  const [loops, tickSeconds] = [patrolLoops(CREATURES), PATROL_TICK_MS / 1000];
  const [yuka, bare, spoor] = await stepCosts([
    { step: yukaPatrols(loops, tickSeconds), ticks: 20, creatures: CREATURES },
    { step: barePatrols(loops, tickSeconds), ticks: 300, creatures: CREATURES },
    { step: () => simulation.step(), ticks: 300, creatures: CREATURES },
  ]);
  figure('Yuka', yuka, NS);
  figure('a bare loop', bare, NS);
  figure('Spoor, simulating', spoor, NS);
  verdict('simulating is faster than Yuka by', yuka / spoor, { atLeast: 10 });
  figure('simulating is slower than the bare loop by', spoor / bare, '×', 2);
  return { yuka, simulation };
}

async function compareWithJson(simulation, path) {
  const jsonPath = `${path}.mcap`;
  const json = (await writeJsonFrames(simulation, JSON_TICKS, jsonPath)) / JSON_TICKS / CREATURES;
  const own = statSync(path).size / TICKS / CREATURES;
  figure('JSON in MCAP with zstd', json, 'bytes a creature and tick', 2);
  figure('the recording', own, 'bytes a creature and tick', 2);
  verdict('the recording is smaller by', json / own, { atLeast: 15 });

  const source = openSource(jsonPath);
  const jsonSeek = await seekCost(await openJsonFrames(source), JSON_TICKS);
  source.close();
  const ownSeek = await withRecording(path, (recording) => seekCost(frameSeeker(recording), TICKS));
  figure('a cold seek in the JSON', jsonSeek, 'ms');
  figure('a cold seek in the recording', ownSeek, 'ms');
  const blockSeek = await withRecording(path, (recording) =>
    seekCost((tick) => recording.block(recording.blockIndexAt(tick)), TICKS),
  );
  figure('decoding all the ticks of its block, as the window does', blockSeek, 'ms');
  verdict('seeking is faster by', jsonSeek / ownSeek, { atLeast: 2 });
}

export async function benchPatrols() {
  console.log(`${CREATURES} creatures on patrol, at ${1000 / PATROL_TICK_MS} ticks a second`);
  const plan = planPatrols(CREATURES, { tickMs: PATROL_TICK_MS, seconds: SECONDS });
  const { yuka, simulation } = await compareMoving(plan);
  await withScratchFile(async (path) => {
    let wallMs;
    const recordingMs = await cpuTime(
      async () => ({ ms: wallMs } = await timedAsync(() => recordToFile(plan, path))),
    );
    const recording = (1e6 * wallMs) / TICKS / CREATURES;
    figure(`Spoor, simulating and recording ${SECONDS} s, in wall time`, recording, NS);
    verdict('simulating and recording is faster than Yuka by', yuka / recording, { atLeast: 8 });
    await compareWithJson(simulation, path);
    const checkingMs = await cpuTime(() =>
      withRecording(path, (opened) => checkRecording(opened, NO_CHECKS, {})),
    );
    figure('checking the recording', (1e6 * checkingMs) / TICKS / CREATURES, NS);
    verdict('checking takes, of the time of recording', checkingMs / recordingMs, { atMost: 1 });
  });
}
