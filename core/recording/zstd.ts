import { compress, decompress, init } from '@bokuweb/zstd-wasm';
import { startsWithText } from '../base/bytes.ts';

export interface Zstd {
  compress(bytes: Uint8Array): Uint8Array;
  decompress(bytes: Uint8Array): Uint8Array;
}

const LEVEL = 1;
let loading: Promise<Zstd> | undefined;

export function loadZstd(): Promise<Zstd> {
  loading ??= init().then(() => ({ compress: (bytes) => compress(bytes, LEVEL), decompress }));
  return loading;
}

const FRAME_MAGIC = '\x28\xb5\x2f\xfd';

/** The unpacked size that a frame's header states (RFC 8878, section 3.1.1.1), if it states one. */
export function statedSize(frame: Uint8Array): number | undefined {
  if (!startsWithText(frame, FRAME_MAGIC)) return undefined;
  const descriptor = frame[FRAME_MAGIC.length];
  const isSingleSegment = (descriptor & 0x20) !== 0;
  const width = [isSingleSegment ? 1 : 0, 2, 4, 8][descriptor >> 6];
  const start = FRAME_MAGIC.length + (isSingleSegment ? 1 : 2) + [0, 1, 2, 4][descriptor & 3];
  const size = frame.subarray(start, start + width).reduceRight((sum, byte) => sum * 256 + byte, 0);
  return width === 0 ? undefined : size + (width === 2 ? 256 : 0);
}
