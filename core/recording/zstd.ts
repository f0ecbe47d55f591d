import { compress, decompress, init } from '@bokuweb/zstd-wasm';

export interface Zstd {
  compress(bytes: Uint8Array): Uint8Array;
  decompress(bytes: Uint8Array): Uint8Array;
}

const LEVEL = 3;
let loading: Promise<Zstd> | undefined;

export function loadZstd(): Promise<Zstd> {
  loading ??= init().then(() => ({ compress: (bytes) => compress(bytes, LEVEL), decompress }));
  return loading;
}
