import '../no-eval.ts';
import { messageOf } from '../../core/base/errors.ts';
import { openChunk } from '../../core/recording/chunk.ts';
import { decodeFrameBlock, type FrameBlock } from '../../core/recording/frame-block.ts';
import type { PackedChunk } from '../../core/recording/recording.ts';

export type Decoded = { block: FrameBlock } | { error: string };

async function decode({ bytes, place }: PackedChunk, reply: MessagePort): Promise<void> {
  try {
    const block = decodeFrameBlock(await openChunk(bytes, place), place.file);
    const buffers = [...block.columns.values()].flatMap(({ ticks }) => ticks.map(({ buffer }) => buffer));
    reply.postMessage({ block } satisfies Decoded, [...new Set(buffers)]);
  } catch (error) {
    reply.postMessage({ error: messageOf(error) } satisfies Decoded);
  }
}

addEventListener('message', ({ data, ports }: MessageEvent<PackedChunk>) => void decode(data, ports[0]));
