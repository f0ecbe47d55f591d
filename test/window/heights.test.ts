import { decode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { heightMapsOf } from '../support/height-maps.ts';
import { DEMO, hasShared, scratch, shared, TERRAIN, ZULGURUB } from '../support/paths.ts';
import { ONE_SHELL } from '../support/windows.ts';

const SIDE = 129;
/** A tower in a corner puts the middle height far above the plain. */
const PLAIN = Array.from({ length: SIDE * SIDE }, (_, i) => (i % SIDE < 3 && i < 3 * SIDE ? 60 : 0));

describe.for(ONE_SHELL)('in $name', ({ name, available, open }) => {
  test.skipIf(!available)(
    'the scale bar is true of the ground at three zooms, and the scale can be changed',
    async () => {
      const [{ bytes }] = heightMapsOf(SIDE, PLAIN);
      const app = await open(scratch()('plain.png', bytes));
      await expect.poll(() => app.drawn('triangles')).toBeGreaterThan(0);
      const scales = [];
      for (let zoom = 0; zoom < 3; zoom++) {
        const [[left], [right]] = [await app.worldPoint(0.4, 0.5), await app.worldPoint(0.6, 0.5)];
        const [a, b] = [await app.hoverWorld(0.4, 0.5), await app.hoverWorld(0.6, 0.5)];
        scales.push(await app.drawn('scale'));
        expect(Math.abs((scales[zoom] * (right - left)) / Math.hypot(a.x - b.x, a.y - b.y) - 1)).toBeLessThan(
          0.05,
        );
        await app.hoverWorld(0.5, 0.5);
        await app.page.mouse.wheel(0, -600);
        await expect.poll(() => app.drawn('scale')).toBeLessThan(0.9 * scales[zoom]);
      }

      await app.page.getByLabel('Origin x').fill('1,200');
      await app.press('Enter');
      await expect
        .poll(async () => (await app.hoverWorld(0.5, 0.5).catch(() => ({}))).x)
        .toBeGreaterThan(1200);
    },
  );

  test.skipIf(!available || !hasShared)(
    'a real height map has sight, routes and a legend in its saved view',
    async () => {
      const app = await open(shared('data/heights/luxembourg-nodata.tif'));
      await expect.poll(() => app.drawn('triangles')).toBeGreaterThan(0);
      expect(await app.page.getByLabel('Legend').innerText()).toMatch(/No value\s+3,942/);
      await app.button('Sight').click();
      await app.clickWorld(0.5, 0.55);
      await expect.poll(app.inspectorText).toMatch(/Visible\s+[1-9]/);
      await app.button('Route').click();
      await app.clickWorld(0.47, 0.5);
      await app.clickWorld(0.52, 0.65);
      await expect.poll(app.inspectorText).toMatch(/complete[^]*Rise/);
      await app.picture(`luxembourg-${name}`);
      const { data, width, channels } = decode(await app.download('Save the view as PNG'));
      const swatches = [0, 1, 2, 3].map((row) =>
        data
          .slice(channels * ((31 + 16 * row) * width + 15))
          .slice(0, 3)
          .join(),
      );
      expect(new Set(swatches).size).toBe(4);
    },
  );

  test.skipIf(!available)('a heat map shows where time was spent', async () => {
    const app = await open(DEMO);
    await app.whenRecorded();
    await app.page.getByText('Heat map', { exact: true }).click();
    for (const [title, result] of [
      ['Deaths', /Deaths/],
      ['Stalls', /Stalls/],
      ['Time spent', /Time spent: 0\s+[\d.]+ s/],
    ]) {
      await app.button(title).click();
      await expect.poll(() => app.page.getByLabel('Heat', { exact: true }).innerText()).toMatch(result);
    }
    await app.picture(`heat-${name}`);
  });

  test.skipIf(!available || !hasShared)('go-to lands on the ground', async () => {
    const app = await open(ZULGURUB, TERRAIN);
    await app.whenRecorded();
    await app.goTo('-11916 -1230');
    await expect.poll(app.inspectorText).toContain('77.2');
  });
});
