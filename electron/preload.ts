import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { type DesktopBridge, SERVICE_PORT } from '../host/service/desktop-bridge.ts';
import { SHELL_CHANNEL, type ShellMessage } from './shell-messages.ts';

const send = (message: ShellMessage): void => ipcRenderer.send(SHELL_CHANNEL, message);

/** Electron 25 has no webUtils, and puts the path on the file. Either way a page cannot make one up. */
function pathOf(file: unknown): string {
  if (!(file instanceof File)) return '';
  return webUtils ? webUtils.getPathForFile(file) : String(Reflect.get(file, 'path'));
}

const bridge: DesktopBridge = {
  connect: () => send({ kind: 'connect' }),
  showOpenDialog: () => send({ kind: 'showOpenDialog' }),
  showSaveDialog: () => send({ kind: 'showSaveDialog' }),
  openDropped: (files) => send({ kind: 'openDropped', paths: files.map(pathOf).filter(Boolean) }),
};

contextBridge.exposeInMainWorld('desktop', bridge);
// Ports cannot cross the context bridge, but they can be posted to the page.
ipcRenderer.on(SERVICE_PORT, ({ ports }) => window.postMessage(SERVICE_PORT, window.origin, ports));
