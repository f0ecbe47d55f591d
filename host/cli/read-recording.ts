import { describeDamage } from '../../core/recording/damage.ts';
import type { Recording } from '../../core/recording/recording.ts';
import { withRecording } from '../files/recording-file.ts';
import { warn } from './terminal.ts';

const DAMAGE_LISTED = 10;

/** Lends a recording to a command, and tells the user of whatever it turns out to lack. */
export function readRecording<Result>(
  path: string,
  act: (recording: Recording) => Promise<Result>,
): Promise<Result> {
  return withRecording(path, async (recording) => {
    if (!recording.complete) {
      const why = 'it is cut off, still being written, or has lost its index';
      warn(`warning: ${path} is incomplete: ${why}. It ends at tick ${recording.lastTick}`);
    }
    try {
      return await act(recording);
    } finally {
      const { damage } = recording;
      for (const each of damage.slice(0, DAMAGE_LISTED)) warn(`warning: ${path} ${describeDamage(each)}`);
      if (damage.length > DAMAGE_LISTED)
        warn(`warning: and ${damage.length - DAMAGE_LISTED} more parts, which "spoor info --json" lists`);
    }
  });
}
