// How long the window takes until a recording's lanes and findings are whole, and to show a tick.
import { withScratchFile } from '../../host/files/temporary.ts';
import { withDesktop, withPatrolRecording } from './desktop.ts';
import { releasedRoot } from './released.ts';
import { figure, median, verdict } from './timing.ts';
import { CREATURES } from './workloads.ts';

const MINUTES = Number(process.env.SPOOR_BENCH_MINUTES ?? 60);
const SEEKS = 9;

async function seekAbout(desktop, from) {
  const times = [];
  for (let i = from; i < from + SEEKS; i++) {
    times.push(await desktop.seek(Math.floor(MINUTES * 600 * ((i * 0.618) % 1))));
    await desktop.page.waitForTimeout(300);
  }
  return median(times);
}

/** In seconds from loading the page. */
async function whenWhole({ page, tab }) {
  await tab('Findings');
  await page.getByText('Thresholds and expectations').waitFor();
  await page.getByText('Looking…').waitFor({ state: 'detached' });
  return (await page.evaluate(() => performance.now())) / 1000;
}

async function untilWhole(desktop) {
  await desktop.whenDrawn(0);
  const busy = await seekAbout(desktop, 1);
  const seconds = await whenWhole(desktop);
  await desktop.tab('Timeline');
  return { seconds, busy, idle: await seekAbout(desktop, 1 + SEEKS) };
}

export function benchReopening() {
  console.log(`${MINUTES} minutes of ${CREATURES} creatures on patrol, in Electron, in wall time`);
  return withPatrolRecording(CREATURES, MINUTES, (path) =>
    withScratchFile(async (keptProfile) => {
      const released = await withDesktop(path, untilWhole, { root: releasedRoot() });
      const first = await withDesktop(path, untilWhole, { keptProfile });
      if (!first) return;
      const again = await withDesktop(path, whenWhole, { keptProfile });
      for (const [name, { seconds, busy, idle }] of Object.entries({ released, today: first })) {
        figure(`${name}: until lanes and findings are whole`, seconds, 's');
        figure(`${name}: from a seek to its picture, meanwhile`, busy, 'ms', 0);
        figure(`${name}: and afterwards`, idle, 'ms', 0);
      }
      figure('today: opening it again', again, 's');
      verdict('the first time takes, of released', first.seconds / released.seconds, { atMost: 0.33 });
      verdict('the second time takes, of the first', again / first.seconds, { atMost: 0.05 });
      verdict('a seek takes, of released', first.idle / released.idle, { atMost: 0.5 });
      verdict('during background work it takes, of afterwards', first.busy / first.idle, { atMost: 1 });
    }),
  );
}
