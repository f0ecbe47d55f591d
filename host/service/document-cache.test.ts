import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { scratch } from '../../test/support/paths.ts';
import { frames, imported, openRecording } from '../../test/support/traces.ts';
import { Cache } from '../files/cache.ts';
import { DocumentCache } from './document-cache.ts';
import { OpenDocument } from './open-document.ts';

const window = { from: 0, to: 999, pixels: 500 };
const dithering = (states) => frames(1000, (i) => ({ t: i / 10, id: 'a', x: i, y: 0, state: states[i % 2] }));

/** All that the window asks on opening, and how many blocks of events were read for the lanes and findings. */
async function opening(path, folder) {
  const recording = await openRecording(path);
  const reads = vi.spyOn(recording, 'eventsOf');
  const cache = new DocumentCache(recording, new Cache(folder), 0);
  const document = new OpenDocument(recording, { close() {} }, 'file', undefined, cache);
  await document.advanceFindings();
  const { findings } = await document.findings.all(true);
  const lanes = await document.index.lanes({ subjects: ['creature:a'], window });
  const blocksRead = reads.mock.calls.length;
  const events = await document.index.listEvents({ filter: { routine: true }, offset: 700, limit: 3 });
  document.close();
  return { answers: { findings, lanes, events }, blocksRead };
}

test('a recording that is opened again gives the same answers unread, unless the cache is damaged or for another', async () => {
  const folder = scratch()('cache');
  const path = (await imported(dithering(['on', 'no']))).recording.name;
  const first = await opening(path, folder);
  expect(first.answers.findings).toMatchObject([{ rule: 'flapping' }]);
  expect(first.blocksRead).toBeGreaterThan(0);
  expect(await opening(path, folder)).toEqual({ ...first, blocksRead: 0 });

  for (const name of readdirSync(folder)) {
    const bytes = readFileSync(join(folder, name));
    if (name.endsWith('.pages') && bytes.length > 0) writeFileSync(join(folder, name), bytes.fill(1, 8, 12));
  }
  const mended = await opening(path, folder);
  expect([mended.answers, mended.blocksRead > 0]).toEqual([first.answers, true]);

  const other = await opening((await imported(dithering(['on', 'on']))).recording.name, folder);
  expect(other.answers.findings).toEqual([]);
});
