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
      await expect.poll(app.cameraX).toBeGreaterThan(1200);
      expect((await app.hoverWorld(0.5, 0.5)).x).toBeGreaterThan(1200);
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

  test.skipIf(!available)(
    'under a height clip, the pointer finds the ground behind what is cut away',
    async () => {
      const ridge = PLAIN.map((_, i) => (Math.abs(Math.floor(i / SIDE) - 85) < 6 ? 40 : 0));
      const app = await open(scratch()('ridge.png', heightMapsOf(SIDE, ridge)[0].bytes));
      await expect.poll(() => app.drawn('triangles')).toBeGreaterThan(0);
      const place = await app.onScreen({ x: 64, y: 60, z: 0 });
      const heightThere = async () => {
        await app.page.mouse.move(...place, { steps: 2 });
        await app.page.mouse.move(place[0] + 1, place[1]);
        await app.settle();
        return Number(/z (\S+)/.exec(await app.page.locator('.cursor').innerText())[1]);
      };
      expect(await heightThere()).toBeGreaterThan(5);
      await app.page.getByLabel('Height clip').fill('5');
      await expect.poll(heightThere).toBe(0);
    },
  );

  test.skipIf(!available || !hasShared)(
    'a dungeon opens on its rooms, and a grid joins its mesh',
    async () => {
      const tiles = ['maps/0363232.map', 'maps/0363233.map', 'mmaps/0363232.mmtile', 'mmaps/0363233.mmtile'];
      const app = await open(...tiles.map((name) => shared('data/terrain', name)));
      expect(await app.page.getByLabel('Surface').isChecked()).toBe(false);
      await app.picture(`deadmines-${name}`);
      await app.drop(shared('data/navgrid/old-summoners-rift.aimesh'));
      await app.page.getByLabel('Surface').waitFor({ state: 'detached' });
      await app.drop(shared('data/navgrid/old-summoners-rift.v3.aimesh_ngrid.gz'));
      await app.page.getByLabel('Ground layer').selectOption('mesh-difference');
      await app.button('90.166 higher').click();
      await expect.poll(app.inspectorText).toContain('5896.1');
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
