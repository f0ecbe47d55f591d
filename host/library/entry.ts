export { InputError } from '../../core/base/errors.ts';
export { load } from './content.ts';
export { openRecording } from './recording.ts';
