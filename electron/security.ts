// What no page may do, whatever runs in it.
import { app, session } from 'electron';

export const SCHEME = 'spoor';
export const ADDRESS = `${SCHEME}://app/`;

const isOurs = (url: string): boolean => url.startsWith(ADDRESS) || url.startsWith(`blob:${ADDRESS}`);
/** For "Copy as SQL". */
const isGranted = (permission: string): boolean => permission === 'clipboard-sanitized-write';

/** Call it before the application is ready. */
export function restrictPages(): void {
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
  });
  void app.whenReady().then(() => {
    const { defaultSession } = session;
    defaultSession.setPermissionRequestHandler((_contents, permission, decide) =>
      decide(isGranted(permission)),
    );
    defaultSession.setPermissionCheckHandler((_contents, permission) => isGranted(permission));
    defaultSession.webRequest.onBeforeRequest(({ url }, decide) => decide({ cancel: !isOurs(url) }));
    // It would download dictionaries.
    defaultSession.setSpellCheckerEnabled(false);
    if (process.platform !== 'darwin') defaultSession.setSpellCheckerLanguages([]);
  });
}
