import { basename } from 'node:path';
import { InputError } from '../../core/base/errors.ts';
import { NEIGHBOURHOOD_YARDS } from '../../core/content/patch/patch.ts';
import { groundFormatByName } from '../../core/ground/formats/registry.ts';
import { tileAddressOf } from '../../core/ground/tiles/tile-names.ts';
import { settingsToMatch } from '../../core/review/compare.ts';
import { partnersIn, type ProposedRows } from '../../core/review/try-proposals.ts';
import { changesOf } from '../../core/run/changes.ts';
import { settingsOf } from '../../core/run/setup.ts';
import type { Settings } from '../../core/scenario/settings.ts';
import type { Purpose, Request, Responses } from '../api/api.ts';
import type { RerunKind } from '../api/status.ts';
import { kindByName } from '../files/input-file.ts';
import { arePairOfRuns, gather, recordingIn, scenariosInFolder, traceIn } from '../inputs/gather.ts';
import type { Launch } from '../inputs/launch.ts';
import { previewTrace, signatureOf } from '../trace/preview-trace.ts';
import type { History } from './document-edits.ts';
import { DocumentLoader, type Host } from './document-loader.ts';
import type { Documents } from './documents.ts';
import type { Failures } from './failures.ts';
import type { OpenDocument } from './open-document.ts';
import type { Recorders } from './recorders.ts';
import { relaunch, runInputsOf } from './run-inputs.ts';

const addsToGrid = (path: string): boolean => !!groundFormatByName(path)?.addsToGrid;
const isGround = (path: string): boolean => kindByName(path) === 'ground';

/** `order` has the positions of those to keep. */
const inOrder = (paths: string[], order: number[] | undefined): string[] =>
  order?.flatMap((position) => paths.at(position) ?? []) ?? paths;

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

/** Decides what the user's files and changes come to: which file to open, or what to record. */
export class Opener {
  readonly recorders: Recorders;
  readonly documents: Documents;
  private readonly loader: DocumentLoader;

  constructor(
    private readonly host: Host,
    private readonly failures: Failures,
  ) {
    this.loader = new DocumentLoader(host, failures, {
      reload: () => this.rerun({}, { rerunKind: 'reload', tolerated: this.document?.inputs?.faults }),
      compareWith: (launch) => this.compareWith(launch),
    });
    ({ recorders: this.recorders, documents: this.documents } = this.loader);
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
    return this.loader.record({ listen: options, ground, output: this.loader.scratchPath() }, {});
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
    const job = {
      parent: source.name,
      changes,
      code: inputs?.scenario?.file,
      output: this.loader.scratchPath(),
    };
    const rerunKind = history || settings.rules ? 'fork' : 'seed';
    return this.loader.record(job, { inputs, rerunKind, predecessor, history: history ?? this.history });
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
      output: this.loader.scratchPath(),
    };
    return this.loader.record(job, { beside: { proposedFor: undefined } });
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
      output: this.loader.scratchPath(),
    };
    return this.loader.record(job, { inputs, rerunKind: 'seed', predecessor, history: this.history });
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
    return this.loader.record(
      { parent: source.name, proposal, output: this.loader.scratchPath() },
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
    if (this.documents.other) await this.loader.show(this.documents.other.document, 'swap');
  }

  /** Opens work that was set aside, or that a crash has left. */
  restore(id: string): Promise<void> {
    return this.host.work.restore(id, async ({ recording, origin, isLive, edits, notebook }) => {
      const document = await this.loader.openFile(recording, origin);
      [document.isLive, document.edits.unsaved, document.notes.notebook] = [isLive, edits, notebook];
      await this.loader.replaceWith(document);
    });
  }

  /** Takes up the file that an earlier service had open when it crashed. */
  async takeUp(path: string): Promise<void> {
    const { work } = this.host;
    const id = work.offerFor(path);
    if (id) return this.restore(id);
    return this.loader.replaceWith(await this.loader.openFile(path, work.holds(path) ? 'run' : 'file'));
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
      await this.loader.replaceWith(await this.loader.openFile(path));
      return thenCompare && this.compareWith(thenCompare);
    }
    const hasGround = this.document?.recording.manifest.files.some(({ role }) => role === 'ground');
    const mayJoin =
      canJoin && !gathered.database && !(hasGround && gathered.files.some(({ kind }) => kind === 'ground'));
    return this.loader.record(
      { launch, tolerated, mayJoin, changes: history?.list, output: this.loader.scratchPath() },
      { inputs: runInputsOf(launch, gathered), rerunKind, predecessor, history, thenCompare },
    );
  }

  /** Content without a scenario is simulated to suit what is on screen, and on its ground. */
  private async compareWith(given: Launch): Promise<void> {
    const { recording, inputs } = this.documents.find(this.document?.id);
    const gathered = gather(given.paths);
    const [path, trace] = [recordingIn(gathered), traceIn(gathered)];
    if (path) return this.documents.compareWith(await this.loader.openFile(path));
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
    return this.loader.record(
      { launch, output: this.loader.scratchPath() },
      { inputs: runInputsOf(launch, gather(launch.paths)), beside: { proposedFor: undefined } },
    );
  }
}
