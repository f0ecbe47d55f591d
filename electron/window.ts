import { purposeSchema } from '../host/service/api.ts';
import { BrowserWindow, MessageChannelMain, protocol, type WebContents } from 'electron';
import { z } from 'zod';
import { bundlePath } from '../host/install-paths.ts';
import { readRendererFile } from '../host/renderer-files.ts';
import { SERVICE_PORT } from '../host/service/desktop-bridge.ts';
import type { ServiceThread } from '../host/service/service-thread.ts';
import { showOpenDialog, showSaveDialog } from './dialogs.ts';
import { SHELL_CHANNEL, type ShellMessage } from './shell-messages.ts';

export const SCHEME = 'spoor';
const ADDRESS = `${SCHEME}://app/`;

const shellMessageSchema: z.ZodType<ShellMessage> = z.union([
  z.object({ kind: z.enum(['connect', 'showSaveDialog']) }),
  z.object({ kind: z.literal('showOpenDialog'), purpose: purposeSchema }),
  z.object({ kind: z.literal('openDropped'), paths: z.array(z.string()).min(1) }),
]);

function connect(contents: WebContents, service: ServiceThread): void {
  const { port1: ours, port2: theirs } = new MessageChannelMain();
  const connection = service.connect((bytes) => ours.postMessage(bytes));
  ours.on('message', ({ data }) => data instanceof Uint8Array && connection.receive(data));
  ours.on('close', connection.close);
  ours.start();
  contents.postMessage(SERVICE_PORT, null, [theirs]);
}

export function createWindow(service: ServiceThread): BrowserWindow {
  protocol.handle(SCHEME, async ({ url }) => {
    const file = url.startsWith(ADDRESS) ? await readRendererFile(url.slice(ADDRESS.length)) : undefined;
    return file ? new Response(file.body, { headers: file.headers }) : new Response(null, { status: 404 });
  });

  const window = new BrowserWindow({
    title: 'Spoor',
    width: 1440,
    height: 900,
    minWidth: 900,
    minHeight: 560,
    backgroundColor: '#15171b',
    webPreferences: {
      preload: bundlePath('preload'),
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
    },
  });
  const contents = window.webContents;
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  contents.on('will-navigate', (event) => event.preventDefault());
  contents.session.setPermissionRequestHandler((_contents, permission, decide) =>
    decide(permission === 'clipboard-sanitized-write'),
  );

  contents.ipc.on(SHELL_CHANNEL, ({ senderFrame }, given: unknown) => {
    const { data: message } = shellMessageSchema.safeParse(given);
    if (!message || !senderFrame?.url.startsWith(ADDRESS)) return;
    if (message.kind === 'connect') connect(contents, service);
    else if (message.kind === 'openDropped') service.open({ paths: message.paths });
    else if (message.kind === 'showOpenDialog')
      void showOpenDialog(window, service, 'files', message.purpose);
    else void showSaveDialog(window, service);
  });
  void window.loadURL(ADDRESS);
  return window;
}
