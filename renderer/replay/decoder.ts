import type { FrameBlock } from '../../core/recording/frame-block.ts';
import type { PackedBlock } from '../../core/recording/open-block.ts';
import type { Decoded } from './decode-worker.ts';

const worker = new Worker(new URL('./decode-worker.ts', import.meta.url), { type: 'module' });

/** Unpacks and decodes on another thread, so that input never waits for it. */
export function decodeBlock(chunk: PackedBlock): Promise<FrameBlock> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(chunk, [port2]);
  return new Promise((resolve, reject) => {
    port1.addEventListener('message', ({ data }: MessageEvent<Decoded>) => {
      port1.close();
      if ('block' in data) resolve(data.block);
      else reject(new Error(data.error));
    });
    port1.start();
  });
}
