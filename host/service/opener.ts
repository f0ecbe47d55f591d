import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { InputError } from '../../core/base/errors.ts';
import { NEIGHBOURHOOD_YARDS } from '../../core/content/patch/patch.ts';
import { addsToGrid } from '../../core/ground/formats.ts';
import { tileAddressOf } from '../../core/ground/tiles/tile-names.ts';
import { Recording } from '../../core/recording/recording.ts';
import { settingsOf } from '../../core/run/setup.ts';
import { arePairOfRecordings, gather, recordingIn, traceIn } from '../files/gather.ts';
import { kindByName } from '../files/input-file.ts';
import type { SettingsFile } from '../files/settings-file.ts';
import { EXAMPLES_FOLDER } from '../install-paths.ts';
import type { Launch } from '../launch.ts';
import type { Purpose, Request, Sequel } from './api.ts';
import { Documents } from './documents.ts';
import type { Failures } from './failures.ts';
import { openDocument, type OpenDocument } from './open-document.ts';
import type { RecorderJob, RecorderMessage } from './recorder-worker.ts';
import { Recorders, type Run } from './recorders.ts';
import { relaunch, type RunInputs, runInputsOf } from './run-inputs.ts';

const isGround = (path: string): boolean => kindByName(path) === 'ground';

interface Host {
  scratchFolder: string;
  settings: SettingsFile;
  /** Runs an act in its turn, and then tells the windows. */
  change(act: () => void | Promise<void>): Promise<void>;
  announce(): void;
  onShow(sequel: Sequel | undefined): void;
}

interface Circumstances {
  sequel?: Sequel;
  /** The faults of the run that is to be replaced. */
  tolerated?: string[];
  /** What is open was made from content, which more files could be added to. */
  canJoin?: boolean;
}

/** Turns inputs into documents. They replace what is open only once they have opened, so a bad file costs nothing. */
export class Opener {
  readonly recorders = new Recorders(
    (run, message) => void this.host.change(() => this.handle(run, message)),
  );
  readonly documents = new Documents(
    this.recorders,
    () => void this.host.change(() => this.reload()),
    () => this.host.announce(),
  );

  constructor(
    private readonly host: Host,
    private readonly failures: Failures,
  ) {}

  openFor(purpose: Purpose, launch: Launch): Promise<void> {
    if (purpose !== 'compare' || !this.document)
      return this.failures.unlessItLoses(this.document, () => this.replaceWith(purpose, launch));
    this.failures.clear();
    return this.compareWith(launch.paths[0]);
  }

  async listen({ options, keepsGround }: Request<'listen'>): Promise<void> {
    const ground = keepsGround ? (this.document?.inputs?.files.filter(isGround) ?? []) : [];
    await this.recorders.endAll((run) => !!run.listening);
    return this.record({ listen: options, ground, output: this.scratchPath() }, undefined, undefined);
  }

  async reopen({ map, wholeMap, join: joins, password, trace }: Request<'reopen'>): Promise<void> {
    const launch = (wholeMap ? undefined : this.failures.undecided) ?? this.document?.inputs?.launch;
    if (!launch) return;
    const { recording, inputs } = this.document ?? {};
    if (joins && recording && inputs) {
      const { seed, seconds, rules, interventions } = settingsOf(recording);
      const overrides = { ...inputs.launch.overrides, seed, seconds, rules, interventions };
      return this.begin({ ...inputs.launch, overrides, paths: [...inputs.launch.paths, ...launch.paths] });
    }
    const patch = launch.patch && wholeMap ? { ...launch.patch, radius: 'whole map' as const } : launch.patch;
    return this.begin({
      ...launch,
      patch,
      password: password ?? launch.password,
      trace: trace ?? launch.trace,
      overrides: { ...launch.overrides, ...(map !== undefined && { map }) },
    });
  }

  async fork({ intervention, ...settings }: Request<'fork'>): Promise<void> {
    const { source, inputs } = this.documents.find(this.document?.id);
    const changes = { ...settings, interventions: intervention ? [intervention] : [] };
    const job = { parent: source.name, changes, code: inputs?.scenario?.file, output: this.scratchPath() };
    return this.record(
      job,
      inputs,
      intervention || settings.rules || settings.without !== undefined ? 'fork' : 'seed',
    );
  }

  async swap(): Promise<void> {
    if (this.documents.other) await this.show(this.documents.other.document, 'swap');
  }

  /** Takes up the file that an earlier service had open when it crashed. */
  async takeUp(path: string): Promise<void> {
    await this.begin({ paths: [path] });
    if (this.document && this.isTemporary(path)) this.document.origin = 'run';
  }

  private get document(): OpenDocument | undefined {
    return this.documents.current;
  }

  private get documentHasGrid(): boolean {
    const files = this.document?.recording.manifest.files ?? [];
    return files.some(({ role, name }) => role === 'ground' && !addsToGrid(name) && !tileAddressOf(name));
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
    if (joins) return this.begin({ ...open, paths: [...open.paths, ...paths] });
    return this.begin(launch, { canJoin: !!open && !!this.document?.recording.manifest.loaded.length });
  }

  private async begin(given: Launch, { sequel, tolerated, canJoin }: Circumstances = {}): Promise<void> {
    const gathered = gather(given.paths, given.patch);
    const launch = traceIn(gathered) ? { trace: {}, ...given } : given;
    const path = recordingIn(gathered);
    const hasGround = this.document?.recording.manifest.files.some(({ role }) => role === 'ground');
    const mayJoin =
      canJoin && !gathered.database && !(hasGround && gathered.files.some(({ kind }) => kind === 'ground'));
    if (!path)
      return this.record(
        { launch, tolerated, mayJoin, output: this.scratchPath() },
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
    document.recording.onDamage(() => this.host.announce());
    await document.notes.read(document.recording, this.isTemporary(path));
    return document;
  }

  private isTemporary(path: string): boolean {
    return path.startsWith(this.host.scratchFolder);
  }

  private scratchPath(): string {
    return join(this.host.scratchFolder, `run-${randomUUID()}.spoor`);
  }

  private async record(
    job: RecorderJob,
    inputs: RunInputs | undefined,
    sequel: Sequel | undefined,
  ): Promise<void> {
    this.failures.clear();
    await this.recorders.endAll((run) => !run.document);
    this.recorders.start({ job, inputs, sequel, progress: { label: 'Loading', share: 0 } });
  }

  /** An input has been saved. */
  private async reload(): Promise<void> {
    const { recording, inputs } = this.document ?? {};
    if (!recording || !inputs) return;
    const { launch, faults } = inputs;
    const { scenario } = gather(launch.paths, launch.patch);
    return this.begin(
      recording.manifest.simulation ? relaunch(settingsOf(recording), inputs, scenario) : launch,
      { sequel: 'reload', tolerated: faults },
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
        this.failures.report(message.message, message.remedies);
        this.failures.undecided = message.remedies && run.inputs?.launch;
      } else if (run.document) run.document.recording.complete = true;
      await this.recorders.end(run, message.kind === 'finished' || !message.hasCrashed);
    }
  }

  private async show(document: OpenDocument, sequel: Sequel | undefined): Promise<void> {
    await this.documents.show(document, sequel);
    this.failures.undecided = undefined;
    const launch = document.origin === 'file' ? { paths: [document.source.name] } : document.inputs?.launch;
    if (
      !sequel &&
      launch?.paths.every((path) => !this.isTemporary(path) && !path.startsWith(EXAMPLES_FOLDER))
    )
      this.host.settings.remember(launch);
    this.host.onShow(sequel);
  }
}
