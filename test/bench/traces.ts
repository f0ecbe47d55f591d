// Taking a game's trace in: as lines, as crowds, live, and with a great many short-lived entities.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, createReadStream, statSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { Spoor } from '../../clients/spoor.ts';
import { withScratchFile } from '../../host/files/temporary.ts';
import { runSpoor, runSpoorIn } from './program.ts';
import { releasedRoot } from './released.ts';
import { figure, median, timed, verdict } from './timing.ts';

const AGENTS = 10_000;
const rounded = (value) => Math.round(value * 1000) / 1000;

const agentAt = (t, i) => ({
  t,
  id: `c${i}`,
  x: rounded((i % 100) * 30 + 10 * Math.cos(t / 4 + i)),
  y: rounded(Math.floor(i / 100) * 30 + 10 * Math.sin(t / 4 + i)),
  state: Math.floor(t / 20 + i / 7) % 2 ? 'hunt' : 'roam',
  moving: true,
  hp: 100 - (Math.floor(t / 5) % 50),
});
const agentsAt = (t, count) => Array.from({ length: count }, (_, i) => agentAt(t, i));

function crowdOf(agents) {
  const floats = (name) => Float32Array.from(agents, (agent) => agent[name]);
  const [id, state] = ['id', 'state'].map((name) => agents.map((agent) => agent[name]));
  return { t: agents[0].t, id, x: floats('x'), y: floats('y'), state, moving: true, hp: floats('hp') };
}

const asLines = (agents) => agents.map((agent) => `${JSON.stringify(agent)}\n`).join('');
const asCrowd = (agents) =>
  `${JSON.stringify(crowdOf(agents), (_, value) => (value instanceof Float32Array ? { f32: Buffer.from(value.buffer).toString('base64') } : value))}\n`;

/** At 10 ticks a second. */
export function writeTrace(path, seconds, textAt) {
  writeFileSync(path, '');
  for (let tick = 0; tick <= 10 * seconds; tick++) appendFileSync(path, textAt(tick / 10));
  return path;
}

export const crowdsOf = (count) => (t) => asCrowd(agentsAt(t, count));

/** Only the parsing is timed. */
async function parsingMs(path) {
  const batch = [];
  let ms = 0;
  const parse = () => (ms += timed(() => batch.splice(0).forEach((line) => JSON.parse(line))).ms);
  for await (const line of createInterface(createReadStream(path))) if (batch.push(line) === 2000) parse();
  return parse();
}

async function compareForms(base) {
  const seconds = 60;
  console.log(`Importing ${AGENTS} agents for ${seconds} s, in wall time`);
  const lines = writeTrace(`${base}.jsonl`, seconds, (t) => asLines(agentsAt(t, AGENTS)));
  const crowds = writeTrace(`${base}.crowds.jsonl`, seconds, crowdsOf(AGENTS));
  const parsing = await parsingMs(lines);
  const [ofLines, ofCrowds] = [lines, crowds].map((path) => runSpoor('import', path, '-o', base).ms);
  const released = runSpoorIn(releasedRoot(), 'import', lines, '-o', base).ms;
  const each = { 'JSON.parse': parsing, lines: ofLines, 'lines, released': released, crowds: ofCrowds };
  for (const [name, ms] of Object.entries(each))
    figure(name, (1e6 * ms) / AGENTS / (10 * seconds + 1), 'ns a line', 0);
  verdict('lines take, of JSON.parse', ofLines / parsing, { atMost: 2.5 });
  verdict('crowds are faster than lines by', ofLines / ofCrowds, { atLeast: 10 });
  figure('and than released lines by', released / ofCrowds, '×');
}

/** Every third has one more field, as where a game leaves empty ones out. */
async function compareUneven(base) {
  const uneven = (t) => agentsAt(t, AGENTS).map((agent, i) => (i % 3 === 0 ? { ...agent, ammo: 5 } : agent));
  const lines = writeTrace(`${base}.jsonl`, 10, (t) => asLines(uneven(t)));
  const parsing = await parsingMs(lines);
  figure(
    'lines whose keys vary take, of JSON.parse',
    runSpoor('import', lines, '-o', base).ms / parsing,
    '×',
  );
}

async function sendLive(base) {
  const [rate, seconds] = [60, 20];
  console.log(`${AGENTS} agents live, at ${rate} frames a second`);
  const listener = spawn(process.execPath, ['host/bin/spoor.js', 'listen', '--port', '0', '-o', base]);
  const ended = once(listener, 'exit');
  const port = /:(\d+),/.exec(String((await once(listener.stderr, 'data'))[0]))[1];
  const spoor = await Spoor.connect({ rate }, new WebSocket(`ws://127.0.0.1:${port}`));
  const [crowd, costs, start] = [crowdOf(agentsAt(0, AGENTS)), [], performance.now()];
  for (let frame = 0; frame < rate * seconds; frame++) {
    crowd.t = frame / rate;
    crowd.x.forEach((x, i) => (crowd.x[i] = x + 0.05));
    costs.push(timed(() => spoor.writeCrowd(crowd)).ms);
    await spoor.flush();
    await sleep(Math.max(0, start + (1000 * (frame + 1)) / rate - performance.now()));
  }
  verdict('the game takes, of its own time', (performance.now() - start) / 1000 / seconds, { atMost: 1.02 });
  figure('writing a frame costs the game', median(costs), 'ms');
  await spoor.close();
  await ended;
}

/** Twenty agents, and `rate` shots a second that each live for `life` seconds. */
const withShots = (rate, life) => (t) => {
  const first = Math.max(0, Math.ceil((t - life) * rate));
  const shots = Array.from({ length: Math.max(0, Math.ceil(t * rate) - first) }, (_, i) => ({
    ...agentAt(t, 0),
    id: `shot${first + i}`,
    x: rounded(20 * (t - (first + i) / rate)),
    y: (first + i) % 300,
  }));
  return asLines([...agentsAt(t, 20), ...shots]);
};

function costsOf(base, seconds, textAt) {
  const commands = {
    import: ['import', writeTrace(`${base}.jsonl`, seconds, textAt), '-o', base],
    check: ['check', base],
    diff: ['diff', base, base],
    export: ['export', base, '--states', '-o', `${base}.${seconds}.csv`],
    seek: ['state', base, '--tick', String(10 * seconds)],
  };
  const times = Object.entries(commands).map(([name, line]) => [name, runSpoor(...line).ms]);
  return { ...Object.fromEntries(times), size: statSync(base).size };
}

function compareTransients(base) {
  console.log('Twenty shots a second: half an hour beside six minutes, which has a fifth of the lines');
  const [short, long] = [360, 1800].map((seconds) => costsOf(base, seconds, withShots(20, 1)));
  for (const name of Object.keys(long))
    verdict(name, long[name] / short[name], { atMost: name === 'seek' ? 1.5 : 5.5 });
  const { ms, megabytes } = runSpoor(
    'import',
    writeTrace(`${base}.jsonl`, 3600, withShots(280, 0.3)),
    '-o',
    base,
  );
  figure(`an hour with a million ids imports, in ${Math.round(megabytes)} MB and`, ms / 1000, 's');
  figure('and opens at its last tick in', runSpoor('state', base, '--tick', '36000').ms / 1000, 's');
}

export const benchTraces = () =>
  withScratchFile((base) =>
    compareForms(base)
      .then(() => compareUneven(base))
      .then(() => sendLive(base)),
  );
export const benchTransients = () => withScratchFile(async (base) => compareTransients(base));
