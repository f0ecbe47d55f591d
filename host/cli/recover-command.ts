import { existsSync } from 'node:fs';
import { recover } from '../../core/recording/recover.ts';
import { readBytes } from '../files/input-file.ts';
import { notesPathOf } from '../files/notes-file.ts';
import { refuseToOverwrite, withRecording } from '../files/recording-file.ts';
import { withRecordingSink } from '../files/recording-sink.ts';
import { writeAtomically } from '../files/write-atomically.ts';
import { type OutputOptions, print, showProgress } from './terminal.ts';

export function recoverCommand(path: string, options: OutputOptions & { output: string }): Promise<void> {
  const { output } = options;
  return withRecording(path, async (recording) => {
    refuseToOverwrite(path, output);
    const progress = showProgress();
    const lost = await withRecordingSink(output, (sink) =>
      recover(recording, sink, (share) => progress('Recovering', share)),
    );
    // They are copied unread, so that notes which do not open are kept too.
    if (existsSync(notesPathOf(path))) writeAtomically(notesPathOf(output), readBytes(notesPathOf(path)));
    const { firstTick, lastTick } = recording;
    print(options, { output, firstTick, lastTick, lost }, () => [
      `Wrote ${output}${lastTick < 0 ? '' : `: ticks ${firstTick} to ${lastTick}`}`,
      ...(lost.length > 0 ? lost.map((each) => `Lost: ${each}`) : ['Nothing was lost']),
    ]);
  });
}
