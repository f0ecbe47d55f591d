import { expect, test } from 'vitest';
import { imported } from '../../../test/support/traces.ts';
import { heatMap } from './heat-map.ts';

test('a square has the time that was spent in it, floor by floor, or the times that something happened', async () => {
  const places = [
    [1, 0],
    [1, 0],
    [1, 0],
    [1, 9],
    [11, 9],
    [11, 9],
  ];
  const { recording } = await imported(places.map(([x, z], t) => ({ t, id: 'a', x, y: 1, z, alive: t < 4 })));
  expect(await heatMap(recording, { expression: 't >= 0', size: 2 })).toEqual([
    { x: 1, y: 1, z: 0, value: 3 },
    { x: 1, y: 1, z: 9, value: 1 },
    { x: 11, y: 1, z: 9, value: 2 },
  ]);
  expect(
    await heatMap(recording, { expression: 'changed(alive) and not alive', size: 2, countsTimes: true }),
  ).toEqual([{ x: 11, y: 1, z: 9, value: 1 }]);
});
