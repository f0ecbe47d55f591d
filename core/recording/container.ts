// Writes an MCAP file in which each message has a chunk to itself, so that each can be read, lost or copied by itself.
// MCAP's own writer cannot take a chunk that is packed already.
import { crc32 } from '@foxglove/crc';
import { McapRecordBuilder, type McapTypes, Opcode } from '@mcap/core';
import { concatBytes } from '../base/bytes.ts';
import { NANOSECONDS_PER_MS, type PackedChunk, RECORD_PREFIX_BYTES } from './chunk.ts';
import { type Channel, CHANNELS, type ChunkEntry, MCAP_PROFILE } from './format.ts';
import type { Zstd } from './zstd.ts';

/** Where a recording's bytes go. They are only valid during the call, whose result is awaited. */
export type ByteSink = (bytes: Uint8Array) => unknown;

const ENCODINGS: Record<Channel, string> = {
  manifest: 'json',
  catalogue: 'json',
  files: 'octet-stream',
  events: 'json',
  frames: 'spoor-frames',
  checkpoints: 'spoor-snapshot',
};
/** The footer's own checksum is all that the summary's leaves out. */
const CHECKSUM_BYTES = 4;
const LENGTH_BYTES = 8;
const NOTHING = new Uint8Array();

const channelRecord = (channel: Channel): McapTypes.Channel => ({
  id: CHANNELS.indexOf(channel),
  topic: `spoor/${channel}`,
  schemaId: 0,
  messageEncoding: ENCODINGS[channel],
  metadata: new Map(),
});

const nanosecondsOf = (timeMs: number): bigint => BigInt(Math.round(timeMs * NANOSECONDS_PER_MS));

export interface Envelope {
  channel: Channel;
  sequence: number;
  timeMs: number;
  /** A channel is declared in the chunk of its first message. */
  isFirst: boolean;
}

export function packMessage(
  { channel, sequence, timeMs, isFirst }: Envelope,
  data: Uint8Array,
  zstd: Zstd,
): PackedChunk {
  const [unpacked, time] = [new McapRecordBuilder(), nanosecondsOf(timeMs)];
  if (isFirst) unpacked.writeChannel(channelRecord(channel));
  unpacked.writeMessage({
    channelId: CHANNELS.indexOf(channel),
    sequence,
    logTime: time,
    publishTime: time,
    data,
  });
  const { buffer } = unpacked;
  return { size: buffer.length, checksum: crc32(buffer), compression: 'zstd', packed: zstd.compress(buffer) };
}

export class Container {
  private position = 0;
  private readonly records = new McapRecordBuilder();
  private readonly indexes: McapTypes.ChunkIndex[] = [];
  private readonly counts = new Map<number, bigint>();

  constructor(private readonly sink: ByteSink) {
    this.records.writeMagic();
    this.records.writeHeader({ profile: MCAP_PROFILE, library: 'spoor' });
  }

  /** A chunk of another recording must be the first of its channel there if it is here, and only then. */
  async add(
    channel: Channel,
    timeMs: number,
    { size, checksum, compression, packed }: PackedChunk,
  ): Promise<ChunkEntry> {
    const [{ records }, channelId, time] = [this, CHANNELS.indexOf(channel), nanosecondsOf(timeMs)];
    const start = this.position + records.length;
    const offset = this.counts.has(channelId)
      ? 0n
      : new McapRecordBuilder().writeChannel(channelRecord(channel));
    const about = {
      messageStartTime: time,
      messageEndTime: time,
      uncompressedSize: BigInt(size),
      compression,
    };
    const chunkLength =
      records.writeChunk({ ...about, uncompressedCrc: checksum, records: NOTHING }) + BigInt(packed.length);
    // The builder would copy the data twice, so it is left out, and the two lengths are put right.
    const head = records.buffer;
    const lengths = new DataView(head.buffer, head.byteOffset, head.length);
    lengths.setBigUint64(start - this.position + 1, chunkLength - BigInt(RECORD_PREFIX_BYTES), true);
    lengths.setBigUint64(head.length - LENGTH_BYTES, BigInt(packed.length), true);
    records.reset();
    for (const bytes of [head, packed]) await this.put(bytes);
    this.indexes.push({
      ...about,
      chunkStartOffset: BigInt(start),
      chunkLength,
      compressedSize: BigInt(packed.length),
      messageIndexOffsets: new Map([[channelId, BigInt(start) + chunkLength]]),
      messageIndexLength: records.writeMessageIndex({ channelId, records: [[time, offset]] }),
    });
    this.counts.set(channelId, (this.counts.get(channelId) ?? 0n) + 1n);
    await this.flush();
    return { channel, timeMs, offset: start, length: this.position - start };
  }

  /** Writes the summary, which marks the file complete. */
  async end(): Promise<void> {
    const { records, indexes } = this;
    records.writeDataEnd({ dataSectionCrc: 0 });
    await this.flush();
    const times = indexes.map(({ messageStartTime }) => messageStartTime).sort((a, b) => Number(a - b));
    const statistics = {
      messageCount: BigInt(indexes.length),
      chunkCount: indexes.length,
      channelCount: CHANNELS.length,
      schemaCount: 0,
      attachmentCount: 0,
      metadataCount: 0,
      messageStartTime: times[0],
      messageEndTime: times[times.length - 1],
      channelMessageCounts: this.counts,
    };
    const here = (): bigint => BigInt(this.position + records.length);
    const group = (groupOpcode: number, write: () => unknown): McapTypes.SummaryOffset => {
      const groupStart = here();
      write();
      return { groupOpcode, groupStart, groupLength: here() - groupStart };
    };
    const groups = [
      group(Opcode.CHANNEL, () => CHANNELS.map((channel) => records.writeChannel(channelRecord(channel)))),
      group(Opcode.STATISTICS, () => records.writeStatistics(statistics)),
      group(Opcode.CHUNK_INDEX, () => indexes.map((index) => records.writeChunkIndex(index))),
    ];
    const footer = { summaryStart: BigInt(this.position), summaryOffsetStart: here(), summaryCrc: 0 };
    for (const each of groups) records.writeSummaryOffset(each);
    const blank = new McapRecordBuilder();
    blank.writeFooter(footer);
    records.writeFooter({
      ...footer,
      summaryCrc: crc32(concatBytes([records.buffer, blank.buffer.subarray(0, -CHECKSUM_BYTES)])),
    });
    records.writeMagic();
    await this.flush();
  }

  private async flush(): Promise<void> {
    await this.put(this.records.buffer);
    this.records.reset();
  }

  private put(bytes: Uint8Array): unknown {
    this.position += bytes.length;
    return this.sink(bytes);
  }
}
