import type { Purpose } from './api.ts';

/** What Electron's preload script gives the window as `window.desktop`. A browser has none. */
export interface DesktopBridge {
  /** Asks for the service's message port, which arrives as a window message named SERVICE_PORT. */
  connect(): void;
  showOpenDialog(purpose: Purpose): void;
  showSaveDialog(): void;
  /** Hears which of the window's commands has been chosen in the menu. */
  onCommand(run: (command: MenuCommand) => void): void;
}

export type MenuCommand = 'database' | 'listen';

export const SERVICE_PORT = 'spoor-service-port';
