import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ServiceClient } from '../host/service/client.ts';
import { ServiceThread } from '../host/service/service-thread.ts';
import { DEMO, ROOT, scratch } from './support/paths.ts';

// Outside a bundle, the built threads are not beside this code.
vi.mock('../host/install-paths.ts', () => ({
  bundlePath: (name) => join(import.meta.dirname, '../dist', `${name}.cjs`),
}));

const NOTE = { id: 'a', name: 'Here', text: '', tick: 5 };

async function running() {
  const service = new ServiceThread(scratch()('settings'));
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
  service.open({ paths: [DEMO], overrides: { seconds: 5 } });
  const { document } = await until((status) => status.document?.complete);
  await client.call('putNote', { document: document.id, note: NOTE });
  return { service, client, until, document };
}

test('a service that crashes comes back with the unsaved run and its notes', async () => {
  const { service, client, until, document } = await running();
  await service.worker.terminate();
  const { failure, document: resumed } = await until((status) => status.failure);
  expect(failure.message).toContain('has been started again');
  expect(resumed).toMatchObject({ hash: document.hash, unsaved: 'notes' });
  expect(resumed.id).not.toBe(document.id);
  expect((await client.call('readNotes', { document: resumed.id })).notes).toEqual([NOTE]);
});

test('other files replace unsaved notes only once the user has said so', async () => {
  const { service, client, until, document } = await running();
  service.open({ paths: [join(ROOT, 'recordings/demo/hollow.aimesh_ngrid.gz')] });
  expect(await until(({ failure }) => failure)).toMatchObject({
    failure: { wouldLose: true },
    document: { id: document.id },
  });
  await client.call('discard', {});
  expect(await until((status) => status.document.id !== document.id)).toMatchObject({
    failure: undefined,
    document: { lastTick: -1 },
  });
});
