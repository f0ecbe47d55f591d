import type { Call, Method, Request, Responses, ServiceMessage } from './api.ts';
import type { Status } from './status.ts';
import { decodeMessage, encodeMessage } from './wire.ts';

/** The calling end of the service API, over any transport that carries bytes. */
export class ServiceClient {
  private nextId = 1;
  private readonly pending = new Map<
    number,
    { resolve(result: unknown): void; reject(error: Error): void }
  >();

  constructor(
    private readonly send: (bytes: Uint8Array<ArrayBuffer>) => void,
    private readonly onStatus: (status: Status) => void,
  ) {}

  call<Name extends Method>(method: Name, request: Request<Name>): Promise<Responses[Name]> {
    const call: Call = { id: this.nextId++, method, request };
    return new Promise((resolve, reject) => {
      this.pending.set(call.id, { resolve: (result) => resolve(result as Responses[Name]), reject });
      this.send(encodeMessage(call));
    });
  }

  receive(bytes: Uint8Array): void {
    const message = decodeMessage(bytes) as ServiceMessage;
    if ('status' in message) return this.onStatus(message.status);
    const waiting = this.pending.get(message.id);
    this.pending.delete(message.id);
    if (message.error === undefined) waiting?.resolve(message.result);
    else waiting?.reject(new Error(message.error));
  }
}
