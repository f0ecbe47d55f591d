import type { LiveColumn } from '../base/columns.ts';
import type { RecordedEvent } from '../base/events.ts';
import type { Tick } from '../base/ids.ts';
import { clamp } from '../math/geometry.ts';
import type { PackedChunk } from './chunk.ts';
import { type ByteSink, Container, type Envelope } from './container.ts';
import { encodeEventBlock, EventBlockEncoder } from './event-block.ts';
import {
  type CatalogueMessage,
  type Channel,
  type ChunkEntry,
  FORMAT_VERSION,
  type Manifest,
} from './format.ts';
import { BlockOutliner } from './frame-block.ts';
import { type ColumnEncoding, LocalPacker, type Packer } from './packer.ts';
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

/** It is given every chunk that has been written since it was last called, for a reader that follows the file. */
type OnWritten = (chunks: ChunkEntry[]) => unknown;

const encodingOf = ({
  info: { quantum, smooth = false },
  mayBeEmpty = false,
}: LiveColumn): ColumnEncoding => ({
  quantum,
  smooth,
  mayBeEmpty,
});

export class RecordingWriter {
  private readonly newChunks: ChunkEntry[] = [];
  private readonly frames = new BlockOutliner();
  private readonly declared = new Set<Channel>();
  /** Each begins when the one before it has ended, and fails if that has. */
  private readonly underWay: Promise<unknown>[] = [];
  /** The latest write that has nothing left to wait for but the sink. */
  private packed: Promise<unknown> | undefined;
  private events = new EventBlockEncoder();
  private firstTick = 0;

  private constructor(
    private readonly container: Container,
    private readonly packer: Packer,
    private readonly tickMs: number,
  ) {}

  /** With a `packer`, writing goes on after a call has returned, so the sink must stay open until `settle` has. */
  static async begin(
    sink: ByteSink,
    manifest: Omit<Manifest, 'format' | 'files'>,
    files: readonly EmbeddedFile[],
    packer?: Packer,
  ): Promise<RecordingWriter> {
    const writer = new RecordingWriter(
      new Container(sink),
      packer ?? new LocalPacker(await loadZstd()),
      manifest.tickMs,
    );
    writer.firstTick = manifest.firstTick ?? 0;
    const listed = files.map(({ role, name }) => ({ role, name }));
    // Only traces use what format 2 adds, so an older Spoor still opens the others.
    const whole: Manifest = { format: manifest.trace ? FORMAT_VERSION : 1, ...manifest, files: listed };
    const json = JSON.stringify(whole);
    await writer.write('manifest', 0, json);
    for (const { bytes } of files) await writer.write('files', 0, bytes);
    // Nothing reads without the manifest, so there is a spare.
    await writer.write('manifest', 0, json);
    return writer;
  }

  /** Call it before the first tick that refers to the additions. */
  extendCatalogue(additions: CatalogueMessage): Promise<void> {
    return this.write('catalogue', this.firstTick, JSON.stringify(additions));
  }

  /** Ticks must be consecutive from the first. Returns whether the block is full and should be flushed. */
  async addTick({ hash, count, columns, events, shapes, transients }: TickRecord): Promise<boolean> {
    const { frames } = this;
    const encodings = frames.tickCount === 0 ? columns.map(encodingOf) : undefined;
    frames.transients = transients;
    frames.add(columns, count, hash, shapes);
    this.events.add(events);
    await this.packer.addColumns(
      columns.map(({ values }) => values),
      count,
      encodings,
    );
    await this.packed;
    return (
      frames.tickCount >= clamp(ENTITY_TICKS_PER_BLOCK / count, MIN_TICKS_PER_BLOCK, MAX_TICKS_PER_BLOCK)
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

  /** Ends the block. */
  async flush(onWritten?: OnWritten, { hasLostEvents = false } = {}): Promise<void> {
    const { frames, packer, firstTick } = this;
    if (frames.tickCount > 0) {
      // Events go first, so that a block of frames on disk always has its events.
      if (!hasLostEvents) await this.write('events', firstTick, this.events.finish());
      this.events = new EventBlockEncoder();
      this.firstTick += frames.tickCount;
      await this.put('frames', firstTick, (envelope) =>
        packer.packFrames(envelope, frames.finish(firstTick)),
      );
    }
    await this.inTurn(() => this.newChunks.length > 0 && onWritten?.(this.newChunks.splice(0)));
  }

  /** Writes the index, which marks the recording complete. Flush first. */
  async end(): Promise<void> {
    await this.drain();
    await this.container.end();
  }

  /** Waits until all has been written. */
  async drain(): Promise<void> {
    await this.underWay.at(-1);
  }

  /** Waits until nothing is being written any more. It never fails. */
  async settle(): Promise<void> {
    await Promise.allSettled(this.underWay);
  }

  /** One message as it is, for a caller that copies them. */
  write(channel: Channel, tick: Tick, data: string | Uint8Array | PackedChunk): Promise<void> {
    return this.put(channel, tick, (envelope) =>
      typeof data === 'object' && 'packed' in data ? data : this.packer.pack(envelope, data),
    );
  }

  private put(
    channel: Channel,
    tick: Tick,
    pack: (envelope: Envelope) => PackedChunk | Promise<PackedChunk>,
  ): Promise<void> {
    const timeMs = tick * this.tickMs;
    const packing = Promise.resolve(
      pack({ channel, sequence: tick, timeMs, isFirst: !this.declared.has(channel) }),
    );
    this.declared.add(channel);
    const room = this.inTurn(async () =>
      this.newChunks.push(await this.container.add(channel, timeMs, await packing)),
    );
    const written = this.underWay.at(-1);
    packing.then(
      () => void (this.packed = written),
      () => undefined,
    );
    return room;
  }

  private async inTurn(step: () => unknown): Promise<void> {
    const { underWay } = this;
    const done = Promise.resolve(underWay.at(-1)).then(step);
    done.catch(() => undefined);
    underWay.push(done);
    while (underWay.length > this.packer.backlog) await underWay.shift();
  }
}
