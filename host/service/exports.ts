// Files that the window asks for. They travel to it as bytes, since the service's API names no paths.
import { clip, rangeAround } from '../../core/analysis/clip.ts';
import { comparisonSection } from '../../core/analysis/report/comparison.ts';
import { report } from '../../core/analysis/report/report.ts';
import { concatBytes } from '../../core/base/bytes.ts';
import { InputError } from '../../core/base/errors.ts';
import { toUtf8 } from '../../core/base/text.ts';
import type { ByteSink } from '../../core/recording/writer.ts';
import { exportText } from '../../core/trace/export.ts';
import type { Request, Responses } from '../api/api.ts';
import type { Jobs } from './jobs.ts';
import type { OpenDocument } from './open-document.ts';

const MAX_BYTES = 500_000_000;

type Writer = (sink: ByteSink, onProgress: (fraction: number) => Promise<void>) => Promise<void>;

function collect(jobs: Jobs, label: string, write: Writer): Promise<Uint8Array | undefined> {
  const parts: Uint8Array[] = [];
  let size = 0;
  const sink: ByteSink = (bytes) => {
    if ((size += bytes.length) > MAX_BYTES)
      throw new InputError(
        `the file would be over ${MAX_BYTES / 1e6} MB. Save the recording, and use the command line`,
      );
    parts.push(bytes.slice());
  };
  return jobs.run(label, (job) => write(sink, job.progress).then(() => concatBytes(parts)));
}

export async function exportClip(
  { recording, notes, jobs }: OpenDocument,
  { around, opensAt }: Request<'clip'>,
): Promise<Responses['clip']> {
  let leftOut: string[] = [];
  const bytes = await collect(jobs, 'Clipping', async (sink, onProgress) => {
    const range = rangeAround(around, recording);
    leftOut = await clip(recording, range, { ...notes.notebook, opensAt }, sink, onProgress);
  });
  return bytes && { bytes, leftOut };
}

export function exportReport(
  { recording, findings, notes, growing, status, jobs, comparison: latest }: OpenDocument,
  other: OpenDocument | undefined,
  { pictures, withComparison }: Request<'report'>,
): Promise<Uint8Array | undefined> {
  const name = status.fileName ?? 'recording.spoor';
  return collect(jobs, 'Writing the report', async (sink, onProgress) => {
    const found = await findings.all(!growing, onProgress);
    const comparison =
      withComparison && other && latest?.other === other.id
        ? await comparisonSection(latest.result, recording, other.recording)
        : undefined;
    sink(
      toUtf8(await report(recording, name, { ...found, notes: notes.notebook.notes, pictures, comparison })),
    );
  });
}

export function exportTable(
  { recording, jobs }: OpenDocument,
  { of, format }: Request<'exportTable'>,
): Promise<Uint8Array | undefined> {
  return collect(jobs, 'Exporting', async (sink, onProgress) => {
    for await (const { text, tick } of exportText(recording, of, format)) {
      sink(toUtf8(text));
      await onProgress(tick / Math.max(1, recording.lastTick));
    }
  });
}
