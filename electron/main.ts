import { app, nativeTheme, protocol } from 'electron';
import { SettingsFile } from '../host/files/settings-file.ts';
import { decodeLaunch } from '../host/launch.ts';
import { ServiceThread } from '../host/service/service-thread.ts';
import { installMenu } from './menu.ts';
import { restrictPages, SCHEME } from './security.ts';
import { createWindow } from './window.ts';

protocol.registerSchemesAsPrivileged([
  { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
]);
// Virtual machines have no GPU that Chromium trusts, and the world must be drawn there too.
app.commandLine.appendSwitch('ignore-gpu-blocklist');
app.commandLine.appendSwitch('enable-unsafe-swiftshader');

/** Run from a checkout, the application's own folder is the first plain argument. */
function userArguments(): string[] {
  const args = process.argv.slice(1);
  return process.defaultApp ? args.slice(1 + args.findIndex((arg) => !arg.startsWith('-'))) : args;
}

restrictPages();
const service = new ServiceThread(app.getPath('userData'));
const launch = decodeLaunch(userArguments());
if (launch.paths.length > 0) service.open(launch);

app.on('open-file', (event, path) => {
  event.preventDefault();
  service.open({ paths: [path] });
});
app.on('window-all-closed', () => app.quit());
app.once('will-quit', (event) => {
  event.preventDefault();
  void service.dispose().finally(() => app.exit());
});

function followTheme(): void {
  const theme = service.status.preferences?.theme ?? 'system';
  if (nativeTheme.themeSource !== theme) nativeTheme.themeSource = theme;
}

void app.whenReady().then(() => {
  followTheme();
  service.on('status', followTheme);
  const window = createWindow(service, new SettingsFile(app.getPath('userData')));
  installMenu(window, service);
  // Whoever sends a signal is not there to answer a question.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => window.destroy());
});
