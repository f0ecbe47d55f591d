// Keeps what took long to work out about a recording. Whatever is missing, stale or damaged is worked out again.
import { createHash } from 'node:crypto';
import {
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { PageFile } from '../../core/analysis/pages.ts';
import { unlessItFails } from './file-errors.ts';

const MAX_BYTES = 2_000_000_000;
const PIECE_BYTES = 1_000_000;
const DIGEST_BYTES = 20;

export interface Cached<Value> {
  value: Value;
  pages: PageFile & { close(): void };
}

/** An entry is two files: its pages, and its value behind the digest of both. */
export class Cache {
  constructor(private readonly folder: string) {}

  read<Value>(key: unknown): Cached<Value> | undefined {
    const path = this.pathOf(key);
    return unlessItFails(() => {
      const [stored, digest, piece] = [readFileSync(path), createHash('sha1'), Buffer.alloc(PIECE_BYTES)];
      let descriptor = openSync(`${path}.pages`, 'r');
      const close = (): void => {
        if (descriptor >= 0) closeSync(descriptor);
        descriptor = -1;
      };
      try {
        for (let size; (size = readSync(descriptor, piece)) > 0;) digest.update(piece.subarray(0, size));
        const body = stored.subarray(DIGEST_BYTES);
        if (!digest.update(body).digest().equals(stored.subarray(0, DIGEST_BYTES)))
          throw new Error('damaged');
        const value = deserialize(body) as Value;
        for (const each of [path, `${path}.pages`])
          unlessItFails(() => utimesSync(each, new Date(), new Date()));
        const read = (page: number, into: Int32Array): void =>
          void readSync(descriptor, into, 0, into.byteLength, page * into.byteLength);
        return { value, pages: { read, write: () => undefined, close } };
      } catch (error) {
        close();
        throw error;
      }
    });
  }

  /** `pause` is awaited between pieces. A failure costs only the time to work it out again. */
  async write(
    key: unknown,
    value: unknown,
    pages: Iterable<Int32Array> = [],
    pause?: () => unknown,
  ): Promise<void> {
    const [path, digest, piece] = [this.pathOf(key), createHash('sha1'), Buffer.alloc(PIECE_BYTES)];
    const draft = `${path}.${process.pid}.partial`;
    let [descriptor, size] = [-1, 0];
    const put = (): void => {
      digest.update(piece.subarray(0, size));
      writeSync(descriptor, piece, 0, size);
      size = 0;
    };
    try {
      mkdirSync(this.folder, { recursive: true });
      descriptor = openSync(draft, 'w');
      for (const { buffer, byteOffset, byteLength } of pages) {
        size += Buffer.from(buffer, byteOffset, byteLength).copy(piece, size);
        if (size + byteLength <= PIECE_BYTES) continue;
        put();
        await pause?.();
      }
      put();
      renameSync(draft, `${path}.pages`);
      const body = serialize(value);
      writeFileSync(path, Buffer.concat([digest.update(body).digest(), body]));
      this.prune();
    } catch {
      unlessItFails(() => rmSync(draft));
    } finally {
      if (descriptor >= 0) closeSync(descriptor);
    }
  }

  private pathOf(key: unknown): string {
    return join(this.folder, createHash('sha1').update(JSON.stringify(key)).digest('hex'));
  }

  /** The least recently used go first. */
  private prune(): void {
    const files = readdirSync(this.folder).map((name) => ({
      path: join(this.folder, name),
      stats: statSync(join(this.folder, name)),
    }));
    let total = 0;
    for (const { path, stats } of files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs))
      if ((total += stats.size) > MAX_BYTES) rmSync(path);
  }
}
