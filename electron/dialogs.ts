import { dirname, join } from 'node:path';
import { type BrowserWindow, dialog } from 'electron';
import { GROUND_EXTENSIONS } from '../core/ground/formats/registry.ts';
import type { Purpose } from '../host/api/api.ts';
import type { ServiceThread } from '../host/service/service-thread.ts';
import type { SettingsFile } from '../host/service/settings-file.ts';

interface Shell {
  window: BrowserWindow;
  service: ServiceThread;
  settings: SettingsFile;
}

const USUAL_EXTENSIONS = [
  'sql',
  'gz',
  'yaml',
  'yml',
  'spoor',
  'jsonl',
  'btlog',
  'xml',
  'log',
  'ndjson',
  'json',
  'csv',
  'tsv',
  'txt',
];

/** From Electron 43, the system does not remember it. */
const rememberFolderOf = (path: string, settings: SettingsFile): void =>
  settings.change(() => ({ dialogFolder: dirname(path) }));

const inLastFolder = (name: string, { values }: SettingsFile): string =>
  join(values.dialogFolder ?? '', name);

export async function showOpenDialog(
  { window, service, settings }: Shell,
  what: 'files' | 'folder',
  purpose: Purpose = 'open',
): Promise<void> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    defaultPath: settings.values.dialogFolder,
    properties: [
      what === 'files' ? 'openFile' : 'openDirectory',
      ...(purpose === 'patch' ? [] : (['multiSelections'] as const)),
    ],
    filters: [
      {
        name: 'Content, ground, scenarios, traces and recordings',
        extensions: [...USUAL_EXTENSIONS, ...GROUND_EXTENSIONS, 'LSGNGRID'],
      },
      { name: 'All files', extensions: ['*'] },
    ],
  });
  if (filePaths.length === 0) return;
  rememberFolderOf(filePaths[0], settings);
  service.open({ paths: filePaths }, purpose);
}

/** Resolves with whether it was saved. */
export async function showSaveDialog(
  { window, service, settings }: Shell,
  document?: number,
): Promise<boolean> {
  if (!service.status.document) return false;
  const { filePath } = await dialog.showSaveDialog(window, {
    defaultPath: inLastFolder('recording.spoor', settings),
    filters: [{ name: 'Spoor recording', extensions: ['spoor'] }],
  });
  if (!filePath) return false;
  rememberFolderOf(filePath, settings);
  return service.save(filePath, document);
}

/** Clips, reports and exports are downloads, for which Electron shows the dialog. */
export function rememberDownloadFolder({ window, settings }: Shell): void {
  window.webContents.session.on('will-download', (_event, item) => {
    item.setSaveDialogOptions({ defaultPath: inLastFolder(item.getFilename(), settings) });
    item.once('done', (_done, state) => {
      if (state === 'completed') rememberFolderOf(item.getSavePath(), settings);
    });
  });
}

const [SAVE, DISCARD, CANCEL] = [0, 1, 2];

export function askBeforeClosing(shell: Shell): void {
  const { window, service } = shell;
  const ask = async (): Promise<void> => {
    const { unsaved = [] } = service.status;
    const { response } = await dialog.showMessageBox(window, {
      type: 'question',
      message: unsaved.length > 0 ? 'Save your work?' : 'Save this run?',
      detail:
        unsaved.map(({ title, holds }) => `${title}: you would lose ${holds}.`).join('\n') ||
        'It is lost when Spoor closes.',
      buttons: ['Save…', "Don't save", 'Cancel'],
      defaultId: SAVE,
      cancelId: CANCEL,
    });
    if (response === CANCEL) return;
    if (response === DISCARD) await service.ask('abandon');
    else if (!(await showSaveDialog(shell, unsaved.at(0)?.document))) return;
    else if (unsaved.length > 1) return ask();
    window.destroy();
  };
  window.on('close', (event) => {
    if (!service.status.unsaved?.length && !service.status.document?.unsaved) return;
    event.preventDefault();
    void ask();
  });
}
