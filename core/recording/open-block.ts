// Opens a block of frames. One that does not read comes back as `lost`, so that it costs only its own ticks.
import type { Place } from '../base/errors.ts';
import type { TickRange } from '../base/findings.ts';
import { type ByteSource, readMessage } from './chunk-index.ts';
import { openChunk } from './chunk.ts';
import { NOT_IN_FILE, reasonOf } from './damage.ts';
import type { ChunkEntry } from './format.ts';
import { decodeFrameBlock, type Decoding, type FrameBlock } from './frame-block.ts';
import { RECORDING_LIMITS } from './limits.ts';

/** A block as it lies in the file, for whoever wants to unpack it elsewhere. */
export interface PackedBlock {
  /** Empty in a gap. */
  bytes: Uint8Array;
  place: Place;
  /** The ticks that it should hold, and how many entities the catalogue has. */
  ticks: TickRange;
  entities: number;
}

const lostBlock = ([firstTick, lastTick]: TickRange, lost: string): FrameBlock => ({
  firstTick,
  lastTick,
  counts: [],
  hashes: [],
  columns: new Map(),
  lost,
});

/** Why a block that decodes does not belong where it lies, if it does not. */
export function misfitOf(block: FrameBlock, [first, last]: TickRange, entities: number): string | undefined {
  const { firstTick, lastTick, counts, hashes } = block;
  if (firstTick !== first || lastTick !== last)
    return `its block holds ticks ${firstTick} to ${lastTick} instead`;
  if (lastTick > RECORDING_LIMITS.ticks) return `its block lies beyond tick ${RECORDING_LIMITS.ticks}`;
  if (hashes.length !== counts.length) return 'its block lacks a hash for each tick';
  return counts[counts.length - 1] > entities ? 'its block has more entities than the catalogue' : undefined;
}

export async function openBlock(
  { bytes, place, ticks, entities }: PackedBlock,
  decoding?: Decoding,
): Promise<FrameBlock> {
  if (bytes.length === 0) return lostBlock(ticks, NOT_IN_FILE);
  try {
    const block = decodeFrameBlock(await openChunk(bytes, place), place.file, decoding);
    const misfit = misfitOf(block, ticks, entities);
    return misfit ? lostBlock(ticks, misfit) : block;
  } catch (error) {
    return lostBlock(ticks, reasonOf(error));
  }
}

/** A block without its columns, for when it is not yet known which ticks it should hold. */
export async function readBlockHeader(source: ByteSource, entry: ChunkEntry): Promise<FrameBlock> {
  try {
    return decodeFrameBlock(await readMessage(source, entry), source.name, { only: [] });
  } catch (error) {
    return lostBlock([0, -1], reasonOf(error));
  }
}
