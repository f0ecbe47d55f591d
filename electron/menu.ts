import { basename, join } from 'node:path';
import { type BrowserWindow, Menu, type MenuItemConstructorOptions } from 'electron';
import { COMMANDS } from '../host/api/commands.ts';
import { EXAMPLES } from '../host/api/examples.ts';
import { launchOf } from '../host/inputs/launch.ts';
import { EXAMPLES_FOLDER } from '../host/install-paths.ts';
import type { ServiceThread } from '../host/service/service-thread.ts';
import { COMMAND_CHANNEL } from './shell-messages.ts';

const IS_MAC = process.platform === 'darwin';
const SEPARATOR = { type: 'separator' } as const;
/** A Mac's text fields have these keys only if a menu does. */
const TEXT_ROLES = [
  ...(IS_MAC ? (['undo', 'redo'] as const) : []),
  'cut',
  'copy',
  'paste',
  'selectAll',
] as const;
const VIEW_ROLES = ['zoomIn', 'zoomOut', 'resetZoom', 'togglefullscreen'] as const;

function templateOf(window: BrowserWindow, service: ServiceThread): MenuItemConstructorOptions[] {
  const itemsOf = (wanted: string): MenuItemConstructorOptions[] =>
    COMMANDS.filter(({ menu }) => menu === wanted).map(({ name, title, keys }) => ({
      id: name,
      label: title,
      // The page handles the keys. A Mac would take plain ones away from text fields.
      accelerator:
        IS_MAC && !/^Ctrl\+[^Z]$/.test(keys ?? '') ? undefined : keys?.replace('Ctrl', 'CmdOrCtrl'),
      registerAccelerator: false,
      click: () => window.webContents.send(COMMAND_CHANNEL, name),
    }));
  const recent = (service.status.preferences?.recent ?? []).map((each) => ({
    label: each.paths
      .map((path) => basename(path))
      .join(', ')
      .replaceAll('&', '&&'),
    click: () => service.open(launchOf(each)),
  }));
  const examples = Object.values(EXAMPLES).map(({ title, path }) => ({
    label: title,
    click: () => service.open({ paths: [join(EXAMPLES_FOLDER, path)] }),
  }));
  const [open, ...file] = itemsOf('File');
  return [
    ...(IS_MAC ? [{ role: 'appMenu' } as const] : []),
    {
      label: '&File',
      submenu: [
        open,
        { id: 'recent', label: 'Open recent', enabled: recent.length > 0, submenu: recent },
        { label: 'Open an example', submenu: examples },
        ...file,
        SEPARATOR,
        { role: IS_MAC ? 'close' : 'quit' },
      ],
    },
    { label: '&Edit', submenu: [...itemsOf('Edit'), SEPARATOR, ...TEXT_ROLES.map((role) => ({ role }))] },
    { label: '&View', submenu: [...itemsOf('View'), SEPARATOR, ...VIEW_ROLES.map((role) => ({ role }))] },
    ...['Run', 'Go', 'Play', 'Camera', 'Tools'].map((menu) => ({
      label: `&${menu}`,
      submenu: itemsOf(menu),
    })),
    { label: '&Help', submenu: [...itemsOf('Help'), SEPARATOR, { role: 'about' }] },
  ];
}

export function installMenu(window: BrowserWindow, service: ServiceThread): void {
  let builtFor: string | undefined;
  const build = (): void => {
    const recent = JSON.stringify(service.status.preferences?.recent);
    if (recent !== builtFor) Menu.setApplicationMenu(Menu.buildFromTemplate(templateOf(window, service)));
    builtFor = recent;
  };
  build();
  service.on('status', build);
}
