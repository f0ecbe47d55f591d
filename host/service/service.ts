import { randomUUID } from 'node:crypto';
import { join, sep } from 'node:path';
import { InputError, messageOf } from '../../core/base/errors.ts';
import { withNote, withoutNote } from '../../core/base/notes.ts';
import { NEIGHBOURHOOD_YARDS } from '../../core/content/patch/patch.ts';
import { addsToGrid } from '../../core/ground/formats.ts';
import { tileAddressOf } from '../../core/ground/tiles/tile-names.ts';
import { Recording } from '../../core/recording/recording.ts';
import { settingsOf } from '../../core/run/setup.ts';
import { parseAddress } from '../database/address.ts';
import { arePairOfRecordings, gather, recordingIn, traceIn } from '../files/gather.ts';
import { kindByName } from '../files/input-file.ts';
import { SettingsFile } from '../files/settings-file.ts';
import { EXAMPLES_FOLDER } from '../install-paths.ts';
import { type Launch, withPasswordApart } from '../launch.ts';
import type { Failure, Handlers, Purpose, Remedies, Request, Responses, Sequel, Status } from './api.ts';
import { Documents } from './documents.ts';
import { EXAMPLES } from './examples.ts';
import { exportClip, exportReport, exportTable } from './exports.ts';
import type { JobKind } from './jobs.ts';
import { OpenDocument, openDocument } from './open-document.ts';
import type { RecorderJob, RecorderMessage } from './recorder-worker.ts';
import { Recorders, type Run } from './recorders.ts';
import { checkScenario, relaunch, type RunInputs, runInputsOf } from './run-inputs.ts';
import { RunningSweep } from './running-sweep.ts';
import { storeUpload } from './uploads.ts';

const isGround = (path: string): boolean => kindByName(path) === 'ground';

/** Owns what is open. New inputs replace it only once they have opened, so a bad file costs nothing. */
export class Service {
  private readonly recorders = new Recorders(
    (run, message) => void this.change(() => this.handle(run, message)),
  );
  private sweep: RunningSweep | undefined;
  private readonly documents = new Documents(
    this.recorders,
    () => void this.change(() => this.reload()),
    () => this.onStatus(this.status),
  );
  private failure: Failure | undefined;
  /** What `failure` offers a way on for. */
  private undecided: Launch | undefined;
  private heldBack: (() => Promise<void>) | undefined;
  /** The document whose unsaved work the user has given up. */
  private discarded: number | undefined;
  private serial = 0;
  /** Changes happen one at a time, in the order that they were asked for. */
  private queue: Promise<void> = Promise.resolve();
  private readonly uploadFolders: string[] = [];

  constructor(
    private readonly scratchFolder: string,
    private readonly settings: SettingsFile,
    private readonly onStatus: (status: Status) => void,
  ) {}

  readonly handlers: Handlers = {
    describe: ({ document }) => this.find(document).describe(),
    readBlock: (request) => this.find(request.document).readBlock(request),
    readGround: ({ document }) => this.find(document).recording.embeddedFiles('ground'),
    readRows: (request) => this.find(request.document).readRows(request),
    readModule: (request) => this.find(request.document).readModule(request),
    explain: (request) => this.find(request.document).index.explain(request),
    readExcerpt: (request) => this.find(request.document).readExcerpt(request),
    explainEvent: (request) => this.find(request.document).explainEvent(request),
    whyNot: (request) => this.find(request.document).whyNot(request),
    lua: (request) => this.find(request.document).lua(request),
    detail: (request) => this.find(request.document).detail(request),
    lanes: (request) => this.find(request.document).lanes(request),
    listEvents: (request) => this.find(request.document).index.listEvents(request),
    locateTick: (request) => this.find(request.document).index.locateTick(request),
    find: (request) => this.find(request.document).find(request),
    findings: ({ document }) => this.find(document).advanceFindings(),
    setChecks: (request) => this.change(() => this.find(request.document).setChecks(request)),
    diff: ({ document }) => this.find(document).diff(this.find(this.documents.other?.document.id)),
    abandon: (request) => this.find(request.document).abandon(request),
    resume: ({ document }) => this.change(() => this.find(document).resume()),
    checkScenario: ({ document }) => this.checkScenario(this.find(document)),
    readNotes: ({ document }) => this.find(document).notes.notebook,
    putNote: ({ document, note }) =>
      this.change(() => this.find(document).changeNotes((notebook) => withNote(notebook, note))),
    removeNote: ({ document, id }) =>
      this.change(() => this.find(document).changeNotes((notebook) => withoutNote(notebook, id))),
    clip: (request) => exportClip(this.find(request.document), request),
    report: (request) => exportReport(this.find(request.document), request),
    exportTable: (request) => exportTable(this.find(request.document), request),
    listen: (request) => this.change(() => this.unlessItLoses(() => this.listen(request))),
    openDatabase: ({ address, password, map }) =>
      this.change(() => {
        // Anything else would be taken for a path.
        parseAddress(address);
        return this.openFor(
          'open',
          withPasswordApart({ paths: [address], password, overrides: map === undefined ? {} : { map } }),
        );
      }),
    openUpload: (request) =>
      this.change(() => {
        const { folder, paths } = storeUpload(request, this.scratchFolder);
        this.uploadFolders.push(folder + sep);
        return this.openFor(request.purpose, { paths });
      }),
    openExample: ({ name }) => this.open({ paths: [join(EXAMPLES_FOLDER, EXAMPLES[name].path)] }, 'open'),
    openRecent: ({ index }) => {
      const { paths, map } = this.settings.values.recent[index];
      return this.open({ paths, overrides: map === undefined ? {} : { map } }, 'open');
    },
    setAppearance: ({ theme, layouts }) =>
      this.change(() =>
        this.settings.change((old) => ({
          theme: theme ?? old.theme,
          layouts: { ...old.layouts, ...layouts },
        })),
      ),
    discard: () => this.change(() => (this.failure?.wouldLose ? this.heldBack?.() : undefined)),
    reopen: (request) => this.change(() => this.unlessItLoses(() => this.reopen(request))),
    fork: (request) => this.change(() => this.fork(request)),
    swap: () => this.change(() => this.documents.other && this.show(this.documents.other.document, 'swap')),
    sweep: ({ seeds }) => this.change(() => this.beginSweep(seeds)),
    sweepResults: () => this.sweep?.results.toSorted((a, b) => a.seed - b.seed) ?? [],
    cancel: () => this.change(() => this.cancel()),
    dismissFailure: () => this.change(() => void (this.failure = this.undecided = undefined)),
  };

  get status(): Status {
    const [sweep, { current: document, other }] = [this.sweep?.status, this.documents];
    const sweeping = sweep?.running ? { label: 'Sweeping', share: sweep.done / sweep.total } : undefined;
    const jobOf = (kind: JobKind): Status['job'] => this.documents.jobsShowing(kind)?.shown(kind);
    return {
      preferences: this.settings.values,
      document: document?.status,
      other: other && { ...other.document.status, isChosen: other.isChosen },
      job: jobOf('asked') ?? this.recorders.runs.at(-1)?.progress ?? sweeping ?? jobOf('background'),
      listening: this.recorders.runs.find((run) => run.listening)?.listening,
      sweep,
      failure: this.failure,
    };
  }

  get recordingPath(): string | undefined {
    return this.document?.source.name;
  }

  open(launch: Launch, purpose: Purpose): Promise<void> {
    return this.change(() => this.openFor(purpose, launch));
  }

  /** Takes up the file that an earlier service had open when it crashed. */
  resume(path: string | undefined, cause: string): Promise<void> {
    return this.change(async () => {
      if (path) await this.begin({ paths: [path] });
      if (this.document && path && this.isTemporary(path)) this.document.origin = 'run';
      this.fail(
        `Spoor's service stopped, and has been started again${path ? ' with what it had recorded' : ''}: ${cause}`,
      );
    });
  }

  /** A run that is still going is saved as far as it has got, and opens as incomplete. */
  save(path: string): Promise<void> {
    return this.change(async () => {
      await this.document?.saveAs(path);
      this.settings.remember({ paths: [path] });
    });
  }

  private get documentHasGrid(): boolean {
    const files = this.document?.recording.manifest.files ?? [];
    return files.some(({ role, name }) => role === 'ground' && !addsToGrid(name) && !tileAddressOf(name));
  }

  private get document(): OpenDocument | undefined {
    return this.documents.current;
  }

  private find(id: number | undefined): OpenDocument {
    return this.documents.find(id);
  }

  private change(act: () => void | Promise<void>): Promise<void> {
    this.queue = this.queue
      .then(act)
      .catch((error: unknown) => this.fail(messageOf(error)))
      .then(() => this.onStatus(this.status));
    return this.queue;
  }

  /** Stops the job that the status shows. */
  private async cancel(): Promise<void> {
    const asked = this.documents.jobsShowing('asked');
    if (asked) return asked.cancel('asked');
    if (this.recorders.runs.length === 0 && !this.sweep?.status.running)
      this.documents.jobsShowing('background')?.cancel('background');
    this.sweep?.stop();
    await this.recorders.cancel();
  }

  private fail(message: string, remedies: Remedies = {}): void {
    const asUploaded = this.uploadFolders.reduce((text, folder) => text.replaceAll(folder, ''), message);
    this.failure = { id: ++this.serial, message: asUploaded, ...remedies };
  }

  /** A run can be made again from its inputs. Notes and a live game cannot. */
  private async unlessItLoses(replace: () => Promise<void>): Promise<void> {
    const { document } = this;
    const unsaved = document?.status.unsaved;
    this.failure = undefined;
    if (!document || !unsaved || this.discarded === document.id) return replace();
    if (unsaved === 'run' && (document.inputs || document.recording.manifest.simulation)) return replace();
    this.fail(`The ${unsaved === 'notes' ? 'notes are' : 'recording is'} not saved, and would be lost.`, {
      wouldLose: true,
    });
    this.heldBack = () => ((this.discarded = document.id), this.unlessItLoses(replace));
  }

  private openFor(purpose: Purpose, launch: Launch): Promise<void> {
    if (purpose !== 'compare' || !this.document)
      return this.unlessItLoses(() => this.replaceWith(purpose, launch));
    this.failure = undefined;
    return this.compareWith(launch.paths[0]);
  }

  private async replaceWith(purpose: Purpose, launch: Launch): Promise<void> {
    const { paths } = launch;
    const open = this.document?.inputs?.launch;
    if (purpose === 'patch') {
      if (!open)
        throw new InputError('open the SQL of the world first, and then the patch', { file: paths[0] });
      return this.begin({
        paths: open.paths,
        password: open.password,
        patch: { file: paths[0], radius: NEIGHBOURHOOD_YARDS },
      });
    }
    if (arePairOfRecordings(paths))
      return this.begin({ paths: [paths[0]] }).then(() => this.compareWith(paths[1]));
    // Overlays and meshes join the grid that is open, and any ground joins a trace.
    const joins =
      open && (open.trace ? paths.every(isGround) : paths.every(addsToGrid) && this.documentHasGrid);
    return this.begin(joins ? { ...open, paths: [...open.paths, ...paths] } : launch);
  }

  private async listen({ options, keepsGround }: Request<'listen'>): Promise<void> {
    const ground = keepsGround ? (this.document?.inputs?.files.filter(isGround) ?? []) : [];
    await this.recorders.endAll((run) => !!run.listening);
    return this.record({ listen: options, ground, output: this.scratchPath() }, undefined, undefined);
  }

  private async begin(given: Launch, sequel?: Sequel, tolerated?: string[]): Promise<void> {
    const gathered = gather(given.paths, given.patch);
    const launch = traceIn(gathered) ? { trace: {}, ...given } : given;
    const path = recordingIn(gathered);
    if (!path)
      return this.record(
        { launch, tolerated, output: this.scratchPath() },
        runInputsOf(launch, gathered),
        sequel,
      );
    await this.recorders.endAll((run) => !run.document);
    return this.show(await this.openFile(path), undefined);
  }

  private async compareWith(path: string): Promise<void> {
    await this.documents.compareWith(await this.openFile(path));
  }

  private async openFile(path: string): Promise<OpenDocument> {
    const document = await openDocument(path, Recording.open, 'file');
    document.recording.onDamage = () => this.onStatus(this.status);
    await document.notes.read(document.recording, this.isTemporary(path));
    return document;
  }

  private isTemporary(path: string): boolean {
    return path.startsWith(this.scratchFolder);
  }

  private scratchPath(): string {
    return join(this.scratchFolder, `run-${randomUUID()}.spoor`);
  }

  private async record(
    job: RecorderJob,
    inputs: RunInputs | undefined,
    sequel: Sequel | undefined,
  ): Promise<void> {
    this.failure = undefined;
    await this.recorders.endAll((run) => !run.document);
    this.recorders.start({ job, inputs, sequel, progress: { label: 'Loading', share: 0 } });
  }

  private async reopen({ map, wholeMap, password, trace }: Request<'reopen'>): Promise<void> {
    const launch = (wholeMap ? undefined : this.undecided) ?? this.document?.inputs?.launch;
    if (!launch) return;
    const patch = launch.patch && wholeMap ? { ...launch.patch, radius: 'whole map' as const } : launch.patch;
    return this.begin({
      ...launch,
      patch,
      password: password ?? launch.password,
      trace: trace ?? launch.trace,
      overrides: { ...launch.overrides, ...(map !== undefined && { map }) },
    });
  }

  private async fork({ intervention, ...settings }: Request<'fork'>): Promise<void> {
    const { source, inputs } = this.find(this.document?.id);
    const changes = { ...settings, interventions: intervention ? [intervention] : [] };
    const job = { parent: source.name, changes, code: inputs?.scenario?.file, output: this.scratchPath() };
    return this.record(job, inputs, intervention || settings.rules ? 'fork' : 'seed');
  }

  /** An input has been saved. */
  private async reload(): Promise<void> {
    const { recording, inputs } = this.document ?? {};
    if (!recording || !inputs) return;
    const { launch, faults } = inputs;
    const { scenario } = gather(launch.paths, launch.patch);
    return this.begin(
      recording.manifest.simulation ? relaunch(settingsOf(recording), inputs, scenario) : launch,
      'reload',
      faults,
    );
  }

  private beginSweep(seeds: string): void {
    const { source, inputs, findings } = this.find(this.document?.id);
    const job = { parent: source.name, code: inputs?.scenario?.file, changes: {}, checks: findings.checks };
    const begun = new RunningSweep(
      job,
      seeds,
      (error) => void this.change(() => (error ? Promise.reject(error) : undefined)),
    );
    this.sweep?.stop();
    [this.sweep, this.failure] = [begun, undefined];
  }

  private async checkScenario({
    recording,
    inputs,
    findings,
    growing,
  }: OpenDocument): Promise<Responses['checkScenario']> {
    if (!inputs) throw new InputError('a check needs the files that the run was made from');
    const settings = settingsOf(recording);
    const known = [await findings.all(!growing), ...(this.sweep?.results ?? [])].flatMap(
      (result) => result.findings,
    );
    return checkScenario(
      settings,
      inputs,
      findings.checks,
      known,
      this.sweep?.seeds ?? String(Math.abs(settings.seed)),
    );
  }

  private async handle(run: Run, message: RecorderMessage): Promise<void> {
    if (!this.recorders.runs.includes(run)) return;
    if (message.kind === 'progress') {
      run.progress = { label: message.label, share: message.share };
    } else if (message.kind === 'listening') {
      const { host, port } = (run.listening = message.address);
      run.progress = { label: `Listening on ${host}:${port}` };
    } else if (message.kind === 'flushed') {
      if (message.share !== undefined) run.progress = { label: 'Recording', share: message.share };
      run.inputs?.faults.push(...message.faults);
      if (run.document) return run.document.recording.append(message.chunks);
      run.document = await openDocument(
        run.job.output,
        (source) => Recording.follow(source, message.chunks),
        'run',
        run.inputs,
      );
      await run.document.notes.read(run.document.recording, true);
      await this.show(run.document, run.sequel);
    } else if (message.kind === 'linted') {
      if (run.document) run.document.findings.patchLint = message.result;
    } else {
      if (message.kind === 'failed') {
        this.fail(message.message, message.remedies);
        this.undecided = message.remedies && run.inputs?.launch;
      } else if (run.document) run.document.recording.complete = true;
      await this.recorders.end(run, message.kind === 'finished' || !message.hasCrashed);
    }
  }

  private async show(document: OpenDocument, sequel: Sequel | undefined): Promise<void> {
    await this.documents.show(document, sequel);
    this.undecided = undefined;
    const launch = document.origin === 'file' ? { paths: [document.source.name] } : document.inputs?.launch;
    if (
      !sequel &&
      launch?.paths.every((path) => !this.isTemporary(path) && !path.startsWith(EXAMPLES_FOLDER))
    )
      this.settings.remember(launch);
    if (sequel === 'seed') return;
    this.sweep?.stop();
    this.sweep = undefined;
  }
}
