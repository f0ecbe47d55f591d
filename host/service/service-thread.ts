import type { Launch } from '../launch.ts';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { messageOf } from '../../core/base/errors.ts';
import { bundlePath } from '../install-paths.ts';
import type { Purpose, Status } from './api.ts';
import type { FromService, ToService } from './service-worker.ts';
import { encodeMessage } from './wire.ts';

/** One window's line to the service. */
export interface Connection {
  receive(bytes: Uint8Array): void;
  close(): void;
}

/** The service as a shell sees it: Electron's main process, or the loopback server. */
export class ServiceThread {
  status: Status = {};
  recordingPath: string | undefined;
  private readonly scratchFolder = mkdtempSync(join(tmpdir(), 'spoor-'));
  private readonly worker = new Worker(bundlePath('service-worker'), { workerData: this.scratchFolder });
  private readonly clients = new Map<number, (bytes: Uint8Array) => void>();
  private nextClient = 1;

  constructor() {
    this.worker.on('message', (message: FromService) => {
      if (message.kind === 'reply') return this.clients.get(message.client)?.(message.bytes);
      this.recordingPath = message.recordingPath;
      this.publish(message.status);
    });
    this.worker.on('error', (error) => {
      this.publish({
        failure: { id: -1, message: `Spoor's service stopped and needs a restart: ${messageOf(error)}` },
      });
    });
  }

  open(launch: Launch, purpose: Purpose = 'open'): void {
    this.status = { ...this.status, job: { label: 'Loading', share: 0 } };
    this.post({ kind: 'open', launch, purpose });
  }

  save(path: string): void {
    this.post({ kind: 'save', path });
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
    await this.worker.terminate();
    rmSync(this.scratchFolder, { recursive: true, force: true });
  }

  private post(message: ToService): void {
    this.worker.postMessage(message);
  }

  private publish(status: Status): void {
    const { failure } = status;
    if (failure && failure.id !== this.status.failure?.id)
      process.stderr.write(`spoor: ${failure.message}\n`);
    this.status = status;
    const bytes = encodeMessage({ status });
    for (const send of this.clients.values()) send(bytes);
  }
}
