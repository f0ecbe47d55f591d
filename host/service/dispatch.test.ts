import { expect, test } from 'vitest';
import { scratch } from '../../test/support/paths.ts';
import { decodeMessage, encodeMessage } from '../api/wire.ts';
import { dispatch } from './dispatch.ts';
import { storeUpload } from './uploads.ts';

const call = (method, request) =>
  dispatch({ readBlock: ({ tick }) => tick }, encodeMessage({ id: 7, method, request }));

test('a call is checked before its handler sees it', async () => {
  expect(await call('readBlock', { document: 1, tick: 5 })).toEqual({ id: 7, result: 5 });
  expect(await call('readBlock', { document: 1, tick: -5 })).toEqual({
    id: 7,
    error: expect.stringContaining('tick'),
  });
  expect(await call('constructor', {})).toEqual({ id: 7, error: 'There is no method constructor' });
  expect(await dispatch({}, Uint8Array.of(255, 255, 255, 255))).toHaveProperty('error');
});

test('bytes travel beside the JSON', () => {
  const message = {
    files: [{ path: 'a', bytes: Uint8Array.of(1, 2) }, { bytes: new Uint8Array() }],
    none: null,
  };
  expect(decodeMessage(encodeMessage(message))).toEqual(message);
});

test('an upload stays in its folder, and a scenario speaks for the files that came with it', () => {
  const store = (...paths) =>
    storeUpload({ files: paths.map((path) => ({ path, bytes: Uint8Array.of(1) })) }, scratch()('.'));
  expect(() => store('../out.sql')).toThrow(/plain relative name/);
  expect(store('maps/a.sql', 'run.scenario.yaml').paths).toEqual([
    expect.stringMatching(/run.scenario.yaml$/),
  ]);
});
