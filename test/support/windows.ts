// Opens the real application, in Electron or in Chromium, and drives it as a person would.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { _electron, chromium } from 'playwright-core';
import { expect, inject, onTestFinished } from 'vitest';
import { patchOf } from '../../host/cli/options.ts';
import { encodeLaunch } from '../../host/inputs/launch.ts';
import { isThorough, ROOT, scratch, SPOOR } from './paths.ts';

export const browsers = inject('browsers');
export const displayEnv = { ...process.env, DISPLAY: browsers.display };
/** Without a GPU, composing the window through the graphics driver costs more than drawing the world. */
const COMPOSE_PLAINLY = '--disable-gpu-compositing';
const CHROMIUM_FLAGS = [
  COMPOSE_PLAINLY,
  '--enable-unsafe-swiftshader',
  '--disable-background-networking',
  '--disable-quic',
];

export class Driver {
  problems = [];

  constructor(public page) {
    page.setDefaultTimeout(30_000);
    page.on('pageerror', (error) => this.problems.push(String(error)));
    page.on('console', (message) => message.type() === 'error' && this.problems.push(message.text()));
  }

  region = (name) => this.page.getByRole('region', { name, exact: true });
  button = (name) => this.page.getByRole('button', { name, exact: true });
  tab = (name) => this.page.getByRole('tab', { name: new RegExp(`^${name}\\s*\\d*$`) }).click();
  inspectorText = () => this.region('Inspector').innerText();
  press = (key) => this.page.keyboard.press(key);
  drawn = async (what) =>
    Number((await this.page.locator('.world-canvases').getAttribute(`data-${what}`)) || Number.NaN);
  cameraX = async () =>
    Number.parseFloat(await this.page.locator('.world-canvases').getAttribute('data-camera'));
  drawnTick = () => this.drawn('tick');

  /** Pauses meanwhile, since drawing in software would take the cores from the recorder. */
  async whenRecorded() {
    await expect.poll(this.drawnTick).toBeGreaterThanOrEqual(0);
    await this.press('k');
    await this.page.locator('.job').waitFor({ state: 'detached', timeout: 90_000 });
  }

  async seek(tick) {
    await this.page.getByLabel('Tick', { exact: true }).fill(String(tick));
    await this.press('Enter');
    await expect.poll(this.drawnTick).toBe(tick);
  }

  /** Drags the playhead to a share of the lanes' width. */
  async scrubTo(fraction) {
    const { x, y, width } = await this.page.getByLabel('Lanes').boundingBox();
    const [left, right] = [x + 230, x + width - 24];
    await this.page.mouse.move(left + 5, y + 10);
    await this.page.mouse.down();
    await this.page.mouse.move(left + (right - left) * fraction, y + 10, { steps: 6 });
    await this.page.mouse.up();
  }

  async goTo(query) {
    await this.press('Control+k');
    await this.page.getByRole('combobox', { name: 'Go to' }).fill(query);
    await this.press('Enter');
  }

  async command(title) {
    await this.press('Control+Shift+P');
    await this.page.getByRole('combobox', { name: 'Go to' }).pressSequentially(title);
    await this.press('Enter');
  }

  /** Listens on a free port, to which a game with a stuck guard then sends its first 20 s. */
  async listenToGame() {
    await this.page.getByLabel('Port').fill('0');
    await this.button('Listen').click();
    const job = this.page.locator('.job');
    await expect.poll(() => job.innerText()).toMatch(/Listening on 127.0.0.1:\d+/);
    const port = /:(\d+)/.exec(await job.innerText())[1];
    const game = spawn(process.execPath, [join(ROOT, 'test/support/stalling-game.js'), port]);
    onTestFinished(() => void game.kill());
    await expect.poll(this.drawnTick).toBeGreaterThan(350);
    return game;
  }

  async drop(path) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'dragOver', 'drop']) {
      await session.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
      await this.settle();
    }
  }

  /** Clicks a button that saves a file, and returns the file's bytes. */
  async download(name) {
    const path = scratch()('download');
    await this.electron?.evaluate(({ session }, target) => {
      session.defaultSession.once('will-download', (_, item) => {
        item.setSavePath(target);
        globalThis.downloaded = new Promise((done) => item.once('done', () => done(target)));
      });
    }, path);
    const started = !this.electron && this.page.waitForEvent('download');
    await this.button(name).click();
    if (started) await (await started).saveAs(path);
    else await expect.poll(() => this.electron.evaluate(() => globalThis.downloaded)).toBe(path);
    return readFileSync(path);
  }

  /** A place in the world view, as shares of its width and height. */
  async worldPoint(across, down) {
    const { x, y, width, height } = await this.region('World').boundingBox();
    return [x + width * across, y + height * down];
  }

  /** Where a place in the world is on the page. What it lacks is taken from a handle of the editor. */
  async onScreen(place, ref?) {
    const world = this.page.locator('.world-canvases');
    await this.settle();
    const ask = (element, detail) => (
      element.dispatchEvent(new CustomEvent('locate', { detail })),
      detail.found
    );
    const [{ x, y }, box] = [await world.evaluate(ask, { place, ref }), await world.boundingBox()];
    return [box.x + x, box.y + y];
  }

  handleAt = (ref) => this.onScreen({}, ref);

  async drag(from, to) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 5 });
    await this.page.mouse.up();
  }

  clickWorld = async (across, down) => this.page.mouse.click(...(await this.worldPoint(across, down)));

  /** The coordinates under the pointer, by the source's axis names. */
  async hoverWorld(across, down) {
    await this.page.mouse.move(...(await this.worldPoint(across, down)));
    await this.settle();
    const text = await this.page.locator('.cursor').innerText();
    return Object.fromEntries(
      [...text.matchAll(/([xyz]) (-?[\d.]+)/g)].map(([, axis, value]) => [axis, Number(value)]),
    );
  }

  settle = () =>
    this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

  keep(name, content) {
    mkdirSync(join(ROOT, 'test/output'), { recursive: true });
    writeFileSync(join(ROOT, 'test/output', name), content);
  }

  /** Kept in test/output, for a person to look at. Under CI there is none. */
  async picture(name) {
    await this.settle();
    if (process.env.CI) return;
    await this.page.screenshot({ path: join(ROOT, 'test/output', `${name}.png`) });
  }
}

/** Electron itself takes only paths. The command line hands it options in one argument. */
function launchArguments(args) {
  const first = args.findIndex((arg) => arg.startsWith('--'));
  if (first < 0) return args;
  const option = (name) => (args.includes(name) ? args[args.indexOf(name) + 1] : undefined);
  const patch = patchOf({
    patch: option('--patch'),
    radius: option('--radius') && Number(option('--radius')),
  });
  return [
    encodeLaunch({ paths: args.slice(0, first), patch, overrides: { seconds: Number(option('--seconds')) } }),
  ];
}

const openElectron = (...inputs) => openElectronWith(scratch()('profile'), ...inputs);

export async function openElectronWith(profile, ...inputs) {
  const flags = [
    '--no-sandbox',
    '--use-gl=angle',
    '--use-angle=gl',
    COMPOSE_PLAINLY,
    `--user-data-dir=${profile}`,
  ];
  const args = [ROOT, ...(process.platform === 'linux' ? flags : []), ...launchArguments(inputs)];
  const electron = await _electron.launch({
    executablePath: browsers.electron,
    args,
    env: displayEnv,
    colorScheme: 'dark',
  });
  const child = electron.process();
  const exited = once(child, 'exit');
  // Its profile is removed next. Its helper processes outlive it and write there, until the last lets go of its pipes.
  const closed = once(child, 'close');
  onTestFinished(async () => {
    child.kill();
    await closed;
  });
  const crash = () => (child.kill('SIGKILL'), exited);
  return Object.assign(new Driver(await electron.firstWindow()), { electron, crash });
}

/** Runs the command until the test ends, and returns the address that it prints. */
export async function startServer(args, env = {}) {
  const server = spawn(process.execPath, [SPOOR, ...args], {
    env: { ...process.env, BROWSER: 'none', XDG_CONFIG_HOME: scratch()('.'), ...env },
  });
  const exited = once(server, 'exit');
  onTestFinished(() => (server.kill(), exited));
  let errors = '';
  server.stderr.on('data', (data) => (errors += data));
  const [line] = await Promise.race([once(server.stdout, 'data'), exited]);
  return { address: /http:\S+/.exec(String(line))?.[0] ?? expect.fail(errors), errors: () => errors };
}

export async function newChromiumPage() {
  const browser = await chromium.launch({ executablePath: browsers.chromium, args: CHROMIUM_FLAGS });
  onTestFinished(() => browser.close());
  return browser.newPage({ viewport: { width: 1440, height: 870 } });
}

async function openChromium(...inputs) {
  const { address } = await startServer([...inputs, '--browser']);
  const driver = new Driver(await newChromiumPage());
  // Playwright takes file choosers over only a moment after the first listener comes, and would miss a quick one.
  driver.page.on('filechooser', () => {});
  await driver.page.goto(address);
  return driver;
}

/** For journeys that cross the shell: opening, saving, and the line to the service. */
export const SHELLS = [
  { name: 'Electron', available: !!browsers.electron, open: openElectron },
  { name: 'Chromium', available: !!browsers.chromium, open: openChromium },
];

/** Both shells show the same page, so its features are tested in one, unless the run is thorough. */
export const ONE_SHELL = isThorough ? SHELLS : [SHELLS.find(({ available }) => available) ?? SHELLS[0]];

export const resize = (app, width, height, zoom) =>
  app.electron.evaluate(
    ({ BrowserWindow }, size) => {
      const [window] = BrowserWindow.getAllWindows();
      window.setContentSize(size.width, size.height);
      window.webContents.setZoomFactor(size.zoom);
    },
    { width, height, zoom },
  );

/** Controls that reach beyond their panel, other than in a list that scrolls. */
export const clippedControls = ({ page }) =>
  page.locator('button, input, select').evaluateAll((controls) =>
    controls
      .filter((control) => {
        const [own, panel] = [control, control.closest('[data-panel], .app')].map((each) =>
          each.getBoundingClientRect(),
        );
        const scrolls = control.closest('.scroll');
        return (
          own.right > panel.right + 1 ||
          own.left < panel.left - 1 ||
          (!scrolls && own.bottom > panel.bottom + 1)
        );
      })
      .map((control) => control.ariaLabel ?? control.textContent),
  );
