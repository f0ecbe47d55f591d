import { Search } from '../../core/analysis/search/find.ts';
import { ExpressionError } from '../../core/analysis/search/syntax.ts';
import { TaskQueue } from '../../core/base/collections.ts';
import type { Recording } from '../../core/recording/recording.ts';
import type { Responses } from '../api/api.ts';
import { type Job, type Jobs, unlessCancelled } from './jobs.ts';

/** An answer comes after this long, with what has been found by then. */
const SLICE_MS = 300;

/** Searches an open recording a little at a time, as the window asks. Another expression ends the search before. */
export class DocumentSearch {
  private current: { expression: string; revision: number; search: Search } | undefined;
  /** Until the search reaches the end. One that is over before then was cancelled. */
  private job: Job | undefined;
  private readonly queue = new TaskQueue();

  constructor(
    private readonly recording: Recording,
    private readonly jobs: Jobs,
  ) {}

  advance(expression: string): Promise<Responses['find']> {
    return this.queue.run(() =>
      this.work(expression).catch((error: unknown) => {
        this.forget();
        if (!(error instanceof ExpressionError)) throw error;
        const fault = { from: error.extent.from, to: error.extent.to, message: error.fault };
        return { ranges: [], matches: [], total: 0, fraction: 1, isStopped: false, fault };
      }),
    );
  }

  forget(): void {
    this.job?.end();
    this.current = this.job = undefined;
  }

  private async work(expression: string): Promise<Responses['find']> {
    // A search knows only the entities that there were when it began.
    const { catalogueRevision: revision } = this.recording;
    if (this.current?.expression !== expression) this.forget();
    if (!this.current || (this.current.revision !== revision && !this.job?.isOver))
      this.current = { expression, revision, search: await Search.begin(this.recording, expression) };
    const [{ search }, job] = [this.current, (this.job ??= this.jobs.begin('Searching'))];
    const deadline = performance.now() + SLICE_MS;
    const goesOn = (): boolean =>
      !job.isOver && performance.now() < deadline && revision === this.recording.catalogueRevision;
    while (goesOn() && (await search.advance())) await job.progress(search.fraction).catch(unlessCancelled);
    const [{ fraction }, { ranges, matches, total }] = [search, search.found];
    if (fraction === 1) {
      job.end();
      this.job = undefined;
    }
    return { ranges, matches, total, fraction, isStopped: fraction < 1 && job.isOver };
  }
}
