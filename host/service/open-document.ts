import { setImmediate } from 'node:timers/promises';
import { threadId } from 'node:worker_threads';
import { Cast } from '../../core/analysis/cast.ts';
import { causesOf, deciderOf, explain, withHistory } from '../../core/analysis/explain.ts';
import { eventDensity, markersIn } from '../../core/analysis/lanes.ts';
import { Plots } from '../../core/analysis/plots.ts';
import { RecordingIndex } from '../../core/analysis/recording-index.ts';
import { find } from '../../core/analysis/search/find.ts';
import { ExpressionError } from '../../core/analysis/search/syntax.ts';
import { InputError } from '../../core/base/errors.ts';
import type { Notebook } from '../../core/base/notes.ts';
import { explainRow } from '../../core/content/meanings.ts';
import { isEditable, updateStatement } from '../../core/content/world/row-edits.ts';
import { ContentRows } from '../../core/content/world/rows.ts';
import type { Recording } from '../../core/recording/recording.ts';
import { latestRows } from '../../core/review/check-recording.ts';
import type { Runtime } from '../../core/run/setup.ts';
import { TimeMachine } from '../../core/run/time-machine.ts';
import { luaFilesIn } from '../../core/scenario/lua-rows.ts';
import { readLua } from '../code/load-lua.ts';
import { Excerpts } from '../files/excerpts.ts';
import { openSource, type OpenSource } from '../files/recording-file.ts';
import { copyRecording } from '../files/recording-sink.ts';
import type { DocumentStatus, Request, Responses, Sequel } from './api.ts';
import { DocumentFindings } from './document-findings.ts';
import { DocumentNotes } from './document-notes.ts';
import type { RunInputs } from './run-inputs.ts';

/** Simulating again gives way to other questions this often. */
const SLICE_MS = 20;
const MAX_PLOTTED_MEMBERS = 12;

/** A service that takes over from a crashed one has another thread, and so repeats none of its ids. */
let nextId = threadId * 1_000_000 + 1;

/** Answers a window's questions about one recording. */
export class OpenDocument {
  readonly id = nextId++;
  growing: boolean;
  sequel: Sequel | undefined;
  readonly notes = new DocumentNotes();
  readonly findings: DocumentFindings;
  readonly runtime: Runtime;
  private editedRows: Promise<ContentRows> | undefined;
  private searches = 0;
  private revision = 0;
  private notesRevision = 0;
  /** How far it had got when it was last saved. */
  private savedTick: number | undefined;
  private readonly index: RecordingIndex;
  private readonly plots: Plots;
  private readonly timeMachine: TimeMachine;
  private readonly excerpts: Excerpts;
  private knownCast: { cast: Cast; revision: number } | undefined;

  constructor(
    readonly recording: Recording,
    readonly source: OpenSource,
    public origin: DocumentStatus['origin'],
    readonly inputs?: RunInputs,
  ) {
    this.growing = origin === 'run';
    this.runtime = { code: inputs?.code, readLua };
    this.findings = new DocumentFindings(recording, this.runtime, () => this.notes.notebook.checks);
    this.index = new RecordingIndex(recording);
    this.plots = new Plots(recording);
    this.excerpts = new Excerpts(inputs?.files ?? []);
    let sliceEnd = 0;
    const pause = (): Promise<void> | undefined =>
      performance.now() < sliceEnd
        ? undefined
        : setImmediate().then(() => void (sliceEnd = performance.now() + SLICE_MS));
    this.timeMachine = new TimeMachine(recording, { ...this.runtime, pause });
  }

  private get cast(): Cast {
    const { catalogue, catalogueRevision: revision } = this.recording;
    if (this.knownCast?.revision !== revision) this.knownCast = { cast: new Cast(catalogue), revision };
    return this.knownCast.cast;
  }

  get status(): DocumentStatus {
    const { lastTick, hash, complete, damage } = this.recording;
    return {
      id: this.id,
      origin: this.origin,
      hasInputs: !!this.inputs,
      sequel: this.sequel,
      revision: this.revision,
      notesRevision: this.notesRevision,
      unsaved: this.notes.isUnsaved
        ? 'notes'
        : this.origin === 'run' && lastTick >= 0 && this.savedTick !== lastTick
          ? 'run'
          : undefined,
      notesFault: this.notes.fault,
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

  describe(): Responses['describe'] {
    const { manifest, catalogue, catalogueRevision } = this.recording;
    return { manifest, catalogue, catalogueRevision };
  }

  readBlock({ tick }: Request<'readBlock'>): Promise<Responses['readBlock']> {
    return this.recording.packedBlock(this.recording.blockIndexAt(tick));
  }

  async readRows({ refs }: Request<'readRows'>): Promise<Responses['readRows']> {
    const [original, edited] = [await this.recording.rows(), await this.latestRows()];
    return refs
      .flatMap((ref) => edited.find(ref) ?? [])
      .map(explainRow)
      .map((row) => {
        const sql = updateStatement(original, edited, row.ref);
        return {
          ...row,
          isEditable: isEditable(row.table),
          sql,
          original: sql ? original.find(row.ref)?.describe() : undefined,
        };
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
    const { lastTick } = this.recording;
    await copyRecording(this.source.name, path);
    this.savedTick = lastTick;
    this.notes.saveBeside(path);
  }

  /** A new search ends the one before. */
  async find({ expression }: Request<'find'>): Promise<Responses['find']> {
    const search = ++this.searches;
    try {
      const { ranges, total } = await find(this.recording, expression, () => search === this.searches);
      return { ranges, total };
    } catch (error) {
      if (error instanceof ExpressionError)
        return {
          ranges: [],
          total: 0,
          fault: { from: error.extent.from, to: error.extent.to, message: error.fault },
        };
      throw error;
    }
  }

  private latestRows(): Promise<ContentRows> {
    return (this.editedRows ??= latestRows(this.recording));
  }

  async readExcerpt({ ref }: Request<'readExcerpt'>): Promise<Responses['readExcerpt']> {
    const row = (await this.recording.rows()).find(ref);
    const isStale =
      ref.startsWith('lua/') && row?.text('text') !== (await this.latestRows()).find(ref)?.text('text');
    if (isStale) return undefined;
    return row && this.excerpts.around(row.place);
  }

  explainEvent({ event }: Request<'explainEvent'>): Promise<Responses['explainEvent']> {
    return causesOf(this.index.events, event);
  }

  async whyNot({ subject, tick }: Request<'whyNot'>): Promise<Responses['whyNot']> {
    try {
      const decisions = await this.timeMachine.whyNot(subject, tick);
      await this.index.cover(Infinity);
      return {
        outlooks: withHistory(
          this.index.events,
          await deciderOf(this.recording, this.cast, subject, tick),
          tick,
          decisions,
        ),
      };
    } catch (error) {
      if (error instanceof InputError) return { outlooks: [], unavailable: error.reason };
      throw error;
    }
  }

  lua({ subject, tick }: Request<'lua'>): Promise<Responses['lua']> {
    return this.timeMachine
      .lua(subject, tick)
      .catch((error: unknown) => (error instanceof InputError ? undefined : Promise.reject(error)));
  }

  async detail({ subject, plots, window }: Request<'detail'>): Promise<Responses['detail']> {
    await this.index.cover(Infinity);
    const entities = this.cast.entitiesOf(subject);
    const priorities = await this.plots.ofPriorities(this.index.events, subject, window);
    const plot = async (title: string) => ({
      title,
      series: await this.plots.ofColumn(title, entities.slice(0, MAX_PLOTTED_MEMBERS), window),
    });
    return {
      lanes: this.index.lanes
        .filter((lane) => entities.some((entity) => lane.isUsedBy(entity)))
        .map((lane) => ({ column: lane.column, spans: lane.mergedSpansIn(entities, window) })),
      plots: [
        ...(priorities.length > 0 ? [{ title: 'priorities', series: priorities }] : []),
        ...(subject.startsWith('team:') ? await this.plots.ofEconomy(entities[0], window) : []),
        ...(await Promise.all(plots.map(plot))),
      ],
    };
  }

  async explain({ subject, tick }: Request<'explain'>): Promise<Responses['explain']> {
    await this.index.cover(tick);
    return explain(this.index.events, subject, tick);
  }

  async lanes({ subjects, window }: Request<'lanes'>): Promise<Responses['lanes']> {
    await this.index.cover(window.to);
    const { events, states } = this.index;
    return {
      lanes: subjects.map((subject) => ({
        subject,
        spans: states.spansIn(this.cast.entityOf(subject) ?? -1, window),
        markers: markersIn(events, subject, window),
      })),
      routine: eventDensity(events, true, window),
      notable: eventDensity(events, false, window),
    };
  }

  async listEvents({ filter, offset, limit }: Request<'listEvents'>): Promise<Responses['listEvents']> {
    await this.index.cover(Infinity);
    const { events } = this.index;
    const positions = events.positions(filter);
    const page = positions.slice(offset, offset + limit).map((position) => events.at(position));
    return { total: positions.length, types: events.types, events: await Promise.all(page) };
  }

  async locateTick({ filter, tick }: Request<'locateTick'>): Promise<Responses['locateTick']> {
    await this.index.cover(Infinity);
    const { events } = this.index;
    const positions = events.positions(filter);
    const count = events.countUpTo(positions, tick);
    const previous = events.tickAt(positions[events.countUpTo(positions, tick - 1) - 1]);
    return { count, previous, next: events.tickAt(positions[count]) };
  }
}

/** Closes the file again if it does not open. */
export async function openDocument(
  path: string,
  read: (source: OpenSource) => Promise<Recording>,
  origin: DocumentStatus['origin'],
  inputs?: RunInputs,
): Promise<OpenDocument> {
  const source = openSource(path);
  try {
    return new OpenDocument(await read(source), source, origin, inputs);
  } catch (error) {
    source.close();
    throw error;
  }
}
