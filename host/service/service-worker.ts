// Runs the service on a thread of its own, so that the shell's menus and windows never wait for it.
import { parentPort, workerData } from 'node:worker_threads';
import type { Status } from '../api/status.ts';
import { encodeMessage } from '../api/wire.ts';
import { dispatch } from './dispatch.ts';
import { Service, type ServiceFolders } from './service.ts';

/** What only a shell may ask, since these name paths. Each reports its own failure in the status. */
export type ShellMethods = Pick<
  Service,
  'open' | 'resume' | 'save' | 'beginDownload' | 'endDownload' | 'abandon'
>;

export type ToService =
  | { kind: 'shell'; id: number; method: keyof ShellMethods; args: unknown[] }
  | { kind: 'call'; client: number; bytes: Uint8Array };

export type FromService =
  | { kind: 'status'; status: Status; recordingPath: string | undefined }
  | { kind: 'done'; id: number; result: unknown }
  | { kind: 'reply'; client: number; bytes: Uint8Array };

const post = (message: FromService): void => parentPort?.postMessage(message);
const announce = (status: Status): void =>
  post({ kind: 'status', status, recordingPath: service.recordingPath });
const service: Service = new Service(workerData as ServiceFolders, announce);
if (service.status.recoverable?.length) announce(service.status);

parentPort?.on('message', async (message: ToService) => {
  if (message.kind === 'shell') {
    const result: unknown = await Reflect.apply(service[message.method], service, message.args);
    return post({ kind: 'done', id: message.id, result });
  }
  const reply = await dispatch(service.handlers, message.bytes);
  post({ kind: 'reply', client: message.client, bytes: encodeMessage(reply) });
});
