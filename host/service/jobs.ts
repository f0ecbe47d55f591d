import type { Status } from '../api/status.ts';
// The long work on one document, as the window shows it and stops it.
import { throttled } from '../progress.ts';
import { pause } from './pace.ts';

/** A job that ends sooner is never shown. */
const QUIET_MS = 400;
const ANNOUNCE_MS = 500;

/** `background` work is what nobody asked for: indexing, and looking for findings. */
export type JobKind = 'asked' | 'background';

/** Thrown through a job's work to end it. */
class Cancelled extends Error {}

export class Job {
  fraction: number | undefined;
  isShown = false;
  isOver = false;
  /** Resolves when it ends, or has gone on long enough to be shown. */
  readonly overOrShown: Promise<void>;
  private release = (): void => undefined;
  private readonly timer: NodeJS.Timeout;
  private readonly announce: () => void;

  constructor(
    readonly label: string,
    readonly kind: JobKind,
    private readonly onChange: () => void,
  ) {
    this.overOrShown = new Promise((resolve) => (this.release = resolve));
    this.announce = throttled(ANNOUNCE_MS, onChange);
    this.timer = setTimeout(() => {
      this.isShown = true;
      this.release();
      onChange();
    }, QUIET_MS);
  }

  /** Await it often. It gives way to other work, and throws once the job has been ended. */
  readonly progress = async (fraction = this.fraction): Promise<void> => {
    this.fraction = fraction;
    if (this.isShown && !this.isOver) this.announce();
    await pause();
    if (this.isOver) throw new Cancelled();
  };

  end(): void {
    if (this.isOver) return;
    this.isOver = true;
    clearTimeout(this.timer);
    this.release();
    if (this.isShown) this.onChange();
  }
}

/** For `catch`: work that was cancelled gives nothing. */
export function unlessCancelled(error: unknown): undefined {
  if (!(error instanceof Cancelled)) throw error;
}

export class Jobs {
  /** The user has stopped the background work, and none begins until they resume it. */
  isHalted = false;
  onChange = (): void => undefined;
  private jobs: Job[] = [];

  begin(label: string, kind: JobKind = 'asked'): Job {
    const job = new Job(label, kind, () => this.onChange());
    this.jobs = [...this.jobs.filter(({ isOver }) => !isOver), job];
    return job;
  }

  /** Gives nothing if it is cancelled. */
  async run<Result>(label: string, work: (job: Job) => Promise<Result>): Promise<Result | undefined> {
    const job = this.begin(label);
    return work(job)
      .catch((error: unknown) => (job.isOver ? undefined : Promise.reject(error)))
      .finally(() => job.end());
  }

  shown(kind: JobKind): Status['job'] {
    const job = this.latest(kind);
    return job && { label: job.label, fraction: job.fraction };
  }

  /** Ends the job of that kind that is shown. Background work stops as a whole. */
  cancel(kind: JobKind): void {
    if (kind === 'asked') return this.latest(kind)?.end();
    this.isHalted = true;
    this.endAll((job) => job.kind === kind);
  }

  endAll(which: (job: Job) => boolean = () => true): void {
    for (const job of this.jobs.filter(which)) job.end();
  }

  private latest(kind: JobKind): Job | undefined {
    return this.jobs.findLast((job) => job.kind === kind && job.isShown && !job.isOver);
  }
}
