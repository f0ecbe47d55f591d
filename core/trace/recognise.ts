// What a log's first rows say about how to read it: its columns, clock, axes and unit.
import { unitsPerYardOf } from '../base/space.ts';
import { baseName } from '../base/text.ts';
import { type Range, rangeOf } from '../ground/shapes/height-field.ts';
import { UnclearLogError } from './bad-line.ts';
import { findLayout, type Layout, type Row, Table } from './layout.ts';
import { ROLES, type TraceSettings } from './options.ts';
import type { TraceReading } from './reading.ts';
import { isEmpty } from './values.ts';

/** The start of one file. */
export interface Head {
  file: string;
  rows: Row[];
  /** The lines above its first row. */
  preamble: string[];
  /** What the user and the file itself have said. */
  settings: TraceSettings;
  /** Its positions are as Unreal prints a vector. */
  isUnreal: boolean;
}

const RATE = /(?:frame ?rate|tick ?rate|fps)\W{1,5}(\d+(?:\.\d+)?)/i;
const TIME_WORDS = {
  s: 'seconds',
  ms: 'milliseconds',
  us: 'microseconds',
  ns: 'nanoseconds',
  '100ns': "ticks of .NET's clock",
  date: 'dates or times of day',
};
/** Whole seconds that step by this much may well be milliseconds. */
const SUSPECT_STEP = 8;

interface Surveyed {
  head: Head;
  table: Table;
  layout: Layout;
}

const spanOf = ({ min, max }: Range): number => max - min;

/** Agents roam over the ground much further than they climb. */
function seemsYUp(all: Surveyed[]): boolean {
  const [x, y, z] = (['x', 'y', 'z'] as const).map((axis) =>
    all.flatMap(({ table, layout }) => table.numbers(layout.columns[axis] ?? axis)),
  );
  if (z.length === 0 || all.some(({ layout }) => /^(elev|alt)/i.test(layout.columns.z ?? ''))) return false;
  const [across, high, deep] = [x, y, z].map((values) => spanOf(rangeOf(values)));
  return y.length === 0 || (deep > 3 * high && deep > across / 10);
}

/** Says what it has recognised, and gives each file's layout. With `hasLevel`, axes are guessed for any trace. */
export function recognise(reading: TraceReading, heads: Head[], hasLevel: boolean): (Layout | undefined)[] {
  const all = heads
    .filter(({ rows }) => rows.length > 0)
    .map((head): Surveyed => {
      const table = new Table(head.rows);
      return { head, table, layout: findLayout(table, head.settings) };
    });
  if (all.length === 0) return [];
  if (reading.options.isRemembered)
    reading.note('assumed', 'It is read as you chose before', 'an earlier log had the same columns');
  const said = new Set<string>();
  for (const { head, table, layout } of all) {
    reading.file = head.file;
    if (layout.doubt) throw new UnclearLogError(layout.doubt, { file: head.file, line: head.rows[0].line });
    for (const [level, title, text] of describe(head, table, layout))
      if (!said.has(title + text)) {
        said.add(title + text);
        reading.note(level, title, text);
      }
  }

  const [{ head, table, layout }] = all;
  const { preset, up, unit, rate, timeout } = head.settings;
  const implied: TraceSettings = {};
  const imply = (settings: TraceSettings, title: string, text: string): void => {
    Object.assign(implied, settings);
    reading.note('assumed', title, text);
  };
  reading.file = head.file;
  if (head.isUnreal && !preset && !up)
    imply(
      { preset: 'unreal' },
      "The axes are Unreal's, in centimetres",
      'it prints vectors as Unreal does. --preset names another engine',
    );
  else if (!preset && !up && (hasLevel || !layout.isNative) && seemsYUp(all))
    imply(
      { up: 'y' },
      'y is up',
      'it changes least. --up z says otherwise, and --preset unity or godot gives the hand and the unit too',
    );
  if (!unit && layout.unit === 'degrees')
    imply({ unit: 'm' }, 'Degrees become metres', 'x is east and y north of the first row');
  else if (!unit && layout.unit && unitsPerYardOf(layout.unit))
    imply({ unit: layout.unit }, `Lengths are in ${layout.unit}`, 'the header says so');
  const stated = Number(RATE.exec(head.preamble.join('\n'))?.[1]);
  const countsTicks = !layout.columns.t && !table.find('t');
  if (rate === undefined && countsTicks && stated >= 0.01 && stated <= 1000)
    imply({ rate: stated }, `${stated} ticks a second`, 'the lines above the header say so');
  const events = table.column(layout.columns.event ?? 'event');
  if (timeout === undefined && !layout.isNative && !events.some(isEmpty))
    imply(
      { timeout: Infinity },
      'Silent entities stay',
      'every row is an event, so none is written while nothing happens. --timeout lets them leave',
    );
  reading.imply(implied);
  return heads.map((each) => all.find(({ head: own }) => own === each)?.layout);
}

function describe(
  { file, settings }: Head,
  table: Table,
  layout: Layout,
): ['assumed' | 'warning', string, string][] {
  const { columns, timeUnit, hasIds, hasTimes, isNative } = layout;
  const found = ROLES.filter((role) => columns[role] && !settings.columns?.[role]);
  const times = [...new Set(table.numbers(columns.t))].sort((a, b) => a - b);
  const mayBeMs =
    !isNative &&
    times.length > 2 &&
    times[0] < 1e9 &&
    times.every((time, i) => Number.isInteger(time) && !(time - times[i - 1] < SUSPECT_STEP));
  const remarks: [boolean, 'assumed' | 'warning', string, string][] = [
    [
      found.length > 0 && !isNative,
      'assumed',
      'Columns were recognised',
      `${found.map((role) => `${role}=${columns[role]}`).join(', ')}. --column names others`,
    ],
    [
      !settings.timeUnit && timeUnit !== 's',
      'assumed',
      `Times are ${TIME_WORDS[timeUnit]}`,
      '--time-unit says otherwise',
    ],
    [
      !settings.timeUnit && timeUnit === 's' && mayBeMs,
      'warning',
      'Times are read as seconds',
      'they are whole and far apart, as milliseconds would be. --time-unit ms reads them so',
    ],
    [!hasIds, 'assumed', 'A file without ids is one entity', `${baseName(file)} gives it its name`],
    [!hasTimes, 'assumed', 'Each row is a step', 'no column has the time'],
  ];
  return remarks.flatMap(([applies, ...remark]) => (applies ? [remark] : []));
}
