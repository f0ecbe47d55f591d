// Asking a recording one thing, from the command line or the library.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { withScratchFile } from '../../host/files/temporary.ts';
import { withPatrolRecording } from './desktop.ts';
import { runSpoor } from './program.ts';
import { releasedRoot } from './released.ts';
import { cpuTime, figure, verdict } from './timing.ts';
import { CREATURES, patrolSql } from './workloads.ts';

const TICKS = 200;

async function stateAtCost(root, path) {
  const recording = await createRequire(import.meta.url)(resolve(root, 'dist/library.cjs')).openRecording(
    path,
  );
  const ms = await cpuTime(async () => {
    for (let tick = 0; tick < TICKS; tick++) await recording.stateAt(tick);
  });
  recording.close();
  return (1e6 * ms) / TICKS / CREATURES;
}

function askEarly(base) {
  writeFileSync(`${base}.sql`, patrolSql(2000));
  const [short, long] = [120, 3600].map((seconds) => {
    runSpoor('run', `${base}.sql`, '--seconds', String(seconds), '-o', base);
    return {
      why: runSpoor('why', base, '--entity', '1', '--tick', '600').ms,
      clip: runSpoor('clip', base, '--from', '40', '--to', '60', '-o', `${base}.clip.spoor`).ms,
    };
  });
  for (const name of ['why', 'clip'])
    verdict(`${name}, early in an hour, takes of the same in two minutes`, long[name] / short[name], {
      atMost: 1.5,
    });
}

export async function benchReading() {
  console.log('Reading a recording of patrols');
  await withScratchFile(async (base) => askEarly(base));
  await withPatrolRecording(CREATURES, 1, async (path) => {
    const [released, today] = [await stateAtCost(releasedRoot(), path), await stateAtCost('.', path)];
    figure('stateAt, tick after tick', today, 'ns an entity', 0);
    verdict('that is faster than released by', released / today, { atLeast: 10 });
  });
}
