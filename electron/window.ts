import { app, BrowserWindow, MessageChannelMain, nativeTheme, protocol, type WebContents } from 'electron';
import * as z from 'zod';
import { purposeSchema } from '../host/api/api.ts';
import { SERVICE_PORT } from '../host/api/desktop-bridge.ts';
import { bundlePath } from '../host/install-paths.ts';
import { readRendererFile } from '../host/renderer-files.ts';
import type { ServiceThread } from '../host/service/service-thread.ts';
import type { SettingsFile } from '../host/service/settings-file.ts';
import { askBeforeClosing, rememberDownloadFolder, showOpenDialog, showSaveDialog } from './dialogs.ts';
import { openingBounds, rememberPlacement } from './placement.ts';
import { ADDRESS, SCHEME } from './security.ts';
import { SHELL_CHANNEL } from './shell-messages.ts';

/** All that the preload script can ask of the main process. */
const shellMessageSchema = z.union([
  z.object({ kind: z.literal('connect') }),
  z.object({ kind: z.literal('showSaveDialog'), document: z.int().optional() }),
  z.object({ kind: z.literal('showOpenDialog'), purpose: purposeSchema, what: z.enum(['files', 'folder']) }),
  z.object({ kind: z.literal('openDropped'), paths: z.array(z.string()).min(1) }),
]);
export type ShellMessage = z.infer<typeof shellMessageSchema>;

function connect(contents: WebContents, service: ServiceThread): void {
  const { port1: ours, port2: theirs } = new MessageChannelMain();
  const connection = service.connect((bytes) => ours.postMessage(bytes));
  ours.on('message', ({ data }) => data instanceof Uint8Array && connection.receive(data));
  ours.on('close', connection.close);
  ours.start();
  contents.postMessage(SERVICE_PORT, null, [theirs]);
}

export function createWindow(service: ServiceThread, settings: SettingsFile): BrowserWindow {
  protocol.handle(SCHEME, async ({ url }) => {
    const file = url.startsWith(ADDRESS) ? await readRendererFile(url.slice(ADDRESS.length)) : undefined;
    return file ? new Response(file.body, { headers: file.headers }) : new Response(null, { status: 404 });
  });

  const window = new BrowserWindow({
    title: 'Spoor',
    ...openingBounds(settings),
    minWidth: 800,
    minHeight: 440,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#15171b' : '#f1f3f5',
    webPreferences: {
      preload: bundlePath('preload'),
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
    },
  });
  const [contents, shell] = [window.webContents, { window, service, settings }];
  contents.on('render-process-gone', (_event, { reason }) => {
    // Reloading would fail in the same way. The command line then serves a browser instead.
    if (reason === 'launch-failed') app.exit(1);
    else if (reason !== 'clean-exit') contents.reload();
  });

  contents.ipc.on(SHELL_CHANNEL, ({ senderFrame }, given: unknown) => {
    const { data: message } = shellMessageSchema.safeParse(given);
    if (!message || !senderFrame?.url.startsWith(ADDRESS)) return;
    if (message.kind === 'connect') connect(contents, service);
    else if (message.kind === 'openDropped') service.open({ paths: message.paths });
    else if (message.kind === 'showOpenDialog') void showOpenDialog(shell, message.what, message.purpose);
    else void showSaveDialog(shell, message.document);
  });
  rememberPlacement(window, settings);
  rememberDownloadFolder(shell);
  askBeforeClosing(shell);
  void window.loadURL(ADDRESS);
  return window;
}
