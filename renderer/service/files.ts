// Opening and saving. The desktop has dialogs and paths; a browser uploads and downloads instead.
import type { Purpose } from '../../host/api/api.ts';
import { showError } from '../base/error.ts';
import { service } from './connection.ts';

interface NamedFile {
  path: string;
  file: File;
}

async function upload(named: NamedFile[], purpose: Purpose = 'open'): Promise<void> {
  const read = async ({ path, file }: NamedFile) => ({
    path,
    bytes: new Uint8Array(await file.arrayBuffer()),
  });
  if (named.length > 0)
    await service.call('openUpload', { files: await Promise.all(named.map(read)), purpose });
}

async function filesUnder(entry: FileSystemEntry): Promise<NamedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: NamedFile[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
}

const byName = (files: Iterable<File>): NamedFile[] =>
  [...files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));

export function openDropped({ files, items }: DataTransfer): void {
  // The desktop's preload script hears drops itself.
  if (window.desktop) return;
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const named = entries.some(({ isDirectory }) => isDirectory) ? entries.map(filesUnder) : [byName(files)];
  Promise.all(named)
    .then((lists) => upload(lists.flat()))
    .catch(showError);
}

export function chooseFiles(purpose: Purpose, what: 'files' | 'folder' = 'files'): void {
  if (window.desktop) return window.desktop.showOpenDialog(purpose, what);
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple: purpose !== 'patch',
    webkitdirectory: what === 'folder',
  });
  input.addEventListener('change', () => upload(byName(input.files ?? []), purpose).catch(showError));
  input.click();
}

export function download(name: string, content: Uint8Array | Blob): void {
  const href = URL.createObjectURL(content instanceof Blob ? content : new Blob([content.slice()]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export const saveAnswer = (name: string, answer: Promise<Uint8Array | undefined>): void =>
  void answer.then((bytes) => bytes && download(name, bytes), showError);

/** For the recording on screen, unless another's id is given. */
export function showSaveDialog(id?: number): void {
  if (window.desktop) return window.desktop.showSaveDialog(id);
  const href = `recording.spoor${id === undefined ? '' : `?document=${id}`}`;
  Object.assign(document.createElement('a'), { href, download: 'recording.spoor' }).click();
}
