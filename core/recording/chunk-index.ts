import { McapIndexedReader, Opcode } from '@mcap/core';
import { ByteReader } from '../base/bytes.ts';
import { RECORD_PREFIX_BYTES } from './chunk.ts';
import { CHANNELS, type ChunkEntry, MCAP_MAGIC } from './format.ts';

/** Random access to a recording on disk or in memory. A read past the end gives fewer bytes. */
export interface ByteSource {
  name: string;
  size(): Promise<number>;
  read(offset: number, length: number): Promise<Uint8Array>;
}

export function memorySource(bytes: Uint8Array, name: string): ByteSource {
  return {
    name,
    size: async () => bytes.length,
    read: async (at, length) => bytes.subarray(at, at + length),
  };
}

const NANOSECONDS_PER_MS = 1e6;

async function readSummary(source: ByteSource): Promise<ChunkEntry[]> {
  const { chunkIndexes } = await McapIndexedReader.Initialize({
    readable: {
      size: async () => BigInt(await source.size()),
      read: (offset, length) => source.read(Number(offset), Number(length)),
    },
  });
  return chunkIndexes.flatMap(({ messageIndexOffsets, messageStartTime, chunkStartOffset, chunkLength }) => {
    const [channelId] = messageIndexOffsets.keys();
    const channel = CHANNELS.at(channelId);
    const timeMs = Number(messageStartTime) / NANOSECONDS_PER_MS;
    return channel
      ? [{ channel, timeMs, offset: Number(chunkStartOffset), length: Number(chunkLength) }]
      : [];
  });
}

/** Walks the record headers. A chunk counts once the message index after it, which names its channel, is there. */
async function scan(source: ByteSource): Promise<ChunkEntry[]> {
  const size = await source.size();
  const peekBytes = RECORD_PREFIX_BYTES + 8;
  const entries: ChunkEntry[] = [];
  let chunk: Omit<ChunkEntry, 'channel'> | undefined;
  for (let offset = MCAP_MAGIC.length; offset + peekBytes <= size;) {
    const reader = new ByteReader(await source.read(offset, peekBytes), source.name);
    const opcode = reader.u8('a record');
    const length = RECORD_PREFIX_BYTES + reader.u64('a record');
    if (opcode === 0 || opcode === Opcode.DATA_END || offset + length > size) break;
    const channel = opcode === Opcode.MESSAGE_INDEX && CHANNELS.at(reader.u16('a channel'));
    if (chunk && channel) entries.push({ ...chunk, channel });
    chunk =
      opcode === Opcode.CHUNK
        ? { offset, length, timeMs: reader.u64('a time') / NANOSECONDS_PER_MS }
        : undefined;
    offset += length;
  }
  return entries;
}

/** MCAP writes its index on closing. A file without a sound one is incomplete, and is scanned instead. */
export async function readChunkIndex(
  source: ByteSource,
): Promise<{ chunks: ChunkEntry[]; complete: boolean }> {
  try {
    return { chunks: await readSummary(source), complete: true };
  } catch {
    return { chunks: await scan(source), complete: false };
  }
}
