import { expect, test } from 'vitest';
import { centre, gridOf } from '../../../test/support/grids.ts';
import { hasLineOfSight, visibleCells } from './sight.ts';

/** Whether the first cell of a row sees the last. */
const sees = (row, team = 'blue') =>
  hasLineOfSight(gridOf([row]), centre(0, 0), centre(row.length - 1, 0), team);

test.each([
  ['.#.', false, 'a wall'],
  ['.=S.', true, 'a transparent wall and a structure'],
  ['..*', false, 'into brush'],
  ['.*.', false, 'through brush'],
  ['***', true, 'within brush'],
  ['*.*', false, 'from one brush into another'],
  ['*.*.', true, 'out of brush'],
  ['.B.', true, 'through its own gate'],
  ['.R.', false, "through the other team's gate"],
  ['.b.', false, "through a gate's inner strip"],
  ['.bb', true, 'into the strip'],
  ['bb.', true, 'out of the strip'],
])('%s is %s: %s', (row, visible) => {
  expect(sees(row)).toBe(visible);
});

test('sight does not slip past the corner of a wall', () => {
  expect(hasLineOfSight(gridOf(['.#', '..']), centre(0, 0), centre(1, 1), 'none')).toBe(false);
});

test('range limits sight, but either team sees always-visible cells', () => {
  const seen = (team) => [...visibleCells(gridOf(['....#!']), centre(0, 0), team, 2)];
  expect([seen('red'), seen('none')]).toEqual([
    [1, 1, 1, 0, 0, 1],
    [1, 1, 1, 0, 0, 0],
  ]);
});
