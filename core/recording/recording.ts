import { z } from 'zod';
import { parseJson, startsWithText } from '../base/bytes.ts';
import { AsyncCache, getOrAdd, lastIndexAtOrBefore } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';
import type { RecordedEvent } from '../base/events.ts';
import type { TickRange } from '../base/findings.ts';
import { ContentRows, storedRowsSchema } from '../content/world/rows.ts';
import { type ByteSource, type ChunkIndex, readChunkIndex, readMessage } from './chunk-index.ts';
import { type Damage, describeDamage, NOT_IN_FILE, reasonOf } from './damage.ts';
import { decodeEventBlock } from './event-block.ts';
import {
  type Catalogue,
  type Channel,
  checked,
  type ChunkEntry,
  FORMAT_VERSION,
  type Manifest,
  manifestSchema,
  MCAP_MAGIC,
} from './format.ts';
import type { FrameBlock } from './frame-block.ts';
import { Frame } from './frame.ts';
import { misfitOf, openBlock, type PackedBlock, readBlockHeader } from './open-block.ts';
import { extendCatalogue } from './read-catalogue.ts';
import { TraceLines } from './trace-lines.ts';

const CACHED_BLOCKS = 4;
const CACHED_EVENT_BLOCKS = 16;

/** A block's two messages. One that lacks either is a gap. */
interface BlockEntry {
  firstTick: number;
  frames?: ChunkEntry;
  events?: ChunkEntry;
}

export interface Checkpoint {
  tick: number;
  /** Undefined if it is damaged. The recording then offers it no more. */
  read(): Promise<Uint8Array | undefined>;
  /** For one that reads, and turns out to hold nonsense. */
  discard(reason: string): void;
}

async function readManifest(source: ByteSource, { chunks: [first], holes }: ChunkIndex): Promise<Manifest> {
  const file = source.name;
  if (first && first.channel !== 'manifest')
    throw new InputError('its manifest is damaged, and nothing reads without it', { file, offset: holes[0] });
  if (!first) {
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

/** Files are known by their order, so one that a scan has passed over must keep its place. */
function withLostFiles(files: ChunkEntry[], count: number, [hole]: readonly number[]): ChunkEntry[] {
  if (hole === undefined || files.length >= count) return files;
  const lost = Array<ChunkEntry>(count - files.length).fill({
    channel: 'files',
    timeMs: 0,
    offset: hole,
    length: 0,
  });
  return [...files, ...lost].sort((a, b) => a.offset - b.offset);
}

/** Reads a recording by range, whether it is complete, cut off, damaged or still growing. */
export class Recording {
  readonly catalogue: Catalogue = { entities: [], groups: [], paths: [], entries: [] };
  /** -1 when there are no frames. */
  lastTick = -1;
  /** The hash at `lastTick`. */
  hash = '';
  complete = false;
  /** It goes up whenever the catalogue changes. */
  catalogueRevision = 0;
  /** Hears when `damage` grows. */
  onDamage: (() => void) | undefined;
  private readonly found = new Map<string, Damage>();
  private readonly blockEntries: BlockEntry[] = [];
  private files: ChunkEntry[] = [];
  private checkpoints: ChunkEntry[] = [];
  private readonly blocks = new AsyncCache<number, FrameBlock>(CACHED_BLOCKS);
  private lastSought = -1;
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
    if (!startsWithText(start, MCAP_MAGIC.slice(0, start.length)))
      throw new InputError('this is not a Spoor recording', { file, offset: 0 });
    // The header record starts with the profile's length and name.
    if (start.length > 26 && !startsWithText(start.subarray(17), '\x05\0\0\0spoor')) {
      throw new InputError('this is an MCAP file, but not one that Spoor wrote', { file });
    }
    const index = await readChunkIndex(source);
    const recording = new Recording(source, await readManifest(source, index));
    recording.complete = index.complete;
    await recording.append(index.chunks, index.holes);
    const { files, plannedTicks } = recording.manifest;
    if (recording.files.length < files.length || (plannedTicks !== undefined && recording.lastTick < 0)) {
      const [damage] = recording.damage;
      if (damage) throw new InputError(`it has no sound tick, and ${describeDamage(damage)}`, { file });
      throw new InputError('the recording is cut off before its first tick', {
        file,
        offset: await source.size(),
      });
    }
    return recording;
  }

  /** Opens a file that is being written, given the chunks that its writer has flushed. */
  static async follow(source: ByteSource, chunks: ChunkEntry[]): Promise<Recording> {
    const recording = new Recording(
      source,
      await readManifest(source, { chunks, holes: [], complete: false }),
    );
    await recording.append(chunks);
    return recording;
  }

  get name(): string {
    return this.source.name;
  }

  get firstTick(): number {
    return this.manifest.firstTick ?? 0;
  }

  get blockCount(): number {
    return this.blockEntries.length;
  }

  /** What has so far been found unreadable, in order of time. `findDamage` looks at the rest. */
  get damage(): Damage[] {
    return [...this.found.values()].sort((a, b) => a.ticks[0] - b.ticks[0]);
  }

  async append(chunks: ChunkEntry[], holes: readonly number[] = []): Promise<void> {
    const { source, catalogue, manifest } = this;
    const of = (wanted: Channel): ChunkEntry[] => chunks.filter(({ channel }) => channel === wanted);
    const firstUnnamed = await extendCatalogue(catalogue, manifest, source, chunks, holes);
    this.catalogueRevision += of('catalogue').length;
    const entries = await this.blocksAmong(chunks, holes);
    const last = await this.dropUnreadableEnd(entries);

    this.files = withLostFiles([...this.files, ...of('files')], manifest.files.length, holes);
    this.checkpoints = [...this.checkpoints, ...of('checkpoints')].sort((a, b) => a.timeMs - b.timeMs);
    if (!last) return;
    const start = this.blockCount;
    for (const entry of entries) this.blockEntries.push(entry);
    [this.lastTick, this.hash] = [last.lastTick, last.hashes.at(-1) ?? ''];
    entries.forEach(({ frames, events }, i) => {
      if (!frames || !events) this.note(frames ? 'events' : 'frames', this.ticksOf(start + i), NOT_IN_FILE);
    });
    if (firstUnnamed) {
      const tick = Math.max(this.firstTick, this.tickOf(firstUnnamed));
      this.note('catalogue', [tick, this.lastTick], 'a part of the catalogue does not read');
    }
  }

  blockIndexAt(tick: number): number {
    if (!Number.isInteger(tick) || tick < this.firstTick || tick > this.lastTick) {
      const held =
        this.lastTick < 0 ? 'it has no ticks' : `its ticks run from ${this.firstTick} to ${this.lastTick}`;
      throw new InputError(`there is no tick ${tick}; ${held}`, { file: this.name });
    }
    return lastIndexAtOrBefore(this.blockCount, (i) => this.blockEntries[i].firstTick, tick);
  }

  ticksOf(index: number): TickRange {
    const next = this.blockEntries.at(index + 1);
    return [this.blockEntries[index].firstTick, next ? next.firstTick - 1 : this.lastTick];
  }

  async packedBlock(index: number): Promise<PackedBlock> {
    const { offset, length } = this.blockEntries[index].frames ?? {};
    return {
      bytes: offset === undefined || !length ? new Uint8Array() : await this.source.read(offset, length),
      place: { file: this.name, offset },
      ticks: this.ticksOf(index),
      entities: this.catalogue.entities.length,
    };
  }

  /** With `only`, just those columns are decoded and the block is not kept. A damaged one is `lost`. */
  block(index: number, only?: readonly string[]): Promise<FrameBlock> {
    return only ? this.decode(index, only) : this.blocks.get(index, () => this.decode(index));
  }

  private async decode(index: number, only?: readonly string[], atTick?: number): Promise<FrameBlock> {
    const block = await openBlock(await this.packedBlock(index), only, atTick);
    if (block.lost) this.note('frames', this.ticksOf(index), block.lost);
    return block;
  }

  /** In a gap, the frame holds nobody. */
  async frameOrGapAt(tick: number): Promise<Frame> {
    const index = this.blockIndexAt(tick);
    // One tick is much quicker to decode than its block, which is worth it only to a reader who stays there.
    const isSeek = index !== this.lastSought && !this.blocks.has(index);
    this.lastSought = index;
    return new Frame(await (isSeek ? this.decode(index, undefined, tick) : this.block(index)), tick);
  }

  async frameAt(tick: number): Promise<Frame> {
    const frame = await this.frameOrGapAt(tick);
    if (frame.isLost) this.refuseGap(tick);
    return frame;
  }

  async hashAt(tick: number): Promise<string> {
    const index = this.blockIndexAt(tick);
    const { hashes, firstTick, lost } = await this.headers.get(index, () => this.block(index, []));
    return lost ? this.refuseGap(tick) : hashes[tick - firstTick];
  }

  /** The events of the ticks in a block, in the order that they happened. None, if they are lost. */
  eventsOf(index: number): Promise<RecordedEvent[]> {
    return this.eventBlocks.get(
      index,
      async () => (await this.readEvents(index, (bytes) => decodeEventBlock(bytes, this.name))) ?? [],
    );
  }

  /** A block's message of events as `decode` reads it, or undefined if it is lost. */
  async readEvents<Events>(
    index: number,
    decode: (bytes: Uint8Array) => Events,
  ): Promise<Events | undefined> {
    const { events } = this.blockEntries[index];
    try {
      return events && decode(await readMessage(this.source, events));
    } catch (error) {
      return void this.note('events', this.ticksOf(index), reasonOf(error));
    }
  }

  /** It knows once the block's events have been asked for. */
  hasLostEvents(index: number): boolean {
    const { firstTick, events } = this.blockEntries[index];
    return !events || this.found.has(`events ${firstTick}`);
  }

  /** The latest snapshot at or before a tick. */
  checkpointBefore(tick: number): Checkpoint | undefined {
    const { checkpoints } = this;
    const entry =
      checkpoints[lastIndexAtOrBefore(checkpoints.length, (i) => this.tickOf(checkpoints[i]), tick)];
    if (!entry) return undefined;
    const own = this.tickOf(entry);
    const discard = (reason: string): undefined => {
      this.note('checkpoint', [own, own], reason);
      this.checkpoints = this.checkpoints.filter((each) => each !== entry);
    };
    return {
      tick: own,
      discard,
      read: () => readMessage(this.source, entry).catch((error: unknown) => discard(reasonOf(error))),
    };
  }

  /** The checkpoints from the latest at or before `first`, up to `last`. */
  checkpointsOver([first, last]: TickRange): Checkpoint[] {
    const found: Checkpoint[] = [];
    for (let each = this.checkpointBefore(last); each; each = this.checkpointBefore(each.tick - 1)) {
      found.push(each);
      if (each.tick <= first) break;
    }
    return found.reverse();
  }

  /** Checks every block and checkpoint against its checksum. */
  async findDamage(): Promise<Damage[]> {
    for (let index = 0; index < this.blockCount; index++)
      await Promise.all([this.block(index, []), this.readEvents(index, () => true)]);
    for (const checkpoint of this.checkpointsOver([0, this.lastTick])) await checkpoint.read();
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

  /** Pairs the messages of each block, and puts an empty entry where a whole block has gone. */
  private async blocksAmong(chunks: ChunkEntry[], holes: readonly number[]): Promise<BlockEntry[]> {
    const byTick = new Map<number, BlockEntry>();
    const entryAt = (firstTick: number): BlockEntry => getOrAdd(byTick, firstTick, () => ({ firstTick }));
    const start = Math.max(this.firstTick, this.lastTick + 1);
    for (const chunk of chunks)
      if (chunk.channel === 'frames' || chunk.channel === 'events')
        entryAt(this.tickOf(chunk))[chunk.channel] ??= chunk;
    if (byTick.size > 0) entryAt(start);
    const frames = chunks.filter(({ channel }) => channel === 'frames');
    const beforeHoles = holes.map((hole) =>
      lastIndexAtOrBefore(frames.length, (i) => frames[i].offset, hole),
    );
    for (const position of new Set(beforeHoles)) {
      const header = position < 0 ? undefined : await readBlockHeader(this.source, frames[position]);
      if (header && !header.lost) entryAt(header.lastTick + 1);
    }
    return [...byTick.values()]
      .filter(({ firstTick }) => firstTick >= start)
      .sort((a, b) => a.firstTick - b.firstTick);
  }

  /** The last tick must read, since it says which columns there are. Returns the block that has it. */
  private async dropUnreadableEnd(entries: BlockEntry[]): Promise<FrameBlock | undefined> {
    let [last, lost]: [FrameBlock?, { firstTick: number; reason: string }?] = [];
    for (let entry = entries.at(-1); entry && !last; entry = entries.at(-1)) {
      const { firstTick, frames } = entry;
      const header = frames && (await readBlockHeader(this.source, frames));
      const reason = !header
        ? NOT_IN_FILE
        : (header.lost ?? misfitOf(header, [firstTick, header.lastTick], this.catalogue.entities.length));
      if (reason === undefined) last = header;
      else entries.pop();
      // A recorder that is stopped between a block's two messages has not damaged anything.
      if (reason !== undefined && (frames || this.complete)) lost = { firstTick, reason };
    }
    if (lost)
      this.note(
        'frames',
        [lost.firstTick, Math.max(lost.firstTick, this.manifest.plannedTicks ?? 0)],
        lost.reason,
      );
    return last;
  }

  private note(part: Damage['part'], ticks: TickRange, reason: string): void {
    const key = `${part} ${ticks[0]}`;
    if (this.found.has(key)) return;
    this.found.set(key, { part, ticks, reason });
    this.onDamage?.();
  }

  private refuseGap(tick: number): never {
    const [first, last] = this.ticksOf(this.blockIndexAt(tick));
    throw new InputError(`tick ${tick} lies in a gap: ticks ${first} to ${last} are lost`, {
      file: this.name,
    });
  }
}
