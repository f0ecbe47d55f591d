import { loadGround } from '../../core/ground/ground.ts';
import { gather, recordingIn } from '../files/gather.ts';
import { loadInputs } from '../files/load-inputs.ts';
import { withRecording } from '../files/recording-file.ts';
import { showContent } from './content-commands.ts';
import { showGround } from './ground-commands.ts';
import { showRecording } from './recording-commands.ts';
import { type OutputOptions, showProgress } from './terminal.ts';

export async function info(paths: string[], options: OutputOptions): Promise<void> {
  const gathered = gather(paths);
  const recordingPath = recordingIn(gathered);
  if (recordingPath) return withRecording(recordingPath, (recording) => showRecording(recording, options));
  const inputs = loadInputs(gathered, showProgress());
  const ground = loadGround(inputs.groundFiles);
  if (ground && inputs.reports.length === 0) showGround(ground, options);
  else showContent(inputs, options);
}
