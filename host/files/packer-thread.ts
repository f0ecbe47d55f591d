import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { bytesOf } from '../../core/base/bytes.ts';
import type { PackedChunk } from '../../core/recording/chunk.ts';
import type { Envelope } from '../../core/recording/container.ts';
import type { BlockOutline } from '../../core/recording/frame-block.ts';
import type { ColumnEncoding, Packer } from '../../core/recording/packer.ts';
import { bundlePath } from '../install-paths.ts';
import type { PackerCall } from './packer-worker.ts';

/** With fewer, handing a tick over costs about as much as encoding it. */
const MIN_ENTITIES = 2000;
/** It lets the recorder go on while a checkpoint is compressed. */
const MAX_WAITING_TICKS = 32;
const WORD_BYTES = 8;

type Values = Uint8Array | Int32Array | Float64Array;

/** Copies of one column that both threads see. Transferring memory instead would slow every typed array on both. */
class SharedColumn {
  private readonly spare: Values[] = [];
  current: Values | undefined;

  /** Returns a copy, unless the values are those of the current one. */
  update(given: ArrayLike<number>, count: number): Values | undefined {
    const Type = [Uint8Array, Int32Array].find((type) => given instanceof type) ?? Float64Array;
    const values = (given instanceof Type ? given : Type.from(given)).subarray(0, count);
    const size = WORD_BYTES * Math.ceil(count / WORD_BYTES);
    const ifFitting = (copy: Values | undefined) =>
      copy instanceof Type && copy.length === size ? copy : undefined;
    const current = ifFitting(this.current)?.subarray(0, count);
    if (current && Buffer.compare(bytesOf(current), bytesOf(values)) === 0) return undefined;
    this.current =
      ifFitting(this.spare.pop()) ??
      new Type(new SharedArrayBuffer(size * Type.BYTES_PER_ELEMENT) as ArrayBufferLike as ArrayBuffer);
    this.current.set(values);
    return this.current;
  }

  reuse(copy: Values | undefined): void {
    if (copy) this.spare.push(copy);
  }
}

/** Packs on a thread of its own. */
class PackerThread implements Packer {
  /** A block is three: its events, its frames, and telling of them. */
  readonly backlog = 6;
  /** The flags of a program that uses the library may not suit a worker. */
  private readonly worker = new Worker(bundlePath('packer-worker'), { execArgv: [] });
  private readonly unanswered: { resolve(answer: unknown): void; reject(error: unknown): void }[] = [];
  private readonly waiting: Promise<void>[] = [];
  private readonly columns: SharedColumn[] = [];
  private failure: unknown;

  constructor() {
    this.worker.on('message', (answer) => this.unanswered.shift()?.resolve(answer));
    this.worker.on('error', (error) => {
      this.failure = error;
      for (const { reject } of this.unanswered.splice(0)) reject(error);
    });
  }

  async addColumns(columns: ArrayLike<number>[], count: number, encodings?: ColumnEncoding[]): Promise<void> {
    const before = this.columns.map(({ current }) => current);
    const changed = columns.map((values, i) =>
      (this.columns[i] ??= new SharedColumn()).update(values, count),
    );
    const encoded = this.call(['addColumns', changed, count, encodings]).then(() => {
      changed.forEach((copy, i) => copy && this.columns[i].reuse(before[i]));
      void this.waiting.shift();
    });
    encoded.catch(() => undefined);
    // Answers are heard only between turns of the event loop.
    await (this.waiting.push(encoded) > MAX_WAITING_TICKS ? this.waiting[0] : setImmediate());
  }

  packFrames(envelope: Envelope, outline: BlockOutline): Promise<PackedChunk> {
    return this.call(['packFrames', envelope, outline]);
  }

  pack(envelope: Envelope, data: Uint8Array | string): Promise<PackedChunk> {
    return this.call(['pack', envelope, data]);
  }

  close(): Promise<unknown> {
    return this.worker.terminate();
  }

  private call<Answer>(call: PackerCall): Promise<Answer> {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      this.unanswered.push({ resolve, reject });
      this.worker.postMessage(call);
    });
  }
}

/** Lends a thread to pack on, where that is quicker. Code that runs unbundled has none. */
export async function withPacker<Result>(
  entities: number,
  write: (packer: Packer | undefined) => Promise<Result>,
): Promise<Result> {
  const isWorthIt = entities >= MIN_ENTITIES && availableParallelism() > 1;
  const packer = isWorthIt && existsSync(bundlePath('packer-worker')) ? new PackerThread() : undefined;
  try {
    return await write(packer);
  } finally {
    await packer?.close();
  }
}
