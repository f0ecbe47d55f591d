// Loads, simulates and records, on a thread of its own. Cancelling ends the thread, but a listener is asked to stop.
import { parentPort } from 'node:worker_threads';
import { InputError, messageOf, type Place } from '../../core/base/errors.ts';
import type { CheckResult } from '../../core/base/findings.ts';
import { spawnsByMap } from '../../core/content/map/extract.ts';
import { groundFormatByName } from '../../core/ground/formats/registry.ts';
import type { ChunkEntry } from '../../core/recording/format.ts';
import { summariseChange } from '../../core/review/change/summary.ts';
import { lintInputs } from '../../core/review/check-content.ts';
import { planProposal, type ProposedRows } from '../../core/review/try-proposals.ts';
import { type Changes, planFork, planUnpatched } from '../../core/run/fork.ts';
import { type Inputs, MapChoiceError, planRun } from '../../core/run/plan.ts';
import type { Recordable, RecordHooks } from '../../core/run/record.ts';
import type { Change } from '../../core/scenario/changes.ts';
import { tickCountOf } from '../../core/scenario/settings.ts';
import { BadLineError, UnclearLogError } from '../../core/trace/bad-line.ts';
import type { LiveOptions } from '../../core/trace/options.ts';
import type { Remedies } from '../api/status.ts';
import { runtimeOf } from '../code/load-code.ts';
import { PasswordError } from '../database/password.ts';
import { withRecording } from '../files/recording-file.ts';
import { recordToFile } from '../files/recording-sink.ts';
import { gather, traceIn } from '../inputs/gather.ts';
import { type Launch, namesOf } from '../inputs/launch.ts';
import { fetchInputs } from '../inputs/load-inputs.ts';
import { listenToFile } from '../live/listen.ts';
import type { LiveAddress } from '../live/live-server.ts';
import { throttled } from '../progress.ts';
import { importTrace } from '../trace/import-trace.ts';

interface LaunchJob {
  output: string;
  launch: Launch;
  /** The faults of the run that this one is to replace. Any other fault then stops it. */
  tolerated?: string[];
  /** A world is open, so inputs without a spawn may be meant for it. */
  mayJoin?: boolean;
  /** Made in the window, on an earlier run. */
  changes?: Change[];
}

export type RecorderJob =
  | LaunchJob
  | { output: string; listen: LiveOptions; ground: string[] }
  /** `code` is the scenario that names its JavaScript. */
  | { output: string; parent: string; changes: Changes | 'unpatched'; code: string | undefined }
  | { output: string; parent: string; proposal: ProposedRows };

export type RecorderMessage =
  | { kind: 'progress'; label: string; fraction: number }
  | { kind: 'flushed'; chunks: ChunkEntry[]; fraction?: number; faults: string[] }
  | { kind: 'listening'; address: LiveAddress }
  | { kind: 'entries'; entries: [entry: number, name: string][] }
  /** Of a patch, over the whole world. */
  | { kind: 'linted'; result: CheckResult; change?: string[] }
  | { kind: 'finished' }
  | { kind: 'failed'; message: string; hasCrashed?: boolean; remedies?: Remedies };

const PROGRESS_INTERVAL_MS = 100;
const post = (message: RecorderMessage): void => parentPort?.postMessage(message);
const postTraceChunks = (chunks: ChunkEntry[]): void => post({ kind: 'flushed', chunks, faults: [] });

/** Collects what is wrong with the inputs, but would not stop them from running. */
class Faults {
  readonly all: string[] = [];

  constructor(private readonly tolerated: string[] | undefined) {}

  add(reason: string, place: Place | undefined): void {
    // Lines move as a file is edited.
    const fault = reason.replace(/:\d+/g, '');
    if (this.tolerated?.includes(fault) === false) throw new InputError(reason, place);
    this.all.push(fault);
  }
}

function write(
  plan: Recordable,
  output: string,
  faults: Faults,
  onFinding?: RecordHooks['onFinding'],
): Promise<unknown> {
  const ticks = Math.max(1, tickCountOf(plan.setup.settings));
  return recordToFile(plan, output, {
    onFinding,
    onFlush: (chunks, tick) =>
      post({ kind: 'flushed', chunks, fraction: tick / ticks, faults: faults.all.splice(0) }),
  });
}

function entriesIn({ database }: Inputs): [number, string][] {
  const table = database.find('creature_template');
  const [entry = -1, name = -1] = ['entry', 'name'].map((column) => table?.columnIndex(column));
  return [...(table?.rows ?? [])].map(({ cells }) => [Number(cells[entry]), String(cells[name] ?? '')]);
}

async function runInputs({ launch, output, tolerated, mayJoin, changes }: LaunchJob): Promise<unknown> {
  const { paths, overrides = {}, patch, password, trace: options, ground } = launch;
  const faults = new Faults(tolerated);
  const progress = throttled(PROGRESS_INTERVAL_MS, (label: string, fraction: number) =>
    post({ kind: 'progress', label, fraction }),
  );
  const gathered = gather(paths, patch, ground);
  const trace = traceIn(gathered);
  if (trace) {
    const hooks = { onProgress: progress, onFlush: postTraceChunks };
    return importTrace(
      { trace, inputs: paths, password, output, ground },
      { map: overrides.map, ...options },
      hooks,
    );
  }
  const inputs = await fetchInputs(gathered, progress, password);
  for (const { file, failed } of inputs.reports)
    for (const { reason, line } of failed) faults.add(reason, { file, line });
  if (mayJoin && !inputs.scenario && spawnsByMap(inputs.database).size === 0)
    return post({
      kind: 'failed',
      message: `${inputs.title} has no spawns of its own.`,
      remedies: { canJoin: true },
    });
  const plan = planRun(inputs, overrides, changes);
  post({ kind: 'entries', entries: entriesIn(inputs) });
  await write(plan, output, faults, ({ tick, text, data }) => {
    if (tick === 0 && (data?.rule === 'lua-fault' || data?.rule === 'user-code'))
      faults.add(text.replace(/^[^:]*: /, ''), undefined);
  });
  if (!inputs.patch) return;
  const change = inputs.patch.base && summariseChange(inputs.patch, inputs.database).sentences;
  post({ kind: 'linted', result: lintInputs(inputs, overrides), change });
}

const stopping = new AbortController();

async function run(job: RecorderJob): Promise<unknown> {
  if ('listen' in job)
    return listenToFile(job, job.listen, {
      signal: stopping.signal,
      onListening: (address) => post({ kind: 'listening', address }),
      onFlush: postTraceChunks,
    });
  if ('launch' in job) return runInputs(job);
  return withRecording(job.parent, async (parent) => {
    const plan =
      'proposal' in job
        ? planProposal(parent, job.proposal)
        : job.changes === 'unpatched'
          ? planUnpatched(parent, runtimeOf(job.code))
          : planFork(parent, runtimeOf(job.code), job.changes);
    return write(await plan, job.output, new Faults(undefined));
  });
}

function remediesFor(error: unknown, job: RecorderJob): Remedies | undefined {
  if (error instanceof MapChoiceError) return { maps: error.maps };
  if ('launch' in job && job.launch.trace && error instanceof InputError)
    return {
      trace: {
        options: job.launch.trace,
        isBadLine: error instanceof BadLineError,
        isUnclear: error instanceof UnclearLogError,
      },
    };
  if (error instanceof InputError && groundFormatByName(error.place?.file ?? '')?.isHeaderless)
    return { isRaw: true };
  if (error instanceof PasswordError) return { lockedDatabase: error.address };
  return 'launch' in job && job.launch.paths.length > 1 ? { inputs: namesOf(job.launch) } : undefined;
}

parentPort?.on('message', (job: RecorderJob | 'stop') => {
  if (job === 'stop') return stopping.abort();
  run(job).then(
    () => post({ kind: 'finished' }),
    (error: unknown) =>
      post({ kind: 'failed', message: messageOf(error), remedies: remediesFor(error, job) }),
  );
});
