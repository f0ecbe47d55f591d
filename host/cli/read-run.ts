// Lends a command a recording of whatever the user has named: a recording, a trace, a capture, or what can be simulated.
import { InputError } from '../../core/base/errors.ts';
import type { Recording } from '../../core/recording/recording.ts';
import { settingsToMatch } from '../../core/review/compare.ts';
import { planRun } from '../../core/run/plan.ts';
import { withScratchFile } from '../files/temporary.ts';
import { gather, recordingIn, traceIn } from '../inputs/gather.ts';
import { importTrace } from '../trace/import-trace.ts';
import { groundChoicesOf } from './ground-options.ts';
import { overridesOf, type RunOptions } from './options.ts';
import { readInputs, withPassword } from './read-inputs.ts';
import { readRecording } from './read-recording.ts';
import { recordWithProgress } from './run-commands.ts';
import { showNotices, showProgress } from './terminal.ts';
import { offerToSkip, type ReadingFlags, traceOptionsOf } from './trace-commands.ts';

export interface RunFlags extends RunOptions, ReadingFlags {
  /** Content and ground: for a trace, to pair it with; for content, what goes before it. */
  with?: string[];
}

function needsSimulating(path: string): boolean {
  const gathered = gather([path]);
  return !recordingIn(gathered) && !traceIn(gathered);
}

/** Content without a scenario takes `defaults` where the flags do not say. */
export async function readRun<Result>(
  path: string,
  flags: RunFlags,
  defaults: RunOptions,
  act: (recording: Recording) => Promise<Result>,
): Promise<Result> {
  const [alone, { with: inputs = [] }] = [gather([path]), flags];
  if (recordingIn(alone)) return readRecording(path, act);
  return withScratchFile(async (output) => {
    if (traceIn(alone)) {
      const options = traceOptionsOf(flags);
      const { notices } = await withPassword((password) =>
        importTrace({ trace: path, inputs, password, output, ground: groundChoicesOf(flags) }, options, {
          onProgress: showProgress(),
        }),
      ).catch(offerToSkip);
      showNotices(notices.filter(({ level }) => level !== 'assumed'));
    } else {
      const loaded = await readInputs(gather([...inputs, path]));
      const plan = planRun(loaded, { ...(!loaded.scenario && overridesOf(defaults)), ...overridesOf(flags) });
      if (!plan.hasTicks) throw new InputError('it is ground, and a run is needed here', { file: path });
      showNotices(plan.about.notices.filter(({ level }) => level === 'error'));
      await recordWithProgress(plan, { path: output });
    }
    return readRecording(output, act);
  });
}

/** Content is simulated to suit the other side, so that is read first. */
export function readRuns<Result>(
  paths: [string, string],
  flags: RunFlags,
  act: (a: Recording, b: Recording) => Promise<Result>,
): Promise<Result> {
  const isSwapped = needsSimulating(paths[0]) && !needsSimulating(paths[1]);
  const [first, second] = isSwapped ? paths.toReversed() : paths;
  return readRun(first, flags, {}, (one) =>
    readRun(second, flags, settingsToMatch(one), (other) => (isSwapped ? act(other, one) : act(one, other))),
  );
}
