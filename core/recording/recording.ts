import { z } from 'zod';
import { parseJson, startsWithText } from '../base/bytes.ts';
import { AsyncCache, lastIndexAtOrBefore } from '../base/collections.ts';
import { InputError, type Place } from '../base/errors.ts';
import type { RecordedEvent } from '../base/events.ts';
import { ContentRows, storedRowsSchema } from '../content/world/rows.ts';
import { type ByteSource, readChunkIndex } from './chunk-index.ts';
import { openChunk } from './chunk.ts';
import { decodeEventBlock } from './event-block.ts';
import {
  type Catalogue,
  catalogueMessageSchema,
  type Channel,
  checked,
  type ChunkEntry,
  FORMAT_VERSION,
  type Manifest,
  manifestSchema,
  MCAP_MAGIC,
} from './format.ts';
import { decodeFrameBlock, type FrameBlock } from './frame-block.ts';
import { Frame } from './frame.ts';
import { TraceLines } from './trace-lines.ts';

const CACHED_BLOCKS = 4;
const CACHED_EVENT_BLOCKS = 16;

/** A chunk as it lies in the file, for whoever wants to unpack it elsewhere. */
export interface PackedChunk {
  bytes: Uint8Array;
  place: Place;
}

async function readPacked(source: ByteSource, { offset, length }: ChunkEntry): Promise<PackedChunk> {
  return { bytes: await source.read(offset, length), place: { file: source.name, offset } };
}

async function readMessage(source: ByteSource, entry: ChunkEntry): Promise<Uint8Array> {
  const { bytes, place } = await readPacked(source, entry);
  return openChunk(bytes, place);
}

async function readManifest(source: ByteSource, [first]: ChunkEntry[]): Promise<Manifest> {
  const file = source.name;
  if (first?.channel !== 'manifest') {
    throw new InputError('the recording is cut off before its first block', {
      file,
      offset: await source.size(),
    });
  }
  const json = parseJson(await readMessage(source, first), file);
  const { format } = checked(z.object({ format: z.int() }), json, 'the manifest', file);
  if (format > FORMAT_VERSION) {
    throw new InputError(
      `it has format ${format}, and this Spoor reads up to ${FORMAT_VERSION}. Update Spoor`,
      { file },
    );
  }
  return checked(manifestSchema, json, 'the manifest', file);
}

/** Reads a recording by range, whether it is complete, cut off or still growing. */
export class Recording {
  readonly catalogue: Catalogue = { entities: [], groups: [], paths: [], entries: [] };
  /** -1 when there are no frames. */
  lastTick = -1;
  /** The hash at `lastTick`. */
  hash = '';
  complete = false;
  private readonly chunks: Record<Channel, ChunkEntry[]> = {
    manifest: [],
    catalogue: [],
    files: [],
    events: [],
    frames: [],
    checkpoints: [],
  };
  private readonly blocks = new AsyncCache<number, FrameBlock>(CACHED_BLOCKS);
  private readonly headers = new AsyncCache<number, FrameBlock>(CACHED_BLOCKS);
  private readonly eventBlocks = new AsyncCache<number, RecordedEvent[]>(CACHED_EVENT_BLOCKS);
  private contentRows: Promise<ContentRows> | undefined;

  private constructor(
    private readonly source: ByteSource,
    readonly manifest: Manifest,
  ) {}

  static async open(source: ByteSource): Promise<Recording> {
    const file = source.name;
    const start = await source.read(0, 64);
    if (!startsWithText(start, MCAP_MAGIC))
      throw new InputError('this is not a Spoor recording', { file, offset: 0 });
    // The header record starts with the profile's length and name.
    if (start.length > 26 && !startsWithText(start.subarray(17), '\x05\0\0\0spoor')) {
      throw new InputError('this is an MCAP file, but not one that Spoor wrote', { file });
    }
    const { chunks, complete } = await readChunkIndex(source);
    const recording = await Recording.follow(source, chunks);
    recording.complete = complete;
    const { files, plannedTicks } = recording.manifest;
    if (
      recording.chunks.files.length < files.length ||
      (plannedTicks !== undefined && recording.lastTick < 0)
    ) {
      throw new InputError('the recording is cut off before its first tick', {
        file,
        offset: await source.size(),
      });
    }
    return recording;
  }

  /** Opens a file that is being written, given the chunks that its writer has flushed. */
  static async follow(source: ByteSource, chunks: ChunkEntry[]): Promise<Recording> {
    const recording = new Recording(source, await readManifest(source, chunks));
    await recording.append(chunks);
    return recording;
  }

  get name(): string {
    return this.source.name;
  }

  get firstTick(): number {
    return this.manifest.firstTick ?? 0;
  }

  /** It goes up whenever the catalogue changes. */
  get catalogueRevision(): number {
    return this.chunks.catalogue.length;
  }

  get blockCount(): number {
    return this.chunks.frames.length;
  }

  async append(chunks: ChunkEntry[]): Promise<void> {
    for (const entry of chunks.filter(({ channel }) => channel === 'catalogue')) {
      const json = parseJson(await readMessage(this.source, entry), this.name);
      const additions = checked(catalogueMessageSchema, json, 'the catalogue', this.name);
      const { catalogue } = this;
      catalogue.entities = catalogue.entities.concat(additions.entities);
      catalogue.groups = catalogue.groups.concat(additions.groups);
      catalogue.paths = catalogue.paths.concat(additions.paths);
      catalogue.entries = catalogue.entries.concat(additions.entries);
      for (const [index, entity] of additions.amended ?? [])
        if (index < catalogue.entities.length) catalogue.entities[index] = entity;
      if (additions.notices) this.manifest.notices = additions.notices;
    }
    const last = chunks.findLast(({ channel }) => channel === 'frames');
    const lastBlock = last && decodeFrameBlock(await readMessage(this.source, last), this.name, []);
    for (const entry of chunks) this.chunks[entry.channel].push(entry);
    if (!lastBlock) return;
    this.lastTick = lastBlock.lastTick;
    this.hash = lastBlock.hashes.at(-1) ?? '';
  }

  blockIndexAt(tick: number): number {
    if (!Number.isInteger(tick) || tick < this.firstTick || tick > this.lastTick) {
      const held =
        this.lastTick < 0 ? 'it has no ticks' : `its ticks run from ${this.firstTick} to ${this.lastTick}`;
      throw new InputError(`there is no tick ${tick}; ${held}`, { file: this.name });
    }
    return this.lastAtOrBefore('frames', tick);
  }

  packedBlock(index: number): Promise<PackedChunk> {
    return readPacked(this.source, this.chunks.frames[index]);
  }

  /** With `only`, just those columns are decoded and the block is not kept. */
  block(index: number, only?: readonly string[]): Promise<FrameBlock> {
    const decode = async (): Promise<FrameBlock> =>
      decodeFrameBlock(await readMessage(this.source, this.chunks.frames[index]), this.name, only);
    return only ? decode() : this.blocks.get(index, decode);
  }

  async frameAt(tick: number): Promise<Frame> {
    return new Frame(await this.block(this.blockIndexAt(tick)), tick);
  }

  async hashAt(tick: number): Promise<string> {
    const index = this.blockIndexAt(tick);
    const { hashes, firstTick } = await this.headers.get(index, () => this.block(index, []));
    return hashes[tick - firstTick];
  }

  /** The events of the ticks in a block, in the order that they happened. */
  eventsOf(index: number): Promise<RecordedEvent[]> {
    return this.eventBlocks.get(index, async () =>
      decodeEventBlock(await readMessage(this.source, this.chunks.events[index]), this.name),
    );
  }

  /** The latest snapshot at or before a tick. */
  checkpointBefore(tick: number): { tick: number; read(): Promise<Uint8Array> } | undefined {
    const entry = this.chunks.checkpoints[this.lastAtOrBefore('checkpoints', tick)];
    return entry && { tick: this.tickOf(entry), read: () => readMessage(this.source, entry) };
  }

  embeddedFiles(role: string): Promise<{ name: string; bytes: Uint8Array }[]> {
    const wanted = this.manifest.files
      .map((file, i) => ({ ...file, i }))
      .filter((file) => file.role === role);
    return Promise.all(
      wanted.map(async ({ name, i }) => ({
        name,
        bytes: await readMessage(this.source, this.chunks.files[i]),
      })),
    );
  }

  /** The content rows that the run could reach. Empty for a recording without content. */
  rows(): Promise<ContentRows> {
    return (this.contentRows ??= this.readRows('rows'));
  }

  /** The same rows as they were before the patch under review. */
  unpatchedRows(): Promise<ContentRows> {
    return this.readRows('unpatched-rows');
  }

  private async readRows(role: string): Promise<ContentRows> {
    if (this.manifest.trace) return new TraceLines(this.manifest.trace.file);
    const [file] = await this.embeddedFiles(role);
    const json = file ? parseJson(file.bytes, this.name) : { files: [], tables: {} };
    return new ContentRows(checked(storedRowsSchema, json, 'the content', this.name));
  }

  private tickOf({ timeMs }: ChunkEntry): number {
    return Math.round(timeMs / this.manifest.tickMs);
  }

  private lastAtOrBefore(channel: Channel, tick: number): number {
    const entries = this.chunks[channel];
    return lastIndexAtOrBefore(entries.length, (i) => this.tickOf(entries[i]), tick);
  }
}
