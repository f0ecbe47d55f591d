// Damages recordings as disks and transfers do.
import { concatBytes } from '../../core/base/bytes.ts';
import { memorySource, readChunkIndex } from '../../core/recording/chunk-index.ts';
import type { Channel, ChunkEntry } from '../../core/recording/format.ts';
import type { ByteSink } from '../../core/recording/writer.ts';

export async function chunksOf(bytes: Uint8Array, wanted?: Channel): Promise<ChunkEntry[]> {
  const { chunks } = await readChunkIndex(memorySource(bytes, 'run.spoor'));
  return chunks.filter(({ channel }) => channel === (wanted ?? channel));
}

export const flipped = (bytes: Uint8Array, offset: number): Uint8Array => bytes.with(offset, ~bytes[offset]);

/** Changes a byte in the data of a channel's message. */
export async function withDamaged(
  bytes: Uint8Array,
  channel: Channel,
  position: number,
): Promise<Uint8Array> {
  const { offset, length } = (await chunksOf(bytes, channel)).at(position) ?? { offset: 0, length: 0 };
  return flipped(bytes, offset + length - 20);
}

/** The summary's checksum lies just before the closing magic. */
export const withBrokenIndex = (bytes: Uint8Array): Uint8Array => flipped(bytes, bytes.length - 9);

export async function written(write: (sink: ByteSink) => Promise<unknown>): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  await write((bytes) => parts.push(bytes.slice()));
  return concatBytes(parts);
}
