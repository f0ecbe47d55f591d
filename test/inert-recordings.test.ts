// Recordings come from other people. Opening one must run nothing of theirs, and touch no path that they chose.
import { dirname } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { toUtf8 } from '../core/base/text.ts';
import { planRun } from '../core/run/plan.ts';
import { check } from '../host/cli/check-command.ts';
import { info } from '../host/cli/info-command.ts';
import { onRecording } from '../host/cli/read-recording.ts';
import { why } from '../host/cli/why-command.ts';
import { Sandbox } from '../host/code/sandbox.ts';
import { gather } from '../host/inputs/gather.ts';
import { loadInputs } from '../host/inputs/load-inputs.ts';
import { Service } from '../host/service/service.ts';
import { scratch } from './support/paths.ts';
import { recordToBytes, spawn } from './support/worlds.ts';

const { touched, watched } = vi.hoisted(() => {
  const paths = [];
  const noting = (original) =>
    new Proxy(original, {
      apply: (target, self, args) => (
        paths.push(...args.filter((arg) => typeof arg === 'string')),
        target.apply(self, args)
      ),
    });
  const wrap = ([name, value]) => [name, typeof value === 'function' ? noting(value) : value];
  return { touched: paths, watched: (module) => Object.fromEntries(Object.entries(module).map(wrap)) };
});
vi.mock('node:fs', async (original) => watched(await original()));
vi.mock('node:fs/promises', async (original) => watched(await original()));

const TASK = 'globalThis.hasRun = true;\nexport const getPriority = () => 1;\nexport function update() {}';

test('info, check, why and the service use nothing that a recording names or holds', async () => {
  const [theirs, ours] = [scratch(), scratch()];
  const [sql, code] = [theirs('world.sql', spawn(1)), theirs('task.js', TASK)];
  const tasks = [{ guid: 1, run: [{ task: 'custom', file: code }] }];
  const scenario = theirs(
    'run.scenario.yaml',
    JSON.stringify({ title: sql, inputs: [sql], seconds: 1, tasks }),
  );
  const plan = planRun(loadInputs(gather([scenario])));
  plan.files.push(...['code', 'scenario'].map((role) => ({ role, name: code, bytes: toUtf8(TASK) })));
  const path = ours('run.spoor', await recordToBytes(plan));

  const said = [];
  for (const stream of [process.stdout, process.stderr])
    vi.spyOn(stream, 'write').mockImplementation((text) => said.push(text) > 0);
  const sandboxStarts = vi.spyOn(Sandbox.prototype, 'prepare');
  onTestFinished(() => vi.restoreAllMocks());
  const theirsTouched = () => touched.filter((each) => each.includes(dirname(sql)));
  touched.length = 0;

  await info([path], {});
  await check([path], {});
  await onRecording(why)(path, { entity: '1', tick: 5 });
  expect(said.join('')).toContain(`without ${code}, which a recording never holds`);

  const service = new Service({ work: ours('scratch'), settings: ours('settings') }, () => undefined);
  await service.open({ paths: [path] }, 'open');
  const request = { document: service.status.document.id, subject: 'creature:1', tick: 5, ref: 'creature/1' };
  const { handlers } = service;
  expect((await handlers.readRows({ ...request, refs: [request.ref] }))[0].created.file).toBe(sql);
  expect(await handlers.readExcerpt(request)).toBeUndefined();
  expect((await handlers.whyNot(request)).unavailable).toContain('never holds');
  for (const method of ['describe', 'readPackedFile', 'explain', 'findings', 'lua'])
    await handlers[method]({ ...request, file: 0, from: 0 });

  expect(touched).toContain(path);
  expect([theirsTouched(), sandboxStarts.mock.calls, globalThis.hasRun]).toEqual([[], [], undefined]);

  // When the user names the scenario, both are seen to happen.
  await onRecording(why)(path, { entity: '1', tick: 5, code: scenario });
  expect(theirsTouched()).toContain(code);
  expect(sandboxStarts).toHaveBeenCalled();
});
