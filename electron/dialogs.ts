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

export async function showSaveDialog(window: BrowserWindow, service: ServiceThread): Promise<void> {
  if (!service.status.document) return;
  const { filePath } = await dialog.showSaveDialog(window, {
    defaultPath: 'recording.spoor',
    filters: [{ name: 'Spoor recording', extensions: ['spoor'] }],
  });
  if (filePath) service.save(filePath);
}
