import { TaskQueue } from '../../core/base/collections.ts';
import type { FrameBlock } from '../../core/recording/frame-block.ts';
import type { PackedBlock } from '../../core/recording/open-block.ts';
import type { Decoded, PackedFile } from './decode-worker.ts';

/** A worker that has ended says nothing. The largest block takes a small part of this. */
const PATIENCE_MS = 20_000;
/** WebAssembly gives no memory back, so a worker that has unpacked more than this at once is replaced. */
const MOST_KEPT_BYTES = 30_000_000;

/** Unpacks and decodes on another thread, so that input never waits for it. */
export class Decoder {
  private worker: Worker | undefined;
  private readonly queue = new TaskQueue();

  constructor(private readonly startWorker: () => Worker) {
    this.start();
  }

  async decode(chunk: PackedBlock): Promise<FrameBlock> {
    return (await this.ask<{ block: FrameBlock }>(chunk)).block;
  }

  async unpack(file: PackedFile): Promise<Uint8Array> {
    return (await this.ask<{ bytes: Uint8Array }>(file)).bytes;
  }

  /** A failure may be the worker's and not the data's, so a new worker gets a second try. */
  private ask<Answer extends Decoded>(chunk: PackedBlock | PackedFile): Promise<Answer> {
    return this.queue.run(() => this.attempt(chunk).catch(() => this.attempt(chunk))) as Promise<Answer>;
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

  private async attempt(chunk: PackedBlock | PackedFile): Promise<Decoded> {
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
    if ('error' in decoded || ('bytes' in decoded && decoded.bytes.length > MOST_KEPT_BYTES))
      this.discard(worker);
    if ('error' in decoded) throw new Error(decoded.error);
    return decoded;
  }
}
