// Loads the inputs, then simulates and records them, on a thread of its own. Cancelling ends the thread.
import { parentPort, workerData } from 'node:worker_threads';
import { messageOf } from '../../core/base/errors.ts';
import type { ChunkEntry } from '../../core/recording/format.ts';
import { MapChoiceError, planRun } from '../../core/run/plan.ts';
import { type Settings, tickCountOf } from '../../core/scenario/settings.ts';
import { gather } from '../files/gather.ts';
import { loadInputs } from '../files/load-inputs.ts';
import { recordToFile } from '../files/recording-file.ts';
import { throttled } from '../throttle.ts';
import type { Failure } from './api.ts';

export interface RecorderJob {
  paths: string[];
  overrides: Partial<Settings>;
  output: string;
}

export type RecorderMessage =
  | { kind: 'progress'; label: string; share: number }
  | { kind: 'flushed'; chunks: ChunkEntry[]; share: number }
  | { kind: 'finished' }
  | ({ kind: 'failed' } & Omit<Failure, 'id'>);

const PROGRESS_INTERVAL_MS = 100;
const post = (message: RecorderMessage): void => parentPort?.postMessage(message);

async function run({ paths, overrides, output }: RecorderJob): Promise<void> {
  const progress = throttled(PROGRESS_INTERVAL_MS, (label: string, share: number) =>
    post({ kind: 'progress', label, share }),
  );
  const plan = planRun(loadInputs(gather(paths), progress), overrides);
  const ticks = Math.max(1, tickCountOf(plan.setup.settings));
  await recordToFile(plan, output, {
    onFlush: (chunks, tick) => post({ kind: 'flushed', chunks, share: tick / ticks }),
  });
}

run(workerData as RecorderJob).then(
  () => post({ kind: 'finished' }),
  (error: unknown) =>
    post({
      kind: 'failed',
      message: messageOf(error),
      maps: error instanceof MapChoiceError ? error.maps : undefined,
    }),
);
