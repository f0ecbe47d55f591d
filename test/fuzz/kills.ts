// Kills `spoor run` at random moments, and measures how old the last block of each file is.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { planRun } from '../../core/run/plan.ts';
import { Simulation } from '../../core/sim/simulation.ts';
import { withRecording } from '../../host/files/recording-file.ts';
import { withScratchFile } from '../../host/files/temporary.ts';
import { gather } from '../../host/inputs/gather.ts';
import { loadInputs } from '../../host/inputs/load-inputs.ts';
import { patrolSql } from '../bench/workloads.ts';
import { chunksOf } from '../support/damage.ts';
import { scenarioPathOf } from './examples.ts';
import { randomFor } from './reader.ts';

const KILL_COUNT = 50;
const LONGEST_LIFE_MS = 2000;
const OLDEST_BLOCK_MS = 1000;
const POLL_MS = 2;
const LONGER_THAN_ANY_LIFE = '500000';

/** Its ticks are so slow that the clock ends its blocks, where the examples fill theirs first. */
const SLOW_TASK = `export function getPriority() { for (let i = 0; i < 150000; i++); return 1; }
export function update() {}`;
const SLOW_SCENARIO = `actors: [{ name: Thinker, position: [0, 0] }]
tasks: [{ actor: Thinker, run: [{ task: custom, file: slow.js }] }]`;

const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

/**
 * Starts a recorder that writes `file`, and kills it when `isTime` says so, given its bytes and the time since its
 * first. Returns how long before the kill the file had reached a size.
 */
export async function killRecorder(
  scenario: string,
  { output, file = output }: { output: string; file?: string },
  isTime: (bytes: number, ms: number) => boolean,
): Promise<(size: number) => number> {
  const args = ['host/bin/spoor.js', 'run', scenario, '-o', output, '--seconds', LONGER_THAN_ANY_LIFE];
  const recorder = spawn(process.execPath, args, { stdio: 'ignore' });
  const closed = once(recorder, 'close');
  const sightings: { size: number; time: number }[] = [];
  while (recorder.exitCode === null) {
    const [time, size] = [performance.now(), sizeOf(file)];
    if (size > 0) sightings.push({ size, time });
    if (size > 0 && isTime(size, time - sightings[0].time)) break;
    await setTimeout(POLL_MS);
  }
  recorder.kill('SIGKILL');
  const killedAt = performance.now();
  await closed;
  if (recorder.signalCode !== 'SIGKILL')
    throw new Error(`The recorder ended by itself, with ${recorder.exitCode}`);
  // The last look that did not see it, so that the age errs on the old side.
  return (size) => killedAt - (sightings.findLast((each) => each.size < size) ?? sightings[0]).time;
}

/** The hash of each tick of a run that nobody kills. */
async function trueHashes(scenario: string): Promise<(tick: number) => string> {
  const { setup } = planRun(loadInputs(gather([scenario])), { seconds: Number(LONGER_THAN_ANY_LIFE) });
  await Promise.all([setup.ground?.prepare(), setup.code?.prepare()]);
  const simulation = Simulation.start(setup);
  const hashes = [simulation.hash];
  return (tick) => {
    while (hashes.length <= tick) hashes.push((simulation.step(), simulation.hash));
    return hashes[tick];
  };
}

/** Throws unless the file is a sound start of the run. Returns where its last block ends. */
async function endOfLastBlock(file: string, hashAt: (tick: number) => string): Promise<number> {
  const last = (await chunksOf(readFileSync(file), 'frames')).at(-1);
  await withRecording(file, async (recording) => {
    if (recording.complete) throw new Error('It does not say that it is incomplete');
    if ((await recording.findDamage()).length > 0) throw new Error('It has lost a block');
    if (recording.hash !== hashAt(recording.lastTick)) throw new Error('It is not the run that it should be');
  });
  return last.offset + last.length;
}

export function killRecorders(seed: number): Promise<void> {
  return withScratchFile(async (output) => {
    const slow = output.replace('run.spoor', 'slow.scenario.yaml');
    writeFileSync(slow, SLOW_SCENARIO);
    writeFileSync(output.replace('run.spoor', 'slow.js'), SLOW_TASK);
    // So many are packed on another thread.
    const large = output.replace('run.spoor', 'large.sql');
    writeFileSync(large, patrolSql(2500));
    const scenarios = [scenarioPathOf('demo'), scenarioPathOf('skirmish'), slow, large];
    const [random, hashes] = [randomFor('kills', seed), await Promise.all(scenarios.map(trueHashes))];
    const ages: number[] = [];
    for (let kill = 0; kill < KILL_COUNT; kill++) {
      const [which, life, isOverOld] = [
        kill % scenarios.length,
        random.between(0, LONGEST_LIFE_MS),
        kill % 5 === 4,
      ];
      if (!isOverOld) rmSync(output, { force: true });
      const [old, file] = isOverOld ? [readFileSync(output), `${output}.partial`] : [undefined, output];
      const ageAt = await killRecorder(scenarios[which], { output, file }, (_, ms) => ms >= life);
      if (old && !(existsSync(output) && old.equals(readFileSync(output))))
        throw new Error('The old recording was harmed');
      const end = await endOfLastBlock(file, hashes[which]);
      ages.push(Math.round(ageAt(end)));
      rmSync(`${output}.partial`, { force: true });
    }
    ages.sort((a, b) => a - b);
    console.log(
      `kills: ${ages.length} opened as incomplete, with a last block ${ages[ages.length >> 1]} ms old at the median and ${ages.at(-1)} ms at most`,
    );
    if (Math.max(...ages) > OLDEST_BLOCK_MS) throw new Error(`A kill lost more than ${OLDEST_BLOCK_MS} ms`);
  });
}
