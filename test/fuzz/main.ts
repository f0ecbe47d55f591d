// npm run fuzz -- [names…] [--seconds S] [--seed N]. With --seconds 0, it runs just the case of that seed.
import { parseArgs } from 'node:util';
import { groupBy } from '../../core/base/collections.ts';
import { killRecorders } from './kills.ts';
import type { Reader } from './reader.ts';
import { READERS } from './readers.ts';
import { supervise, work, WORKER_FLAG } from './supervise.ts';

const KILLS = 'kills';
const STACK_LINES = 4;

function readerNamed(name: string): Reader {
  const reader = READERS.find((each) => each.name === name);
  if (reader) return reader;
  throw new Error(`There is no ${name}, only ${[...READERS.map((each) => each.name), KILLS].join(', ')}`);
}

async function fuzz(reader: Reader, firstSeed: number, seconds: number): Promise<void> {
  const { read, refused, faults } = await supervise(reader, firstSeed, seconds);
  console.log(`${reader.name}: ${read} read, ${refused} refused, ${faults.length} faults`);
  for (const alike of groupBy(faults, ({ fault }) => fault.split('\n')[1] ?? fault).values()) {
    const [{ seed, fault }] = alike;
    console.log(`  ${alike.length} like --seed ${seed}: ${fault.split('\n', STACK_LINES).join('\n')}`);
    process.exitCode = 1;
  }
}

async function main(args: string[]): Promise<void> {
  if (args[0] === WORKER_FLAG) return work(readerNamed(args[1]), Number(args[2]));
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      seconds: { type: 'string', default: '20' },
      seed: { type: 'string', default: String(Date.now() % 1e9) },
    },
  });
  console.log(`From seed ${values.seed}`);
  for (const name of positionals.length > 0 ? positionals : [...READERS.map((each) => each.name), KILLS]) {
    if (name === KILLS) await killRecorders(Number(values.seed));
    else await fuzz(readerNamed(name), Number(values.seed), Number(values.seconds));
  }
}

void main(process.argv.slice(2));
