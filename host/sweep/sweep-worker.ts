// Runs the seeds that it is sent, one at a time.

import { parentPort, workerData } from 'node:worker_threads';
import type { SeedResult } from '../../core/analysis/sweep-summary.ts';
import type { Checks } from '../../core/base/checks.ts';
import { InputError, messageOf } from '../../core/base/errors.ts';
import { seedRunner } from '../../core/review/sweep.ts';
import type { Changes } from '../../core/run/fork.ts';
import { runtimeOf } from '../code/load-code.ts';
import { withRecording } from '../files/recording-file.ts';

export interface SweepJob {
  /** The path of a recording of the run to vary. */
  parent: string;
  /** The scenario that names its JavaScript, if it has any. */
  code: string | undefined;
  changes: Changes;
  checks: Checks;
}

export type SweepMessage = { result: SeedResult } | { failure: string; isInputError: boolean };

const { parent, code, changes, checks } = workerData as SweepJob;
const runner = withRecording(parent, (recording) => seedRunner(recording, runtimeOf(code), changes, checks));
const post = (message: SweepMessage): void => parentPort?.postMessage(message);
const fail = (error: unknown): void =>
  post({ failure: messageOf(error), isInputError: error instanceof InputError });

runner.catch(fail);
parentPort?.on(
  'message',
  (seed: number) => void runner.then((run) => run(seed)).then((result) => post({ result }), fail),
);
