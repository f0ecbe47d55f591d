import { EntityLookup } from '../../core/analysis/entity-lookup.ts';
import { Pass } from '../../core/analysis/moments.ts';
import { NO_CHECKS } from '../../core/base/checks.ts';
import { InputError } from '../../core/base/errors.ts';
import { Recording } from '../../core/recording/recording.ts';
import { checkRecording } from '../../core/review/check-recording.ts';
import { readLua } from '../code/webassembly.ts';
import { openWith } from '../files/recording-file.ts';
import { asDetectorMaker } from './detector.ts';
import { checkArgument, checkOptionsSchema } from './options.ts';
import { entitiesIn, publicEvent, publicFinding, publicNotice } from './shapes.ts';
import type * as Public from './spoor.d.ts';

const openers = new WeakMap<Public.Recording, () => Recording>();

export function recordingBehind(given: Public.Recording): Recording {
  const opened = openers.get(given);
  if (!opened)
    throw new InputError('a recording must be one that openRecording, importTrace or run has given');
  return opened();
}

export function publicRecording(recording: Recording, release?: () => void): Public.Recording {
  const lookup = new EntityLookup(recording.catalogue);
  let isClosed = false;
  const opened = (): Recording => {
    if (isClosed) throw new Error(`${recording.name} has been closed`);
    return recording;
  };
  const shown: Public.Recording = {
    ticks: Math.max(0, recording.lastTick),
    tickMs: recording.manifest.tickMs,
    hash: recording.hash,
    complete: recording.complete,
    notices: recording.manifest.notices.map(publicNotice),
    stateAt: async (tick) => entitiesIn(await opened().frameAt(tick), lookup, recording.manifest),
    async *events() {
      // Names follow entries, and a trace's can change.
      const pass = new Pass(opened(), ['entry', 'name']);
      for (let moments = await pass.next(); moments; moments = await pass.next())
        for (const { events, frame } of moments)
          yield* events.map((event) => publicEvent(event, frame, lookup));
    },
    async check(options = {}) {
      checkArgument('options', options, checkOptionsSchema);
      const detectors = options.detectors?.map(asDetectorMaker);
      const { findings, unchecked } = await checkRecording(opened(), NO_CHECKS, { readLua, detectors });
      return {
        findings: findings.map(publicFinding),
        unchecked: unchecked.map(({ what, reason }) => ({ what, reason })),
      };
    },
    close() {
      if (!isClosed) release?.();
      isClosed = true;
    },
  };
  openers.set(shown, opened);
  return shown;
}

export const openRecording: typeof Public.openRecording = async (path) =>
  openWith(path, async (source) => publicRecording(await Recording.open(source), () => source.close()));
