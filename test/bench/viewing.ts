// A session with a long recording in the real window: how long it waits, and the most memory that it holds.
import { withDesktop, withPatrolRecording } from './desktop.ts';
import { runSpoor } from './program.ts';
import { figure, median, timedAsync, verdict } from './timing.ts';
import { CREATURES } from './workloads.ts';

const MINUTES = (process.env.SPOOR_BENCH_MINUTES ?? '6,60').split(',').map(Number);
const TICKS_PER_MINUTE = 600;
const SEARCH = 'waypoint == 3 and x < 100';
const SEEKS = 7;
const SAMPLE_MS = 500;

/** Returns a function that stops watching, and gives the peak of each kind of process and of their sum. */
function watchMemory(processes) {
  const peaks = {};
  const timer = setInterval(() => {
    const held = processes.map(({ type, megabytes }) => [type, megabytes()]);
    for (const [type, value] of [...held, ['all', held.reduce((sum, [, each]) => sum + each, 0)]])
      peaks[type] = Math.max(peaks[type] ?? 0, value);
  }, SAMPLE_MS);
  return () => (clearInterval(timer), peaks);
}

async function seekAbout(desktop, lastTick, from) {
  const times = [];
  for (let i = from; i < from + SEEKS; i++)
    times.push(await desktop.seek(Math.floor(lastTick * ((i * 0.618) % 1))));
  return median(times);
}

const seconds = async (name, work) => figure(name, (await timedAsync(work)).ms / 1000, 's');

async function session(desktop, minutes) {
  const { page } = desktop;
  const lastTick = minutes * TICKS_PER_MINUTE;
  const inspector = page.getByRole('region', { name: 'Inspector', exact: true });
  await desktop.whenDrawn(0);
  const opened = performance.now();
  figure(
    'from loading the page to the first picture',
    (await page.evaluate(() => performance.now())) / 1000,
    's',
  );
  const processes = await desktop.processes();
  const stopWatching = watchMemory(processes);
  const service = processes.find(({ type }) => type === 'Browser');
  const reached = (name) =>
    figure(
      name,
      (performance.now() - opened) / 1000,
      `s, and ${service.cpuMs() / 1000} s of the service's CPU`,
    );
  try {
    await desktop.seek(lastTick - 5);
    await seconds('from choosing a leader at the end to its causes', async () => {
      await desktop.goTo(String(CREATURES / 2 + 111));
      await inspector
        .getByText(/Walks to point/)
        .first()
        .waitFor();
    });
    await desktop.picture(`indexing-${minutes}`);
    figure('a seek during background work, median', await seekAbout(desktop, lastTick, 1), 'ms', 0);
    await desktop.whenJobOver('Indexing');
    reached('indexed by');

    await desktop.tab('State');
    await inspector.getByRole('checkbox', { name: 'x', exact: true }).check();
    await desktop.whenJobOver('Indexing');
    await desktop.picture(`plot-${minutes}`);
    await desktop.tab('Events');
    await page.getByLabel('Routine ones').check();
    await desktop.tab('Why not');
    await inspector.locator('.card, .hint').first().waitFor();
    await desktop.tab('Why');
    await page.getByLabel('Search', { exact: true }).fill(SEARCH);
    await page.getByText(/^[\d,]+ matches$/).waitFor();
    await desktop.whenJobOver('Checking');
    reached('plotted, searched and checked by');
    figure('a seek afterwards, median', await seekAbout(desktop, lastTick, 1 + SEEKS), 'ms', 0);
  } finally {
    const { Browser, Tab, GPU, all } = stopWatching();
    figure('peak of the main process, with the service', Browser, 'MB', 0);
    figure('peak of the page', Tab, 'MB', 0);
    figure('peak of the drawing process', GPU, 'MB', 0);
    verdict('peak of all processes together', all, { atMost: 1000 }, 'MB');
  }
}

export async function benchViewing() {
  for (const minutes of MINUTES) {
    console.log(`${minutes} minutes of ${CREATURES} creatures on patrol, in Electron`);
    await withPatrolRecording(CREATURES, minutes, async (path) => {
      await withDesktop(path, (desktop) => session(desktop, minutes));
      const { ms, megabytes } = runSpoor('find', path, SEARCH);
      verdict(`"spoor find" takes ${(ms / 1000).toFixed(0)} s, and holds`, megabytes, { atMost: 1000 }, 'MB');
    });
  }
}
