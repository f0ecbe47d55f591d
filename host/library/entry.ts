export { InputError } from '../../core/base/errors.ts';
export { compare } from './compare.ts';
export { importTrace } from './import-trace.ts';
export { load } from './content.ts';
export { openRecording } from './recording.ts';
