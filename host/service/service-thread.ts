import { EventEmitter } from 'node:events';
import { Worker } from 'node:worker_threads';
import { messageOf } from '../../core/base/errors.ts';
import type { Purpose } from '../api/api.ts';
import type { Status } from '../api/status.ts';
import { encodeMessage } from '../api/wire.ts';
import { makeWorkFolder, tidy } from '../files/work-folder.ts';
import type { Launch } from '../inputs/launch.ts';
import { bundlePath } from '../install-paths.ts';
import type { FromService, ShellMethods, ToService } from './service-worker.ts';
import type { ServiceFolders } from './service.ts';
import { SettingsFile, usualSettingsFolder } from './settings-file.ts';

/** One window's line to the service. */
interface Connection {
  receive(bytes: Uint8Array): void;
  close(): void;
}

/** A file that crashes the service this soon after a restart is not opened again. */
const RELAPSE_MS = 30_000;

/** The service as a shell sees it: Electron's main process, or the loopback server. */
export class ServiceThread extends EventEmitter<{ status: [Status] }> {
  status: Status;
  private recordingPath: string | undefined;
  private readonly folders: ServiceFolders;
  private worker: Worker | undefined;
  private readonly clients = new Map<number, (bytes: Uint8Array) => void>();
  private readonly waiting = new Map<number, (result: unknown) => void>();
  private nextClient = 1;
  private nextRequest = 1;
  private crashedAt = -Infinity;

  constructor(settingsFolder = usualSettingsFolder()) {
    super();
    this.folders = { work: makeWorkFolder(settingsFolder), settings: settingsFolder };
    this.status = { preferences: new SettingsFile(settingsFolder).values };
    this.start();
  }

  open(launch: Launch, purpose: Purpose = 'open'): void {
    this.status = { ...this.status, job: { label: 'Loading', fraction: 0 } };
    void this.ask('open', launch, purpose);
  }

  /** Resolves with whether it was saved. */
  async save(path: string, document?: number): Promise<boolean> {
    const earlier = this.status.failure?.id;
    await this.ask('save', path, document);
    return (this.status.failure?.id ?? earlier) === earlier;
  }

  /** Resolves with undefined if the service crashes first. */
  ask<Method extends keyof ShellMethods>(
    method: Method,
    ...args: Parameters<ShellMethods[Method]>
  ): Promise<Awaited<ReturnType<ShellMethods[Method]>> | undefined> {
    const id = this.nextRequest++;
    this.post({ kind: 'shell', id, method, args });
    return new Promise((resolve) => this.waiting.set(id, resolve as (result: unknown) => void));
  }

  connect(send: (bytes: Uint8Array) => void): Connection {
    const client = this.nextClient++;
    this.clients.set(client, send);
    send(encodeMessage({ status: this.status }));
    return {
      receive: (bytes) => this.post({ kind: 'call', client, bytes }),
      close: () => void this.clients.delete(client),
    };
  }

  /** Ends the threads. Runs go, unless they hold unsaved work, which the next start offers. */
  async dispose(): Promise<void> {
    const { worker } = this;
    this.worker = undefined;
    await worker?.terminate();
    tidy(this.folders.work);
  }

  private start(): void {
    const worker = (this.worker = new Worker(bundlePath('service-worker'), { workerData: this.folders }));
    let cause = 'its thread ended';
    worker.on('message', (message: FromService) => this.hear(message));
    worker.on('error', (error) => (cause = messageOf(error)));
    worker.on('exit', () => this.worker === worker && this.recover(cause));
  }

  private recover(cause: string): void {
    for (const id of this.waiting.keys()) this.hear({ kind: 'done', id, result: undefined });
    const isRelapse = performance.now() - this.crashedAt < RELAPSE_MS;
    this.crashedAt = performance.now();
    if (isRelapse && !this.recordingPath)
      return this.publish({
        failure: { id: -1, message: `Spoor's service keeps stopping, and Spoor needs a restart: ${cause}` },
      });
    if (isRelapse) this.recordingPath = undefined;
    this.start();
    void this.ask('resume', this.recordingPath, cause);
  }

  private hear(message: FromService): void {
    if (message.kind === 'reply') return this.clients.get(message.client)?.(message.bytes);
    if (message.kind === 'done') {
      this.waiting.get(message.id)?.(message.result);
      return void this.waiting.delete(message.id);
    }
    this.recordingPath = message.recordingPath;
    this.publish(message.status);
  }

  private post(message: ToService): void {
    this.worker?.postMessage(message);
  }

  private publish(status: Status): void {
    const { failure } = status;
    if (failure && failure.id !== this.status.failure?.id)
      process.stderr.write(`spoor: ${failure.message}\n`);
    this.status = status;
    const bytes = encodeMessage({ status });
    for (const send of this.clients.values()) send(bytes);
    this.emit('status', status);
  }
}
