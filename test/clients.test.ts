// The clients, in the runtimes that games have.
import { execFile, spawnSync } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { javascript } from '../clients/make-javascript.js';
import { Spoor } from '../clients/spoor.js';
import { listenToFile } from '../host/live/listen.ts';
import { json } from './support/cli.ts';
import { ROOT, scratch } from './support/paths.ts';
import { openRecording, statesAt } from './support/traces.ts';

const run = promisify(execFile);
const has = (program) => !spawnSync(program, ['--version']).error;

const GAMES = {
  'C#': {
    needs: 'mcs',
    async build(file) {
      const sources = ['clients/Spoor.cs', 'test/support/game.cs'].map((path) => join(ROOT, path));
      await run('mcs', ['-warnaserror', `-out:${file('game.exe')}`, ...sources]);
      return (...args) => run('mono', [file('game.exe'), ...args.map(String)]);
    },
  },
  Godot: {
    needs: 'godot3-server',
    async build(file) {
      const cwd = dirname(file('project.godot', 'config_version=4\n'));
      copyFileSync(join(ROOT, 'clients/spoor.gd'), file('spoor.gd'));
      copyFileSync(join(ROOT, 'test/support/game.gd'), file('game.gd'));
      return (...args) =>
        run('godot3-server', ['-s', 'game.gd'], {
          cwd,
          env: { ...process.env, HOME: cwd, GAME: args.join(' ') },
        });
    },
  },
};

async function listening(output, play) {
  let playing;
  await listenToFile({ output }, { port: 0 }, { onListening: ({ port }) => (playing = play(port)) });
  return playing;
}

/** A port whose server takes connections and reads nothing. */
async function deafPort() {
  const sockets = [];
  const server = createServer({ pauseOnConnect: true }, (socket) => sockets.push(socket));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => (sockets.forEach((socket) => socket.destroy()), server.close());
  onTestFinished(close);
  return { port: server.address().port, close };
}

async function expectTheGame(path) {
  const recording = await openRecording(path);
  expect((await statesAt(recording, 40))['Zoë "1"']).toMatchObject({
    x: 2,
    y: 1,
    z: 1,
    state: 'chase',
    fields: { fear: 0.5, 'node.Chase': 'running', 'node.Patrol': 'idle' },
  });
  expect([recording.lastTick, recording.catalogue.shapeCategories]).toEqual([59, ['sight']]);
  const why = (tick) => json('why', path, '--entity', 'Zoë "1"', '--tick', String(tick));
  expect(why(10).tree.map(({ text }) => text)).toEqual([
    'Guard is running',
    'Chase failed: nobody in sight',
    'Patrol is running',
  ]);
  expect(why(40).chain.map(({ text }) => text)).toEqual([
    'Goes from patrol to chase',
    'because it starts Chase',
    'because it sees an intruder',
  ]);
}

for (const [name, { needs, build }] of Object.entries(GAMES))
  describe.skipIf(!has(needs))(`a game in ${name}`, () => {
    test('streams a tree and positions', async () => {
      const file = scratch();
      const play = await build(file);
      const { stdout } = await listening(file('live.spoor'), (port) => play(port, 60, 2));
      expect(stdout).toContain('dropped 0');
      await expectTheGame(file('live.spoor'));
    });

    test('writes the same to a file', async () => {
      const file = scratch();
      await (
        await build(file)
      )(file('game.jsonl'), 60, 2);
      expect(json('import', file('game.jsonl'), '-o', file('game.spoor')).lines).toBe(120);
      await expectTheGame(file('game.spoor'));
    });

    test('writes a crowd, less one that has no position', async () => {
      const file = scratch();
      await (
        await build(file)
      )(file('game.jsonl'), 60, 1, 'crowd');
      const { ticks } = json('import', file('game.jsonl'), '-o', file('game.spoor'));
      const { p, q, lost } = await statesAt(await openRecording(file('game.spoor')), ticks);
      expect([p, q, lost]).toMatchObject([
        { x: 1, state: 'a' },
        { x: 4, y: 5, z: 6.5, state: 'c' },
        undefined,
      ]);
    });

    test('plays to its end when Spoor is absent, or reads nothing', async () => {
      const [play, deaf, absent] = [await build(scratch()), await deafPort(), await deafPort()];
      absent.close();
      expect((await play(absent.port, 90, 2)).stdout).toMatch(/dropped 0/);
      expect((await play(deaf.port, 60, 1000)).stdout).toMatch(/dropped [1-9]/);
    });
  });

test('the JavaScript client is the TypeScript one, and sends a tree and a crowd', async () => {
  expect(readFileSync(join(ROOT, 'clients/spoor.js'), 'utf8')).toBe(javascript);
  const output = scratch()('live.spoor');
  await listening(output, async (port) => {
    const spoor = await Spoor.connect({}, new WebSocket(`ws://127.0.0.1:${port}`));
    spoor.declareTree({ name: 'Root', children: [{ name: 'Wait' }] });
    for (const t of [0, 0.1]) spoor.write({ t, id: 'a', x: 1, y: 2, nodes: [['Wait', 'running']] });
    spoor.writeCrowd({ t: 0.1, id: [1, 2], x: Float32Array.of(3, 4.5), y: 0 });
    await spoor.close();
  });
  const states = await statesAt(await openRecording(output), 1);
  expect(states[2].x).toBe(4.5);
  expect(states.a.fields).toEqual({
    'node.Root': 'running',
    'node.Wait': 'running',
  });
});
