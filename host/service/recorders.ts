import { rmSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { messageOf } from '../../core/base/errors.ts';
import type { RerunKind, Status } from '../api/status.ts';
import type { Launch } from '../inputs/launch.ts';
import { bundlePath } from '../install-paths.ts';
import type { History } from './document-edits.ts';
import type { OpenDocument } from './open-document.ts';
import type { RecorderJob, RecorderMessage } from './recorder-worker.ts';
import type { RunInputs } from './run-inputs.ts';

/** A job that is loading or recording. It has a document from its first block on. */
export interface Run {
  job: RecorderJob;
  inputs?: RunInputs;
  rerunKind?: RerunKind;
  /** The document whose notes and edits it takes over. */
  predecessor?: OpenDocument;
  /** It is to be compared with the one on screen, and not to replace it. */
  beside?: Pick<OpenDocument, 'proposedFor'>;
  /** What to compare it with, once it is whole. */
  thenCompare?: Launch;
  history?: History;
  progress: NonNullable<Status['job']>;
  document?: OpenDocument;
  listening?: Status['listening'];
}

/** The threads that record. One that has run a patch is kept, since it holds the parsed world. */
export class Recorders {
  private readonly workers = new Map<Run, Worker>();
  private idle: Worker | undefined;

  constructor(private readonly hear: (run: Run, message: RecorderMessage) => void) {}

  get runs(): Run[] {
    return [...this.workers.keys()];
  }

  start(run: Run): void {
    const kept = 'launch' in run.job ? this.idle : undefined;
    if (kept) this.idle = undefined;
    const worker =
      kept?.removeAllListeners('message').removeAllListeners('error') ??
      new Worker(bundlePath('recorder-worker'));
    this.workers.set(run, worker);
    worker.on('message', (message: RecorderMessage) => this.hear(run, message));
    worker.on('error', (error) => {
      const message = `The recorder stopped: ${messageOf(error)}`;
      this.hear(run, { kind: 'failed', message, hasCrashed: true });
    });
    worker.postMessage(run.job);
  }

  /** `isIdle` says that its thread has answered for the last time. */
  async end(run: Run, isIdle = false): Promise<void> {
    let worker = this.workers.get(run);
    this.workers.delete(run);
    if (isIdle && 'launch' in run.job && run.job.launch.patch) [this.idle, worker] = [worker, this.idle];
    await worker?.terminate();
    if (run.document) run.document.growing = false;
    else rmSync(run.job.output, { force: true });
  }

  /** A listener ends its recording first, and then reports that it has finished. */
  async cancel(): Promise<void> {
    for (const [{ listening }, worker] of this.workers) if (listening) worker.postMessage('stop');
    await this.endAll(({ listening }) => !listening);
  }

  async endAll(which: (run: Run) => boolean): Promise<void> {
    for (const run of this.runs.filter(which)) await this.end(run);
  }
}
