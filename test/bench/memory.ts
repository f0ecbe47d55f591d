// The most memory that each command holds, for an hour beside six minutes.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { connect } from 'node:net';
import { withScratchFile } from '../../host/files/temporary.ts';
import { measured, runSpoor, usageIn } from './program.ts';
import { verdict } from './timing.ts';
import { crowdsOf, writeTrace } from './traces.ts';

const AGENTS = 3000;

async function listenTo(trace, output) {
  const listener = spawn(process.execPath, [...measured('.'), 'listen', '--port', '0', '-o', output]);
  let errors = '';
  listener.stderr.on('data', (data) => (errors += data));
  await once(listener.stderr, 'data');
  createReadStream(trace).pipe(connect(Number(/:(\d+),/.exec(errors)[1]), '127.0.0.1'));
  await once(listener, 'close');
  return usageIn(errors);
}

async function usagesFor(base, seconds) {
  const trace = writeTrace(`${base}.jsonl`, seconds, crowdsOf(AGENTS));
  return {
    import: runSpoor('import', trace, '-o', base),
    listen: await listenTo(trace, `${base}.live.spoor`),
    check: runSpoor('check', base),
    why: runSpoor('why', base, '--entity', 'c1', '--tick', String(10 * seconds)),
    compare: runSpoor('compare', base, `${base}.live.spoor`),
  };
}

export const benchMemory = () =>
  withScratchFile(async (base) => {
    console.log(`The memory for an hour of ${AGENTS} agents, beside that for six minutes`);
    const [short, long] = [await usagesFor(base, 360), await usagesFor(base, 3600)];
    for (const [name, { megabytes }] of Object.entries(long))
      verdict(`${name} holds ${Math.round(megabytes)} MB`, megabytes / short[name].megabytes, {
        atMost: 1.25,
      });
  });
