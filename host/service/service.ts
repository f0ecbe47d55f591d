import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, messageOf } from '../../core/base/errors.ts';
import { trialsOf } from '../../core/review/provoke/provoke.ts';
import { settingsOf } from '../../core/run/setup.ts';
import type { Handlers, Purpose, Request, Responses } from '../api/api.ts';
import { EXAMPLES } from '../api/examples.ts';
import type { RerunKind, Status } from '../api/status.ts';
import { runtimeOf } from '../code/load-code.ts';
import { parseAddress } from '../database/address.ts';
import { Cache } from '../files/cache.ts';
import { type Launch, launchOf, withPasswordApart } from '../inputs/launch.ts';
import { EXAMPLES_FOLDER } from '../install-paths.ts';
import type { SweepJob } from '../sweep/sweep-worker.ts';
import { checkScenario } from './check-scenario.ts';
import { documentHandlers } from './document-handlers.ts';
import type { Closing } from './documents.ts';
import { Editor } from './editor.ts';
import { Failures } from './failures.ts';
import type { JobKind } from './jobs.ts';
import type { OpenDocument } from './open-document.ts';
import { Opener } from './opener.ts';
import { RunningProvocation } from './running-provocation.ts';
import { RunningSweep } from './running-sweep.ts';
import { SettingsFile } from './settings-file.ts';
import { UnsavedWork } from './unsaved-work.ts';
import { storeUpload } from './uploads.ts';

export interface ServiceFolders {
  work: string;
  settings: string;
}

/** Answers the API, one change at a time, and tells the windows how things stand. */
export class Service {
  readonly handlers: Handlers;
  private readonly failures = new Failures();
  private readonly settings: SettingsFile;
  private readonly work: UnsavedWork;
  private readonly opener: Opener;
  /** By the path of the file that a browser is fetching, what to do when it has all of it or has given up. */
  private readonly downloads = new Map<string, (isWhole: boolean) => void>();
  private sweep: RunningSweep | undefined;
  private provocation: RunningProvocation | undefined;
  private queue: Promise<void> = Promise.resolve();

  constructor(
    folders: ServiceFolders,
    private readonly onStatus: (status: Status) => void,
  ) {
    const { change, failures } = this;
    this.settings = new SettingsFile(folders.settings);
    this.work = new UnsavedWork(folders.work, folders.settings, (fault) => failures.report(fault));
    const { settings, work } = this;
    const onShow = (rerunKind: RerunKind | undefined): void => {
      if (rerunKind === 'seed') return;
      for (const running of [this.sweep, this.provocation]) running?.stop();
      this.sweep = this.provocation = undefined;
    };
    const openAgain = (launch: Launch): void => void this.open(launch, 'open');
    const announce = (): void => onStatus(this.status);
    const opener = (this.opener = new Opener(
      {
        work,
        settings,
        cache: new Cache(join(folders.settings, 'indexes')),
        change,
        onShow,
        announce,
        openAgain,
      },
      failures,
    ));
    const editor = new Editor(opener);
    const closing = (which: Closing, act: () => Promise<void>): Promise<void> =>
      change(() => this.ask(which, act));
    this.handlers = {
      ...documentHandlers(opener.documents, change),
      checkScenario: ({ document }) => this.checkScenario(opener.documents.find(document)),
      compareWithContent: () => closing('other', () => opener.compareWithContent()),
      async propose(request) {
        const document = opener.documents.find(request.document);
        const rows = await document.propose(request);
        if (rows) await closing('other', () => opener.simulateProposal(document, rows));
        return rows;
      },
      openUpload: (request) => change(() => this.openUpload(request)),
      openDatabase: (request) => change(() => this.openDatabase(request)),
      openExample: ({ name }) => this.open({ paths: [join(EXAMPLES_FOLDER, EXAMPLES[name].path)] }, 'open'),
      openRecent: ({ index }) => this.open(launchOf(settings.values.recent[index]), 'open'),
      listen: (request) => closing('both', () => opener.listen(request)),
      // The user has been asked about these inputs already.
      retry: (request) =>
        change(() => this.unlessItLoses(request.join ? 'other' : 'both', () => opener.retry(request))),
      reopen: (request) => closing('other', () => opener.reopen(request)),
      fork: (request) => closing('other', () => editor.fork(request)),
      async edit({ command }) {
        let refs: string[] | undefined;
        await closing('other', async () => void (refs = await editor.edit(command)));
        return refs;
      },
      switchChange: (request) => closing('other', () => editor.switch(request)),
      undo: () => closing('other', () => editor.step('undo')),
      redo: () => closing('other', () => editor.step('redo')),
      handles: () => editor.handles(),
      preview: ({ refs, tick }) => editor.preview(refs, tick),
      compareWithOriginal: () => closing('other', () => opener.compareWithOriginal()),
      restoreWork: ({ id }) => closing('both', () => opener.restore(id)),
      discardWork: ({ id }) => change(() => work.discard(id)),
      close: () => closing('both', () => opener.close()),
      previewTrace: (request) => opener.previewTrace(request),
      swap: () => change(() => opener.swap()),
      sweep: ({ seeds }) => change(() => this.beginSweep(seeds)),
      sweepResults: () => this.sweep?.results.toSorted((a, b) => a.seed - b.seed) ?? [],
      provoke: () => change(() => this.beginProvoking()),
      provokedFindings: () => this.provocation?.judged(this.jobOnCurrent.checks) ?? [],
      replayTrial: ({ trial }) =>
        closing('other', async () => this.provocation && opener.runWith(this.provocation.settingsOf(trial))),
      cancel: () => change(() => this.cancel()),
      discard: () => change(() => this.discard()),
      dismissFailure: () => change(() => failures.dismiss()),
      setAppearance: ({ theme, layouts }) =>
        change(() =>
          settings.change((old) => ({ theme: theme ?? old.theme, layouts: { ...old.layouts, ...layouts } })),
        ),
    };
  }

  get status(): Status {
    const [sweep, { current: document, other }] = [this.sweep?.status, this.opener.documents];
    const { undo, redo } = this.opener.history;
    const provocation = this.provocation?.status;
    const [label, pool] = provocation?.running ? ['Provoking', provocation] : ['Sweeping', sweep];
    const sweeping = pool?.running ? { label, fraction: pool.done / Math.max(1, pool.total) } : undefined;
    const jobOf = (kind: JobKind): Status['job'] => this.opener.documents.jobsShowing(kind)?.shown(kind);
    return {
      preferences: this.settings.values,
      document: document?.status,
      other: other && {
        ...other.document.status,
        isChosen: other.isChosen,
        isProposal: !!other.document.proposedFor,
      },
      job: jobOf('asked') ?? this.opener.recorders.runs.at(-1)?.progress ?? sweeping ?? jobOf('background'),
      listening: this.opener.recorders.runs.find((run) => run.listening)?.listening,
      sweep,
      provocation,
      history: { canUndo: undo.length > 0, canRedo: redo.length > 0 },
      failure: this.failures.shown,
      unsaved: this.opener.documents.atStake('both'),
      recoverable: this.work.offers,
    };
  }

  get recordingPath(): string | undefined {
    return this.opener.documents.current?.source.name;
  }

  open(launch: Launch, purpose: Purpose): Promise<void> {
    return this.change(() => this.openFor(purpose, launch));
  }

  /** After a crash. `path` is what the service before had open. */
  resume(path: string | undefined, cause: string): Promise<void> {
    return this.change(async () => {
      if (path) await this.opener.takeUp(path);
      this.failures.report(
        `Spoor's service stopped, and has been started again${path ? ' with what it had recorded' : ''}: ${cause}`,
      );
    });
  }

  /** A run that is still going is saved as far as it has got, and opens as incomplete. */
  save(path: string, document = this.opener.documents.current?.id): Promise<void> {
    return this.change(async () => {
      await this.opener.documents.find(document).saveAs(path);
      this.settings.remember({ paths: [path] });
      await this.failures.heldBack?.();
    });
  }

  /** The file for a browser to fetch, unless it cannot be made. `endDownload` must follow. */
  async beginDownload(id = this.opener.documents.current?.id): Promise<string | undefined> {
    let path: string | undefined;
    await this.change(async () => {
      const document = this.opener.documents.find(id);
      const copy = join(this.work.folder, `${randomUUID()}.spoor`);
      const markSaved = document.whenSaved();
      path = await document.asOneFile(copy);
      this.downloads.set(path, (isWhole) => (rmSync(copy, { force: true }), isWhole && markSaved()));
    });
    return path;
  }

  endDownload(path: string, isWhole: boolean): Promise<void> {
    return this.change(async () => {
      this.downloads.get(path)?.(isWhole);
      this.downloads.delete(path);
      if (isWhole) await this.failures.heldBack?.();
    });
  }

  /** The user closes Spoor without saving. */
  abandon(): Promise<void> {
    return this.change(() => this.opener.documents.closeAll());
  }

  private readonly change = (act: () => void | Promise<void>): Promise<void> =>
    (this.queue = this.queue
      .then(act)
      .catch((error: unknown) => this.failures.report(messageOf(error)))
      .then(() => {
        this.opener.documents.writeDownWork();
        this.onStatus(this.status);
      }));

  private openFor(purpose: Purpose, launch: Launch): Promise<void> {
    const keepsWork = purpose === 'compare' || this.opener.joins(purpose, launch);
    return this.ask(keepsWork ? 'other' : 'both', () => this.opener.openFor(purpose, launch));
  }

  /** For a new request, about which the user has said nothing yet. */
  private ask(closing: Closing, act: () => Promise<void>): Promise<void> {
    this.work.askAfresh();
    return this.unlessItLoses(closing, act);
  }

  private async unlessItLoses(closing: Closing, act: () => Promise<void>): Promise<void> {
    const [{ failures }, [lost]] = [this, this.opener.documents.atStake(closing)];
    failures.clear();
    if (!lost) return act();
    failures.report(`${lost.title} is not saved. You would lose ${lost.holds}.`, {
      wouldLose: lost.document,
    });
    failures.heldBack = () => this.unlessItLoses(closing, act);
  }

  private async discard(): Promise<void> {
    const { shown, heldBack } = this.failures;
    if (!shown?.wouldLose) return;
    this.work.giveUp(this.opener.documents.find(shown.wouldLose));
    await heldBack?.();
  }

  private openUpload(request: Request<'openUpload'>): Promise<void> {
    const { folder, paths } = storeUpload(request, this.work.folder);
    this.failures.hideFolder(folder);
    return this.openFor(request.purpose, { paths });
  }

  private openDatabase({ address, password, map }: Request<'openDatabase'>): Promise<void> {
    // Anything else would be taken for a path.
    parseAddress(address);
    return this.openFor('open', withPasswordApart({ ...launchOf({ paths: [address], map }), password }));
  }

  /** Stops the job that the status shows. */
  private async cancel(): Promise<void> {
    const asked = this.opener.documents.jobsShowing('asked');
    if (asked) return asked.cancel('asked');
    const pools = [this.sweep, this.provocation].filter((each) => each?.status.running);
    if (this.opener.recorders.runs.length === 0 && pools.length === 0)
      this.opener.documents.jobsShowing('background')?.cancel('background');
    for (const pool of pools) pool?.stop();
    await this.opener.recorders.cancel();
  }

  private get jobOnCurrent(): SweepJob {
    const { source, inputs, findings } = this.opener.documents.find(this.opener.documents.current?.id);
    return { parent: source.name, code: inputs?.scenario?.file, changes: {}, checks: findings.checks };
  }

  private readonly onPoolChange = (error?: unknown): void =>
    void this.change(() => (error ? Promise.reject(error) : undefined));

  private beginSweep(seeds: string): void {
    const next = new RunningSweep(this.jobOnCurrent, seeds, this.onPoolChange);
    this.sweep?.stop();
    this.sweep = next;
    this.failures.clear();
  }

  private async beginProvoking(): Promise<void> {
    const [job, { recording }] = [
      this.jobOnCurrent,
      this.opener.documents.find(this.opener.documents.current?.id),
    ];
    const trials = await trialsOf(recording, runtimeOf(job.code));
    // While a trial is replayed, the run to go back to is still the one from before.
    const own = settingsOf(recording);
    const whole = (own.only && this.provocation?.settingsOf(undefined)) || own;
    this.provocation?.stop();
    this.provocation = new RunningProvocation(job, trials, whole, this.onPoolChange);
    this.failures.clear();
  }

  private async checkScenario(document: OpenDocument): Promise<Responses['checkScenario']> {
    const { recording, inputs, findings, growing } = document;
    if (!inputs) throw new InputError('a check needs the files that the run was made from');
    const settings = settingsOf(recording);
    const results = [await findings.all(!growing), ...(this.sweep?.results ?? [])];
    const known = results.flatMap((result) => result.findings);
    const seeds = this.sweep?.seeds ?? String(Math.abs(settings.seed));
    return checkScenario(settings, inputs, findings.checks, known, seeds);
  }
}
