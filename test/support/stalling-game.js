// A game that knows nothing of Spoor but its trace format. One of its guards gets stuck.
// It sends its first 20 s at once, and the rest when a line comes on its standard input.
import { once } from 'node:events';
import { connect } from 'node:net';

const socket = connect(Number(process.argv[2]), '127.0.0.1');
const send = (line) => socket.write(`${JSON.stringify(line)}\n`);

function sendFrames(from, to) {
  for (let frame = from; frame < to; frame++) {
    const t = frame / 20;
    for (const [i, name] of ['Ash', 'Birch', 'Cedar'].entries()) {
      const isStuck = name === 'Birch' && t >= 6;
      const angle = (isStuck ? 6 : t) / 5 + 2 * i;
      const goal = [1000 * Math.cos(angle + 0.5), 1000 * Math.sin(angle + 0.5), 0];
      send({
        t,
        id: name.toLowerCase(),
        name,
        group: 'Watch',
        state: 'patrol',
        moving: true,
        x: 1000 * Math.cos(angle),
        y: 1000 * Math.sin(angle),
        z: 0,
        heading: (angle * 180) / Math.PI + 90,
        stamina: 100 - t,
        ...(isStuck &&
          t === 6 && {
            candidates: [
              { name: 'walk round', score: 0.2 },
              { name: 'push on', score: 0.7 },
            ],
          }),
        shapes: [
          { type: 'line', to: goal, color: 'gold' },
          ...(isStuck
            ? [
                { type: 'circle', radius: 250, color: 'red' },
                { type: 'label', text: 'blocked' },
              ]
            : []),
        ],
      });
    }
  }
}

send({ spoor: { preset: 'unreal', title: 'Night watch' } });
sendFrames(0, 400);
await once(process.stdin, 'data');
sendFrames(400, 600);
socket.end();
process.stdin.destroy();
