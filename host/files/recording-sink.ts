// Writes recordings, so that neither a crash nor a full disk costs more than it must.
import {
  closeSync,
  copyFileSync,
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
 * A new file is written in place, so that whatever a crash leaves of it can be opened. An existing
 * recording is only replaced once the new one is whole. If nothing is written, the path stays as it was.
 */
async function writeSafely<Result>(
  path: string,
  write: (target: string) => Promise<Result>,
): Promise<Result> {
  const target = holdsRecording(path) ? unusedDraftOf(path) : path;
  const isWritten = (): boolean => existsSync(target) && statSync(target).size > 0;
  try {
    const result = await write(target);
    if (target !== path && isWritten()) onFile(path, 'write', () => renameSync(target, path));
    return result;
  } finally {
    if (existsSync(target) && (target !== path || !isWritten())) rmSync(target);
  }
}

/**
 * Lends a sink whose bytes go straight to the system, so that they outlive this process. The file gets its name
 * when `reveal` says that it holds a block, or else at the end, so a file of that name always opens.
 */
export function withRecordingSink<Result>(
  path: string,
  write: (sink: ByteSink, reveal: () => void) => Promise<Result>,
): Promise<Result> {
  return writeSafely(path, async (target) => {
    const hidden = join(dirname(target), `.${basename(target)}.starting`);
    const descriptor = onFile(path, 'write', () => openSync(hidden, 'w'));
    let isHidden = true;
    const reveal = (): void => {
      if (isHidden) onFile(path, 'write', () => renameSync(hidden, target));
      isHidden = false;
    };
    try {
      const result = await write(
        (bytes) => onFile(path, 'write', () => writeFileSync(descriptor, bytes)),
        reveal,
      );
      onFile(path, 'write', () => fsyncSync(descriptor));
      if (fstatSync(descriptor).size > 0) reveal();
      return result;
    } finally {
      closeSync(descriptor);
      if (isHidden) rmSync(hidden, { force: true });
    }
  });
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
  return writeSafely(to, async (target) => onFile(to, 'write', () => copyFileSync(from, target)));
}
