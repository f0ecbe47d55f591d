// Files that the window asks for. They travel to it as bytes, since the service's API names no paths.
import { basename } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { clip, rangeAround } from '../../core/analysis/clip.ts';
import { report } from '../../core/analysis/report/report.ts';
import { concatBytes } from '../../core/base/bytes.ts';
import { InputError } from '../../core/base/errors.ts';
import type { TickRange } from '../../core/base/findings.ts';
import { toUtf8 } from '../../core/base/text.ts';
import type { ByteSink } from '../../core/recording/writer.ts';
import { exportText } from '../../core/trace/export.ts';
import { throttled } from '../throttle.ts';
import type { Request, Status } from './api.ts';
import { OpenDocument } from './open-document.ts';

const MAX_BYTES = 500_000_000;

/** Thrown through an export to end it. */
class Cancelled extends Error {}

type Writer = (sink: ByteSink, onProgress: (share: number) => Promise<void>) => Promise<void>;

/** Makes one file at a time, with progress. A new one ends the one before. */
export class Exports {
  progress: Status['job'];

  constructor(private readonly onChange: () => void) {}

  cancel(): void {
    this.progress = undefined;
  }

  clip(
    { recording, notes }: OpenDocument,
    { around, opensAt }: Request<'clip'>,
  ): Promise<Uint8Array | undefined> {
    const range: TickRange = around
      ? rangeAround(around, recording)
      : [recording.firstTick, recording.lastTick];
    return this.collect('Clipping', (sink, onProgress) =>
      clip(recording, range, { ...notes.notebook, opensAt }, sink, onProgress),
    );
  }

  report(
    { recording, findings, notes, growing, origin }: OpenDocument,
    { pictures }: Request<'report'>,
  ): Promise<Uint8Array | undefined> {
    const name = origin === 'file' ? basename(recording.name) : 'recording.spoor';
    return this.collect('Writing the report', async (sink, onProgress) => {
      const found = await findings.all(!growing, onProgress);
      sink(toUtf8(await report(recording, name, { ...found, notes: notes.notebook.notes, pictures })));
    });
  }

  table(
    { recording }: OpenDocument,
    { of, format }: Request<'exportTable'>,
  ): Promise<Uint8Array | undefined> {
    return this.collect('Exporting', async (sink, onProgress) => {
      for await (const { text, tick } of exportText(recording, of, format)) {
        sink(toUtf8(text));
        await onProgress(tick / Math.max(1, recording.lastTick));
      }
    });
  }

  private async collect(label: string, write: Writer): Promise<Uint8Array | undefined> {
    const job = (this.progress = { label, share: 0 });
    const parts: Uint8Array[] = [];
    let size = 0;
    const sink: ByteSink = (bytes) => {
      if ((size += bytes.length) > MAX_BYTES)
        throw new InputError(
          `the file would be over ${MAX_BYTES / 1e6} MB. Save the recording, and use the command line`,
        );
      parts.push(bytes.slice());
    };
    const announce = throttled(100, this.onChange);
    try {
      await write(sink, async (share) => {
        job.share = share;
        announce();
        await setImmediate();
        if (this.progress !== job) throw new Cancelled();
      });
      return concatBytes(parts);
    } catch (error) {
      if (error instanceof Cancelled) return undefined;
      throw error;
    } finally {
      if (this.progress === job) this.progress = undefined;
      this.onChange();
    }
  }
}
