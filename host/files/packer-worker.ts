// Encodes and compresses for a recorder on another thread. It answers each call, in order.
import { parentPort } from 'node:worker_threads';
import { LocalPacker } from '../../core/recording/packer.ts';
import { loadZstd } from '../../core/recording/zstd.ts';

type Method = 'addColumns' | 'packFrames' | 'pack';
export type PackerCall = { [Name in Method]: [Name, ...Parameters<LocalPacker[Name]>] }[Method];

void loadZstd().then((zstd) => {
  const packer = new LocalPacker(zstd);
  parentPort?.on('message', ([method, ...given]: PackerCall) =>
    parentPort?.postMessage(Reflect.apply(packer[method], packer, given)),
  );
});
