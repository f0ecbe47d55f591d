// Every panel and empty state, in both themes, at the smallest size that Spoor is made for.
import { expect, test } from 'vitest';
import { EXAMPLES } from '../../host/api/examples.ts';
import { scratch } from '../support/paths.ts';
import { browsers, clippedControls, openElectronWith, resize } from '../support/windows.ts';

const TABS = { demo: ['Why', 'Why not', 'State', 'Source'], guards: ['Why', 'Tree', 'State', 'Source'] };

test.skipIf(!browsers.electron)('each example opens, and its panels fit and say something', async () => {
  const app = await openElectronWith(scratch()('profile'));
  await resize(app, 1280, 720, 1);
  const faults = [];
  async function look(name, region) {
    await expect.poll(() => region.innerText()).not.toMatch(/^\s*$|Looking…|again…/);
    faults.push(...(await clippedControls(app)).map((control) => `${name}: ${control}`));
    for (const colorScheme of process.env.CI ? [] : ['light', 'dark']) {
      await app.page.emulateMedia({ colorScheme });
      await app.page.waitForTimeout(200);
      await app.picture(`tour-${name}-${colorScheme}`);
    }
  }
  async function open(name) {
    await app.command(`example ${EXAMPLES[name].title}`);
    await app.page.getByRole('heading', { level: 1, name: /./ }).waitFor();
  }
  async function lookThrough(name) {
    const tabs = await app.region('Time').getByRole('tablist').first().getByRole('tab').all();
    for (const tab of tabs) {
      await tab.click();
      await look(`${name}-${(await tab.innerText()).split(/\s/)[0]}`, app.region('Time'));
    }
    for (const tab of TABS[name]) {
      await app.region('Inspector').getByRole('tab', { name: tab, exact: true }).click();
      await look(`${name}-inspector-${tab}`, app.region('Inspector').getByRole('tabpanel'));
    }
  }
  const close = async () => (await app.command('close what'), app.region('Examples').waitFor());

  await look('start', app.region('Examples'));
  for (const [name, says] of [
    ['demo', 'Elder'],
    ['guards', 'Hall guard'],
  ]) {
    await open(name);
    await app.whenRecorded();
    await app.page.getByRole('tab', { name: /^Findings \d/ }).waitFor();
    await app.press('g');
    await expect.poll(app.inspectorText).toContain(says);
    await lookThrough(name);
    await close();
  }

  await open('skirmish');
  await app.whenRecorded();
  await app.seek(300);
  await app.region('Time').getByLabel('Search', { exact: true }).fill('moving');
  await app.page.getByText(/^[\d,]+ matches$/).click();
  await app.page.getByLabel('Matches').getByRole('button').first().click();
  await app.tab('Lua');
  await look('lua', app.region('Inspector').getByRole('tabpanel'));
  await close();

  await open('camp');
  await app.whenRecorded();
  for (const command of ['run again', 'reorder', 'git commit', 'database', 'listen', 'shortcuts']) {
    await app.command(command);
    await look(`dialog-${command}`, app.page.getByRole('dialog'));
    await app.press('Escape');
    await app.page.locator('dialog').waitFor({ state: 'detached' });
  }
  await app.press('m');
  await look('editor', app.region('Inspector'));
  await app.press('Escape');
  await app.command('next seed');
  for (const tab of ['Compare', 'Diff']) {
    await app.tab(tab);
    await app.whenRecorded();
    await look(tab, app.region('Time'));
  }
  await close();

  await open('report');
  await expect.poll(app.drawnTick).toBe(70);
  await look('report', app.region('Time'));
  await close();

  await open('ground');
  await expect.poll(() => app.drawn('triangles')).toBeGreaterThan(0);
  await look('ground', app.region('Inspector'));
  for (const [key, says] of [
    ['r', /Smoothed/],
    ['h', /Rise/],
    ['t', /Visible/],
    ['v', /Height/],
  ]) {
    for (const each of [
      key,
      'p',
      'Control+ArrowRight',
      'Control+ArrowRight',
      'p',
      'Control+ArrowLeft',
      'Control+ArrowLeft',
    ])
      await app.press(each);
    await expect.poll(app.inspectorText).toMatch(says);
    await look(`ground-${key}`, app.region('Inspector'));
  }
  await app.electron.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('provoke').click());
  await app.page.getByText(/"Provoke.*" needs simulated SQL/).waitFor();
  await close();

  await app.drop(scratch()('calm.csv', 't,id,x,y\n0,a,0,0\n1,a,1,0\n2,a,2,0\n'));
  await app.tab('Findings');
  await app.page.getByText(/Nothing was found.*was watched for stalls/).waitFor();
  await look('nothing-found', app.region('Time'));
  expect([faults, app.problems]).toEqual([[], []]);
});
