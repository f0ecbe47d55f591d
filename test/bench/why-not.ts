import { withHistory } from '../../core/analysis/explain.ts';
import { RecordingIndex } from '../../core/analysis/recording-index.ts';
import { CHECKPOINT_TICKS } from '../../core/run/record.ts';
import { TimeMachine } from '../../core/run/time-machine.ts';
import { Simulation } from '../../core/sim/simulation.ts';
import { openBytes, recordToBytes } from '../support/worlds.ts';
import { median, report, timed, timedAsync } from './timing.ts';
import { planZulGurub } from './zulgurub.ts';

const SUBJECT = 'creature:3090148';
/** Each time is the least of this many, which leaves out pauses that are not its own. */
const REPEATS = 3;

async function least(measure) {
  const times = [];
  while (times.length < REPEATS) times.push(await measure());
  return Math.min(...times);
}

/** Asks, in every checkpoint interval, at the tick that is furthest from the checkpoint it starts at. */
export async function benchWhyNot() {
  const plan = planZulGurub({ seconds: 3600, interventions: [{ at: 5, pull: 'group:3090002' }] });
  const recording = await openBytes(await recordToBytes(plan));
  const [machine, index] = [new TimeMachine(recording), new RecordingIndex(recording)];
  const once = [
    (await timedAsync(() => machine.prepare())).ms,
    (await timedAsync(() => index.cover(Infinity))).ms,
  ];
  const ask = async (tick) =>
    (
      await timedAsync(async () =>
        withHistory(index.events, SUBJECT, tick, await machine.whyNot(SUBJECT, tick)),
      )
    ).ms;

  const [intervals, cold, next] = [[], [], []];
  for (let end = CHECKPOINT_TICKS; end < recording.lastTick; end += CHECKPOINT_TICKS) {
    const snapshot = await recording.checkpoints.latestAt(end - 1).read();
    intervals.push(
      await least(() => {
        const simulation = Simulation.restore(plan.setup, snapshot);
        return timed(() => {
          while (simulation.tick < end) simulation.step();
        }).ms;
      }),
    );
    const following = [];
    cold.push(
      await least(async () => {
        // Asking about another time first leaves nothing of this one in hand.
        await ask(end > CHECKPOINT_TICKS ? 1 : recording.lastTick - CHECKPOINT_TICKS + 2);
        const ms = await ask(end + 1);
        following.push(await ask(end + 2));
        return ms;
      }),
    );
    next.push(Math.min(...following));
  }

  const [interval, slowest, slowestNext] = [median(intervals), Math.max(...cold), Math.max(...next)];
  console.log(
    `"Why not?" in an hour of Zul'Gurub with ACID and a fight, at the end of each of ${cold.length} checkpoint intervals`,
  );
  report('simulating one interval, median', interval);
  report('simulating one interval, at most', Math.max(...intervals));
  report('the slowest answer', slowest);
  report(
    `simulating that answer's own interval, number ${cold.indexOf(slowest) + 1}`,
    intervals[cold.indexOf(slowest)],
  );
  report('an answer, median', median(cold));
  report('the slowest answer at the tick after', slowestNext);
  report('once for a recording: reading its content', once[0]);
  report('once for a recording: indexing its events and lanes', once[1]);
  console.log(
    `  The slowest answer costs ${(slowest / intervals[cold.indexOf(slowest)]).toFixed(2)} of its own interval and ${(slowest / interval).toFixed(2)} of the median, and the next tick ${(slowestNext / interval).toFixed(3)}`,
  );
}
