// Values that make no sense in their column.
import type { RuleTable } from '../base/findings.ts';
import { formatNumber } from '../base/text.ts';
import type { ContentRow } from '../content/rows/rows.ts';
import { GROUP_FLAGS } from '../content/world/groups.ts';
import { PI, wrapAngle } from '../math/trig.ts';
import type { LintCheck, Linter } from './linter.ts';

const RULES = {
  degrees: [
    'warning',
    'An orientation is in degrees',
    'It faces another way than was meant. Give it in radians.',
  ],
  'odd-value': [
    'warning',
    'A value makes no sense in its column',
    'It does not do what the number suggests. Check its unit, and whether the row has slipped by a column.',
  ],
} satisfies RuleTable;
type Lint = Linter<keyof typeof RULES>;

/** Sniffed angles go a little over a turn. */
const MAX_ANGLE = 4 * PI;
const NO_TURN = 100;
const MAX_WANDER_YARDS = 200;
/** A wait of a few milliseconds is there to make a walker turn, and one of 100 is the usual. Between, seconds were meant. */
const WAIT_IN_SECONDS = [10, 60];
const KNOWN_GROUP_FLAGS = 2 * Math.max(...Object.values(GROUP_FLAGS)) - 1;

function checkAngle(lint: Lint, row: ContentRow, id: number, label: string): void {
  const angle = row.number('orientation');
  if (Math.abs(angle) <= MAX_ANGLE || Math.abs(angle) > 360 || angle === NO_TURN) return;
  const radians = formatNumber(wrapAngle((angle * PI) / 180), 3);
  lint.report(
    'degrees',
    row,
    [id],
    `${label} has the orientation ${formatNumber(angle)}, which as degrees is ${radians}`,
  );
}

function lintValues(lint: Lint): void {
  const { rows, definitions } = lint;
  const odd = (row: ContentRow, id: number, text: string | false): void =>
    void (text && lint.report('odd-value', row, [id], text));
  for (const { guid, source, home, wanderRadius, movement } of lint.haunts.creatures) {
    const row = rows.find(source);
    if (!row) continue;
    checkAngle(lint, row, guid, `guid ${guid}`);
    odd(
      row,
      guid,
      movement === 'wander' &&
        wanderRadius > MAX_WANDER_YARDS &&
        `guid ${guid} wanders within ${wanderRadius} yd`,
    );
    odd(
      row,
      guid,
      home.x === home.y &&
        Math.abs(home.x) > MAX_WANDER_YARDS &&
        !Number.isInteger(home.x) &&
        `guid ${guid} has the same x and y`,
    );
  }
  for (const { id, nodes } of definitions.paths.values()) {
    const [table, owner] = id.split('/');
    for (const { point, waitMs, source, scriptId } of nodes) {
      const [row, label] = [waitMs > 0 && rows.find(source), `point ${point} of ${table} ${owner}`];
      if (!row) continue;
      checkAngle(lint, row, Number(owner), label);
      const isSeconds = waitMs >= WAIT_IN_SECONDS[0] && waitMs <= WAIT_IN_SECONDS[1] && scriptId === 0;
      odd(row, Number(owner), isSeconds && `${label} waits ${waitMs} milliseconds`);
      odd(
        row,
        Number(owner),
        scriptId === 0 &&
          definitions.scripts.has(`creature_movement/${waitMs}`) &&
          waitMs % 100 > 0 &&
          waitMs > 1000 &&
          `${label} waits ${waitMs} ms, which is the id of a script`,
      );
    }
  }
  for (const row of rows.table('spawn_group')) {
    const [id, flags] = row.numbers('Id', 'Flags');
    odd(row, id, flags > 2 * KNOWN_GROUP_FLAGS + 1 && `group ${id} has the flags ${flags}`);
  }
  for (const table of ['spawn_group_spawn', 'spawn_group_entry', 'pool_creature'])
    for (const row of rows.table(table)) {
      const [id, chance] = [row.number('Id', 'guid'), row.number('Chance')];
      odd(row, id, (chance > 100 || chance < 0) && `${row.ref} has the chance ${chance}`);
    }
}

export const VALUE_CHECKS: LintCheck = { rules: RULES, run: lintValues };
