import { describe, expect, test } from 'vitest';
import { hasShared, shared } from '../support/paths.ts';
import { SHELLS } from '../support/windows.ts';

const RIFT = shared('data/navgrid/summoners-rift-s10.v7.aimesh_ngrid.gz');

/** The mean place, as shares of the view, of the pixels in which one channel far outshines the others. */
async function centreOfColour(app, channel) {
  const png = [...(await app.region('World').screenshot())];
  return app.page.evaluate(
    async ([bytes, strong]) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, image.height);
      let [across, down, count] = [0, 0, 0];
      for (let pixel = 50 * image.width; pixel < data.length / 4; pixel++) {
        if (
          ![0, 1, 2].every(
            (other) => other === strong || data[4 * pixel + strong] > data[4 * pixel + other] + 100,
          )
        )
          continue;
        across += (pixel % image.width) / image.width;
        down += pixel / image.width / image.height;
        count++;
      }
      return { across: across / count, down: down / count };
    },
    [png, channel],
  );
}

describe.for(SHELLS)('in $name', ({ name, available, open }) => {
  test.skipIf(!available || !hasShared)("Summoner's Rift opens alone, unmirrored", async () => {
    const app = await open(RIFT);
    await expect.poll(() => app.drawn('triangles')).toBeGreaterThan(10_000);
    expect(await app.region('Time').count()).toBe(0);
    await app.picture(`rift-${name}`);

    await app.button('Top-down').click();
    await app.press('f');
    await app.settle();
    const [red, blue] = [await centreOfColour(app, 0), await centreOfColour(app, 2)];
    expect([blue.across < 0.45, blue.down > 0.55, red.across > 0.55, red.down < 0.45]).toEqual([
      true,
      true,
      true,
      true,
    ]);
    // The bases lie on the diagonal, so only a point off it can tell x from z.
    const { x, z } = await app.hoverWorld(0.7, 0.8);
    expect([x > 10_000, z < 4000]).toEqual([true, true]);
    expect(app.problems).toEqual([]);
  });
});
