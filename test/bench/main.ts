// `npm run bench`: Spoor beside its peers, in one run. Only the ratios mean anything on another machine.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cpus } from 'node:os';
import { benchBattle } from './battle.ts';
import { benchCompare } from './compare.ts';
import { benchDenseIndex } from './dense-index.ts';
import { benchDump } from './dump.ts';
import { benchEditing } from './editing.ts';
import { benchEventList } from './event-list.ts';
import { benchHeights } from './heights.ts';
import { benchHour } from './hour.ts';
import { benchLuaGroups } from './lua-groups.ts';
import { benchMemory } from './memory.ts';
import { benchPatrols } from './patrols.ts';
import { benchPlayback } from './playback.ts';
import { benchProvoke } from './provoke.ts';
import { benchReading } from './reading.ts';
import { benchReopening } from './reopening.ts';
import { benchRoutes } from './routes.ts';
import { benchScale } from './scale.ts';
import { benchSql } from './sql.ts';
import { benchSweep } from './sweep.ts';
import { benchTraces, benchTransients } from './traces.ts';
import { benchViewing } from './viewing.ts';
import { benchWhyNot } from './why-not.ts';

/** `isLong` parts take minutes each, and run only when they are named. */
const PARTS = {
  patrols: { run: benchPatrols },
  battle: { run: benchBattle },
  scale: { run: benchScale },
  sql: { run: benchSql, readsRealFiles: true },
  dump: { run: benchDump },
  sweep: { run: benchSweep },
  provoke: { run: benchProvoke, readsRealFiles: true },
  editing: { run: benchEditing, readsRealFiles: true },
  routes: { run: benchRoutes, readsRealFiles: true },
  reading: { run: benchReading },
  lua: { run: benchLuaGroups },
  compare: { run: benchCompare, isLong: true },
  heights: { run: benchHeights, isLong: true },
  traces: { run: benchTraces, isLong: true },
  transients: { run: benchTransients, isLong: true },
  reopening: { run: benchReopening, isLong: true },
  memory: { run: benchMemory, isLong: true },
  hour: { run: benchHour, isLong: true },
  playback: { run: benchPlayback, isLong: true },
  'dense-index': { run: benchDenseIndex, isLong: true },
  viewing: { run: benchViewing, isLong: true },
  'why-not': { run: benchWhyNot, readsRealFiles: true, isLong: true },
  'event-list': { run: benchEventList, readsRealFiles: true, isLong: true },
};

function runPart(name) {
  const { run, readsRealFiles } = PARTS[name];
  return readsRealFiles && !existsSync('../shared/data')
    ? console.log(`Skipped ${name}, which reads real files from ../shared/data`)
    : run();
}

async function main(wanted) {
  const names = Object.keys(PARTS);
  const unknown = wanted.find((name) => !names.includes(name));
  if (unknown) {
    process.exitCode = 2;
    return console.error(`There is no part "${unknown}". The parts are ${names.join(', ')}`);
  }
  if (wanted.length === 1) return runPart(wanted[0]);
  console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0].model}`);
  // A process for each, so that none inherits another's heap or compiled code.
  for (const name of wanted.length > 0 ? wanted : names.filter((each) => !PARTS[each].isLong))
    if (spawnSync(process.execPath, [process.argv[1], name], { stdio: 'inherit' }).status !== 0)
      process.exitCode = 1;
}

void main(process.argv.slice(2));
