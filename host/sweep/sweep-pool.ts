import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { SeedResult } from '../../core/analysis/sweep-summary.ts';
import { InputError } from '../../core/base/errors.ts';
import { bundlePath } from '../install-paths.ts';
import type { SweepJob, SweepMessage } from './sweep-worker.ts';

/** A seed leaves little but garbage, and collecting that seldom lets threads run side by side. */
const ROOM_FOR_GARBAGE = { maxYoungGenerationSizeMb: 192 };

interface SweepOptions {
  /** The default is one for each core. */
  threads?: number;
  signal?: AbortSignal;
  onResult?(result: SeedResult): void;
}

/** Runs the seeds on several threads. After an abort it gives those that had finished. Results are in order of seed. */
export async function sweep(
  job: SweepJob,
  seeds: number[],
  { threads = availableParallelism(), signal, onResult }: SweepOptions,
): Promise<SeedResult[]> {
  const [waiting, results]: [number[], SeedResult[]] = [seeds.toReversed(), []];
  const workers = seeds
    .slice(0, threads)
    .map(() => new Worker(bundlePath('sweep-worker'), { workerData: job, resourceLimits: ROOM_FOR_GARBAGE }));
  const work = async (worker: Worker): Promise<void> => {
    for (let seed = waiting.pop(); seed !== undefined; seed = waiting.pop()) {
      worker.postMessage(seed);
      const [message] = (await once(worker, 'message', { signal })) as [SweepMessage];
      if ('failure' in message)
        throw message.isInputError
          ? new InputError(message.failure)
          : new Error(`Seed ${seed}: ${message.failure}`);
      results.push(message.result);
      onResult?.(message.result);
    }
  };
  try {
    await Promise.all(workers.map(work));
  } catch (error) {
    if (!signal?.aborted) throw error;
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
  return results.sort((a, b) => a.seed - b.seed);
}
