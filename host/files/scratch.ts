import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Lends a path for a file that nobody needs afterwards. */
export async function withScratchFile<Result>(act: (path: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'spoor-'));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  process.once('exit', remove);
  try {
    return await act(join(folder, 'run.spoor'));
  } finally {
    process.off('exit', remove);
    remove();
  }
}
