import { describe, expect, test } from 'vitest';
import { withDamaged } from '../support/damage.ts';
import { scratch } from '../support/paths.ts';
import { ONE_SHELL } from '../support/windows.ts';
import { plan, recordToBytes, spawn } from '../support/worlds.ts';

describe.for(ONE_SHELL)('in $name', ({ name, available, open }) => {
  test.skipIf(!available)('a damaged block is a gap, and the ticks after it show', async () => {
    const sql = [1, 2, 3].map((guid) => spawn(guid, { movement: 1, radius: 9 })).join('');
    const sound = await recordToBytes(plan(sql, { seconds: 100 }));
    const bytes = await withDamaged(await withDamaged(sound, 'frames', 1), 'events', 3);
    const app = await open(scratch()('run.spoor', bytes));
    await expect
      .poll(() => app.page.getByText('Damaged', { exact: true }).getAttribute('title'))
      .toBe('Lost: ticks 200 to 399; the events of ticks 600 to 799');
    await app.goTo('1');
    await app.seek(250);
    await app.page.getByText('The recording has lost this tick').waitFor();
    await app.picture(`gap-${name}`);
    await app.seek(450);
    await expect.poll(app.inspectorText).toMatch(/wander/i);
    expect(await app.page.getByRole('alert').count()).toBe(0);
  });
});
