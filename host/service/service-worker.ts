// Runs the service on a thread of its own, so that the shell's menus and windows never wait for it.
import type { Launch } from '../launch.ts';
import { parentPort, workerData } from 'node:worker_threads';
import type { Purpose, Status } from './api.ts';
import { dispatch } from './dispatch.ts';
import { Service } from './service.ts';
import { encodeMessage } from './wire.ts';

export type ToService =
  | { kind: 'open'; launch: Launch; purpose: Purpose }
  | { kind: 'save'; path: string }
  | { kind: 'call'; client: number; bytes: Uint8Array };

export type FromService =
  | { kind: 'status'; status: Status; recordingPath: string | undefined }
  | { kind: 'reply'; client: number; bytes: Uint8Array };

const post = (message: FromService): void => parentPort?.postMessage(message);
const service: Service = new Service(workerData as string, (status) =>
  post({ kind: 'status', status, recordingPath: service.recordingPath }),
);

parentPort?.on('message', async (message: ToService) => {
  if (message.kind === 'open') return service.open(message.launch, message.purpose);
  if (message.kind === 'save') return service.save(message.path);
  const reply = await dispatch(service.handlers, message.bytes);
  post({ kind: 'reply', client: message.client, bytes: encodeMessage(reply) });
});
