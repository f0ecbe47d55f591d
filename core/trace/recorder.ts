import type { ColumnInfo } from '../base/columns.ts';
import type { Tick } from '../base/ids.ts';
import type { Space } from '../base/space.ts';
import { baseName } from '../base/text.ts';
import type { ChunkEntry, Manifest } from '../recording/format.ts';
import type { Packer } from '../recording/packer.ts';
import type { Transients } from '../recording/transients.ts';
import { type ByteSink, type EmbeddedFile, RecordingWriter } from '../recording/writer.ts';
import type { Clock } from './clock.ts';
import { sizeOf } from './crowd.ts';
import type { TraceReading } from './reading.ts';
import type { TraceContent } from './roster.ts';
import type { Sample } from './sample.ts';
import { type Setting, Timeline } from './timeline.ts';

export type TraceSummary = Awaited<ReturnType<TraceRecorder['end']>>;

/** The ground and the content that a trace is recorded with. */
export interface TraceWorld extends Setting {
  files: EmbeddedFile[];
  space?: Space;
  map?: number;
  content?: TraceContent & Pick<Manifest, 'loaded'>;
}

export interface TraceTarget {
  sink: ByteSink;
  /** With one, the sink must stay open until `settle` has returned. */
  packer?: Packer;
  /** The chunks are on their way to the sink, and hold everything up to `tick`. */
  onFlush?(chunks: ChunkEntry[], tick: Tick): void | Promise<void>;
}

/** Lines held back to see what follows them. Beyond this, ticks are written with less foresight. */
const MAX_WAITING = 200_000;
const MAX_EVENTS_AND_SHAPES_PER_BLOCK = 50_000;
const NO_ADDITIONS = { entities: [], groups: [], paths: [], entries: [] };

/** Writes a trace's samples as a recording. They must come in order of time, to within the lookahead. Without one, it
 * looks as far ahead as an entity's next line can be. */
export class TraceRecorder {
  private hash = '';
  private layout: ColumnInfo[] = [];
  private transients: Transients | undefined;
  private blockLoad = 0;
  private noticesWritten = 0;

  private constructor(
    private readonly reading: TraceReading,
    private readonly timeline: Timeline,
    private readonly writer: RecordingWriter,
    private readonly target: TraceTarget,
    /** In ticks. */
    private readonly lookahead: number | undefined,
  ) {}

  static async begin(
    reading: TraceReading,
    plan: { clock: Clock; world: TraceWorld; plannedTicks: number; lookaheadSeconds?: number },
    target: TraceTarget,
  ): Promise<TraceRecorder> {
    const [{ clock, world, plannedTicks, lookaheadSeconds }, { files, space, settings }] = [plan, reading];
    const [file] = files;
    const manifest = {
      title: settings.title ?? `${baseName(file)}${files.length > 1 ? ` and ${files.length - 1} more` : ''}`,
      tickMs: clock.tickMs,
      plannedTicks,
      space,
      trace: { file, start: clock.start, isCapture: reading.isCapture || undefined, map: world.map },
      notices: reading.notices.list(),
      groundChanges: [],
      suggestions: [],
      loaded: world.content?.loaded ?? [],
    };
    const writer = await RecordingWriter.begin(target.sink, manifest, world.files, target.packer);
    if (world.content) await writer.extendCatalogue({ ...world.content.catalogue, entities: [] });
    const lookahead = lookaheadSeconds && Math.ceil((lookaheadSeconds * 1000) / clock.tickMs) + 1;
    const timeline = new Timeline(reading, clock, world);
    return new TraceRecorder(reading, timeline, writer, target, lookahead);
  }

  get idCount(): number {
    return this.timeline.idCount;
  }

  async add(samples: Iterable<Sample>): Promise<void> {
    const { timeline } = this;
    const isDue = (): boolean =>
      timeline.latest.tick - timeline.tick >
      (timeline.waiting > MAX_WAITING ? 0 : (this.lookahead ?? timeline.longestSilence));
    for (const sample of samples) {
      // A crowd stops wherever its lines, one by one, could have made a tick due.
      for (let from = 0, to = 1, size = sizeOf(sample); from < size;) {
        timeline.add(sample, from, to);
        while (isDue()) await this.writeTick();
        from = to;
        to = Math.min(size, to + Math.max(1, MAX_WAITING + 1 - timeline.waiting));
      }
    }
  }

  /** Writes the ticks that were held back, all but the last `except`. */
  async catchUp(except = 0): Promise<void> {
    while (this.timeline.tick <= this.timeline.latest.tick - except) await this.writeTick();
  }

  flush(): Promise<void> {
    return this.endBlock(this.timeline.tick - 1);
  }

  settle(): Promise<void> {
    return this.writer.settle();
  }

  async end() {
    const { timeline, reading } = this;
    timeline.isOver = true;
    await this.catchUp();
    await this.endBlock(timeline.tick - 1, true);
    await this.writer.end();
    return {
      ticks: timeline.tick - 1,
      tickMs: timeline.clock.tickMs,
      entities: timeline.roster.entities.length,
      hash: this.hash,
      /** How many lines of data were read, and how many bad ones skipped. */
      lines: reading.lines,
      /** Of a capture. */
      packets: reading.isCapture ? reading.packets : undefined,
      skipped: reading.skipped,
      notices: reading.notices.list(),
    };
  }

  private async writeTick(): Promise<void> {
    const { tick } = this.timeline;
    const record = this.timeline.step();
    const { columns, events, shapes = [], transients } = record;
    // A block's columns are fixed, so a new or wider one starts the next. So does a slot that changes hands.
    if (
      transients !== this.transients ||
      columns.length !== this.layout.length ||
      columns.some(({ info }, i) => info !== this.layout[i])
    ) {
      if (tick > 0) await this.endBlock(tick - 1);
      this.transients = transients;
      this.layout = columns.map(({ info }) => info);
    }
    this.hash = record.hash;
    this.blockLoad += events.length + shapes.length;
    if ((await this.writer.addTick(record)) || this.blockLoad > MAX_EVENTS_AND_SHAPES_PER_BLOCK)
      await this.endBlock(tick);
  }

  /** While it goes on, notices are written again only for a new kind, since a flood of one would fill the file. */
  private async endBlock(lastTick: Tick, isLast = false): Promise<void> {
    if (lastTick < 0) return;
    const [news, notices] = [this.timeline.roster.takeNews(), this.reading.notices.list()];
    const hasNotices = notices.length > (isLast ? 0 : this.noticesWritten);
    if (news || hasNotices)
      await this.writer.extendCatalogue({ ...NO_ADDITIONS, ...news, ...(hasNotices && { notices }) });
    [this.noticesWritten, this.blockLoad] = [notices.length, 0];
    await this.writer.flush((chunks) => this.target.onFlush?.(chunks, lastTick));
  }
}
