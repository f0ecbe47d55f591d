import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { json } from '../support/cli.ts';
import { DEMO, hasShared, isThorough, scratch, shared, ZULGURUB } from '../support/paths.ts';
import { ONE_SHELL, SHELLS } from '../support/windows.ts';
import { spawn } from '../support/worlds.ts';

/** Opens a file through the Open button. Electron's native dialog is the one thing that is answered for it. */
async function choose(app, path) {
  await app.electron?.evaluate(({ dialog }, filePath) => {
    dialog.showOpenDialog = async () => ({ filePaths: [filePath] });
  }, path);
  const chooser = !app.electron && app.page.waitForEvent('filechooser');
  await app.button('Open…').click();
  if (chooser) await (await chooser).setFiles(path);
}

async function save(app, path) {
  await app.electron?.evaluate(({ dialog }, filePath) => {
    dialog.showSaveDialog = async () => ({ filePath });
  }, path);
  const download = !app.electron && app.page.waitForEvent('download');
  await app.button('Save recording…').click();
  if (download) await (await download).saveAs(path);
}

const title = (app) => app.page.getByRole('heading', { level: 1 }).innerText();

describe.for(SHELLS)('in $name', ({ name, available, open }) => {
  test.skipIf(!available || !hasShared)(
    "Zul'Gurub: scrub, pick a patroller, read its decision and source line",
    async () => {
      const app = await open(ZULGURUB);
      await app.whenRecorded();
      expect(await app.inspectorText()).toContain('with 20 formations');
      await app.scrubTo(0.5);
      await expect.poll(async () => Math.abs((await app.drawnTick()) - 1500)).toBeLessThan(20);

      await app.goTo('3090148');
      await app.press('Escape');
      await expect.poll(app.inspectorText).toContain('This run');
      await app.clickWorld(0.5, 0.5);
      await expect
        .poll(app.inspectorText)
        .toMatch(/guid 3090148[^]*Walks to point \d+[^]*patrols \d+ points[^]*leads group 3090002/);
      const decision = app.page.getByRole('article', { name: 'Which AI controls it?' });
      expect(await decision.innerText()).toContain('BasicAI by rule 9');
      expect(await decision.getByRole('listitem').count()).toBe(10);
      await app.picture(`zulgurub-${name}`);

      await app.tab('Source');
      const row = await app.page.getByRole('article', { name: 'creature', exact: true }).innerText();
      const line = Number(/309_zulgurub.sql:(\d+)/.exec(row)[1]);
      expect(readFileSync(ZULGURUB, 'utf8').split('\n')[line - 1]).toMatch(/^\(@CGUID\+0*148, 11350, 309/);
      expect(app.problems).toEqual([]);
    },
  );

  test.skipIf(!available)(
    'files open by dialog and by drop, and a bad one leaves the open one alone',
    async () => {
      const file = scratch();
      const app = await open();
      await choose(app, file('first.sql', spawn(1, { movement: 1, radius: 5 })));
      await app.whenRecorded();

      await app.drop(file('cut.sql', `${spawn(1)}INSERT INTO creature VALUES (2,`));
      expect(await app.page.getByRole('alert').innerText()).toMatch(/cut.sql:3: the file is cut off/);
      expect(await title(app)).toBe('first.sql');
      await app.seek(2500);

      await app.drop(file('two-maps.sql', spawn(1) + spawn(2, { map: 9 })));
      await app.page.getByRole('button', { name: /^Map 9/ }).click();
      await expect.poll(() => title(app)).toBe('two-maps.sql');
      expect(await app.page.getByRole('alert').count()).toBe(0);
    },
  );

  test.skipIf(!available)("a saved run has Node's hash, and opens again at its top finding", async () => {
    const file = scratch();
    const app = await open(DEMO, '--seconds', '90');
    await app.whenRecorded();
    await save(app, file('saved.spoor'));
    const { hash } = json('run', DEMO, '--seconds', 90, '-o', file('node.spoor'));
    expect(json('info', file('saved.spoor'))).toMatchObject({ hash, complete: true });
    expect(json('verify', file('saved.spoor')).equal).toBe(true);

    await choose(app, file('saved.spoor'));
    await expect.poll(app.inspectorText).toMatch(/Elder[^]*Finds no whole route/);
    await app.button('Play').waitFor();
    await app.seek(900);
    await app.press('Escape');
    await expect.poll(app.inspectorText).toContain(hash);
  });

  test.skipIf(!available)('the page has no Node, and may not run inline code', async () => {
    const { page } = await open();
    await page.getByText('Drop files here').waitFor();
    const probe = await page.evaluate(() => {
      document.head.append(
        Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }),
      );
      return [typeof require, typeof process, typeof window.ran];
    });
    expect(probe).toEqual(['undefined', 'undefined', 'undefined']);
  });
});

describe.for(ONE_SHELL)('in $name', ({ name, available, open }) => {
  test.skipIf(!available)('it scrubs while it records, and keeps what it has when stopped', async () => {
    const app = await open(
      scratch()('long.scenario.yaml', `inputs: [${join(DEMO, '../hollow.sql')}]\nseconds: 600000`),
    );
    await expect.poll(app.drawnTick).toBeGreaterThan(0);
    await app.seek(150);
    await app.seek(20);
    await app.button('Stop').click();
    await app.page.getByText('Incomplete').waitFor();
    await app.press('End');
    await expect.poll(app.drawnTick).toBeGreaterThan(150);
  });

  test.skipIf(!available)('a crowd takes no more draw calls than a few', async () => {
    const [file, app] = [scratch(), await open()];
    await app.region('Examples').waitFor();
    const crowdOf = async (count) => {
      const place = (i) => ({ x: (2000 * (i % 7)) / 6, y: (2000 * i) / count });
      await app.drop(
        file(`${count}.sql`, Array.from({ length: count }, (_, i) => spawn(i + 1, place(i))).join('')),
      );
      await expect.poll(app.inspectorText).toContain(`${count} in the world`);
      // From this far, each is two triangles.
      await expect.poll(() => app.drawn('triangles')).toBe(2 * count);
      return app.drawn('calls');
    };
    expect(await crowdOf(1500)).toBe(await crowdOf(15));
  });

  test.skipIf(!available)(
    'the demo opens playing, and a tick looks the same however it is reached',
    async () => {
      const app = await open(DEMO, '--seconds', '90');
      await expect.poll(app.drawnTick).toBeGreaterThan(2);
      await app.whenRecorded();
      await app.seek(0);
      await app.goTo('42');
      await app.tab('State');

      const look = async () => {
        await expect.poll(app.drawnTick).toBe(399);
        // Trails come from the blocks before this one, which load just after it.
        await app.page.waitForTimeout(600);
        const world = await app.region('World').screenshot();
        return { text: await app.inspectorText(), world: world.toString('base64') };
      };
      /** Plays across a block boundary, and steps what is left. */
      const playFrom = async (start, key) => {
        await app.seek(start);
        await app.press(key);
        await expect.poll(async () => Math.sign((await app.drawnTick()) - 399)).toBe(Math.sign(399 - start));
        await app.press('k');
        for (
          let tick = Number(await app.page.getByLabel('Tick', { exact: true }).inputValue());
          tick !== 399;
        ) {
          await app.press(tick < 399 ? 'ArrowRight' : 'ArrowLeft');
          tick += Math.sign(399 - tick);
        }
        return look();
      };
      await app.seek(399);
      const sought = await look();
      for (const played of [await playFrom(385, 'l'), await playFrom(415, 'j')]) {
        expect(played.text).toBe(sought.text);
        expect(played.world === sought.world).toBe(true);
      }

      const lost = await app.region('World').locator('canvas').first().elementHandle();
      await lost.evaluate((canvas) =>
        canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext(),
      );
      await lost.waitForElementState('hidden');
      expect((await look()).world === sought.world).toBe(true);

      const [decoder] = app.page.workers();
      await Promise.all([
        decoder.waitForEvent('close'),
        decoder.evaluate(() => void setTimeout(() => globalThis.crash())),
      ]);
      await app.seek(850);
      expect(app.page.workers()).toHaveLength(1);
      await expect.poll(app.inspectorText).not.toBe(sought.text);
      expect(app.problems).toEqual([]);
    },
  );

  test.skipIf(!available)('events, links and cameras share one selection and one playhead', async () => {
    const app = await open(DEMO, '--seconds', '90');
    await app.whenRecorded();
    await app.seek(0);
    await app.page.getByPlaceholder('Filter by name or guid').fill('cour');
    await app.page.getByRole('treeitem', { name: /Courier/ }).click();
    await app.press('.');
    await expect.poll(app.inspectorText).toMatch(/Starts its wait task[^]*demo.scenario.yaml:\d+/);
    await app.tab('Events');
    await app.page.getByLabel('Events').getByRole('button', { name: '00:04.1 · 41' }).click();
    await expect.poll(app.inspectorText).toContain('Starts its patrol task');

    await app.button('Follow the selection').click();
    await app.seek(200);
    await app.press('Escape');
    await app.clickWorld(0.5, 0.5);
    await expect.poll(app.inspectorText).toContain('guid 90');
    expect(app.problems).toEqual([]);
  });

  // The workflows fork in the same way.
  test.skipIf(!available || !isThorough)(
    'killing a leader runs again from that moment, with a follower leading',
    async () => {
      const app = await open(DEMO, '--seconds', '90');
      await app.whenRecorded();
      await app.seek(300);
      await app.goTo('20');
      await app.button('Kill it now, and run again').click();
      await expect.poll(app.inspectorText).toMatch(/Dies by intervention[^]*kills Caravan Master 20/);
      await app.whenRecorded();
      await app.seek(400);
      await app.region('Inspector').getByRole('button', { name: 'group 2' }).first().click();
      await app.tab('State');
      await expect
        .poll(app.inspectorText)
        .toMatch(/4 of 5[^]*Pack Mule 21\s+slot 0[^]*Caravan Master 20\s+back in 01:50/);
      await app.picture(`succession-${name}`);
      expect(app.problems).toEqual([]);
    },
  );

  test.skipIf(!available || !hasShared)(
    'a file whose groups all wait says so, and offers its script',
    async () => {
      const app = await open(shared('data/cmangos/Updates/4795_WDB-5776_q.1090.sql'));
      await app.page.getByText('Nothing has spawned, because the groups here wait for worldstates').waitFor();
      await app.picture(`waves-${name}`);
      await app.page.getByRole('button', { name: /^Start script 1090/ }).click();
      const onwards = app.page.getByRole('button', { name: /Go to the next spawn/ });
      await onwards.waitFor();
      await app.whenRecorded();
      await onwards.click();
      await expect.poll(app.drawnTick).toBe(171);
      await app.page.getByText('Nothing has spawned').waitFor({ state: 'detached' });
      for (const [tick, present] of [
        [170, 0],
        [171, 3],
        [1101, 4],
      ]) {
        await app.seek(tick);
        await expect.poll(app.inspectorText).toContain(`${present} in the world`);
      }
    },
  );
});
