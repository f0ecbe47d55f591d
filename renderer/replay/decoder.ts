import { TaskQueue } from '../../core/base/collections.ts';
import type { FrameBlock } from '../../core/recording/frame-block.ts';
import type { PackedBlock } from '../../core/recording/open-block.ts';
import type { Decoded } from './decode-worker.ts';

/** A worker that has ended says nothing. The largest block takes a small part of this. */
const PATIENCE_MS = 20_000;

/** Unpacks and decodes on another thread, so that input never waits for it. */
export class Decoder {
  private worker: Worker | undefined;
  private readonly queue = new TaskQueue();

  constructor(private readonly startWorker: () => Worker) {
    this.start();
  }

  /** A failure may be the worker's and not the block's, so a new worker gets a second try. */
  decode(chunk: PackedBlock): Promise<FrameBlock> {
    return this.queue.run(() => this.attempt(chunk).catch(() => this.attempt(chunk)));
  }

  private start(): Worker {
    const worker = (this.worker = this.startWorker());
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      this.discard(worker);
    });
    return worker;
  }

  private discard(worker: Worker): void {
    worker.terminate();
    if (this.worker === worker) this.worker = undefined;
  }

  private async attempt(chunk: PackedBlock): Promise<FrameBlock> {
    const worker = this.worker ?? this.start();
    const [{ port1, port2 }, over] = [new MessageChannel(), new AbortController()];
    let timer: number | undefined;
    const decoded = await new Promise<Decoded>((resolve) => {
      const crashed = (): void => resolve({ error: 'The decoder stopped before it had read a block' });
      timer = setTimeout(crashed, PATIENCE_MS);
      worker.addEventListener('error', crashed, over);
      port1.addEventListener('messageerror', crashed);
      port1.addEventListener('message', ({ data }: MessageEvent<Decoded>) => resolve(data));
      port1.start();
      worker.postMessage(chunk, [port2]);
    });
    clearTimeout(timer);
    over.abort();
    port1.close();
    if ('block' in decoded) return decoded.block;
    this.discard(worker);
    throw new Error(decoded.error);
  }
}
