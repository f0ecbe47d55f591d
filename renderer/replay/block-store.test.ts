import { expect, test, vi } from 'vitest';
import { BlockStore } from './block-store.ts';

test('of many seeks only the first and the latest are loaded, and then its neighbours', async () => {
  const loaded = [];
  const load = async (tick) => {
    const firstTick = tick - (tick % 10);
    loaded.push(firstTick);
    return { firstTick, lastTick: firstTick + 9 };
  };
  const store = new BlockStore(load, vi.fn<() => void>(), expect.fail);
  for (const tick of [105, 205, 305, 405]) store.want(tick, tick - 10, tick + 10);
  await expect.poll(() => loaded).toEqual([100, 400, 410, 390]);
});
