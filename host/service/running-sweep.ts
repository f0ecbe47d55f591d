import type { SeedResult } from '../../core/analysis/sweep-summary.ts';
import { parseSeeds } from '../../core/scenario/seeds.ts';
import type { Status } from '../api/status.ts';
import { sweep } from '../sweep/pool.ts';
import type { SweepJob } from '../sweep/sweep-worker.ts';

let nextId = 1;

/** A sweep that the window has asked for, and what it has found so far. */
export class RunningSweep {
  readonly results: SeedResult[] = [];
  private readonly id = nextId++;
  private readonly stopper = new AbortController();
  private readonly total: number;
  private running = true;

  constructor(
    job: SweepJob,
    readonly seeds: string,
    onChange: (error?: unknown) => void,
  ) {
    const all = parseSeeds(seeds);
    this.total = all.length;
    const onResult = (result: SeedResult): void => (this.results.push(result), onChange());
    const end = (error?: unknown): void => ((this.running = false), onChange(error));
    sweep(job, all, { signal: this.stopper.signal, onResult }).then(() => end(), end);
  }

  get status(): NonNullable<Status['sweep']> {
    const { id, seeds, results, total, running } = this;
    return { id, seeds, done: results.length, total, running };
  }

  stop(): void {
    this.stopper.abort();
  }
}
