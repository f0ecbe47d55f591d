import { parseJson } from '../base/bytes.ts';
import { asyncCache } from '../base/collections.ts';
import { InputError, type Place } from '../base/errors.ts';
import type { RecordedEvent } from '../base/events.ts';
import type { TickRange } from '../base/findings.ts';
import type { Tick } from '../base/ids.ts';
import { ContentRows, storedRowsSchema } from '../content/rows/rows.ts';
import { clamp } from '../math/geometry.ts';
import type { Arena } from './arena.ts';
import { BlockTable } from './block-table.ts';
import { Checkpoints } from './checkpoints.ts';
import { type ByteSource, type ChunkIndex, readChunkIndex, readMessage, readPacked } from './chunk-index.ts';
import type { PackedChunk } from './chunk.ts';
import { type Damage, DamageLog, describeDamage, reasonOf } from './damage.ts';
import { decodeEventBlock } from './event-block.ts';
import { type Catalogue, checked, type ChunkEntry, type Manifest, tickOfChunk } from './format.ts';
import type { Decoding, FrameBlock } from './frame-block.ts';
import { Frame } from './frame.ts';
import { openBlock, type PackedBlock } from './open-block.ts';
import { placeFiles } from './place-files.ts';
import { extendCatalogue } from './read-catalogue.ts';
import { readManifest, refuseForeignFile } from './read-manifest.ts';
import { TraceLines } from './trace-lines.ts';

const CACHED_BLOCKS = 4;
const CACHED_EVENT_BLOCKS = 16;

/** Reads a recording by range, whether it is complete, cut off, damaged or still growing. */
export class Recording {
  readonly catalogue: Catalogue = { entities: [], groups: [], paths: [], entries: [] };
  /** It goes up whenever the catalogue changes. */
  catalogueRevision = 0;
  complete: boolean;
  readonly checkpoints: Checkpoints;
  private readonly damageLog = new DamageLog();
  private readonly table: BlockTable;
  private readonly files: ChunkEntry[];
  private readonly blocks = asyncCache(CACHED_BLOCKS, (index) => this.decode(index));
  private lastSought = -1;
  private readonly headers = asyncCache(CACHED_BLOCKS, (index) => this.decode(index, { only: [] }));
  private readonly eventBlocks = asyncCache(CACHED_EVENT_BLOCKS, (index) => this.readEventsOnce(index));
  private contentRows: Promise<ContentRows> | undefined;

  private constructor(
    private readonly source: ByteSource,
    readonly manifest: Manifest,
    index: ChunkIndex,
  ) {
    this.complete = index.complete;
    this.files = placeFiles(index, manifest.files.length);
    this.table = new BlockTable(source, manifest, this.damageLog);
    this.checkpoints = new Checkpoints(source, manifest, this.damageLog);
  }

  static async open(source: ByteSource): Promise<Recording> {
    await refuseForeignFile(source);
    const recording = await Recording.from(source, await readChunkIndex(source));
    const { files, plannedTicks } = recording.manifest;
    if (recording.files.length < files.length || (plannedTicks !== undefined && recording.lastTick < 0)) {
      const [file, [damage]] = [source.name, recording.damage];
      if (damage) throw new InputError(`it has no sound tick, and ${describeDamage(damage)}`, { file });
      throw new InputError('the recording is cut off before its first tick', {
        file,
        offset: await source.size(),
      });
    }
    return recording;
  }

  /** Opens a file that is being written, given the chunks of its writer's first flush. */
  static follow(source: ByteSource, chunks: ChunkEntry[]): Promise<Recording> {
    return Recording.from(source, { chunks, holes: [], complete: false });
  }

  private static async from(source: ByteSource, index: ChunkIndex): Promise<Recording> {
    const recording = new Recording(source, await readManifest(source, index), index);
    await recording.append(index.chunks, index.holes);
    return recording;
  }

  get name(): string {
    return this.source.name;
  }

  get firstTick(): number {
    return this.table.firstTick;
  }

  /** -1 when there are no frames. */
  get lastTick(): number {
    return this.table.lastTick;
  }

  /** The hash at `lastTick`. */
  get hash(): string {
    return this.table.lastHash;
  }

  get blockCount(): number {
    return this.table.entries.length;
  }

  /** Where its messages lie. With the hash, that tells it from any other recording. */
  get layout(): unknown {
    return [
      this.files.map(({ length }) => length),
      this.table.entries.map(({ frames, events }) => [frames?.offset, events?.offset]),
    ];
  }

  /** What has so far been found unreadable, in order of time. `findDamage` looks at the rest. */
  get damage(): Damage[] {
    return this.damageLog.inOrderOfTime();
  }

  onDamage(listener: () => void): void {
    this.damageLog.onGrowth = listener;
  }

  async append(chunks: ChunkEntry[], holes: readonly number[] = []): Promise<void> {
    const { source, catalogue, manifest, complete } = this;
    const firstUnnamed = await extendCatalogue(catalogue, manifest, source, chunks, holes);
    this.catalogueRevision += chunks.filter(({ channel }) => channel === 'catalogue').length;
    this.checkpoints.append(chunks.filter(({ channel }) => channel === 'checkpoints'));
    const entities = catalogue.entities.length;
    const hasGrown = await this.table.append(chunks, holes, { entities, complete });
    if (hasGrown && firstUnnamed) {
      const tick = Math.max(this.firstTick, tickOfChunk(firstUnnamed, manifest));
      this.damageLog.note('catalogue', [tick, this.lastTick], 'a part of the catalogue does not read');
    }
  }

  blockIndexAt(tick: Tick): number {
    return this.table.indexAt(tick);
  }

  ticksOf(index: number): TickRange {
    return this.table.ticksOf(index);
  }

  async packedBlock(index: number): Promise<PackedBlock> {
    const { offset, length } = this.table.entries[index].frames ?? {};
    return {
      bytes: offset === undefined || !length ? new Uint8Array() : await this.source.read(offset, length),
      place: { file: this.name, offset },
      ticks: this.ticksOf(index),
      entities: this.catalogue.entities.length,
    };
  }

  /** A block's events and frames as they lie in the file, if it has both. */
  async chunksOf(index: number): Promise<[events: PackedChunk, frames: PackedChunk] | undefined> {
    const { events, frames } = this.table.entries[index];
    const [first, second] =
      events && frames ? [await readPacked(this.source, events), await readPacked(this.source, frames)] : [];
    return first && second && [first, second];
  }

  /** With `only`, just those columns are decoded and the block is not kept. A damaged one is `lost`. */
  block(index: number, only?: readonly string[], arena?: Arena): Promise<FrameBlock> {
    return only ? this.decode(index, { only, arena }) : this.blocks.get(index);
  }

  private async decode(index: number, decoding?: Decoding): Promise<FrameBlock> {
    const block = await openBlock(await this.packedBlock(index), decoding);
    if (block.lost) this.damageLog.note('frames', this.ticksOf(index), block.lost);
    return block;
  }

  /** In a gap, the frame holds nobody. */
  async frameOrGapAt(tick: Tick): Promise<Frame> {
    const index = this.blockIndexAt(tick);
    // One tick is much quicker to decode than its block, which is worth it only to a reader who stays there.
    const isSeek = index !== this.lastSought && !this.blocks.has(index);
    this.lastSought = index;
    return new Frame(await (isSeek ? this.decode(index, { atTick: tick }) : this.block(index)), tick);
  }

  async frameAt(tick: Tick): Promise<Frame> {
    const frame = await this.frameOrGapAt(tick);
    if (frame.isLost) this.refuseGap(tick);
    return frame;
  }

  /** It has every column and label of the earlier ones. */
  async lastSoundFrame(): Promise<Frame> {
    for (let index = this.blockCount - 1; index >= 0; index--) {
      const frame = await this.frameOrGapAt(this.ticksOf(index)[1]);
      if (!frame.isLost) return frame;
    }
    return this.frameAt(this.lastTick);
  }

  async hashAt(tick: Tick): Promise<string> {
    const index = this.blockIndexAt(tick);
    const { hashes, firstTick, lost } = await this.headers.get(index);
    return lost ? this.refuseGap(tick) : hashes[tick - firstTick];
  }

  /** The events of the ticks in a block, in the order that they happened. None, if they are lost. */
  eventsOf(index: number): Promise<RecordedEvent[]> {
    return this.eventBlocks.get(index);
  }

  /** The same, without keeping them. */
  async readEventsOnce(index: number): Promise<RecordedEvent[]> {
    return (await this.readEvents(index, (bytes) => decodeEventBlock(bytes, this.name))) ?? [];
  }

  /** A block's message of events as `decode` reads it, or undefined if it is lost. */
  async readEvents<Events>(
    index: number,
    decode: (bytes: Uint8Array) => Events,
  ): Promise<Events | undefined> {
    const { events } = this.table.entries[index];
    try {
      return events && decode(await readMessage(this.source, events));
    } catch (error) {
      return void this.damageLog.note('events', this.ticksOf(index), reasonOf(error));
    }
  }

  /** It knows once the block's events have been asked for. */
  hasLostEvents(index: number): boolean {
    const { firstTick, events } = this.table.entries[index];
    return !events || this.damageLog.has('events', firstTick);
  }

  /** Checks every block and checkpoint against its checksum. */
  async findDamage(): Promise<Damage[]> {
    for (let index = 0; index < this.blockCount; index++)
      await Promise.all([this.block(index, []), this.readEvents(index, () => true)]);
    for (const checkpoint of this.checkpoints.over([0, this.lastTick])) await checkpoint.read();
    return this.damage;
  }

  embeddedFiles(role: string): Promise<{ name: string; bytes: Uint8Array }[]> {
    const wanted = this.manifest.files
      .map((file, i) => ({ ...file, i }))
      .filter((file) => file.role === role);
    return Promise.all(
      wanted.map(async ({ name, i }) => ({
        name,
        bytes: await readMessage(this.source, this.files[i]),
      })),
    );
  }

  /** Some bytes of the chunk that holds an embedded file, and the length of them all. */
  async packedFile(
    index: number,
    from: number,
    most: number,
  ): Promise<{ bytes: Uint8Array; length: number; place: Place }> {
    if (index >= this.files.length) throw new InputError(`it has no file ${index}`, { file: this.name });
    const { offset, length } = this.files[index];
    const bytes = await this.source.read(offset + from, clamp(length - from, 0, most));
    return { bytes, length, place: { file: this.name, offset } };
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
    const [file] = await this.embeddedFiles(role);
    const json = file ? parseJson(file.bytes, this.name) : { files: [], tables: {} };
    const [stored, { trace }] = [checked(storedRowsSchema, json, 'the content', this.name), this.manifest];
    return trace ? new TraceLines(trace.file, stored) : new ContentRows(stored);
  }

  private refuseGap(tick: Tick): never {
    const [first, last] = this.ticksOf(this.blockIndexAt(tick));
    throw new InputError(`tick ${tick} lies in a gap: ticks ${first} to ${last} are lost`, {
      file: this.name,
    });
  }
}
