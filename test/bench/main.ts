// `npm run bench`: Spoor beside its peers, in one run. Only the ratios mean anything on another machine.
import { existsSync } from 'node:fs';
import { cpus } from 'node:os';
import { benchEventList } from './event-list.ts';
import { benchLuaGroups } from './lua-groups.ts';
import { benchRoutes } from './routes.ts';
import { benchWhyNot } from './why-not.ts';

const BENCHES = {
  routes: benchRoutes,
  'why-not': benchWhyNot,
  'event-list': benchEventList,
  lua: benchLuaGroups,
};

async function main(wanted) {
  console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0].model}`);
  if (!existsSync('../shared/data'))
    return console.log('Skipped: the benchmarks read real files from ../shared/data');
  for (const [name, bench] of Object.entries(BENCHES))
    if (wanted.length === 0 || wanted.includes(name)) await bench();
}

void main(process.argv.slice(2));
