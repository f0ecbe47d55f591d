import { existsSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { createWorld, hasMariaDb, startMariaDb } from '../support/mariadb.ts';
import { CAMP, DEMO, scratch } from '../support/paths.ts';
import { browsers, clippedControls, openElectronWith, resize } from '../support/windows.ts';
import { spawn, template } from '../support/worlds.ts';

test.skipIf(!browsers.electron)(
  'it works by keyboard, fits a small screen, asks before closing, and remembers',
  async () => {
    const file = scratch();
    const app = await openElectronWith(file('profile'), CAMP, '--seconds', '60');
    await app.whenRecorded();
    await app.seek(300);
    await app.goTo('Chief 6');
    // A fork brings a banner and a chip, which must fit too.
    await app.button('Kill it now, and run again').click();
    await app.button('Go back').waitFor();
    await app.whenRecorded();
    await app.command('light');
    await expect.poll(() => app.page.locator('html').getAttribute('data-theme')).toBe('light');
    const camera = () => app.page.locator('.world-canvases').getAttribute('data-camera');
    const before = await camera();
    await app.press('q');
    await expect.poll(camera).not.toBe(before);
    await app.press('b');
    await app.page.keyboard.type('Stuck\n');
    expect(await app.page.getByLabel('What is wrong here?').inputValue()).toBe('Stuck');
    for (const zoom of [1.5, 1]) {
      await resize(app, 1280, 720, zoom);
      await expect.poll(() => app.page.evaluate(() => innerWidth)).toBe(Math.floor(1280 / zoom));
      for (const tab of [4, 3, 2, 1]) {
        await app.press(`Control+${tab}`);
        await expect.poll(() => clippedControls(app)).toEqual([]);
      }
      // Playwright would crop a zoomed page.
      const png = await app.electron.evaluate(async ({ BrowserWindow }) =>
        (await BrowserWindow.getAllWindows()[0].capturePage()).toPNG().toString('base64'),
      );
      app.keep(`small-${zoom}.png`, Buffer.from(png, 'base64'));
    }
    await app.electron.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('shortcuts').click());
    await app.page.getByRole('dialog', { name: 'Keyboard shortcuts' }).waitFor();
    await app.picture('shortcuts');
    await app.press('Escape');
    await app.page.getByRole('separator').last().press('ArrowUp');
    const timeHeight = async (each) => Math.round((await each.region('Time').boundingBox()).height / 10);
    const height = await timeHeight(app);

    const close = (response) =>
      app.electron.evaluate(
        ({ BrowserWindow, dialog }, answers) =>
          new Promise((asked) => {
            dialog.showMessageBox = async (_, { message }) => (asked(message), answers);
            dialog.showSaveDialog = async () => answers;
            BrowserWindow.getAllWindows()[0].close();
          }),
        { response, filePath: file('kept.spoor') },
      );
    expect(await close(2)).toBe('Save your work?');
    expect(app.problems).toEqual([]);
    await Promise.all([app.electron.waitForEvent('close'), close(0)]);
    expect(existsSync(file('kept.spoor.notes.json'))).toBe(true);

    const again = await openElectronWith(file('profile'));
    await again.region('Recent').waitFor();
    await again.picture('start');
    expect(await again.page.evaluate(() => [innerWidth, document.documentElement.dataset.theme])).toEqual([
      1280,
      'light',
    ]);
    await again.page.getByRole('button', { name: /^kept.spoor/ }).click();
    await expect.poll(again.drawnTick).toBe(300);
    expect(await timeHeight(again)).toBe(height);
  },
);

test.skipIf(!browsers.electron || !hasMariaDb)(
  'a database opens from the dialog, and its password is kept nowhere',
  async () => {
    const [profile, server] = [scratch(), await startMariaDb()];
    onTestFinished(server.stop);
    server.sql(`${createWorld('world')} INSERT INTO creature (guid, id, map) VALUES (7, 1, 0);
    CREATE USER reader@'127.0.0.1' IDENTIFIED BY 'open sesame'; GRANT SELECT ON world.* TO reader@'127.0.0.1';`);
    const address = `mysql://reader@127.0.0.1:${server.port}/world`;
    const app = await openElectronWith(profile('.'));
    await app.button('Open a database…').click();
    await app.page.getByLabel('Address').fill(address);
    await app.page.getByLabel('Password').fill('wrong');
    await app.button('Connect').click();
    await app.page.getByRole('alert').getByLabel('Password').fill('open sesame');
    await app.picture('database');
    await app.press('Enter');
    await app.whenRecorded();
    await app.goTo('7');
    await expect.poll(app.inspectorText).toContain('guid 7');
    const settings = readFileSync(profile('settings.json'), 'utf8');
    expect([settings.includes(address), settings.includes('sesame'), app.problems]).toEqual([
      true,
      false,
      [],
    ]);
  },
);

test.skipIf(!browsers.electron)(
  'a panel that was stored at zero width opens wide enough to use',
  async () => {
    const profile = scratch();
    profile(
      'settings.json',
      JSON.stringify({ layouts: { columns: { sidebar: 0, world: 100, inspector: 0 } } }),
    );
    const app = await openElectronWith(profile('.'), DEMO, '--seconds', '1');
    for (const name of ['Outline', 'Inspector'])
      await expect.poll(async () => (await app.region(name).boundingBox()).width).toBeGreaterThan(150);
  },
);

test.skipIf(!browsers.electron)(
  "Finder's files open together, and dialogs remember their folder",
  async () => {
    const [profile, file] = [scratch(), scratch()];
    const paths = [file('names.sql', template(1, { name: 'Wolf' })), file('spawns.sql', spawn(5))];
    const app = await openElectronWith(profile('.'));
    await app.region('Examples').waitFor();
    await app.electron.evaluate((electron, all) => {
      for (const path of all) electron.app.emit('open-file', { preventDefault: () => undefined }, path);
    }, paths);
    await app.whenRecorded();
    await app.goTo('5');
    await expect.poll(app.inspectorText).toContain('Wolf');

    const startingPath = (id) =>
      app.electron.evaluate(
        ({ dialog, Menu }, [item, filePath]) =>
          new Promise((asked) => {
            dialog.showOpenDialog = async (_, { defaultPath }) => (asked(defaultPath), { filePaths: [] });
            dialog.showSaveDialog = async (_, { defaultPath }) => (asked(defaultPath), { filePath });
            Menu.getApplicationMenu().getMenuItemById(item).click();
          }),
        [id, file('run.spoor')],
      );
    await startingPath('save');
    await app.page.getByRole('heading', { name: 'run.spoor' }).waitFor();
    expect([await startingPath('open'), await startingPath('save')]).toEqual([
      file('.'),
      file('recording.spoor'),
    ]);
  },
);
