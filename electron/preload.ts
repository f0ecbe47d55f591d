import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { CommandName } from '../host/api/commands.ts';
import { type DesktopBridge, SERVICE_PORT } from '../host/api/desktop-bridge.ts';
import { COMMAND_CHANNEL, SHELL_CHANNEL } from './shell-messages.ts';
import type { ShellMessage } from './window.ts';

const send = (message: ShellMessage): void => ipcRenderer.send(SHELL_CHANNEL, message);

/** Electron 25 has no webUtils, and puts the path on the file.  */
function pathOf(file: File): string {
  return webUtils ? webUtils.getPathForFile(file) : String(Reflect.get(file, 'path'));
}

const bridge: DesktopBridge = {
  connect: () => send({ kind: 'connect' }),
  showOpenDialog: (purpose, what) => send({ kind: 'showOpenDialog', purpose, what }),
  onCommand: (run) => void ipcRenderer.on(COMMAND_CHANNEL, (_event, command: CommandName) => run(command)),
  showSaveDialog: (document) => send({ kind: 'showSaveDialog', document }),
};

contextBridge.exposeInMainWorld('desktop', bridge);
// Heard here and not in the page, so that only a real drop can name a path.
window.addEventListener('drop', ({ isTrusted, dataTransfer }) => {
  const paths = [...(dataTransfer?.files ?? [])].map(pathOf).filter(Boolean);
  if (isTrusted && paths.length > 0) send({ kind: 'openDropped', paths });
});
// Ports cannot cross the context bridge, but they can be posted to the page.
ipcRenderer.on(SERVICE_PORT, ({ ports }) => window.postMessage(SERVICE_PORT, window.origin, ports));
