// Writes recordings, so that neither a crash nor a full disk costs more than it must.
import { createReadStream } from 'node:fs';
import { InputError } from '../../core/base/errors.ts';
import { record, type Recordable, type RecordHooks, type RunSummary } from '../../core/run/record.ts';
import { kindOf } from './input-file.ts';
import { bindNotesTo } from './notes-file.ts';
import { type Output, withOutput, type Writer } from './output.ts';
import { withPacker } from './packer-thread.ts';

/** A crash loses no more than this much wall time and one tick, and a viewer is never further behind. */
const FLUSH_INTERVAL_MS = 500;
const COPY_BYTES = 1 << 20;

type Target = string | Omit<Output, 'beforeReplacing'>;

/** A recording replaces only another recording. */
export function withRecordingSink<Result>(target: Target, write: Writer<Result>): Promise<Result> {
  const output = typeof target === 'string' ? { path: target } : target;
  const { path } = output;
  const beforeReplacing = (): Promise<void> => {
    if (/\.spoor$/i.test(path) || kindOf(path) === 'recording') return bindNotesTo(path);
    throw new InputError('it exists and is not a recording, so Spoor will not overwrite it', { file: path });
  };
  return withOutput({ ...output, beforeReplacing }, write);
}

export function recordToFile(
  plan: Recordable,
  target: Target,
  { onFlush, onFinding }: RecordHooks = {},
): Promise<RunSummary> {
  // The first tick is a block by itself, so that the file opens as early as it can.
  let flushAt = 0;
  const entities = plan.hasTicks ? plan.setup.definitions.spawns.size : 0;
  return withRecordingSink(target, (sink, reveal) =>
    withPacker(entities, (packer) =>
      record(plan, sink, {
        packer,
        onFinding,
        flushDue: () => performance.now() > flushAt,
        onFlush(chunks, tick) {
          reveal();
          flushAt = performance.now() + FLUSH_INTERVAL_MS;
          return onFlush?.(chunks, tick);
        },
      }),
    ),
  );
}

export function copyRecording(from: string, to: string): Promise<void> {
  return withRecordingSink(to, async (sink) => {
    for await (const bytes of createReadStream(from, { highWaterMark: COPY_BYTES })) await sink(bytes);
  });
}
