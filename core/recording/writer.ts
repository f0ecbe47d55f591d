import type { LiveColumn } from '../base/columns.ts';
import type { RecordedEvent } from '../base/events.ts';
import type { Tick } from '../base/ids.ts';
import { toUtf8 } from '../base/text.ts';
import { clamp } from '../math/geometry.ts';
import type { PackedChunk } from './chunk.ts';
import { type ByteSink, Container } from './container.ts';
import { encodeEventBlock } from './event-block.ts';
import {
  type CatalogueMessage,
  type Channel,
  type ChunkEntry,
  FORMAT_VERSION,
  type Manifest,
} from './format.ts';
import { FrameBlockEncoder } from './frame-block.ts';
import type { Shape } from './shapes.ts';
import type { Transients } from './transients.ts';
import { loadZstd } from './zstd.ts';

export type { ByteSink };

export const EMBEDDED_ROLES = ['ground', 'rows', 'unpatched-rows', 'scenario', 'notes'] as const;

export interface EmbeddedFile {
  role: (typeof EMBEDDED_ROLES)[number];
  name: string;
  bytes: Uint8Array;
}

export interface TickRecord {
  hash: string;
  count: number;
  columns: readonly LiveColumn[];
  events: readonly RecordedEvent[];
  shapes?: readonly Shape[];
  /** A slot may have only one within a block. */
  transients?: Transients;
}

/** A seek decodes one block, so blocks are sized by their number of values, not of ticks. */
const ENTITY_TICKS_PER_BLOCK = 200_000;
const MIN_TICKS_PER_BLOCK = 10;
const MAX_TICKS_PER_BLOCK = 200;

export class RecordingWriter {
  private readonly newChunks: ChunkEntry[] = [];
  private readonly frames = new FrameBlockEncoder();
  private events: (readonly RecordedEvent[])[] = [];
  private firstTick = 0;

  private constructor(
    private readonly container: Container,
    private readonly tickMs: number,
  ) {}

  static async begin(
    sink: ByteSink,
    manifest: Omit<Manifest, 'format' | 'files'>,
    files: readonly EmbeddedFile[],
  ): Promise<RecordingWriter> {
    const writer = new RecordingWriter(new Container(sink, await loadZstd()), manifest.tickMs);
    writer.firstTick = manifest.firstTick ?? 0;
    const listed = files.map(({ role, name }) => ({ role, name }));
    // Only traces use what format 2 adds, so an older Spoor still opens the others.
    const whole: Manifest = { format: manifest.trace ? FORMAT_VERSION : 1, ...manifest, files: listed };
    const manifestBytes = toUtf8(JSON.stringify(whole));
    await writer.write('manifest', 0, manifestBytes);
    for (const { bytes } of files) await writer.write('files', 0, bytes);
    // Nothing reads without the manifest, so there is a spare.
    await writer.write('manifest', 0, manifestBytes);
    return writer;
  }

  /** Call it before the first tick that refers to the additions. */
  extendCatalogue(additions: CatalogueMessage): Promise<void> {
    return this.write('catalogue', this.firstTick, toUtf8(JSON.stringify(additions)));
  }

  /** Ticks must be consecutive from the first. Returns whether the block is full and should be flushed. */
  addTick({ hash, count, columns, events, shapes, transients }: TickRecord): boolean {
    this.frames.transients = transients;
    this.frames.add(columns, count, hash, shapes);
    if (events.length > 0) this.events.push(events);
    return (
      this.frames.tickCount >= clamp(ENTITY_TICKS_PER_BLOCK / count, MIN_TICKS_PER_BLOCK, MAX_TICKS_PER_BLOCK)
    );
  }

  addCheckpoint(tick: Tick, snapshot: Uint8Array | PackedChunk): Promise<void> {
    return this.write('checkpoints', tick, snapshot);
  }

  /** Takes a whole block over from a recording of the same entities. Flush first. */
  async addBlock([events, frames]: [PackedChunk, PackedChunk], tickCount: number): Promise<void> {
    await this.write('events', this.firstTick, events);
    await this.write('frames', this.firstTick, frames);
    this.firstTick += tickCount;
  }

  /** Leaves a gap up to a tick: a block that has events, and no frames. Flush first. */
  async skipTo(tick: Tick, events: readonly RecordedEvent[]): Promise<void> {
    await this.write('events', this.firstTick, encodeEventBlock(events));
    this.firstTick = tick;
  }

  /** Ends the block. Returns every chunk written since the last flush, for a reader that follows the file. */
  async flush({ hasLostEvents = false } = {}): Promise<ChunkEntry[]> {
    const { tickCount } = this.frames;
    if (tickCount > 0) {
      // Events go first, so that a block of frames on disk always has its events.
      if (!hasLostEvents) await this.write('events', this.firstTick, encodeEventBlock(this.events.flat()));
      await this.write('frames', this.firstTick, this.frames.finish(this.firstTick));
      this.events = [];
      this.firstTick += tickCount;
    }
    return this.newChunks.splice(0);
  }

  /** Writes the index, which marks the recording complete. Flush first. */
  end(): Promise<void> {
    return this.container.end();
  }

  /** One message as it is, for a caller that copies them. */
  async write(channel: Channel, tick: Tick, data: Uint8Array | PackedChunk): Promise<void> {
    const { container, tickMs } = this;
    this.newChunks.push(
      await ('packed' in data
        ? container.addPacked(channel, tick * tickMs, data)
        : container.add(channel, tick, tick * tickMs, data)),
    );
  }
}
