import { closeSync, fsyncSync, openSync, rmSync, writeFileSync } from 'node:fs';
import type { ByteSink } from '../../core/recording/writer.ts';
import { onFile } from '../files/file-errors.ts';
import { writeSafely } from '../files/recording-file.ts';

class NothingWritten extends Error {}

/** Lends a sink for a recording. If it gets no bytes, the path stays as it was. */
export async function withRecordingSink<Result>(
  path: string,
  write: (sink: ByteSink) => Promise<Result>,
): Promise<Result> {
  let result: Result | undefined;
  const writeTo = async (target: string): Promise<void> => {
    const descriptor = onFile(path, 'write', () => openSync(target, 'w'));
    let isEmpty = true;
    try {
      result = await write((bytes) => {
        isEmpty = false;
        onFile(path, 'write', () => writeFileSync(descriptor, bytes));
      });
      onFile(path, 'write', () => fsyncSync(descriptor));
    } finally {
      closeSync(descriptor);
      if (isEmpty) rmSync(target, { force: true });
    }
    if (isEmpty) throw new NothingWritten();
  };
  await writeSafely(path, writeTo).catch((error: unknown) => {
    if (!(error instanceof NothingWritten)) throw error;
  });
  return result as Result;
}
