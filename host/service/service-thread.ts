import { EventEmitter, once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { messageOf } from '../../core/base/errors.ts';
import { SettingsFile, usualSettingsFolder } from '../files/settings-file.ts';
import { bundlePath } from '../install-paths.ts';
import type { Launch } from '../launch.ts';
import type { Purpose, Status } from './api.ts';
import type { FromService, ServiceFolders, ToService } from './service-worker.ts';
import { encodeMessage } from './wire.ts';

/** One window's line to the service. */
interface Connection {
  receive(bytes: Uint8Array): void;
  close(): void;
}

/** A file that crashes the service this soon after a restart is not opened again. */
const RELAPSE_MS = 30_000;

/** The service as a shell sees it: Electron's main process, or the loopback server. */
export class ServiceThread extends EventEmitter<{ status: [Status]; saved: [] }> {
  status: Status;
  recordingPath: string | undefined;
  private readonly folders: ServiceFolders;
  private worker: Worker | undefined;
  private readonly clients = new Map<number, (bytes: Uint8Array) => void>();
  private nextClient = 1;
  private crashedAt = -Infinity;

  constructor(settingsFolder = usualSettingsFolder()) {
    super();
    this.folders = { scratch: mkdtempSync(join(tmpdir(), 'spoor-')), settings: settingsFolder };
    this.status = { preferences: new SettingsFile(settingsFolder).values };
    this.start();
  }

  open(launch: Launch, purpose: Purpose = 'open'): void {
    this.status = { ...this.status, job: { label: 'Loading', share: 0 } };
    this.post({ kind: 'open', launch, purpose });
  }

  /** Resolves with whether it was saved. */
  async save(path: string): Promise<boolean> {
    const earlier = this.status.failure?.id;
    this.post({ kind: 'save', path });
    await once(this, 'saved');
    return (this.status.failure?.id ?? earlier) === earlier;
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

  /** Ends the threads, and removes runs that were not saved. */
  async dispose(): Promise<void> {
    const { worker } = this;
    this.worker = undefined;
    await worker?.terminate();
    rmSync(this.folders.scratch, { recursive: true, force: true });
  }

  private start(): void {
    const worker = (this.worker = new Worker(bundlePath('service-worker'), { workerData: this.folders }));
    let cause = 'its thread ended';
    worker.on('message', (message: FromService) => this.hear(message));
    worker.on('error', (error) => (cause = messageOf(error)));
    worker.on('exit', () => this.worker === worker && this.recover(cause));
  }

  private recover(cause: string): void {
    const isRelapse = performance.now() - this.crashedAt < RELAPSE_MS;
    this.crashedAt = performance.now();
    if (isRelapse && !this.recordingPath)
      return this.publish({
        failure: { id: -1, message: `Spoor's service keeps stopping, and Spoor needs a restart: ${cause}` },
      });
    if (isRelapse) this.recordingPath = undefined;
    this.start();
    this.post({ kind: 'resume', path: this.recordingPath, cause });
  }

  private hear(message: FromService): void {
    if (message.kind === 'reply') return this.clients.get(message.client)?.(message.bytes);
    if (message.kind === 'saved') return void this.emit('saved');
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
