import { statSync } from 'node:fs';
import type { Recording } from '../../core/recording/recording.ts';
import type { Cache, Cached } from '../files/cache.ts';
import { bundlePath } from '../install-paths.ts';
import { pause } from './pace.ts';

/** What takes less long is not worth a file. */
const MIN_SAVED_MS = 1000;

/** One recording's part of the cache. It holds nothing for one that is cut off, damaged or growing. */
export class DocumentCache {
  constructor(
    private readonly recording: Recording,
    private readonly cache: Cache | undefined,
    private readonly minSavedMs = MIN_SAVED_MS,
  ) {}

  read<Value>(what: string): Cached<Value> | undefined {
    return this.isWhole ? this.cache?.read(this.keyOf(what)) : undefined;
  }

  /** `since` is when the work began. */
  async write(
    what: string,
    since: number,
    make: () => [value: unknown, pages?: Iterable<Int32Array>],
  ): Promise<void> {
    if (!this.cache || !this.isWhole || performance.now() - since < this.minSavedMs) return;
    const [value, pages] = make();
    await this.cache.write(this.keyOf(what), value, pages, pause);
  }

  private get isWhole(): boolean {
    return this.recording.complete && this.recording.damage.length === 0;
  }

  /** A copy under another name has the same key. Another build of Spoor may find other things, and has not. */
  private keyOf(what: string): unknown {
    const { manifest, hash, layout } = this.recording;
    const build = statSync(bundlePath('service-worker'), { throwIfNoEntry: false });
    return [what, manifest, hash, layout, build?.size, build?.mtimeMs];
  }
}
