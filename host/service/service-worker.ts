// Runs the service on a thread of its own, so that the shell's menus and windows never wait for it.
import { parentPort, workerData } from 'node:worker_threads';
import { SettingsFile } from '../files/settings-file.ts';
import type { Launch } from '../launch.ts';
import type { Purpose, Status } from './api.ts';
import { dispatch } from './dispatch.ts';
import { Service } from './service.ts';
import { encodeMessage } from './wire.ts';

export interface ServiceFolders {
  scratch: string;
  settings: string;
}

export type ToService =
  | { kind: 'open'; launch: Launch; purpose: Purpose }
  | { kind: 'resume'; path: string | undefined; cause: string }
  | { kind: 'save'; path: string }
  | { kind: 'call'; client: number; bytes: Uint8Array };

export type FromService =
  | { kind: 'status'; status: Status; recordingPath: string | undefined }
  /** It has saved, or else has reported why not. */
  | { kind: 'saved' }
  | { kind: 'reply'; client: number; bytes: Uint8Array };

const post = (message: FromService): void => parentPort?.postMessage(message);
const folders = workerData as ServiceFolders;
const announce = (status: Status): void =>
  post({ kind: 'status', status, recordingPath: service.recordingPath });
const service: Service = new Service(folders.scratch, new SettingsFile(folders.settings), announce);

parentPort?.on('message', async (message: ToService) => {
  if (message.kind === 'open') return service.open(message.launch, message.purpose);
  if (message.kind === 'resume') return service.resume(message.path, message.cause);
  if (message.kind === 'save') return service.save(message.path).then(() => post({ kind: 'saved' }));
  const reply = await dispatch(service.handlers, message.bytes);
  post({ kind: 'reply', client: message.client, bytes: encodeMessage(reply) });
});
