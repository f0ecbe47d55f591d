import {
  closeSync,
  copyFileSync,
  existsSync,
  fstatSync,
  fsyncSync,
  openSync,
  read,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { promisify } from 'node:util';
import { InputError } from '../../core/base/errors.ts';
import { type ByteSource, memorySource } from '../../core/recording/chunk-index.ts';
import { Recording } from '../../core/recording/recording.ts';
import { record, type Recordable, type RecordHooks, type RunSummary } from '../../core/run/record.ts';
import { onFile } from './file-errors.ts';
import { isGzipFile, kindOf, readBytes } from './input-file.ts';

const readAt = promisify(read);
/** A crash loses no more than this much wall time, and a viewer is never further behind. */
const FLUSH_INTERVAL_MS = 500;

export interface OpenSource extends ByteSource {
  close(): void;
}

/** Reads by range, and sees what is appended later. A gzipped file has no ranges, and is unpacked whole. */
export function openSource(path: string): OpenSource {
  if (isGzipFile(path)) return { ...memorySource(readBytes(path), path), close: () => undefined };
  let descriptor = onFile(path, 'read', () => openSync(path, 'r'));
  const size = async (): Promise<number> => fstatSync(descriptor).size;
  return {
    name: path,
    size,
    async read(offset, length) {
      const bytes = new Uint8Array(Math.max(0, Math.min(length, (await size()) - offset)));
      if (bytes.length > 0) await readAt(descriptor, bytes, 0, bytes.length, offset);
      return bytes;
    },
    close() {
      closeSync(descriptor);
      // A late read must fail, and not get whatever file takes the number next.
      descriptor = -1;
    },
  };
}

export async function withRecording<Result>(
  path: string,
  act: (recording: Recording) => Promise<Result>,
): Promise<Result> {
  const source = openSource(path);
  try {
    return await act(await Recording.open(source));
  } finally {
    source.close();
  }
}

/** Whether something is at the path that must survive until its replacement is whole. */
function holdsRecording(path: string): boolean {
  const existing = onFile(path, 'write', () => statSync(path, { throwIfNoEntry: false }));
  if (existing && !existing.isFile())
    throw new InputError('cannot write it: it is not a plain file', { file: path });
  if (!existing || existing.size === 0) return false;
  if (/\.spoor$/i.test(path) || kindOf(path) === 'recording') return true;
  throw new InputError('it exists and is not a recording, so Spoor will not overwrite it', { file: path });
}

/**
 * A new file is written in place, so that whatever a crash leaves of it can be opened. An existing
 * recording is only replaced once the new one is whole.
 */
export async function writeSafely<Result>(
  path: string,
  write: (target: string) => Promise<Result>,
): Promise<Result> {
  if (!holdsRecording(path)) return write(path);
  const draft = `${path}.partial`;
  try {
    const result = await write(draft);
    onFile(path, 'write', () => renameSync(draft, path));
    return result;
  } finally {
    rmSync(draft, { force: true });
  }
}

export function recordToFile(
  plan: Recordable,
  path: string,
  { onFlush, onFinding }: RecordHooks = {},
): Promise<RunSummary> {
  return writeSafely(path, async (target) => {
    const descriptor = onFile(path, 'write', () => openSync(target, 'w'));
    let flushAt = performance.now() + FLUSH_INTERVAL_MS;
    try {
      const summary = await record(
        plan,
        (bytes) => onFile(path, 'write', () => writeFileSync(descriptor, bytes)),
        {
          onFinding,
          flushDue: () => performance.now() > flushAt,
          onFlush(chunks, tick) {
            flushAt = performance.now() + FLUSH_INTERVAL_MS;
            return onFlush?.(chunks, tick);
          },
        },
      );
      onFile(path, 'write', () => fsyncSync(descriptor));
      return summary;
    } finally {
      closeSync(descriptor);
    }
  });
}

/** For commands that make one recording from another, and must leave that one as it is. */
export function refuseToOverwrite(source: string, output: string): void {
  if (existsSync(output) && realpathSync(output) === realpathSync(source))
    throw new InputError('the output must be another file than the input', { file: output });
}

export function copyRecording(from: string, to: string): Promise<void> {
  return writeSafely(to, async (target) => onFile(to, 'write', () => copyFileSync(from, target)));
}
