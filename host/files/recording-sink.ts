// Writes recordings, so that neither a crash nor a full disk costs more than it must.
import {
  closeSync,
  createReadStream,
  existsSync,
  fstatSync,
  fsyncSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../../core/base/errors.ts';
import type { ByteSink } from '../../core/recording/writer.ts';
import { record, type Recordable, type RecordHooks, type RunSummary } from '../../core/run/record.ts';
import { onFile } from './file-errors.ts';
import { kindOf } from './input-file.ts';

/** A crash loses no more than this much wall time and one tick, and a viewer is never further behind. */
const FLUSH_INTERVAL_MS = 500;
const COPY_BYTES = 1 << 20;

/** Whether something is at the path that must survive until its replacement is whole. */
function holdsRecording(path: string): boolean {
  const existing = onFile(path, 'write', () => statSync(path, { throwIfNoEntry: false }));
  if (existing && !existing.isFile())
    throw new InputError('cannot write it: it is not a plain file', { file: path });
  if (!existing || existing.size === 0) return false;
  if (/\.spoor$/i.test(path) || kindOf(path) === 'recording') return true;
  throw new InputError('it exists and is not a recording, so Spoor will not overwrite it', { file: path });
}

/** An earlier draft is what a crash has left, and may be the very file that is being recovered. */
function unusedDraftOf(path: string): string {
  let draft = `${path}.partial`;
  for (let attempt = 2; existsSync(draft); attempt++) draft = `${path}.${attempt}.partial`;
  return draft;
}

/**
 * Lends a sink whose bytes go straight to the system, so that they outlive this process.
 *
 * The file is hidden until `reveal` says that it holds a block, or else until it is whole, so whatever a crash leaves
 * in sight opens. A recording that is already at the path is only replaced once the new one is whole.
 */
export async function withRecordingSink<Result>(
  path: string,
  write: (sink: ByteSink, reveal: () => void) => Promise<Result>,
): Promise<Result> {
  const writing = <Value>(act: () => Value): Value => onFile(path, 'write', act);
  const unfinished = holdsRecording(path) ? unusedDraftOf(path) : path;
  let current = join(dirname(unfinished), `.${basename(unfinished)}.starting`);
  const descriptor = writing(() => openSync(current, 'w'));
  const moveTo = (name: string): void => {
    if (current !== name) writing(() => renameSync(current, name));
    current = name;
  };
  try {
    const result = await write(
      (bytes) => writing(() => writeFileSync(descriptor, bytes)),
      () => moveTo(unfinished),
    );
    writing(() => fsyncSync(descriptor));
    if (fstatSync(descriptor).size > 0) moveTo(path);
    return result;
  } finally {
    closeSync(descriptor);
    if (current !== path) rmSync(current, { force: true });
  }
}

export function recordToFile(
  plan: Recordable,
  path: string,
  { onFlush, onFinding }: RecordHooks = {},
): Promise<RunSummary> {
  // The first tick is a block by itself, so that the file opens as early as it can.
  let flushAt = 0;
  return withRecordingSink(path, (sink, reveal) =>
    record(plan, sink, {
      onFinding,
      flushDue: () => performance.now() > flushAt,
      onFlush(chunks, tick) {
        reveal();
        flushAt = performance.now() + FLUSH_INTERVAL_MS;
        return onFlush?.(chunks, tick);
      },
    }),
  );
}

export function copyRecording(from: string, to: string): Promise<void> {
  return withRecordingSink(to, async (sink) => {
    for await (const bytes of createReadStream(from, { highWaterMark: COPY_BYTES })) sink(bytes);
  });
}
