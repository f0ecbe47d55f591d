import { type BrowserWindow, dialog } from 'electron';
import { GROUND_EXTENSIONS } from '../core/ground/formats.ts';
import type { Purpose } from '../host/service/api.ts';
import type { ServiceThread } from '../host/service/service-thread.ts';

export async function showOpenDialog(
  window: BrowserWindow,
  service: ServiceThread,
  what: 'files' | 'folder',
  purpose: Purpose = 'open',
): Promise<void> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    properties: [
      what === 'files' ? 'openFile' : 'openDirectory',
      ...(purpose === 'open' ? (['multiSelections'] as const) : []),
    ],
    filters: [
      {
        name: 'Content, ground, scenarios, traces and recordings',
        extensions: [
          'sql',
          'gz',
          'yaml',
          'yml',
          'spoor',
          'jsonl',
          'ndjson',
          'json',
          'csv',
          'tsv',
          ...GROUND_EXTENSIONS,
          'LSGNGRID',
        ],
      },
      { name: 'All files', extensions: ['*'] },
    ],
  });
  if (filePaths.length > 0) service.open({ paths: filePaths }, purpose);
}

/** Resolves with whether it was saved. */
export async function showSaveDialog(window: BrowserWindow, service: ServiceThread): Promise<boolean> {
  if (!service.status.document) return false;
  const { filePath } = await dialog.showSaveDialog(window, {
    defaultPath: 'recording.spoor',
    filters: [{ name: 'Spoor recording', extensions: ['spoor'] }],
  });
  return !!filePath && service.save(filePath);
}

const [SAVE, DISCARD, CANCEL] = [0, 1, 2];

export function askBeforeClosing(window: BrowserWindow, service: ServiceThread): void {
  const ask = async (unsaved: 'run' | 'notes'): Promise<void> => {
    const { response } = await dialog.showMessageBox(window, {
      type: 'question',
      message: unsaved === 'run' ? 'Save this run?' : 'Save your notes?',
      detail:
        unsaved === 'run' ? 'It is lost when Spoor closes.' : 'They are kept beside a copy of the recording.',
      buttons: ['Save…', "Don't save", 'Cancel'],
      defaultId: SAVE,
      cancelId: CANCEL,
    });
    if (response === DISCARD || (response === SAVE && (await showSaveDialog(window, service))))
      window.destroy();
  };
  window.on('close', (event) => {
    const unsaved = service.status.document?.unsaved;
    if (!unsaved) return;
    event.preventDefault();
    void ask(unsaved);
  });
}
