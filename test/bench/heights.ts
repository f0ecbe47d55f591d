// The largest height map in the real window, beside a small one.
import { writeFileSync } from 'node:fs';
import { withScratchFile } from '../../host/files/temporary.ts';
import { withDesktop } from './desktop.ts';
import { figure, verdict } from './timing.ts';

const [SMALL, LARGE] = [64, 8192];
const TRIANGLE_BUDGET = 110_000;

const hills = (side) =>
  new Uint16Array(side * side).map((_, i) => {
    const [x, y] = [i % side, Math.floor(i / side)];
    return 3000 + 900 * Math.sin(x / 700) * Math.cos(y / 500) + 40 * Math.sin(x / 23 + y / 31);
  });

/** Orbits and zooms. Returns the most triangles that were drawn, and the most memory that was then held. */
async function orbit(desktop) {
  const { page } = desktop;
  await page.locator('.world-canvases[data-triangles]').waitFor();
  const openedSeconds = (await page.evaluate(() => performance.now())) / 1000;
  const [processes, { x, y, width, height }] = [
    await desktop.processes(),
    await desktop.world().boundingBox(),
  ];
  let [triangles, megabytes] = [0, 0];
  for (let step = 0; step < 8; step++) {
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + 90, y + height / 2, { steps: 4 });
    await page.mouse.up();
    await page.mouse.wheel(0, -300);
    await page.waitForTimeout(500);
    triangles = Math.max(triangles, await desktop.drawn('triangles'));
    const held = processes.map((each) => each.megabytes());
    console.log(
      held.map(Math.round),
      processes.map((p) => p.type),
    );
    megabytes = Math.max(
      megabytes,
      held.reduce((sum, each) => sum + each),
    );
  }
  await desktop.picture('heights');
  return { openedSeconds, triangles, megabytes };
}

const view = (side) =>
  withScratchFile((scratch) => {
    writeFileSync(`${scratch}.r16`, hills(side));
    return withDesktop(`${scratch}.r16`, orbit);
  });

export async function benchHeights() {
  console.log(`A 16-bit height map of ${LARGE} × ${LARGE}, in Electron`);
  const [small, large] = [await view(SMALL), await view(LARGE)];
  if (!small) return;
  figure('from loading the page to the first picture', large.openedSeconds, 's');
  verdict('most triangles while orbiting', large.triangles, { atMost: TRIANGLE_BUDGET }, '');
  const added = (large.megabytes - small.megabytes) / ((2 * LARGE * LARGE) / 1e6);
  verdict("memory added to all processes, beside its samples' bytes", added, { atMost: 5 });
}
