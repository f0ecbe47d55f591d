// What a frame costs in the real window. Times are CPU time, so that other programs play no part.
import { withDesktop, withPatrolRecording } from './desktop.ts';
import { figure, verdict } from './timing.ts';
import { CREATURES } from './workloads.ts';

const PLAY_MS = 6000;

/** React tells this hook of each commit, even in a production build. It must be there before React loads. */
function countCommits() {
  globalThis.counts = { commits: 0, frames: 0 };
  Reflect.set(globalThis, '__REACT_DEVTOOLS_GLOBAL_HOOK__', {
    supportsFiber: true,
    inject: () => 1,
    onCommitFiberRoot: () => globalThis.counts.commits++,
  });
}

function countFrames(world) {
  new MutationObserver(({ length }) => (globalThis.counts.frames += length)).observe(world, {
    attributeFilter: ['data-calls'],
  });
}

async function measure(desktop, session, name) {
  const { page } = desktop;
  const drawing = (await desktop.processes()).find(({ type }) => type === 'GPU');
  const sample = async () => ({
    script:
      1000 *
      (await session.send('Performance.getMetrics')).metrics.find((each) => each.name === 'ScriptDuration')
        .value,
    drawing: drawing.cpuMs(),
    ...(await page.evaluate(() => ({ ...globalThis.counts, now: performance.now() }))),
  });
  await desktop.seek(100);
  await page.keyboard.press('l');
  await page.waitForTimeout(1500);
  const before = await sample();
  await page.waitForTimeout(PLAY_MS);
  const after = await sample();
  await page.keyboard.press('k');
  const [frames, seconds] = [after.frames - before.frames, (after.now - before.now) / 1000];
  const [calls, triangles, lines] = await Promise.all(['calls', 'triangles', 'lines'].map(desktop.drawn));
  if (triangles === 0) throw new Error(`Nobody was drawn: ${name}`);
  console.log(` ${name}: ${calls} draw calls, ${triangles} triangles, ${lines} lines`);
  figure('script, a frame', (after.script - before.script) / frames, 'ms');
  figure('drawing, a frame', (after.drawing - before.drawing) / frames, 'ms');
  figure('frames a second', frames / seconds, '');
  verdict('React commits a second', (after.commits - before.commits) / seconds, { atMost: 10 }, '');
  await desktop.picture(name.replaceAll(/\W+/g, '-'));
}

async function measureViews(desktop, creatures) {
  const { page } = desktop;
  await page.addInitScript(countCommits);
  await desktop.whenDrawn(0);
  await page.reload();
  await desktop.whenDrawn(0);
  await desktop.whenJobOver('Indexing');
  await desktop.whenJobOver('Checking');
  await desktop.world().evaluate(countFrames);
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  await measure(desktop, session, `${creatures} creatures, all in view`);
  if (creatures < CREATURES) return;

  const zoom = async (key, steps) => {
    for (let step = 0; step < steps; step++) await page.keyboard.press(key);
  };
  await zoom('=', 9);
  await measure(desktop, session, 'nearer, on hundreds of them');
  await desktop.goTo(String(creatures / 2 + 111));
  await zoom('-', 3);
  await measure(desktop, session, 'close up, with its causes and lanes');
  await page.keyboard.press('Escape');
  await desktop.tab('Events');
  await page.getByLabel('Routine ones').check();
  await measure(desktop, session, "close up, with everyone's events scrolling");
}

export async function benchPlayback() {
  console.log('Playback of patrols in Electron');
  for (const creatures of [100, CREATURES])
    await withPatrolRecording(creatures, 1, (path) =>
      withDesktop(path, (desktop) => measureViews(desktop, creatures)),
    );
}
