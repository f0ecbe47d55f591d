import { randomUUID } from 'node:crypto';
import { basename, join } from 'node:path';
import { InputError } from '../../core/base/errors.ts';
import { NEIGHBOURHOOD_YARDS } from '../../core/content/patch/patch.ts';
import { groundFormatByName } from '../../core/ground/formats/registry.ts';
import { tileAddressOf } from '../../core/ground/tiles/tile-names.ts';
import type { ChunkEntry } from '../../core/recording/format.ts';
import { Recording } from '../../core/recording/recording.ts';
import { settingsToMatch } from '../../core/review/compare.ts';
import { partnersIn, type ProposedRows } from '../../core/review/try-proposals.ts';
import { changesOf } from '../../core/run/changes.ts';
import { settingsOf } from '../../core/run/setup.ts';
import type { Change } from '../../core/scenario/changes.ts';
import type { Settings } from '../../core/scenario/settings.ts';
import type { Purpose, Request, RerunKind, Responses } from '../api/api.ts';
import type { Cache } from '../files/cache.ts';
import { unlessItFails } from '../files/file-errors.ts';
import { kindByName } from '../files/input-file.ts';
import { type OpenSource, openWith } from '../files/recording-file.ts';
import { arePairOfRuns, gather, recordingIn, scenariosInFolder, traceIn } from '../inputs/gather.ts';
import type { Launch } from '../inputs/launch.ts';
import { EXAMPLES_FOLDER } from '../install-paths.ts';
import { previewTrace, signatureOf } from '../trace/preview-trace.ts';
import { DocumentCache } from './document-cache.ts';
import type { History } from './document-edits.ts';
import { Documents } from './documents.ts';
import type { Failures } from './failures.ts';
import { OpenDocument } from './open-document.ts';
import type { RecorderJob, RecorderMessage } from './recorder-worker.ts';
import { Recorders, type Run } from './recorders.ts';
import { relaunch, type RunInputs, runInputsOf } from './run-inputs.ts';
import type { SettingsFile } from './settings-file.ts';
import type { UnsavedWork } from './unsaved-work.ts';

const addsToGrid = (path: string): boolean => !!groundFormatByName(path)?.addsToGrid;
const isGround = (path: string): boolean => kindByName(path) === 'ground';

/** `order` has the positions of those to keep. */
const inOrder = (paths: string[], order: number[] | undefined): string[] =>
  order?.flatMap((position) => paths.at(position) ?? []) ?? paths;

const changesIn = async ({ recording }: OpenDocument): Promise<Change[]> =>
  recording.manifest.simulation ? (await changesOf(recording)).changes : [];

interface Host {
  work: UnsavedWork;
  settings: SettingsFile;
  cache: Cache;
  /** Runs an act in its turn, and then tells the windows. */
  change(act: () => void | Promise<void>): Promise<void>;
  announce: () => void;
  openAgain(launch: Launch): void;
  onShow(rerunKind: RerunKind | undefined): void;
}

interface Circumstances {
  rerunKind?: RerunKind;
  predecessor?: OpenDocument;
  /** Its list is laid over the inputs. */
  history?: History;
  /** The faults of the run that is to be replaced. */
  tolerated?: string[];
  /** What is open was made from content, which more files could be added to. */
  canJoin?: boolean;
  thenCompare?: Launch;
}

/** Turns inputs into documents. They replace what is open only once they have opened, so a bad file costs nothing. */
export class Opener {
  readonly recorders = new Recorders(
    (run, message) => void this.host.change(() => this.handle(run, message)),
  );
  readonly documents: Documents;

  constructor(
    private readonly host: Host,
    private readonly failures: Failures,
  ) {
    const reload = () => this.rerun({}, { rerunKind: 'reload', tolerated: this.document?.inputs?.faults });
    this.documents = new Documents(this.recorders, host.work, () => void host.change(reload), host.announce);
  }

  /** Whether the files go on top of what is open. Overlays and meshes join a grid, ground joins a trace, and a capture's first SQL joins that. */
  joins(purpose: Purpose, { paths }: Launch): boolean {
    const open = this.document?.inputs?.launch;
    if (!open || purpose !== 'open') return !!open && purpose === 'add';
    const { trace, loaded = [] } = this.document?.recording.manifest ?? {};
    const isAwaited = (path: string): boolean =>
      !!trace?.isCapture && loaded.length === 0 && kindByName(path) === 'sql';
    return open.trace
      ? paths.every((path) => isGround(path) || isAwaited(path))
      : paths.every(
          this.documentHasGrid
            ? addsToGrid
            : (path) => this.isMeshAlone && /\.(aimesh_ngrid|lsgngrid)(\.gz)?$/i.test(path),
        );
  }

  async openFor(purpose: Purpose, launch: Launch): Promise<void> {
    const [{ paths }, open] = [launch, this.document?.inputs?.launch];
    const rerunKind = this.groundNames.length > 0 && paths.every(isGround) ? 'ground' : undefined;
    const isGroundAlone = (): boolean =>
      gather(paths).files.every(({ kind }) => kind === 'ground') &&
      !gather(paths).scenario &&
      !gather(paths).database;
    if (purpose === 'compare' && open && this.groundNames.length > 0 && isGroundAlone())
      return this.rerun({ ground: { ...open.ground, against: paths } }, { rerunKind: 'ground' });
    if (purpose === 'compare' && this.document) return this.compareWith(launch);
    if (open && this.joins(purpose, launch))
      return this.rerun({ paths: [...open.paths, ...paths] }, { rerunKind });
    if (purpose === 'patch') {
      if (!open)
        throw new InputError('open the SQL of the world first, and then the patch', { file: paths[0] });
      const patch = { file: paths[0], radius: NEIGHBOURHOOD_YARDS };
      return this.begin({ paths: open.paths, password: open.password, patch });
    }
    if (arePairOfRuns(paths))
      return this.begin({ ...launch, paths: [paths[0]] }, { thenCompare: { ...launch, paths: [paths[1]] } });
    const scenarios = scenariosInFolder(paths);
    if (scenarios.length > 1) {
      this.failures.report(`${basename(paths[0])} holds several scenarios. Which one should run?`, {
        scenarios: scenarios.map((path) => basename(path)),
      });
      return void (this.failures.undecided = launch);
    }
    return this.begin(scenarios.length > 0 ? { ...launch, paths: scenarios } : launch, {
      canJoin: !!open && !!this.document?.recording.manifest.loaded.length,
    });
  }

  async listen({ options, keepsGround }: Request<'listen'>): Promise<void> {
    const ground = keepsGround ? (this.document?.inputs?.files.filter(isGround) ?? []) : [];
    await this.recorders.endAll((run) => !!run.listening);
    return this.record({ listen: options, ground, output: this.scratchPath() }, {});
  }

  /** Opens the inputs that have failed, with a remedy. */
  async retry({
    map,
    join: joins,
    password,
    trace,
    order,
    scenario,
    heights,
  }: Request<'retry'>): Promise<void> {
    const [launch, open] = [this.failures.undecided, this.document?.inputs?.launch];
    if (!launch) return;
    if (joins && open) return this.rerun({ paths: [...open.paths, ...launch.paths] });
    const paths =
      scenario === undefined
        ? inOrder(launch.paths, order)
        : inOrder(scenariosInFolder(launch.paths), [scenario]);
    return this.begin({
      ...launch,
      paths,
      password: password ?? launch.password,
      trace: trace ?? launch.trace,
      ground: heights ? { ...launch.ground, heights } : launch.ground,
      overrides: { ...launch.overrides, ...(map !== undefined && { map }) },
    });
  }

  /** Opens the inputs that are open, with something changed. */
  async reopen({ wholeMap, trace, order, base, heights, isAlone }: Request<'reopen'>): Promise<void> {
    const launch = this.document?.inputs?.launch;
    if (!launch) return;
    if (heights ?? isAlone)
      return this.rerun(
        { ground: { ...launch.ground, ...(heights ? { heights } : { against: undefined }) } },
        { rerunKind: 'ground' },
      );
    if (base !== undefined) return this.rerun({ patch: { base, radius: NEIGHBOURHOOD_YARDS } });
    const patch = launch.patch && wholeMap ? { ...launch.patch, radius: 'whole map' as const } : launch.patch;
    return this.rerun({ paths: inOrder(launch.paths, order), patch, trace: trace ?? launch.trace });
  }

  /** Without `history`, its changes stay as they are. */
  async fork(
    settings: Pick<Request<'fork'>, 'seed' | 'seconds' | 'rules'>,
    history: History | undefined,
  ): Promise<void> {
    const predecessor = this.documents.find(this.document?.id);
    const { source, inputs } = predecessor;
    const changes = { ...settings, list: (history ?? this.history).list };
    const job = { parent: source.name, changes, code: inputs?.scenario?.file, output: this.scratchPath() };
    const rerunKind = history || settings.rules ? 'fork' : 'seed';
    return this.record(job, { inputs, rerunKind, predecessor, history: history ?? this.history });
  }

  /** Like a fork, and from the inputs. */
  runAgainWith(history: History): Promise<void> {
    return this.rerun({}, { rerunKind: 'fork', history });
  }

  /** Runs it without any change, as the other recording. */
  async compareWithOriginal(): Promise<void> {
    const { source, inputs } = this.documents.find(this.document?.id);
    const job = {
      parent: source.name,
      changes: { list: [] },
      code: inputs?.scenario?.file,
      output: this.scratchPath(),
    };
    return this.record(job, { beside: { proposedFor: undefined } });
  }

  /** A run that has been asked for counts already, so that quick edits build on each other. If it fails, it never did. */
  get history(): History {
    const asked = this.recorders.runs.findLast((run) => !run.document && run.history);
    return asked?.history ?? this.document?.edits.history ?? { undo: [], redo: [] };
  }

  /** Simulates the open recording's content with other settings altogether, as for a trial. */
  async runWith(settings: Settings): Promise<void> {
    const predecessor = this.documents.find(this.document?.id);
    const { source, inputs } = predecessor;
    const job = {
      parent: source.name,
      changes: { settings },
      code: inputs?.scenario?.file,
      output: this.scratchPath(),
    };
    return this.record(job, { inputs, rerunKind: 'seed', predecessor, history: this.history });
  }

  async compareWithContent(): Promise<void> {
    const { recording, inputs } = this.documents.find(this.document?.id);
    const trace = inputs && traceIn(gather(inputs.launch.paths));
    if (!trace || recording.manifest.loaded.length === 0)
      throw new InputError('this needs a trace that was opened together with its SQL');
    const { paths, password } = inputs.launch;
    return this.compareWith({ paths: paths.filter((path) => path !== trace), password });
  }

  async simulateProposal({ id, source }: OpenDocument, proposal: ProposedRows): Promise<void> {
    if (this.document?.id !== id) return;
    const proposedFor = { document: id, partners: partnersIn(proposal) };
    return this.record(
      { parent: source.name, proposal, output: this.scratchPath() },
      { beside: { proposedFor } },
    );
  }

  previewTrace({ options, hasFailed }: Request<'previewTrace'>): Responses['previewTrace'] {
    const launch = hasFailed ? this.failures.undecided : this.document?.inputs?.launch;
    const file = launch && traceIn(gather(launch.paths));
    return file ? previewTrace(file, options) : undefined;
  }

  async close(): Promise<void> {
    await this.recorders.endAll(() => true);
    await this.documents.closeAll();
    this.host.onShow(undefined);
  }

  async swap(): Promise<void> {
    if (this.documents.other) await this.show(this.documents.other.document, 'swap');
  }

  /** Opens work that was set aside, or that a crash has left. */
  restore(id: string): Promise<void> {
    return this.host.work.restore(id, async ({ recording, origin, isLive, edits, notebook }) => {
      const document = await this.openFile(recording, origin);
      [document.isLive, document.edits.unsaved, document.notes.notebook] = [isLive, edits, notebook];
      await this.replaceWith(document);
    });
  }

  /** Takes up the file that an earlier service had open when it crashed. */
  async takeUp(path: string): Promise<void> {
    const { work } = this.host;
    const id = work.offerFor(path);
    if (id) return this.restore(id);
    return this.replaceWith(await this.openFile(path, work.holds(path) ? 'run' : 'file'));
  }

  private get document(): OpenDocument | undefined {
    return this.documents.current;
  }

  private get groundNames(): string[] {
    return (
      this.document?.recording.manifest.files.flatMap(({ role, name }) => (role === 'ground' ? name : [])) ??
      []
    );
  }

  private get documentHasGrid(): boolean {
    return this.groundNames.some(
      (name) => !addsToGrid(name) && !tileAddressOf(name) && !groundFormatByName(name)?.isLevel,
    );
  }

  private get isMeshAlone(): boolean {
    return this.groundNames.length > 0 && this.groundNames.every(addsToGrid);
  }

  /** Runs the open inputs again, as they are now and with changes. The user's work goes along. */
  private async rerun(changes: Partial<Launch>, circumstances: Circumstances = {}): Promise<void> {
    const predecessor = this.document;
    if (!predecessor?.inputs) return;
    const { recording, inputs } = predecessor;
    const launch = { ...inputs.launch, ...changes };
    if (!recording.manifest.simulation) return this.begin(launch, { ...circumstances, predecessor });
    const [settings, { scenario }] = [settingsOf(recording), gather(launch.paths, launch.patch)];
    const { list = (await changesOf(recording)).changes, ...steps } = circumstances.history ?? this.history;
    const again = { ...relaunch(settings, inputs, scenario), ...changes };
    return this.begin(again, { ...circumstances, predecessor, history: { list, ...steps } });
  }

  private async begin(given: Launch, circumstances: Circumstances = {}): Promise<void> {
    const { rerunKind, predecessor, history, tolerated, canJoin, thenCompare } = circumstances;
    const gathered = gather(given.paths, given.patch);
    const trace = traceIn(gathered);
    const chosenBefore = (file: string) => this.host.settings.readingOf(signatureOf(file));
    const launch = { ...given, trace: trace ? (given.trace ?? chosenBefore(trace) ?? {}) : undefined };
    const path = recordingIn(gathered);
    if (path) {
      await this.replaceWith(await this.openFile(path));
      return thenCompare && this.compareWith(thenCompare);
    }
    const hasGround = this.document?.recording.manifest.files.some(({ role }) => role === 'ground');
    const mayJoin =
      canJoin && !gathered.database && !(hasGround && gathered.files.some(({ kind }) => kind === 'ground'));
    return this.record(
      { launch, tolerated, mayJoin, changes: history?.list, output: this.scratchPath() },
      { inputs: runInputsOf(launch, gathered), rerunKind, predecessor, history, thenCompare },
    );
  }

  private async replaceWith(document: OpenDocument): Promise<void> {
    await this.recorders.endAll((run) => !run.document);
    return this.show(document, undefined);
  }

  /** Content without a scenario is simulated to suit what is on screen, and on its ground. */
  private async compareWith(given: Launch): Promise<void> {
    const { recording, inputs } = this.documents.find(this.document?.id);
    const gathered = gather(given.paths);
    const [path, trace] = [recordingIn(gathered), traceIn(gathered)];
    if (path) return this.documents.compareWith(await this.openFile(path));
    if (gathered.files.every(({ kind }) => kind === 'ground') && !gathered.scenario && !gathered.database)
      throw new InputError('it is ground, and a run is needed here', { file: given.paths[0] });
    const ground = gathered.files.some(({ kind }) => kind === 'ground')
      ? []
      : (inputs?.files.filter(isGround) ?? []);
    const launch = trace
      ? { ...given, trace: given.trace ?? {} }
      : gathered.scenario
        ? given
        : { ...given, paths: [...given.paths, ...ground], overrides: settingsToMatch(recording) };
    return this.record(
      { launch, output: this.scratchPath() },
      { inputs: runInputsOf(launch, gather(launch.paths)), beside: { proposedFor: undefined } },
    );
  }

  private documentOf(
    recording: Recording,
    source: OpenSource,
    origin: OpenDocument['origin'],
    inputs?: RunInputs,
  ): OpenDocument {
    return new OpenDocument(recording, source, origin, inputs, new DocumentCache(recording, this.host.cache));
  }

  private async openFile(path: string, origin: OpenDocument['origin'] = 'file'): Promise<OpenDocument> {
    const document = await openWith(path, async (source) =>
      this.documentOf(await Recording.open(source), source, origin),
    );
    document.recording.onDamage(() => this.host.announce());
    await document.notes.read(document.recording, this.host.work.holds(path));
    return document;
  }

  private scratchPath(): string {
    return join(this.host.work.folder, `run-${randomUUID()}.spoor`);
  }

  private async record(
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
    if (thenCompare) return this.compareWith(thenCompare);
    if (!('launch' in job) || job.launch.patch?.base === undefined || document !== this.document) return;
    return this.record(
      { parent: job.output, changes: 'unpatched', code: inputs?.scenario?.file, output: this.scratchPath() },
      { beside: { proposedFor: undefined } },
    );
  }

  private async show(document: OpenDocument, rerunKind: RerunKind | undefined): Promise<void> {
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
