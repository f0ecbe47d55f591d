import { basename } from 'node:path';
import { threadId } from 'node:worker_threads';
import type { Comparison } from '../../core/analysis/compare/result.ts';
import { causesOf, deciderOf, withHistory } from '../../core/analysis/explain.ts';
import { getOrAdd } from '../../core/base/collections.ts';
import { InputError } from '../../core/base/errors.ts';
import type { SubjectId, Tick } from '../../core/base/ids.ts';
import { formatNotebook, isBlank, type Notebook } from '../../core/base/notes.ts';
import { toUtf8 } from '../../core/base/text.ts';
import { explainRow } from '../../core/content/map/meanings.ts';
import { isEditable } from '../../core/content/map/row-edits.ts';
import type { ContentRows } from '../../core/content/rows/rows.ts';
import type { Ground } from '../../core/ground/ground.ts';
import { loadGround } from '../../core/ground/load-ground.ts';
import type { Recording } from '../../core/recording/recording.ts';
import { copyWithNotes } from '../../core/recording/recover.ts';
import { compare } from '../../core/review/compare.ts';
import { diff } from '../../core/review/diff.ts';
import { proposeRows } from '../../core/review/try-proposals.ts';
import { sqlOfChanges } from '../../core/run/changes.ts';
import { latestRows, type Runtime, settingsOf } from '../../core/run/setup.ts';
import { TimeMachine } from '../../core/run/time-machine.ts';
import { isEdit, tickOfIntervention } from '../../core/scenario/interventions.ts';
import { luaFilesIn } from '../../core/scenario/lua-rows.ts';
import type { Request, Responses } from '../api/api.ts';
import type { DocumentStatus, RerunKind } from '../api/status.ts';
import { readLua } from '../code/webassembly.ts';
import { withinTime } from '../code/within-time.ts';
import { excerptOf, Excerpts } from '../files/excerpts.ts';
import type { OpenSource } from '../files/recording-file.ts';
import { copyRecording, withRecordingSink } from '../files/recording-sink.ts';
import { namesOf } from '../inputs/launch.ts';
import { DocumentCache } from './document-cache.ts';
import { DocumentEdits } from './document-edits.ts';
import { DocumentFindings } from './document-findings.ts';
import { DocumentIndex } from './document-index.ts';
import { DocumentNotes } from './document-notes.ts';
import { DocumentSearch } from './document-search.ts';
import { Jobs } from './jobs.ts';
import { urgently } from './pace.ts';
import type { RunInputs } from './run-inputs.ts';

const [COMPARING, SIMULATING] = ['Comparing', 'Simulating again'];

/** After a seek, the window has the processor to itself for this long. */
const DRAWING_MS = 80;

/** A service that takes over from a crashed one has another thread, and so repeats none of its ids. */
let nextId = threadId * 1_000_000 + 1;

/** Answers a window's questions about one recording. */
export class OpenDocument {
  readonly id = nextId++;
  growing: boolean;
  rerunKind: RerunKind | undefined;
  /** It was sent by a game, and cannot be made again. */
  isLive = false;
  /** It is a run of rows that were proposed for another document's creatures. */
  proposedFor: { document: number; partners: Map<SubjectId, SubjectId> } | undefined;
  /** Its latest, for reports. */
  comparison: { other: number; result: Comparison } | undefined;
  readonly notes = new DocumentNotes();
  readonly edits = new DocumentEdits();
  /** A fork has the same as its parent. */
  content: { rows?: ContentRows; ground?: Promise<Ground | undefined> } = {};
  readonly jobs = new Jobs();
  readonly index: DocumentIndex;
  readonly findings: DocumentFindings;
  readonly runtime: Runtime;
  private readonly editions = new Map<Tick, Promise<ContentRows>>();
  private lastBlockRead = 0;
  private isOnScreen = true;
  private revision = 0;
  private notesRevision = 0;
  /** How far it had got when it was last saved. */
  private savedTick: Tick | undefined;
  private savedName: string | undefined;
  private readonly search: DocumentSearch;
  private readonly timeMachine: TimeMachine;
  private readonly excerpts: Excerpts;

  constructor(
    readonly recording: Recording,
    readonly source: OpenSource,
    readonly origin: DocumentStatus['origin'],
    readonly inputs?: RunInputs,
    cache = new DocumentCache(recording, undefined),
  ) {
    this.growing = origin === 'run';
    this.runtime = { code: inputs?.code, readLua, withinTime };
    this.index = new DocumentIndex(recording, this.jobs, cache);
    this.findings = new DocumentFindings(
      recording,
      () => this.ground(),
      this.runtime,
      this.jobs,
      this.notes,
      cache,
    );
    this.search = new DocumentSearch(recording, this.jobs);
    this.excerpts = new Excerpts(inputs?.files ?? [], inputs?.stamp);
    this.timeMachine = new TimeMachine(recording, this.runtime);
  }

  close(): void {
    this.jobs.isHalted = true;
    this.jobs.endAll();
    this.index.close();
    this.source.close();
  }

  get title(): string {
    return this.fileName ?? this.recording.manifest.title;
  }

  get isUnsavedRun(): boolean {
    const { lastTick } = this.recording;
    return this.origin === 'run' && lastTick >= 0 && this.savedTick !== lastTick;
  }

  private get fileName(): string | undefined {
    return this.savedName ?? (this.origin === 'file' ? basename(this.recording.name) : undefined);
  }

  get status(): DocumentStatus {
    const { lastTick, hash, complete, damage } = this.recording;
    return {
      id: this.id,
      origin: this.origin,
      isTrace: !!this.recording.manifest.trace,
      fileName: this.fileName,
      inputs: this.inputs && namesOf(this.inputs.launch),
      rerunKind: this.rerunKind,
      heightOptions: this.inputs?.launch.ground?.heights,
      revision: this.revision,
      notesRevision: this.notesRevision,
      indexRevision: this.index.revision,
      indexedTick: this.index.readTo,
      isHalted: this.jobs.isHalted,
      unsaved: this.notes.isUnsaved ? 'notes' : this.isUnsavedRun ? 'run' : undefined,
      notesFault: this.notes.fault,
      hasOutdatedNotes: this.notes.areOutdated,
      growing: this.growing,
      lastTick,
      hash,
      complete,
      damage,
      catalogueRevision: this.recording.catalogueRevision,
      traceOptions:
        this.recording.manifest.trace && this.inputs ? (this.inputs.launch.trace ?? {}) : undefined,
    };
  }

  async rows(): Promise<ContentRows> {
    return (this.content.rows ??= await this.recording.rows());
  }

  async ground(): Promise<Ground | undefined> {
    // A read that fails because this one has closed must not fail its forks.
    const files = this.content.ground ? [] : await this.recording.embeddedFiles('ground');
    return (this.content.ground ??= Promise.resolve(loadGround(files)));
  }

  async changesAsSql(): Promise<string> {
    return sqlOfChanges((await this.rows()).stored, settingsOf(this.recording));
  }

  readBlock({ tick }: Request<'readBlock'>): Promise<Responses['readBlock']> {
    const index = this.recording.blockIndexAt(tick);
    const isSeek = Math.abs(index - this.lastBlockRead) > 1;
    this.lastBlockRead = index;
    return urgently(this.recording.packedBlock(index), isSeek ? DRAWING_MS : 0);
  }

  async readRows({ refs, tick }: Request<'readRows'>): Promise<Responses['readRows']> {
    const [original, edited] = [await this.rows(), await this.latestRows(tick)];
    return refs.flatMap((ref) => {
      const found = edited.find(ref);
      if (!found) return [];
      const row = explainRow(found);
      // After points have been renumbered, the same key may be another row's.
      const before = original.find(ref)?.describe();
      const isSame = JSON.stringify(before?.created) === JSON.stringify(row.created);
      return { ...row, isEditable: isEditable(row.table), original: isSame ? before : undefined };
    });
  }

  async readModule({ name }: Request<'readModule'>): Promise<Responses['readModule']> {
    return luaFilesIn(await this.latestRows()).find((file) => file.name === name)?.text ?? '';
  }

  async setChecks({ checks }: Request<'setChecks'>): Promise<void> {
    await this.findings.refuseFaulty(checks);
    this.notes.change((notebook) => ({ ...notebook, checks }));
    this.revision++;
  }

  changeNotes(edit: (notebook: Notebook) => Notebook): void {
    this.notes.change(edit);
    this.notesRevision++;
  }

  /** Its notes go beside the copy, now and from now on. */
  async saveAs(path: string): Promise<void> {
    const markSaved = this.whenSaved();
    await copyRecording(this.source.name, path);
    await this.notes.saveBeside(path, this.recording);
    this.savedName = basename(path);
    markSaved();
  }

  /** For a browser, which saves one file: the notes go inside. Returns its path, which is `copy` unless its own will do. */
  async asOneFile(copy: string): Promise<string> {
    const { recording, notes } = this;
    if (isBlank(notes.notebook) && !recording.manifest.files.some(({ role }) => role === 'notes'))
      return this.source.name;
    const bytes = toUtf8(formatNotebook({ ...notes.notebook, writtenFor: undefined }));
    await withRecordingSink(copy, (sink) => copyWithNotes(recording, bytes, sink));
    return copy;
  }

  /** Returns a function that counts it as saved, as far as it has got by now. */
  whenSaved(): () => void {
    const [{ lastTick }, { notebook }] = [this.recording, this.notes];
    return () => {
      [this.savedTick, this.edits.unsaved] = [lastTick, []];
      this.notes.markSaved(notebook);
    };
  }

  find({ expression }: Request<'find'>): Promise<Responses['find']> {
    return this.search.advance(expression).finally(() => this.restIfHidden());
  }

  /** The index goes first, since it is soon done and the panels wait for it. */
  async advanceFindings(): Promise<Responses['findings']> {
    await this.index.whenIdle();
    return this.findings.advance(!this.growing).finally(() => this.restIfHidden());
  }

  diff(other: OpenDocument): Promise<Responses['diff']> {
    this.abandon({ job: 'diff' });
    return this.jobs.run(COMPARING, (job) =>
      diff(other.recording, this.recording, this.runtime, job.progress),
    );
  }

  compare(other: OpenDocument, options: Request<'compare'>): Promise<Responses['compare']> {
    this.abandon({ job: 'diff' });
    const [a, b] = [this, other].map(({ recording, title }) => ({ recording, file: title }));
    const partners = other.proposedFor?.document === this.id ? other.proposedFor.partners : undefined;
    return this.jobs.run(COMPARING, async (job) => {
      const result = await compare(a, b, { ...options, partners }, job.progress);
      this.comparison = { other: other.id, result };
      return result;
    });
  }

  propose({ subject }: Request<'propose'>): Promise<Responses['propose']> {
    const subjects = subject === undefined ? undefined : [subject];
    return this.jobs.run('Proposing', (job) => proposeRows(this.recording, { subjects }, job.progress));
  }

  abandon({ job }: Pick<Request<'abandon'>, 'job'>): void {
    if (job === 'find') this.search.forget();
    else this.jobs.endAll(({ label }) => label === COMPARING);
  }

  /** The window drives searches and findings, and only those of the recording on screen. */
  setOnScreen(isOnScreen: boolean): void {
    this.isOnScreen = isOnScreen;
    if (!isOnScreen) this.abandon({ job: 'diff' });
    this.restIfHidden();
  }

  private restIfHidden(): void {
    if (this.isOnScreen) return;
    this.search.forget();
    this.findings.rest();
  }

  resume(): void {
    this.jobs.isHalted = false;
    this.revision++;
    this.index.revision++;
  }

  /** As the edits up to a tick leave them. */
  private latestRows(tick = Infinity): Promise<ContentRows> {
    const { recording } = this;
    const { interventions = [], tickMs = 1 } = recording.manifest.simulation ? settingsOf(recording) : {};
    const edited = interventions.filter(isEdit).map((each) => tickOfIntervention(each, tickMs));
    const since = Math.max(0, ...edited.filter((each) => each <= tick));
    return getOrAdd(this.editions, since, () => latestRows(recording, since));
  }

  async readExcerpt({ ref }: Request<'readExcerpt'>): Promise<Responses['readExcerpt']> {
    const row = (await this.latestRows()).find(ref);
    if (!row || !ref.startsWith('lua/')) return row && this.excerpts.around(row.place);
    // The recording holds the Lua, and an edit makes that differ from its file.
    const name = row.text('file');
    const text = await this.readModule({ document: this.id, name });
    const original = luaFilesIn(await this.recording.rows()).find((file) => file.name === name);
    return { ...excerptOf(text.split('\n'), row.number('line')), isEdited: text !== original?.text };
  }

  explainEvent({ event }: Request<'explainEvent'>): Promise<Responses['explainEvent']> {
    return causesOf(this.index.events, event);
  }

  async whyNot({ subject, tick }: Request<'whyNot'>): Promise<Responses['whyNot']> {
    try {
      const decisions = await this.jobs.run(SIMULATING, (job) =>
        this.timeMachine.whyNot(subject, tick, job.progress),
      );
      if (!decisions) return { outlooks: [], unavailable: 'simulating again was stopped' };
      const events = await this.index.eventsUpTo(tick);
      const decider = await deciderOf(this.recording, this.index.lookup, subject, tick);
      return { outlooks: events ? withHistory(events, decider, tick, decisions) : decisions };
    } catch (error) {
      if (error instanceof InputError) return { outlooks: [], unavailable: error.reason };
      throw error;
    }
  }

  lua({ subject, tick }: Request<'lua'>): Promise<Responses['lua']> {
    return this.jobs
      .run(SIMULATING, (job) => this.timeMachine.lua(subject, tick, job.progress))
      .catch((error: unknown) => (error instanceof InputError ? undefined : Promise.reject(error)));
  }
}
