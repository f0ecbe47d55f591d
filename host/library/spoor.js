// The package's entry point. spoor.d.ts has its types, and entry.ts is what the bundle is built from.
export { compare, importTrace, InputError, load, openRecording } from '../../dist/library.cjs';
