import { describe, expect, test } from 'vitest';
import { SKIRMISH } from '../support/paths.ts';
import { ONE_SHELL } from '../support/windows.ts';

describe.for(ONE_SHELL)('in $name', ({ name, available, open }) => {
  test.skipIf(!available)('a skirmish shows its groups, stacks, Lua and economy', async () => {
    const app = await open(SKIRMISH);
    const lanes = () => app.page.locator('.timeline canvas').getAttribute('data-lanes');
    await app.whenRecorded();
    await app.seek(1975);
    const plain = await app.drawn('triangles');
    await app.page.getByLabel('Defence matrix').check();
    await expect.poll(() => app.drawn('triangles')).toBeGreaterThan(plain);
    await app.page.getByRole('treeitem', { name: 'Team West' }).click();
    await expect.poll(lanes).toBe('metal,metal a second,energy,energy a second');
    await app.picture(`skirmish-${name}`);

    await app.seek(1611);
    await app.goTo('Founder 4');
    await expect
      .poll(app.inspectorText)
      .toMatch(
        /Is told to move[^]*RetreatModule.lua:\d+[^]*Group 5 starts Retreat \(EMERGENCY\), pre-empting Reclaim/,
      );
    await expect.poll(lanes).toMatch(/emergency,reactive,proactive/);
    await app.tab('Lua');
    await expect
      .poll(app.inspectorText)
      .toMatch(
        /Retreat \(EMERGENCY\)[^]*hitAt\s+16\d\d[^]*Retreat.Update[^]*GetCurrSimFrame\(\) → 1611\s+RetreatModule.lua:\d+/,
      );
    await app.picture(`lua-${name}`);

    await app.goTo('Tank 33');
    await app.tab('Why');
    await expect
      .poll(app.inspectorText)
      .toMatch(
        /Which group does it join\?[^]*its type is BUILDER_MOBILE.*, against the unit's OFFENSE_MOBILE/,
      );
    await app.tab('Events');
    await app.press('Escape');
    await app.page.getByLabel('Type of event').selectOption('print');
    await expect
      .poll(() => app.page.getByLabel('Events', { exact: true }).innerText())
      .toMatch(/Prints "builder 4 is under fire"\s+RetreatModule.lua:\d+/);
    expect(app.problems).toEqual([]);
  });
});
