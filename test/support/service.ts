// The service on its own thread, with a client, as a window has it. A test file that uses it mocks `bundlePath`.
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { ServiceClient } from '../../host/api/client.ts';
import { ServiceThread } from '../../host/service/service-thread.ts';
import { scratch } from './paths.ts';

export const NOTE = { id: 'a', name: 'Here', text: '', tick: 5 };

export function startService(settings = scratch()('settings')) {
  const service = new ServiceThread(settings);
  onTestFinished(() => service.dispose());
  const client = new ServiceClient(
    (bytes) => connection.receive(bytes),
    () => undefined,
  );
  const connection = service.connect((bytes) => client.receive(bytes));
  const until = async (holds) => {
    while (!holds(service.status)) await once(service, 'status');
    return service.status;
  };
  /** The document that an act leads to. */
  const after = async (act) => {
    const id = service.status.document?.id;
    await act();
    return (await until(({ document }) => document?.id !== id && document.complete)).document.id;
  };
  /** Asks about the document on screen. */
  const ask = (method, request = {}) =>
    client.call(method, { document: service.status.document.id, ...request });
  return { service, client, until, after, ask, settings };
}

export async function opened(...paths) {
  const app = startService();
  await app.after(() => app.service.open({ paths, overrides: { seconds: 5 } }));
  return { ...app, document: app.service.status.document };
}
