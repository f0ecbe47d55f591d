// Takes a recording apart into its messages, and writes any messages as one with valid checksums.
import { McapWriter } from '@mcap/core';
import { packBundle, parseJson, unpackBundle } from '../../core/base/bytes.ts';
import { toUtf8 } from '../../core/base/text.ts';
import type { Random } from '../../core/math/random.ts';
import { memorySource, readMessage } from '../../core/recording/chunk-index.ts';
import { type Channel, CHANNELS, MCAP_PROFILE } from '../../core/recording/format.ts';
import { loadZstd } from '../../core/recording/zstd.ts';
import { chunksOf, written } from '../support/damage.ts';
import { mutateBytes, mutateJson } from './mutate.ts';

interface Message {
  channel: Channel;
  timeMs: number;
  data: Uint8Array;
}

export async function messagesOf(bytes: Uint8Array): Promise<Message[]> {
  const source = memorySource(bytes, 'sound.spoor');
  return Promise.all(
    (await chunksOf(bytes)).map(async (chunk) => ({ ...chunk, data: await readMessage(source, chunk) })),
  );
}

export async function forge(messages: readonly Message[]): Promise<Uint8Array> {
  const { compress } = await loadZstd();
  return written(async (sink) => {
    let position = 0;
    const writer = new McapWriter({
      writable: {
        position: () => BigInt(position),
        write: async (bytes) => void (sink(bytes), (position += bytes.length)),
      },
      chunkSize: 0,
      compressChunk: (bytes) => ({ compression: 'zstd', compressedData: compress(bytes) }),
    });
    await writer.start({ profile: MCAP_PROFILE, library: 'forge' });
    for (const topic of CHANNELS)
      await writer.registerChannel({ topic, schemaId: 0, messageEncoding: '', metadata: new Map() });
    for (const { channel, timeMs, data } of messages) {
      const time = BigInt(Math.round(timeMs * 1e6));
      await writer.addMessage({
        channelId: CHANNELS.indexOf(channel),
        sequence: 0,
        logTime: time,
        publishTime: time,
        data,
      });
    }
    await writer.end();
  });
}

/** Changes the JSON of a message, or that of its header if it is a bundle. */
export function withJson(message: Message, change: (json: unknown) => unknown): Message {
  if (message.channel !== 'frames' && message.channel !== 'checkpoints')
    return { ...message, data: toUtf8(JSON.stringify(change(parseJson(message.data, '')))) };
  const { header, parts } = unpackBundle(message.data, '');
  return { ...message, data: packBundle(change(header), parts) };
}

function mutateContent(random: Random, message: Message): Message {
  const { channel, data } = message;
  if (channel === 'files' && data[0] !== '{'.charCodeAt(0))
    return { ...message, data: mutateBytes(random, data) };
  if ((channel !== 'frames' && channel !== 'checkpoints') || random.integer(0, 1))
    return withJson(message, (json) => mutateJson(random, json));
  const { header, parts } = unpackBundle(data, '');
  const at = random.integer(0, parts.length - 1);
  return { ...message, data: packBundle(header, parts.with(at, mutateBytes(random, parts[at]))) };
}

export function mutateMessages(random: Random, messages: readonly Message[]): Message[] {
  const { channel } = random.pick([random.pick(messages), { channel: random.pick(CHANNELS) }]);
  const message = random.pick(messages.filter((each) => each.channel === channel)) ?? messages[0];
  const [at, kind] = [messages.indexOf(message), random.integer(0, 19)];
  if (kind === 0) return messages.toSpliced(at, 1);
  if (kind === 1) return messages.toSpliced(random.integer(0, messages.length), 0, message);
  if (kind === 2) return messages.with(at, { ...message, channel: random.pick(CHANNELS) });
  if (kind === 3)
    return messages.with(at, { ...message, timeMs: random.pick([0, message.timeMs + 100, 1e12]) });
  return messages.with(at, mutateContent(random, message));
}
