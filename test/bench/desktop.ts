// Real Electron on a recording of the patrol workload. Times and memory of processes are read from /proc.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { withScratchFile } from '../../host/files/temporary.ts';
import findBrowsers from '../support/find-browsers.ts';
import { runSpoor } from './program.ts';
import { patrolSql } from './workloads.ts';

const FLAGS = ['--no-sandbox', '--use-gl=angle', '--use-angle=gl'];
/** Checking an hour takes minutes. */
const PATIENCE_MS = 1_800_000;
const MS_PER_CLOCK_TICK = 10;

/** With SPOOR_BENCH_KEEP, recordings are kept in that folder and used again. */
export function withPatrolRecording(creatures, minutes, act) {
  return withScratchFile((scratch) => {
    const path = join(
      process.env.SPOOR_BENCH_KEEP ?? dirname(scratch),
      `patrols-${creatures}-${minutes}.spoor`,
    );
    if (!existsSync(path)) {
      writeFileSync(`${scratch}.sql`, patrolSql(creatures));
      runSpoor('run', `${scratch}.sql`, '--seconds', String(60 * minutes), '-o', path);
    }
    return act(path);
  });
}

class Desktop {
  constructor(
    public electron,
    public page,
  ) {}

  world = () => this.page.locator('.world-canvases');
  drawn = async (what) => Number(await this.world().getAttribute(`data-${what}`));
  whenDrawn = (tick) => this.page.locator(`.world-canvases[data-tick="${tick}"]`).waitFor();
  tab = (name) => this.page.getByRole('tab', { name: new RegExp(`^${name}\\s*\\d*$`) }).click();

  async whenJobOver(label) {
    await this.page.waitForTimeout(1500);
    await this.page.locator('.job', { hasText: label }).waitFor({ state: 'detached' });
  }

  async goTo(query) {
    await this.page.keyboard.press('Control+k');
    await this.page.getByRole('combobox', { name: 'Go to' }).fill(query);
    await this.page.keyboard.press('Enter');
  }

  /** Returns how long it took from Enter to the picture, by the window's own clock. */
  async seek(tick) {
    await this.page.getByLabel('Tick', { exact: true }).fill(String(tick));
    await this.world().evaluate((world, wanted) => {
      let start;
      addEventListener('keydown', ({ timeStamp }) => (start = timeStamp), { once: true, capture: true });
      globalThis.sought = new Promise((done) =>
        new MutationObserver((_, observer) => {
          if (world.dataset.tick !== wanted) return;
          observer.disconnect();
          done(performance.now() - start);
        }).observe(world, { attributes: true }),
      );
    }, String(tick));
    await this.page.keyboard.press('Enter');
    return this.page.evaluate(() => globalThis.sought);
  }

  /** `Browser` holds the service, `Tab` is the page, and `GPU` draws. Shared memory is split among its users. */
  async processes() {
    const all = await this.electron.evaluate(({ app }) => app.getAppMetrics());
    return all.map(({ type, pid }) => ({
      type,
      cpuMs() {
        const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
        return MS_PER_CLOCK_TICK * (Number(fields[11]) + Number(fields[12]));
      },
      megabytes: () =>
        (1024 * /^Pss:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1]) / 1e6,
    }));
  }

  picture(name) {
    mkdirSync('test/output', { recursive: true });
    return this.page.screenshot({ path: `test/output/bench-${name}.png` });
  }
}

export async function withDesktop(path, act, { root = process.cwd(), keptProfile } = {}) {
  let browsers;
  const stopDisplay = await findBrowsers({ provide: (_, found) => (browsers = found) });
  try {
    if (!browsers.electron || process.platform !== 'linux')
      return console.log('  Skipped: it needs Electron on Linux');
    // Playwright does not survive bundling.
    const { _electron } = createRequire(import.meta.url)('playwright-core');
    return await withScratchFile(async (profile) => {
      const electron = await _electron.launch({
        executablePath: browsers.electron,
        args: [root, ...FLAGS, `--user-data-dir=${keptProfile ?? profile}`, path],
        env: { ...process.env, DISPLAY: browsers.display },
        colorScheme: 'dark',
      });
      try {
        const page = await electron.firstWindow();
        page.setDefaultTimeout(PATIENCE_MS);
        page.on('pageerror', (error) => console.error(error));
        return await act(new Desktop(electron, page));
      } finally {
        await electron.close();
      }
    });
  } finally {
    stopDisplay();
  }
}
