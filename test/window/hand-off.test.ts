import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { json } from '../support/cli.ts';
import { DEMO, scratch } from '../support/paths.ts';
import { ONE_SHELL } from '../support/windows.ts';

const textOf = (locator) => () => locator.innerText();

describe.for(ONE_SHELL)('in $name', ({ name, available, open }) => {
  test.skipIf(!available)(
    'a game streams a stall: see it live, scrub back, and open the finding',
    async () => {
      const app = await open();
      await app.button('Listen to a game…').click();
      await app.picture(`listen-${name}`);
      const game = await app.listenToGame();
      await app.picture(`live-${name}`);
      await app.seek(40);
      await app.tab('Findings');
      await app.page.getByRole('button', { name: /stalled.*Birch/ }).click();
      await expect.poll(app.inspectorText).toMatch(/Birch[^]*push on/);
      await expect.poll(async () => Math.abs((await app.drawnTick()) - 120)).toBeLessThan(10);
      await app.seek(200);
      await app.tab('State');
      await expect.poll(app.inspectorText).toMatch(/stamina\s+90/);
      await app.page.getByRole('button', { name: 'Plot stamina' }).click();
      await expect
        .poll(() => app.page.locator('.timeline canvas').getAttribute('data-lanes'))
        .toContain('stamina');
      await app.picture(`trace-${name}`);
      // It needs a simulation, which a trace does not hold.
      expect(await app.page.getByRole('tab', { name: 'Why not' }).count()).toBe(0);

      game.stdin.write('\n');
      await app.whenRecorded();
      expect(await app.drawnTick()).toBe(200);
      await app.seek(599);
      expect(await app.page.locator('.toolbar').innerText()).not.toContain('Incomplete');
      expect(app.problems).toEqual([]);
    },
  );

  test.skipIf(!available)(
    'triage: from a truncated recording to the row, and to a clip that opens at its bookmark',
    async () => {
      const file = scratch();
      json('run', DEMO, '--seconds', 120, '-o', file('whole.spoor'));
      const whole = readFileSync(file('whole.spoor'));
      const app = await open();
      await app.region('Examples').waitFor();
      await app.drop(file('cut.spoor', whole.subarray(0, whole.length - 20_000)));
      const time = app.region('Time');
      await app.page.getByText('Incomplete').waitFor();
      await time.getByRole('button', { name: /route-failed/ }).click();
      await app.region('Inspector').getByRole('button', { name: 'hollow.sql:203' }).click();
      await expect.poll(() => app.page.getByLabel('PositionY', { exact: true }).inputValue()).toBe('24');

      await app.button('Bookmark it').first().click();
      await time.getByLabel('Name').fill('<b>Rock</b>');
      await app.press('Enter');
      await app.page.mouse.move(...(await app.worldPoint(0.5, 0.5)));
      await app.page.mouse.wheel(0, 300);
      await app.settle();
      await app.button('Give it this view').click();
      const camera = () => app.page.locator('.world-canvases').getAttribute('data-camera');
      const pose = await camera();
      await app.picture(`notes-${name}`);
      // A browser has only uploaded a copy.
      await expect
        .poll(
          () => !app.electron || readFileSync(file('cut.spoor.notes.json'), 'utf8').includes('<b>Rock</b>'),
        )
        .toBe(true);
      const report = (await app.download('Save a report')).toString();
      expect(report).toMatch(/&#60;b&#62;Rock[^]*data:image\/jpeg/);
      app.keep('report.html', report);

      const clip = scratch()('clip.spoor', await app.download('Save a clip'));
      // Look away, so that only the clip can bring the bookmark's view back.
      await app.seek(500);
      await app.press('Escape');
      await app.press('q');
      await expect.poll(camera).not.toBe(pose);
      await app.drop(clip);
      // Notes on an upload are not saved, so a browser asks first.
      if (!app.electron) await app.button('Go on').click();
      await app.page.getByText('Incomplete').waitFor({ state: 'detached' });
      await expect.poll(() => time.getByLabel('Name').inputValue()).toBe('<b>Rock</b>');
      await expect.poll(app.drawnTick).toBe(47);
      await expect.poll(camera).toBe(pose);
      await expect.poll(app.inspectorText).toContain('Elder');
      expect(app.problems).toEqual([]);
    },
  );

  test.skipIf(!available)('a bad line of a trace is named, and can be skipped', async () => {
    const trace = scratch()('walk.csv', 't;id;x;y\n0;a;1,5;2\n0,1;a;left;2\n0,2;a;2,5;2\n');
    const app = await open(trace);
    await expect.poll(textOf(app.page.getByRole('alert'))).toMatch(/walk.csv:3: x is "left"/);
    await app.button('Skip bad lines').click();
    await app.whenRecorded();
    await app.tab('Notices');
    await expect.poll(textOf(app.region('Time'))).toContain('walk.csv:3');
    await app.button('Trace, in units').click();
    await app.page.getByRole('combobox', { name: 'Unit', exact: true }).selectOption('m');
    await app.button('Read it again').click();
    await app.button('Trace, in m').click();
    await app.page.getByLabel('Columns').fill('nonsense');
    await app.button('Read it again').click();
    await expect.poll(textOf(app.page.getByRole('alert'))).toContain('columns');
    expect(app.problems).toEqual([]);
  });
});
