import type { Purpose } from './api.ts';
import type { CommandName } from './commands.ts';

/** What Electron's preload script gives the window as `window.desktop`. A browser has none. */
export interface DesktopBridge {
  /** Asks for the service's message port, which arrives as a window message named SERVICE_PORT. */
  connect(): void;
  showOpenDialog(purpose: Purpose, what: 'files' | 'folder'): void;
  /** For the recording on screen, unless another's id is given. */
  showSaveDialog(document?: number): void;
  /** Hears which of the window's commands has been chosen in the menu. */
  onCommand(run: (command: CommandName) => void): void;
}

export const SERVICE_PORT = 'spoor-service-port';
