import { EntityLookup } from '../../core/analysis/entity-lookup.ts';
import type { EventIndex } from '../../core/analysis/event-index.ts';
import { explain } from '../../core/analysis/explain.ts';
import { eventDensity, markersIn } from '../../core/analysis/lanes.ts';
import { countUpTo, Pages } from '../../core/analysis/pages.ts';
import { Plots } from '../../core/analysis/plots.ts';
import { RecordingIndex, type SavedIndex } from '../../core/analysis/recording-index.ts';
import { sourceState } from '../../core/analysis/source-state.ts';
import { transitionsOf } from '../../core/analysis/state-machine.ts';
import { treeAt } from '../../core/analysis/trees.ts';
import type { Tick } from '../../core/base/ids.ts';
import type { Recording } from '../../core/recording/recording.ts';
import type { Request, Responses } from '../api/api.ts';
import type { Cached } from '../files/cache.ts';
import { TemporaryPageFile } from '../files/page-file.ts';
import type { DocumentCache } from './document-cache.ts';
import type { Job, Jobs } from './jobs.ts';

/** Indexes a recording in the background. Its answers wait only a moment, and are about what it has read by then. */
export class DocumentIndex {
  /** It goes up when answers that were given may have grown. */
  revision = 0;
  private readonly file = new TemporaryPageFile();
  private readonly index: RecordingIndex;
  private readonly plots: Plots;
  private readonly cached: Cached<SavedIndex> | undefined;
  /** When indexing began, until the index has been cached. */
  private since: number | undefined;
  private running: { job: Job; done: Promise<void> } | undefined;
  /** Indexing has failed, as when its scratch file cannot be written. The next question is told why. */
  private fault: unknown;
  private knownCast: { lookup: EntityLookup; revision: number } | undefined;

  constructor(
    private readonly recording: Recording,
    private readonly jobs: Jobs,
    private readonly cache: DocumentCache,
  ) {
    this.index = new RecordingIndex(recording, new Pages(this.file));
    this.cached = cache.read('index');
    if (this.cached) this.index.restore(this.cached.value, this.cached.pages);
    this.plots = new Plots(recording, this.index.events);
  }

  /** The last tick that answers cover, while that is not the end and the user has had to wait for it. */
  get readTo(): number | undefined {
    const isNoticed = this.jobs.isHalted || this.running?.job.isShown;
    return isNoticed && this.index.fraction < 1 ? this.index.lastTick : undefined;
  }

  get lookup(): EntityLookup {
    const { catalogue, catalogueRevision: revision } = this.recording;
    if (this.knownCast?.revision !== revision)
      this.knownCast = { lookup: new EntityLookup(catalogue), revision };
    return this.knownCast.lookup;
  }

  close(): void {
    this.file.close();
    this.cached?.pages.close();
  }

  /** Resolves when there is nothing left to read, or reading has been stopped. */
  async whenIdle(): Promise<void> {
    await this.start()?.done;
    const { index, since } = this;
    if (since === undefined || index.fraction < 1 || !this.recording.complete) return;
    this.since = undefined;
    await this.cache.write('index', since, () => [index.save(), index.pages.all()]);
  }

  /** Nothing, until it knows what happened last before the tick. */
  async eventsUpTo(tick: Tick): Promise<EventIndex | undefined> {
    await this.catchUp();
    return this.index.covers(tick) ? this.index.events : undefined;
  }

  /** For what needs no indexing. */
  get events(): EventIndex {
    return this.index.events;
  }

  async explain({ subject, tick }: Request<'explain'>): Promise<Responses['explain']> {
    await this.catchUp();
    const { recent, unread } = await this.index.recentEvents(subject, tick);
    return { ...(await explain(this.events, subject, tick, recent)), unread };
  }

  async tree({ subject, tick, steps }: Request<'tree'>): Promise<Responses['tree']> {
    const events = await this.eventsUpTo(tick);
    return (
      events &&
      treeAt(events, this.lookup.at(await this.recording.frameOrGapAt(tick)).catalogue, subject, tick, steps)
    );
  }

  async transitions({ subject, tick }: Request<'transitions'>): Promise<Responses['transitions']> {
    await this.catchUp();
    return transitionsOf(
      this.index.states,
      subject === undefined ? undefined : this.lookup.entitiesOf(subject),
      tick,
    );
  }

  async fieldsAt({ subject, tick }: Request<'fieldsAt'>): Promise<Responses['fieldsAt']> {
    const { recording } = this;
    if (tick < recording.firstTick) return undefined;
    const frame = await recording.frameOrGapAt(tick);
    const lookup = this.lookup.at(frame);
    const entity = lookup.entityOf(subject);
    return entity !== undefined && frame.isPresent(entity)
      ? { tick, fields: sourceState(recording.manifest, lookup, frame, entity).fields }
      : undefined;
  }

  async lanes({ subjects, window }: Request<'lanes'>): Promise<Responses['lanes']> {
    const { lookup } = this;
    await this.catchUp();
    const { events, states } = this.index;
    return {
      lanes: subjects.map((subject) => ({
        subject,
        spans: states.spansIn(lookup.entityOf(subject) ?? -1, window),
        markers: markersIn(events, subject, window),
      })),
      routine: eventDensity(events, true, window),
      notable: eventDensity(events, false, window),
    };
  }

  async detail({ subject, plots, window }: Request<'detail'>): Promise<Responses['detail']> {
    const entities = this.lookup.entitiesOf(subject);
    const plotsIn = this.plots.want(subject, entities, plots);
    await this.catchUp();
    return {
      lanes: this.index.lanes
        .filter((lane) => entities.some((entity) => lane.isUsedBy(entity)))
        .map((lane) => ({ column: lane.column, spans: lane.mergedSpansIn(entities, window) })),
      plots: plotsIn(window),
    };
  }

  async listEvents({ filter, offset, limit }: Request<'listEvents'>): Promise<Responses['listEvents']> {
    await this.catchUp();
    const { events } = this;
    const list = events.list(filter);
    return { total: list.length, types: events.types, events: await events.read(list, offset, limit) };
  }

  async locateTick({ filter, tick }: Request<'locateTick'>): Promise<Responses['locateTick']> {
    await this.catchUp();
    const list = this.events.list(filter);
    const [before, count] = [countUpTo(list, tick - 1), countUpTo(list, tick)];
    return {
      count,
      previous: before > 0 && this.index.covers(tick) ? list.tickAt(before - 1) : undefined,
      next: count < list.length ? list.tickAt(count) : undefined,
    };
  }

  private async catchUp(): Promise<void> {
    await this.start()?.job.overOrShown;
    const { fault } = this;
    this.fault = undefined;
    if (fault) throw fault;
  }

  private get isBehind(): boolean {
    return this.index.fraction < 1 || this.plots.fraction < 1;
  }

  private start(): DocumentIndex['running'] {
    if (this.jobs.isHalted || !this.isBehind) return undefined;
    if (this.running && !this.running.job.isOver) return this.running;
    const job = this.jobs.begin('Indexing', 'background');
    return (this.running = { job, done: this.read(job, this.running?.done) });
  }

  private async read(job: Job, earlier: Promise<void> | undefined): Promise<void> {
    const { index, plots } = this;
    await earlier;
    if (index.fraction < 1) this.since ??= performance.now();
    try {
      while (this.isBehind) {
        await job.progress(index.fraction < 1 ? index.fraction : plots.fraction);
        if (index.fraction < 1) await index.advance();
        if (plots.fraction < 1) await plots.advance();
        if (job.isShown) this.revision++;
      }
    } catch (error) {
      if (!job.isOver) {
        this.fault = error;
        this.revision++;
        this.jobs.cancel('background');
        this.jobs.onChange();
      }
    }
    job.end();
  }
}
