import { type BrowserWindow, Menu, type MenuItemConstructorOptions } from 'electron';
import { DEMO_SCENARIO } from '../host/install-paths.ts';
import type { MenuCommand } from '../host/service/desktop-bridge.ts';
import type { ServiceThread } from '../host/service/service-thread.ts';
import { showOpenDialog, showSaveDialog } from './dialogs.ts';
import { COMMAND_CHANNEL } from './shell-messages.ts';

export function installMenu(window: BrowserWindow, service: ServiceThread): void {
  const isMac = process.platform === 'darwin';
  const run = (command: MenuCommand) => (): void => window.webContents.send(COMMAND_CHANNEL, command);
  const template: MenuItemConstructorOptions[] = [
    ...(isMac ? [{ role: 'appMenu' } as const] : []),
    {
      label: '&File',
      submenu: [
        {
          label: 'Open…',
          accelerator: 'CmdOrCtrl+O',
          click: () => void showOpenDialog(window, service, 'files'),
        },
        { label: 'Open folder…', click: () => void showOpenDialog(window, service, 'folder') },
        { label: 'Open a database…', click: run('database') },
        { label: 'Listen to a game…', click: run('listen') },
        { label: 'Open the demo', click: () => service.open({ paths: [DEMO_SCENARIO] }) },
        { label: 'Review a patch…', click: () => void showOpenDialog(window, service, 'files', 'patch') },
        {
          label: 'Compare with a recording…',
          click: () => void showOpenDialog(window, service, 'files', 'compare'),
        },
        { type: 'separator' },
        {
          label: 'Save recording as…',
          accelerator: 'CmdOrCtrl+S',
          click: () => void showSaveDialog(window, service),
        },
        { type: 'separator' },
        { role: isMac ? 'close' : 'quit' },
      ],
    },
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { role: 'resetZoom' },
        { type: 'separator' },
        { role: 'togglefullscreen' },
      ],
    },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
