import { statSync } from 'node:fs';
import { InputError } from '../../core/base/errors.ts';
import { baseName } from '../../core/base/text.ts';
import { lerp } from '../../core/math/geometry.ts';
import { chooseClock, CLOCK_SAMPLES } from '../../core/trace/clock.ts';
import { oneByOne } from '../../core/trace/crowd.ts';
import { TRACE_LIMITS } from '../../core/trace/limits.ts';
import type { TraceOptions } from '../../core/trace/options.ts';
import { TraceReading } from '../../core/trace/reading.ts';
import { TraceRecorder, type TraceSummary, type TraceTarget } from '../../core/trace/recorder.ts';
import type { Sample } from '../../core/trace/sample.ts';
import { withPacker } from '../files/packer-thread.ts';
import { withRecordingSink } from '../files/recording-sink.ts';
import { withScratchFile } from '../files/temporary.ts';
import type { GroundChoices } from '../ground/decode-ground.ts';
import { gather, pathsIn } from '../inputs/gather.ts';
import { fetchInputs } from '../inputs/load-inputs.ts';
import type { Progress } from '../progress.ts';
import { hasLevel } from './fit-level.ts';
import { MapSurveys } from './map-surveys.ts';
import { readTraceFiles } from './read-files.ts';
import { SampleSorter } from './sample-sorter.ts';
import { loadTraceWorld } from './trace-world.ts';

interface ImportHooks extends Pick<TraceTarget, 'onFlush'> {
  onProgress?: Progress;
}

/** Reading takes about this fraction of the time. */
const READING_FRACTION = 0.6;

function firstOf(samples: Iterable<Sample>, count: number): Sample[] {
  const first: Sample[] = [];
  for (const sample of samples) if (first.push(sample) === count) break;
  return first;
}

interface ImportFiles {
  /** A file, or a folder of them. */
  trace: string;
  /** More of its files, its content and ground, and the password of a database among those. */
  inputs?: readonly string[];
  password?: string;
  output: string;
  ground?: GroundChoices;
}

/** Reads all of a trace before it writes anything, so a bad line leaves no file. */
export function importTrace(
  { trace, inputs: paths = [], password, output, ground }: ImportFiles,
  options: TraceOptions = {},
  { onProgress, onFlush }: ImportHooks = {},
): Promise<TraceSummary> {
  return withScratchFile(async (scratch) => {
    // A wrong path is refused before a long trace is read.
    const isFolder = statSync(trace, { throwIfNoEntry: false })?.isDirectory();
    const gathered = gather([...(isFolder ? [trace] : []), ...paths.filter((path) => path !== trace)]);
    const others = gathered.files.flatMap(({ kind, path }) => (kind === 'trace' ? path : []));
    const files = [...new Set([...(isFolder ? [] : [trace]), ...others])];
    if (files.length === 0 || files.length > TRACE_LIMITS.files)
      throw new InputError(
        `a trace has from 1 to ${TRACE_LIMITS.files} files, and it holds ${files.length}`,
        { file: trace },
      );
    const rest = gathered.files.filter(({ kind }) => kind !== 'trace');
    const inputs = await fetchInputs({ ...gathered, files: rest, ground }, onProgress, password);
    const reading = new TraceReading(files, { ...options, map: options.map ?? inputs.scenario?.values.map });
    const [surveys, sorter] = [new MapSurveys(reading), new SampleSorter(scratch)];
    const take = (sample: Sample, length: number): void => {
      surveys.add(sample);
      sorter.add(sample, length);
    };
    try {
      const label = `Reading ${baseName(trace)}`;
      await readTraceFiles(reading, hasLevel(inputs.groundSources), take, (fraction) =>
        onProgress?.(label, fraction * READING_FRACTION),
      );
      const { map, survey, samplesIn } = surveys.choose(inputs);
      if (!survey.area) throw new InputError(describeEmptiness(reading), { file: trace });
      const samples = (isNoted = false) => survey.withoutStrays(samplesIn(sorter.sorted()), isNoted);
      const world = loadTraceWorld(inputs, reading, {
        map,
        area: survey.area,
        samples: () => oneByOne(samples()),
      });
      // A spawn keeps its place in the catalogue.
      if (!world.content && !reading.isCapture) world.lastTimeOfTransient = survey.findTransients();
      reading.standOn(world.space);
      const clock = chooseClock(reading, firstOf(oneByOne(samples()), CLOCK_SAMPLES));
      const plannedTicks = survey.lastTick(clock);
      world.hashesDeparted = survey.couldDoWithoutTransients(plannedTicks);
      const sources = [...files, ...pathsIn(gathered)];
      return await withRecordingSink({ path: output, sources }, (sink, reveal) =>
        withPacker(survey.lastingCount, async (packer) => {
          const recorder = await TraceRecorder.begin(
            reading,
            { clock, world, plannedTicks },
            {
              sink,
              packer,
              onFlush(chunks, tick) {
                reveal();
                onProgress?.('Recording', lerp(READING_FRACTION, 1, tick / Math.max(1, plannedTicks)));
                return onFlush?.(chunks, tick);
              },
            },
          );
          try {
            await recorder.add(samples(true));
            return await recorder.end();
          } finally {
            await recorder.settle();
          }
        }),
      );
    } finally {
      sorter.close();
    }
  });
}

function describeEmptiness({ lines, skipped, notices, isCapture }: TraceReading): string {
  if (isCapture)
    return 'none of its packets shows a creature or a player. Parse the capture with all of its packets, as text';
  const first = notices.list().at(0)?.cases[0];
  if (lines > 0) return 'no line gives a position. --column x=NAME names another field for it';
  return skipped > 0 ? `every line is bad. Line ${first?.place?.line}: ${first?.text}` : 'the trace is empty';
}
