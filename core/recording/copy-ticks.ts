import { groupBy } from '../base/collections.ts';
import type { LiveColumn } from '../base/columns.ts';
import type { RecordedEvent } from '../base/events.ts';
import type { TickRange } from '../base/findings.ts';
import type { Tick } from '../base/ids.ts';
import type { ChunkEntry } from './format.ts';
import { Frame, type FrameColumn } from './frame.ts';
import type { Recording } from './recording.ts';
import type { RecordingWriter } from './writer.ts';

const READ_AHEAD = 4;

const unquantised = ({ info, values }: FrameColumn): LiveColumn => ({
  mayBeEmpty: true,
  info,
  values: info.quantum === 1 ? values : Float64Array.from(values, (value) => value * info.quantum),
});

/**
 * Writes a stretch of one recording into another, with its checkpoints. The first tick takes the `earlier` events along.
 * With `isTrusted`, which needs `first` to be 0, whole blocks are not unpacked, so damage in one that nobody has read yet goes along.
 */
export async function copyTicks(
  recording: Recording,
  writer: RecordingWriter,
  [first, last]: TickRange,
  earlier: RecordedEvent[],
  onFlush?: (chunks: ChunkEntry[], tick: Tick) => void | Promise<void>,
  isTrusted = false,
): Promise<void> {
  // "Why not" simulates the last two ticks, and so needs a checkpoint before those.
  for (const checkpoint of recording.checkpoints.over([first - 2, last])) {
    const snapshot = await (isTrusted ? checkpoint.readPacked() : checkpoint.read());
    if (snapshot) await writer.addCheckpoint(checkpoint.tick, snapshot);
  }
  if (last < first) return;
  const [firstBlock, lastBlock] = [first, last].map((tick) => recording.blockIndexAt(tick));
  const readWhole = async (index: number) =>
    isTrusted && index <= lastBlock && recording.ticksOf(index)[1] <= last
      ? recording.chunksOf(index)
      : undefined;
  // The next blocks are read while one is written.
  const ahead = Array.from({ length: READ_AHEAD }, (_, i) => readWhole(firstBlock + i));
  for (let index = firstBlock; index <= lastBlock; index++) {
    const [from, to] = recording.ticksOf(index);
    ahead.push(readWhole(index + READ_AHEAD));
    for (const reading of ahead) reading.catch(() => undefined);
    const whole = await ahead.shift();
    if (whole) {
      await writer.addBlock(whole, to - from + 1);
      await writer.flush((chunks) => onFlush?.(chunks, to));
      continue;
    }
    const block = await recording.block(index);
    const [start, end] = [Math.max(first, block.firstTick), Math.min(last, block.lastTick)];
    const within = (await recording.eventsOf(index)).filter(({ tick }) => tick >= start && tick <= end);
    const events = groupBy(within, ({ tick }) => tick);
    if (block.lost) await writer.skipTo(end + 1, [...earlier.splice(0), ...within]);
    for (let tick = start; !block.lost && tick <= end; tick++) {
      const { hash, count, columns, shapes, transients } = new Frame(block, tick);
      const own = [...earlier.splice(0), ...(events.get(tick) ?? [])];
      await writer.addTick({
        hash,
        count,
        shapes,
        transients,
        columns: [...columns.values()].map(unquantised),
        events: own,
      });
    }
    await writer.flush((chunks) => onFlush?.(chunks, end), { hasLostEvents: recording.hasLostEvents(index) });
  }
}
