import { createWriteStream, openSync, renameSync, rmSync } from 'node:fs';
import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { InputError } from '../../core/base/errors.ts';
import type { Recording } from '../../core/recording/recording.ts';
import { type ExportSubject, exportText } from '../../core/trace/export.ts';
import { onFile } from '../files/file-errors.ts';
import type { Progress } from '../files/load-inputs.ts';

/** Writes states or events in the format that the file's name gives. Returns how many rows it wrote. */
export async function exportToFile(
  recording: Recording,
  subject: ExportSubject,
  output: string,
  onProgress?: Progress,
): Promise<number> {
  const [, extension, packed] = /\.(csv|jsonl|ndjson)(\.gz)?$/i.exec(output) ?? [];
  if (!extension) throw new InputError('its name must end in .csv or .jsonl', { file: output });
  const format = extension.toLowerCase() === 'csv' ? 'csv' : 'jsonl';
  let count = 0;
  async function* texts(): AsyncGenerator<string> {
    for await (const { text, rows, tick } of exportText(recording, subject, format)) {
      count += rows;
      onProgress?.('Exporting', tick / Math.max(1, recording.lastTick));
      yield text;
    }
  }
  const draft = `${output}.partial`;
  const fd = onFile(output, 'write', () => openSync(draft, 'w'));
  try {
    await pipeline(texts(), packed ? createGzip() : new PassThrough(), createWriteStream(draft, { fd }));
    renameSync(draft, output);
    return count;
  } catch (error) {
    return onFile(output, 'write', () => {
      throw error;
    });
  } finally {
    rmSync(draft, { force: true });
  }
}
