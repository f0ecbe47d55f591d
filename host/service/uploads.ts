import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../../core/base/errors.ts';
import type { Request } from '../api/api.ts';
import { onFile } from '../files/file-errors.ts';
import { kindByName } from '../files/input-file.ts';

/** Stores what a browser sent in a new folder under `parent`. Returns that folder and the paths to open, as they came. */
export function storeUpload(
  { files }: Request<'openUpload'>,
  parent: string,
): { folder: string; paths: string[] } {
  const folder = mkdtempSync(join(parent, 'upload-'));
  for (const { path, bytes } of files) {
    const parts = path.split('/');
    if (parts.some((part) => part === '' || part === '..' || /[\\:\0]/.test(part))) {
      throw new InputError('an uploaded file needs a plain relative name', { file: path });
    }
    const target = join(folder, ...parts);
    onFile(path, 'write', () => {
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, bytes);
    });
  }
  // A scenario names its inputs itself, so those that came with it must not be applied again.
  const tops = [...new Set(files.map(({ path }) => path.split('/')[0]))];
  const scenarios = tops.filter((name) => kindByName(name) === 'scenario');
  return { folder, paths: (scenarios.length > 0 ? scenarios : tops).map((name) => join(folder, name)) };
}
