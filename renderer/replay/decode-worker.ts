import '../base/no-eval.ts';
import { messageOf, type Place } from '../../core/base/errors.ts';
import { Arena } from '../../core/recording/arena.ts';
import { openChunk } from '../../core/recording/chunk.ts';
import type { FrameBlock } from '../../core/recording/frame-block.ts';
import { openBlock, type PackedBlock } from '../../core/recording/open-block.ts';

export interface PackedFile {
  file: Uint8Array;
  place: Place;
}

export type Decoded = { block: FrameBlock } | { bytes: Uint8Array } | { error: string };

const arena = new Arena();

async function decode(packed: PackedBlock | PackedFile, reply: MessagePort): Promise<void> {
  try {
    if ('file' in packed) {
      const bytes = await openChunk(packed.file, packed.place);
      return reply.postMessage({ bytes } satisfies Decoded, [bytes.buffer]);
    }
    const block = await openBlock(packed, { arena: arena.reset() });
    const buffers = [...block.columns.values()].flatMap(({ ticks }) => ticks.map(({ buffer }) => buffer));
    reply.postMessage({ block } satisfies Decoded, [...new Set(buffers)]);
  } catch (error) {
    reply.postMessage({ error: messageOf(error) } satisfies Decoded);
  }
}

addEventListener(
  'message',
  ({ data, ports }: MessageEvent<PackedBlock | PackedFile>) => void decode(data, ports[0]),
);
