import { Opcode } from '@mcap/core';
import { crc32 } from '@foxglove/crc';
import { ByteReader } from '../base/bytes.ts';
import { InputError, type Place } from '../base/errors.ts';
import { loadZstd, type Zstd } from './zstd.ts';

/** An opcode and a length. */
export const RECORD_PREFIX_BYTES = 9;
/** A channel id, a sequence number and two times. */
const MESSAGE_PREFIX_BYTES = 22;
const MAX_UNPACKED_BYTES = 1_000_000_000;

function messageIn(chunk: Uint8Array, zstd: Zstd): Uint8Array {
  const reader = new ByteReader(chunk, '');
  if (reader.u8('the opcode') !== Opcode.CHUNK) reader.fail('it is not a chunk');
  reader.take(24, 'the length and times');
  const [size, checksum] = [reader.u64('the size'), reader.u32('the checksum')];
  if (size > MAX_UNPACKED_BYTES) reader.fail(`it claims to unpack to ${size} bytes`);
  const compression = reader.text(reader.u32('the compression'), 'the compression');
  const packed = reader.take(reader.u64('the packed size'), 'its data');
  const records = new ByteReader(compression === 'zstd' ? zstd.decompress(packed) : packed, '');
  if (records.bytes.length !== size || crc32(records.bytes) !== checksum)
    reader.fail('its checksum is wrong');
  for (;;) {
    const opcode = records.u8('a record');
    const content = records.take(records.u64('a record'), 'a record');
    if (opcode === Opcode.MESSAGE) return content.subarray(MESSAGE_PREFIX_BYTES);
  }
}

/**
 * The one message in a chunk. MCAP's own readers need the records before a chunk, or the index after
 * it; a block must open with neither, while it is being recorded or after a crash.
 */
export async function openChunk(chunk: Uint8Array, place: Place): Promise<Uint8Array> {
  const zstd = await loadZstd();
  try {
    return messageIn(chunk, zstd);
  } catch (error) {
    const reason = error instanceof InputError ? error.reason : 'its data does not unpack';
    throw new InputError(`the block that starts here is damaged: ${reason}`, place);
  }
}
