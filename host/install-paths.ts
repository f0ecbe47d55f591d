// Every Node entry point is bundled into dist/, so these hold for each of them.
import { join } from 'node:path';

export const PACKAGE_ROOT = join(__dirname, '..');
export const RENDERER_FOLDER = join(__dirname, 'renderer');
export const binaryPath = (name: string): string => join(__dirname, `${name}.wasm`);
export const EXAMPLES_FOLDER = join(PACKAGE_ROOT, 'recordings');
export const bundlePath = (
  name: 'service-worker' | 'recorder-worker' | 'packer-worker' | 'sweep-worker' | 'preload',
): string => join(__dirname, `${name}.cjs`);
