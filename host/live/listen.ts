import type { Notice } from '../../core/base/notices.ts';
import type { LiveOptions } from '../../core/trace/options.ts';
import { TraceReading } from '../../core/trace/reading.ts';
import type { TraceSummary, TraceTarget, TraceWorld } from '../../core/trace/recorder.ts';
import type { Sample } from '../../core/trace/sample.ts';
import { withRecordingSink } from '../files/recording-sink.ts';
import type { GroundChoices } from '../ground/decode-ground.ts';
import { findGround, loadTraceGround } from '../trace/trace-world.ts';
import { LiveRecorder } from './live-recorder.ts';
import { type LiveAddress, type LiveServer, serveLive } from './live-server.ts';
import { LiveSession } from './live-session.ts';

interface ListenHooks extends Pick<TraceTarget, 'onFlush'> {
  onListening?(address: LiveAddress): void;
  /** A web page has been turned away. */
  onRefused?(origin: string): void;
  /** Hears of each kind of warning when it first comes up. */
  onWarning?(notice: Notice): void;
  /** Ends the recording, as the last sender's leaving does. */
  signal?: AbortSignal;
}

/** What a live recording cites as its file. */
const SOURCE_NAME = 'live';

/**
 * Records the lines that are sent to a port. Resolves with undefined if none came, and then leaves no file.
 * After a bad line it rejects, and the recording is whole up to that line.
 */
export async function listenToFile(
  {
    ground: groundPaths = [],
    output,
    choices,
  }: { ground?: readonly string[]; output: string; choices?: GroundChoices },
  options: LiveOptions = {},
  { onListening, onRefused, onWarning, onFlush, signal }: ListenHooks = {},
): Promise<TraceSummary | undefined> {
  const reading = new TraceReading([SOURCE_NAME], options);
  const sources = await findGround(groundPaths, choices);
  const ground = (samples: Iterable<Sample>): TraceWorld =>
    loadTraceGround(sources, options.map, reading, { samples });
  // A level is placed once the game has said what its axes are. Bad ground is refused now.
  reading.standOn(loadTraceGround(sources, options.map, new TraceReading([SOURCE_NAME], options)).space);
  const told = new Set<Notice>();
  let failure: unknown;
  const summary = await withRecordingSink({ path: output, isLive: true }, async (sink, reveal) => {
    const recorder = new LiveRecorder(reading, ground, {
      sink,
      onFlush(chunks, tick) {
        reveal();
        for (const notice of reading.notices.list())
          if (notice.level === 'warning' && told.size < told.add(notice).size) onWarning?.(notice);
        return onFlush?.(chunks, tick);
      },
    });
    const session = new LiveSession(reading, recorder, options.stay ?? false);
    const stop = (): void => session.stop();
    let server: LiveServer | undefined;
    try {
      server = await serveLive(options, (sender) => session.accept(sender), onRefused);
      signal?.addEventListener('abort', stop);
      if (signal?.aborted) stop();
      onListening?.(server.address);
      await session.stopped;
    } finally {
      stop();
      server?.close();
      signal?.removeEventListener('abort', stop);
    }
    ({ failure } = session);
    return recorder.end();
  });
  if (failure) throw failure;
  return summary;
}
