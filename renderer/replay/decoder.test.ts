import { expect, onTestFinished, test, vi } from 'vitest';
import { Decoder } from './decoder.ts';

const BLOCK = { firstTick: 7 };
const CONDUCT = {
  sound: (port) => port.postMessage({ block: BLOCK }),
  refusing: (port) => port.postMessage({ error: 'it has no memory left' }),
  crashing: (_, worker) => worker.dispatchEvent(new Event('error')),
  silent: () => vi.runAllTimers(),
};

function decoderWith(...conducts) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const ended = [];
  const decoder = new Decoder(() => {
    const [conduct, worker] = [conducts.shift(), new EventTarget()];
    return Object.assign(worker, {
      postMessage: (_, [port]) => CONDUCT[conduct](port, worker),
      terminate: () => ended.push(conduct),
    });
  });
  return { decoder, ended };
}

test.for(['crashing', 'silent', 'refusing'])(
  'a %s worker is replaced, and its block is decoded',
  async (conduct) => {
    const { decoder, ended } = decoderWith(conduct, 'sound');
    expect([await decoder.decode({}), await decoder.decode({})]).toEqual([BLOCK, BLOCK]);
    expect(new Set(ended)).toEqual(new Set([conduct]));
  },
);

test('a block that two workers refuse is reported, and costs only itself', async () => {
  const { decoder } = decoderWith('refusing', 'refusing', 'sound');
  await expect(decoder.decode({})).rejects.toThrow('it has no memory left');
  expect(await decoder.decode({})).toEqual(BLOCK);
});
