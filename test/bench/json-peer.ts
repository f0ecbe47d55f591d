// What one would do without Spoor: a JSON message for each tick, in MCAP with zstd.
import { closeSync, openSync, writeFileSync } from 'node:fs';
import { McapIndexedReader, McapWriter } from '@mcap/core';
import { fromUtf8, toUtf8 } from '../../core/base/text.ts';
import { loadZstd } from '../../core/recording/zstd.ts';

/** Takes `ticks` steps of the simulation. A message's time is its index. Returns the size of the file. */
export async function writeJsonFrames(simulation, ticks, path) {
  const { compress } = await loadZstd();
  const descriptor = openSync(path, 'w');
  let size = 0;
  const writer = new McapWriter({
    writable: {
      position: () => BigInt(size),
      async write(bytes) {
        writeFileSync(descriptor, bytes);
        size += bytes.length;
      },
    },
    compressChunk: (bytes) => ({ compression: 'zstd', compressedData: compress(bytes) }),
  });
  await writer.start({ profile: '', library: 'bench' });
  const channel = { topic: 'frames', schemaId: 0, messageEncoding: 'json', metadata: new Map() };
  const channelId = await writer.registerChannel(channel);
  for (let tick = 0; tick < ticks; tick++) {
    simulation.step();
    const { columns, entities } = simulation.world;
    const { x, y, z, heading } = columns;
    const frame = entities.map((_, id) => ({ id, x: x[id], y: y[id], z: z[id], heading: heading[id] }));
    const time = BigInt(tick);
    const data = toUtf8(JSON.stringify(frame));
    await writer.addMessage({ channelId, sequence: tick, logTime: time, publishTime: time, data });
  }
  await writer.end();
  closeSync(descriptor);
  return size;
}

/** Returns a function that reads one tick's frame. */
export async function openJsonFrames(source) {
  const { decompress } = await loadZstd();
  const reader = await McapIndexedReader.Initialize({
    readable: {
      size: async () => BigInt(await source.size()),
      read: (offset, length) => source.read(Number(offset), Number(length)),
    },
    decompressHandlers: { zstd: (bytes) => decompress(bytes) },
  });
  return async (tick) => {
    for await (const { data } of reader.readMessages({ startTime: BigInt(tick), endTime: BigInt(tick) }))
      return JSON.parse(fromUtf8(data));
    throw new Error(`The JSON file has no tick ${tick}`);
  };
}
