import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { ChunkEntry } from '../../core/recording/format.ts';
import { Recording } from '../../core/recording/recording.ts';
import { changesOf } from '../../core/run/changes.ts';
import type { Change } from '../../core/scenario/changes.ts';
import type { RerunKind } from '../api/status.ts';
import type { Cache } from '../files/cache.ts';
import { unlessItFails } from '../files/file-errors.ts';
import { type OpenSource, openWith } from '../files/recording-file.ts';
import { gather, traceIn } from '../inputs/gather.ts';
import type { Launch } from '../inputs/launch.ts';
import { EXAMPLES_FOLDER } from '../install-paths.ts';
import { signatureOf } from '../trace/preview-trace.ts';
import { DocumentCache } from './document-cache.ts';
import { Documents } from './documents.ts';
import type { Failures } from './failures.ts';
import { OpenDocument } from './open-document.ts';
import type { RecorderJob, RecorderMessage } from './recorder-worker.ts';
import { Recorders, type Run } from './recorders.ts';
import type { RunInputs } from './run-inputs.ts';
import type { SettingsFile } from './settings-file.ts';
import type { UnsavedWork } from './unsaved-work.ts';

const changesIn = async ({ recording }: OpenDocument): Promise<Change[]> =>
  recording.manifest.simulation ? (await changesOf(recording)).changes : [];

export interface Host {
  work: UnsavedWork;
  settings: SettingsFile;
  cache: Cache;
  /** Runs an act in its turn, and then tells the windows. */
  change(act: () => void | Promise<void>): Promise<void>;
  announce: () => void;
  openAgain(launch: Launch): void;
  onShow(rerunKind: RerunKind | undefined): void;
}

/** Makes documents of files and of runs. They replace what is open only once they have opened, so a bad file costs nothing. */
export class DocumentLoader {
  readonly recorders = new Recorders(
    (run, message) => void this.host.change(() => this.handle(run, message)),
  );
  readonly documents: Documents;

  constructor(
    private readonly host: Host,
    private readonly failures: Failures,
    private readonly asks: { reload(): Promise<void>; compareWith(launch: Launch): Promise<void> },
  ) {
    this.documents = new Documents(
      this.recorders,
      host.work,
      () => void host.change(() => asks.reload()),
      host.announce,
    );
  }

  async replaceWith(document: OpenDocument): Promise<void> {
    await this.recorders.endAll((run) => !run.document);
    return this.show(document, undefined);
  }

  private documentOf(
    recording: Recording,
    source: OpenSource,
    origin: OpenDocument['origin'],
    inputs?: RunInputs,
  ): OpenDocument {
    return new OpenDocument(recording, source, origin, inputs, new DocumentCache(recording, this.host.cache));
  }

  async openFile(path: string, origin: OpenDocument['origin'] = 'file'): Promise<OpenDocument> {
    const document = await openWith(path, async (source) =>
      this.documentOf(await Recording.open(source), source, origin),
    );
    document.recording.onDamage(() => this.host.announce());
    await document.notes.read(document.recording, this.host.work.holds(path));
    return document;
  }

  scratchPath(): string {
    return join(this.host.work.folder, `run-${randomUUID()}.spoor`);
  }

  async record(
    job: RecorderJob,
    about: Pick<Run, 'inputs' | 'rerunKind' | 'predecessor' | 'beside' | 'thenCompare' | 'history'>,
  ): Promise<void> {
    this.failures.clear();
    await this.recorders.endAll((run) => !run.document);
    this.recorders.start({ job, ...about, progress: { label: 'Loading', fraction: 0 } });
  }

  /** A run has written its first block. */
  private async follow(run: Run, chunks: ChunkEntry[]): Promise<void> {
    const { job, inputs, predecessor, history = { undo: [], redo: [] } } = run;
    const document = await openWith(job.output, async (source) =>
      this.documentOf(await Recording.follow(source, chunks), source, 'run', inputs),
    );
    [run.document, document.isLive] = [document, 'listen' in job];
    if (predecessor) {
      document.notes.inherit(predecessor.notes);
      document.edits.inherit(
        predecessor.edits,
        await changesIn(document),
        await changesIn(predecessor),
        history,
      );
      if ('parent' in job) document.content = predecessor.content;
      // A run that another change has overtaken would only slow the new one.
      if (run.rerunKind === 'fork' && predecessor.rerunKind === 'fork')
        await this.recorders.endAll((other) => other.document === predecessor);
    }
    if (!run.beside) return this.show(document, run.rerunKind);
    document.proposedFor = run.beside.proposedFor;
    await this.documents.compareWith(document);
  }

  private async handle(run: Run, message: RecorderMessage): Promise<void> {
    if (!this.recorders.runs.includes(run)) return;
    if (message.kind === 'progress') {
      run.progress = { label: message.label, fraction: message.fraction };
    } else if (message.kind === 'listening') {
      const { host, port } = (run.listening = message.address);
      run.progress = { label: `Listening on ${host}:${port}` };
    } else if (message.kind === 'flushed') {
      if (message.fraction !== undefined) run.progress = { label: 'Recording', fraction: message.fraction };
      run.inputs?.faults.push(...message.faults);
      return run.document ? run.document.recording.append(message.chunks) : this.follow(run, message.chunks);
    } else if (message.kind === 'entries') {
      if (run.inputs) run.inputs.entries = message.entries;
    } else if (message.kind === 'linted') {
      if (run.document) run.document.findings.patchLint = { ...message.result, change: message.change };
    } else {
      if (message.kind === 'failed') {
        // A remedy would open it in place of what is on screen.
        const remedies = run.beside ? undefined : message.remedies;
        this.failures.report(message.message, remedies);
        this.failures.undecided = remedies && run.inputs?.launch;
        // The inputs that are open have a watch of their own.
        const failed = run.beside || run.predecessor ? undefined : run.inputs;
        if (failed) this.failures.watch(failed.files, failed.stamp, () => this.host.openAgain(failed.launch));
      } else if (run.document) run.document.recording.complete = true;
      await this.recorders.end(run, message.kind === 'finished' || !message.hasCrashed);
      if (message.kind === 'finished') await this.openOther(run);
    }
  }

  /** What a finished run is to be compared with, if anything: the second of two files, or its base version. */
  private async openOther({ job, thenCompare, document, inputs }: Run): Promise<void> {
    if (thenCompare) return this.asks.compareWith(thenCompare);
    if (!('launch' in job) || job.launch.patch?.base === undefined || document !== this.documents.current)
      return;
    return this.record(
      { parent: job.output, changes: 'unpatched', code: inputs?.scenario?.file, output: this.scratchPath() },
      { beside: { proposedFor: undefined } },
    );
  }

  async show(document: OpenDocument, rerunKind: RerunKind | undefined): Promise<void> {
    await this.documents.show(document, rerunKind);
    this.failures.undecided = undefined;
    const launch = document.origin === 'file' ? { paths: [document.source.name] } : document.inputs?.launch;
    const isOwnFile = (path: string): boolean =>
      !this.host.work.holds(path) && !path.startsWith(EXAMPLES_FOLDER);
    if ((!rerunKind || rerunKind === 'ground') && launch?.paths.every(isOwnFile))
      this.host.settings.remember(launch);
    const { trace: options = {}, paths = [] } = document.inputs?.launch ?? {};
    const isChosen = Object.keys(options).length > 0 && !options.isRemembered;
    const trace = isChosen && unlessItFails(() => traceIn(gather(paths)));
    if (trace) this.host.settings.rememberReading(signatureOf(trace), options);
    this.host.onShow(rerunKind);
  }
}
