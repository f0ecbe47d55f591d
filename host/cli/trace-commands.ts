import { type Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../../core/base/errors.ts';
import { plural } from '../../core/base/text.ts';
import { BadLineError } from '../../core/trace/bad-line.ts';
import {
  type LiveOptions,
  PRESETS,
  type Role,
  ROLES,
  TIME_UNITS,
  type TraceOptions,
  traceSettingsSchema,
} from '../../core/trace/options.ts';
import type { TraceSummary } from '../../core/trace/recorder.ts';
import { STOP_SIGNALS } from '../files/temporary.ts';
import { listenToFile } from '../live/listen.ts';
import { importTrace } from '../trace/import-trace.ts';
import { type GroundFlags, groundChoicesOf, placementOf, withGroundOptions } from './ground-options.ts';
import { assignment, numberIn, wholeNumber } from './options.ts';
import { withPassword } from './read-inputs.ts';
import { warnOfOldNotes } from './read-recording.ts';
import { describeRecorded } from './run-commands.ts';
import { print, showNotices, showProgress, warn, type WriteOptions } from './terminal.ts';

export type ReadingFlags = Omit<TraceOptions, 'columns' | 'level'> &
  GroundFlags & { column?: [Role, string][] };
type TraceFlags = ReadingFlags & WriteOptions;
type ListenFlags = TraceFlags & Pick<LiveOptions, 'port' | 'host' | 'stay'> & { origin?: string[] };

function columnMapping(text: string): [Role, string][] {
  return text.split(/,(?=\s*\w+=)/).map((each) => {
    const [field, name] = assignment(each);
    const role = ROLES.find((known) => known === field.toLowerCase());
    if (!role || !name.trim())
      throw new InvalidArgumentError(`It must be like x=pos_x, for one of ${ROLES.join(', ')}.`);
    return [role, name.trim()];
  });
}

export function withTraceOptions(command: Command): Command {
  const { up, handedness, angles, unitsPerYard, rate, timeout } = traceSettingsSchema.shape;
  return withGroundOptions(command)
    .addOption(
      new Option('--preset <engine>', "an engine's axes, handedness, headings and unit").choices(PRESETS),
    )
    .addOption(new Option('--up <axis>', 'the vertical axis (default: z)').choices(up.unwrap().options))
    .addOption(new Option('--handedness <hand>', 'of the axes').choices(handedness.unwrap().options))
    .addOption(
      new Option('--angles <unit>', 'of headings (default: radians)').choices(angles.unwrap().options),
    )
    .option('--unit <name>', 'of lengths; m, cm, ft and yd scale the thresholds of detectors')
    .option('--units-per-yard <N>', 'scales them for any other unit', numberIn(unitsPerYard.unwrap()))
    .addOption(
      new Option('--time-unit <unit>', 'of its times (default: recognised, or s)').choices(TIME_UNITS),
    )
    .option('--rate <N>', "ticks a second (default: the trace's own)", numberIn(rate.unwrap()))
    .option('--timeout <S>', 'seconds of silence after which an entity has left', numberIn(timeout.unwrap()))
    .option(
      '--column <field=name>',
      "the trace's name for a field, such as x=pos_x",
      (text, earlier: [Role, string][] = []) => [...earlier, ...columnMapping(text)],
    )
    .option('--skip-bad', 'list bad lines and go on, instead of stopping at the first')
    .option('--map <M>', 'the map, when a capture, the content or the tiles have several', wholeNumber());
}

export const traceOptionsOf = (flags: ReadingFlags): TraceOptions => ({
  ...flags,
  columns: Object.fromEntries(flags.column ?? []),
  level: placementOf(flags),
});

async function sayRecorded(summary: TraceSummary, flags: TraceFlags): Promise<void> {
  const { lines, packets, skipped, hash, notices } = summary;
  showNotices(notices);
  await warnOfOldNotes(flags.output);
  print(flags, summary, () => [
    describeRecorded(summary, flags.output),
    `From ${packets ? plural(packets, 'packet') : plural(lines, 'line')}${skipped > 0 ? `, with ${skipped} more skipped` : ''}. Hash ${hash}`,
  ]);
}

export function offerToSkip(error: unknown): never {
  throw error instanceof BadLineError
    ? new InputError(`${error.reason} (--skip-bad goes on without such lines)`, error.place)
    : error;
}

export async function importCommand(trace: string, inputs: string[], flags: TraceFlags): Promise<void> {
  const [options, { output }] = [traceOptionsOf(flags), flags];
  const imported = withPassword((password) =>
    importTrace({ trace, inputs, password, output, ground: groundChoicesOf(flags) }, options, {
      onProgress: showProgress(),
    }),
  );
  await sayRecorded(await imported.catch(offerToSkip), flags);
}

export async function listenCommand(ground: string[], flags: ListenFlags): Promise<void> {
  const { output } = flags;
  const stopping = new AbortController();
  for (const signal of STOP_SIGNALS) process.once(signal, () => stopping.abort());
  const options = { ...traceOptionsOf(flags), origins: flags.origin };
  const until = flags.stay ? 'Ctrl+C' : 'the last sender leaves or Ctrl+C';
  const summary = await listenToFile({ ground, output, choices: groundChoicesOf(flags) }, options, {
    signal: stopping.signal,
    onListening: ({ host, port }) =>
      warn(`Listening on ${host}:${port}, for TCP and WebSocket, until ${until}`),
    onWarning: ({ title, cases }) => warn(`warning: ${title}: ${cases[0].text}`),
    onRefused: (origin) => warn(`warning: a page at ${origin} was refused. --origin admits it`),
  }).catch(offerToSkip);
  if (summary) await sayRecorded(summary, flags);
  else print(flags, { ticks: 0, entities: 0, lines: 0 }, () => ['No line came, so nothing was recorded']);
}
