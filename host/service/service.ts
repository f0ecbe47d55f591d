import { rmSync } from 'node:fs';
import { join, sep } from 'node:path';
import { Worker } from 'node:worker_threads';
import { messageOf } from '../../core/base/errors.ts';
import { addsToGrid } from '../../core/ground/formats.ts';
import { tileAddressOf } from '../../core/ground/tiles/tile-names.ts';
import { Recording } from '../../core/recording/recording.ts';
import { type Settings, settingsSchema } from '../../core/scenario/settings.ts';
import { loadCode } from '../code/load-code.ts';
import { loadLuaFiles } from '../code/load-lua.ts';
import { gather, recordingIn } from '../files/gather.ts';
import { copyRecording, openSource } from '../files/recording-file.ts';
import { bundlePath, DEMO_SCENARIO } from '../install-paths.ts';
import type { Failure, Handlers, Status } from './api.ts';
import { OpenDocument, type RunInputs } from './open-document.ts';
import type { RecorderJob, RecorderMessage } from './recorder-worker.ts';
import { storeUpload } from './uploads.ts';

/** Inputs being loaded or recorded. It has a document from its first block on. */
interface Run {
  worker: Worker;
  job: RecorderJob;
  inputs: RunInputs;
  progress: NonNullable<Status['job']>;
  document?: OpenDocument;
}

/** Owns what is open. New inputs replace it only once they have opened, so a bad file costs nothing. */
export class Service {
  private document: OpenDocument | undefined;
  /** The job behind the document, if it is a run. */
  private documentJob: RecorderJob | undefined;
  private readonly runs = new Set<Run>();
  private failure: Failure | undefined;
  /** The job that `failure` offers maps for. */
  private undecidedJob: RecorderJob | undefined;
  private serial = 0;
  /** Changes happen one at a time, in the order that they were asked for. */
  private queue: Promise<void> = Promise.resolve();
  private readonly uploadFolders: string[] = [];

  constructor(
    private readonly scratchFolder: string,
    private readonly onStatus: (status: Status) => void,
  ) {}

  readonly handlers: Handlers = {
    describe: ({ document }) => this.current(document).describe(),
    readBlock: (request) => this.current(request.document).readBlock(request),
    readGround: ({ document }) => this.current(document).recording.embeddedFiles('ground'),
    readRows: (request) => this.current(request.document).readRows(request),
    explain: (request) => this.current(request.document).explain(request),
    readExcerpt: (request) => this.current(request.document).readExcerpt(request),
    explainEvent: (request) => this.current(request.document).explainEvent(request),
    whyNot: (request) => this.current(request.document).whyNot(request),
    lua: (request) => this.current(request.document).lua(request),
    detail: (request) => this.current(request.document).detail(request),
    lanes: (request) => this.current(request.document).lanes(request),
    listEvents: (request) => this.current(request.document).listEvents(request),
    locateTick: (request) => this.current(request.document).locateTick(request),
    openUpload: (request) =>
      this.change(() => {
        const { folder, paths } = storeUpload(request, this.scratchFolder);
        this.uploadFolders.push(folder + sep);
        return this.begin(paths, {});
      }),
    openDemo: () => this.open([DEMO_SCENARIO], {}),
    rerun: async ({ intervention, ...settings }) => {
      const job = settings.map === undefined ? this.documentJob : (this.undecidedJob ?? this.documentJob);
      if (!job) return;
      const planned = (): Settings['interventions'] =>
        settingsSchema.parse(this.document?.recording.manifest.simulation?.settings).interventions;
      const added = intervention && { interventions: [...planned(), intervention] };
      await this.open(job.paths, { ...job.overrides, ...settings, ...added });
    },
    cancel: () => this.change(() => this.stopRuns(() => true)),
    dismissFailure: () => this.change(() => void (this.failure = undefined)),
  };

  get status(): Status {
    return { document: this.document?.status, job: [...this.runs].at(-1)?.progress, failure: this.failure };
  }

  get recordingPath(): string | undefined {
    return this.document?.source.name;
  }

  open(paths: string[], overrides: Partial<Settings>): Promise<void> {
    return this.change(() => this.begin(paths, overrides));
  }

  /** A run that is still going is saved as far as it has got, and opens as incomplete. */
  save(path: string): Promise<void> {
    return this.change(() => this.document && copyRecording(this.document.source.name, path));
  }

  private get documentHasGrid(): boolean {
    const files = this.document?.recording.manifest.files ?? [];
    return files.some(({ role, name }) => role === 'ground' && !addsToGrid(name) && !tileAddressOf(name));
  }

  private current(id: number): OpenDocument {
    if (this.document?.id !== id) throw new Error('That recording is no longer open');
    return this.document;
  }

  private change(act: () => void | Promise<void>): Promise<void> {
    this.queue = this.queue
      .then(act)
      .catch((error: unknown) => this.fail(messageOf(error)))
      .then(() => this.onStatus(this.status));
    return this.queue;
  }

  private fail(message: string, maps?: Failure['maps']): void {
    const asUploaded = this.uploadFolders.reduce((text, folder) => text.replaceAll(folder, ''), message);
    this.failure = { id: ++this.serial, message: asUploaded, maps };
  }

  private async begin(given: string[], settings: Partial<Settings>): Promise<void> {
    this.failure = undefined;
    // Overlays and meshes join the grid that is open.
    const base = given.every(addsToGrid) && this.documentHasGrid ? this.documentJob : undefined;
    const [paths, overrides] = [[...(base?.paths ?? []), ...given], { ...base?.overrides, ...settings }];
    const gathered = gather(paths);
    const recordingPath = recordingIn(gathered);
    await this.stopRuns((run) => !run.document);
    if (recordingPath)
      return this.show(await openDocument(recordingPath, undefined, Recording.open), undefined);

    const job = { paths, overrides, output: join(this.scratchFolder, `run-${++this.serial}.spoor`) };
    const { files, scenario } = gathered;
    const inputs = {
      files: [
        ...[...files, ...loadLuaFiles(scenario)].map(({ path }) => path),
        ...(scenario ? [scenario.file] : []),
      ],
      code: loadCode(scenario),
    };
    const worker = new Worker(bundlePath('recorder-worker'), { workerData: job });
    const run: Run = { worker, job, inputs, progress: { label: 'Loading', share: 0 } };
    this.runs.add(run);
    const hear = (message: RecorderMessage): void => void this.change(() => this.handle(run, message));
    worker.on('message', hear);
    worker.on('error', (error) =>
      hear({ kind: 'failed', message: `The recorder stopped: ${messageOf(error)}` }),
    );
  }

  private async handle(run: Run, message: RecorderMessage): Promise<void> {
    if (!this.runs.has(run)) return;
    if (message.kind === 'progress') {
      run.progress = { label: message.label, share: message.share };
    } else if (message.kind === 'flushed') {
      run.progress = { label: 'Recording', share: message.share };
      if (run.document) return run.document.recording.append(message.chunks);
      run.document = await openDocument(run.job.output, run.inputs, (source) =>
        Recording.follow(source, message.chunks),
      );
      await this.show(run.document, run.job);
    } else {
      if (message.kind === 'failed') {
        this.fail(message.message, message.maps);
        this.undecidedJob = message.maps && run.job;
      } else if (run.document) run.document.recording.complete = true;
      await this.stopRuns((other) => other === run);
    }
  }

  private async show(document: OpenDocument, job: RecorderJob | undefined): Promise<void> {
    await this.stopRuns((run) => run.document !== document);
    this.document?.source.close();
    if (this.documentJob) rmSync(this.documentJob.output, { force: true });
    this.document = document;
    this.documentJob = job;
    this.undecidedJob = undefined;
  }

  private async stopRuns(which: (run: Run) => boolean): Promise<void> {
    for (const run of [...this.runs].filter(which)) {
      this.runs.delete(run);
      await run.worker.terminate();
      if (run.document) run.document.growing = false;
      else rmSync(run.job.output, { force: true });
    }
  }
}

async function openDocument(
  path: string,
  inputs: RunInputs | undefined,
  read: (source: OpenDocument['source']) => Promise<Recording>,
): Promise<OpenDocument> {
  const source = openSource(path);
  try {
    return new OpenDocument(await read(source), source, inputs);
  } catch (error) {
    source.close();
    throw error;
  }
}
