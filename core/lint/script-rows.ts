// CMaNGOS's script rows, each by itself: what the loader refuses, and what the command does not read.
import { groupBy } from '../base/collections.ts';
import type { RuleTable } from '../base/findings.ts';
import { flagsIn } from '../content/behaviour/action.ts';
import { ALL_DATA_FLAGS, CMANGOS_DATA_FLAGS } from '../content/dialects/cmangos-commands.ts';
import { partOf } from '../content/dialects/dialect.ts';
import { CMANGOS_COMMAND_NAMES } from '../content/dialects/vocabulary.ts';
import type { ContentRow } from '../content/rows/rows.ts';
import type { LintCheck, Linter } from './linter.ts';

const RULES = {
  'step-dropped': [
    'error',
    "The server drops a script's step",
    'The script goes on without it. Mend the value.',
  ],
  'unread-value': [
    'warning',
    'A step has a value that its command does not read',
    'It does something else than was meant. Count its values against the list of columns.',
  ],
  'misfiled-step': [
    'warning',
    "A step lies among another script's",
    'That script lacks this step. Give it the id of the rows around it.',
  ],
} satisfies RuleTable;
type Lint = Linter<keyof typeof RULES>;

const LAST_COMMAND = 60;
const MEETING_STONE = 200;
/** The commands that have an option, flag 8. */
const HAVE_OPTIONS = [3, 10, 13, 15, 17, 20, 23, 24, 31, 34, 36, 37, 39, 41, 46];
/** The commands that read none of the three `datalong`s, those that read one, and those that read two. */
const READS: number[][] = [
  [26, 50],
  [0, 1, 18, 21, 25, 28, 32],
  [14, 15, 22, 29, 45, 48],
];
const LONGS = ['datalong', 'datalong2', 'datalong3'];

const COMMANDS: Record<number, (longs: number[], row: ContentRow) => string | false> = {
  0: ([template], row) => template === 0 && row.number('dataint') === 0 && 'it has no text',
  9: ([guid], row) => guid === 0 && row.number('buddy_entry') === 0 && 'it names no gameobject',
  10: ([entry]) => entry === 0 && 'it summons entry 0',
  15: ([spell]) => spell === 0 && 'it casts spell 0',
  17: ([, count]) => count === 0 && 'it gives 0 items',
  20: ([type]) => type > 4 && type !== 15 && type !== 18 && `there is no movement type ${type}`,
  27: ([state]) =>
    (state === 0 || state > 15 || (state & 3) === 3 || (state & 12) === 12) &&
    `there is no lock state ${state}`,
  28: ([state]) => state > 9 && `there is no stand state ${state}`,
  31: ([entry, radius]) => entry > 0 && radius === 0 && 'it searches within 0 yd',
  44: ([entry]) => entry === 0 && 'it changes to entry 0',
  45: ([id, template]) => id === 0 && template === 0 && 'it names no relay script',
};

function whyDropped(row: ContentRow): string | false {
  const [command, bits, entry, radius] = row.numbers('command', 'data_flags', 'buddy_entry', 'search_radius');
  const flags = flagsIn(bits, CMANGOS_DATA_FLAGS);
  const isByEntry = !flags.buddyByGuid && !flags.buddyByGroup && !flags.buddyByStringId && !flags.buddyByPool;
  return (
    (command > LAST_COMMAND && command !== MEETING_STONE && `there is no command ${command}`) ||
    (bits > ALL_DATA_FLAGS && `there are no data_flags ${bits}`) ||
    (entry > 0 && isByEntry && radius === 0 && 'it looks for its buddy within 0 yd') ||
    (!!flags.option && !HAVE_OPTIONS.includes(command) && 'its command has no use for flag 8') ||
    (!!flags.buddyAsTarget &&
      isByEntry &&
      !flags.buddyIsObject &&
      entry === 0 &&
      'flag 1 asks for a buddy, and it names none') ||
    (COMMANDS[command]?.(row.numbers(...LONGS), row) ?? false)
  );
}

function unreadIn(row: ContentRow): string | undefined {
  const longs = READS.findIndex((commands) => commands.includes(row.number('command')));
  return longs < 0 ? undefined : LONGS.slice(longs).find((column) => row.number(column) !== 0);
}

function checkScript(lint: Lint, id: number, steps: ContentRow[]): void {
  const kindOf = (row: ContentRow): string => row.numbers('command', 'datalong').join();
  const slipped = new Map(steps.flatMap((row) => (unreadIn(row) ? [[kindOf(row), row]] : [])));
  for (const row of steps) {
    const [command, dropped, model] = [row.number('command'), whyDropped(row), slipped.get(kindOf(row))];
    const label = `a step of script ${id} (command ${command}, ${partOf(CMANGOS_COMMAND_NAMES, command) ?? 'unknown'})`;
    const column = unreadIn(row);
    if (dropped) lint.report('step-dropped', row, [id], `${label} is dropped: ${dropped}`);
    else if (column)
      lint.report(
        'unread-value',
        row,
        [id],
        `${label} has ${row.number(column)} in ${column}, which it does not read`,
      );
    else if (model)
      lint.report(
        'unread-value',
        row,
        [id],
        `${label} has the datalong ${row.number('datalong')}, like one whose values have slipped`,
      );
  }
}

/** The rows are in the order that they were written in. */
function checkFiling(lint: Lint, rows: ContentRow[]): void {
  rows.forEach((row, i) => {
    const [before, after] = [rows[i - 1], rows[i + 1]];
    if (!before || !after) return;
    const [id, around] = [row.number('id'), before.number('id')];
    const delays = [before, row, after].map((each) => each.number('delay'));
    const isBetween = delays[0] <= delays[1] && delays[1] <= delays[2] && delays[1] > 0;
    if (id !== around && around === after.number('id') && isBetween && before.createdIn === after.createdIn)
      lint.report(
        'misfiled-step',
        row,
        [id, around],
        `a step of script ${id} lies between two of script ${around}, and so does its delay`,
      );
  });
}

function lintScriptRows(lint: Lint): void {
  for (const table of Object.keys(lint.rows.stored.tables).filter((name) =>
    name.startsWith('dbscripts_on_'),
  )) {
    const rows = lint.rows.table(table);
    for (const [id, steps] of groupBy(rows, (row) => row.number('id'))) checkScript(lint, id, steps);
    checkFiling(lint, rows);
  }
}

export const SCRIPT_ROW_CHECKS: LintCheck = { rules: RULES, run: lintScriptRows };
