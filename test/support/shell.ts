import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { decodeMessage } from '../../host/api/wire.ts';
import { scratch, SPOOR } from './paths.ts';

/** What is wrong with what a server has opened, if anything. */
function faultBehind(address) {
  const socket = new WebSocket(`${address.replace('http', 'ws')}service`).on('error', () => undefined);
  return new Promise((resolve) =>
    socket.on('message', (bytes) => {
      const { failure, document } = decodeMessage(bytes).status ?? {};
      if (failure ?? document) resolve(failure?.message);
    }),
  );
}

/**
 * Runs a line as a shell does. A window is served and not shown, and ends once its inputs have opened. A listener
 * takes a free port, and is sent `trace`.
 */
export async function runLine(line, cwd, trace = '') {
  const [, command] = line.split(' ');
  const isWindow = !/^([a-z][a-z-]*|--version|-V)$/.test(command);
  const more = isWindow ? '--browser' : command === 'listen' ? '--port 0' : '';
  const child = spawn(
    'sh',
    ['-c', `exec "$0" "$1" ${line.replace(/^spoor /, '')} ${more}`, process.execPath, SPOOR],
    {
      cwd,
      env: { ...process.env, BROWSER: 'none', XDG_CONFIG_HOME: scratch()('.') },
    },
  );
  const [output, closed] = [{ stdout: '', stderr: '' }, once(child, 'close')];
  onTestFinished(() => (child.kill('SIGKILL'), closed));
  for (const name of ['stdout', 'stderr']) child[name].on('data', (data) => (output[name] += data));
  const said = async (pattern) => {
    while (child.exitCode === null && !pattern.test(output.stdout + output.stderr))
      await Promise.race([once(child.stdout, 'data'), once(child.stderr, 'data'), closed]);
    return pattern.exec(output.stdout + output.stderr)?.[1];
  };
  const address = isWindow && (await said(/(http:\S+\/)/));
  if (address) {
    const fault = await faultBehind(address);
    child.kill();
    await closed;
    return { ...output, status: fault ? 2 : 0, stderr: fault ?? '' };
  }
  const port = command === 'listen' && (await said(/Listening on \S+:(\d+)/));
  if (port) await once(connect(Number(port), '127.0.0.1').end(trace).resume(), 'close');
  if (port && line.includes('--stay')) child.kill('SIGINT');
  const [status] = await closed;
  return { ...output, status };
}
