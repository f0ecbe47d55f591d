import { importTrace as importFiles } from '../trace/import-trace.ts';
import { checkArgument, importOptionsSchema, pathSchema } from './options.ts';
import { openRecording } from './recording.ts';
import type * as Public from './spoor.d.ts';

export const importTrace: typeof Public.importTrace = async (trace, options) => {
  checkArgument('path', trace, pathSchema);
  checkArgument('options', options, importOptionsSchema);
  const { output, inputs, onProgress, ...settings } = options;
  await importFiles({ trace, inputs, output }, settings, { onProgress });
  return openRecording(output);
};
