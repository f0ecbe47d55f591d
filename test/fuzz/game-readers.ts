// What comes from other games: logs, trees, height maps, levels and navmeshes.
import { writeFileSync } from 'node:fs';
import { probe, surveyRoute } from '../../core/ground/layers/survey.ts';
import { loadGround } from '../../core/ground/load-ground.ts';
import { POINT_BODY } from '../../core/ground/routes/clearance.ts';
import { withScratchFile } from '../../host/files/temporary.ts';
import { decodeGround } from '../../host/ground/decode-ground.ts';
import { importTrace } from '../../host/trace/import-trace.ts';
import { heightMapsOf } from '../support/height-maps.ts';
import {
  asRecast4j,
  detourSetOf,
  glbOf,
  gltfOf,
  keepCorners,
  TREE_XML,
  treeLogOf,
} from '../support/levels.ts';
import { exampleText } from './examples.ts';
import { mutateBytes, mutateJson, mutateText } from './mutate.ts';
import type { Reader } from './reader.ts';

const LOGS = [
  'Timestamp;AgentID;Position;aiState\n2025-03-14 09:26:55,1;a;(1,5, 2,0, 3,0);idle\n2025-03-14 09:26:56;a;(2, 2, 9);walk\n',
  '# framerate: 25\n# id frame x/m y/m\n1 0 1.5 2\n1 1 1.6 2\n2 1 0 0\n',
  '[2025.03.14-09.26.55:100][ 1]LogTemp: a: X=1.0 Y=2.0 Z=3.0\nother\n[2025.03.14-09.26.55:200][ 2]LogTemp: a: X=2.0 Y=2.0 Z=3.0\n',
  'time_ms,lat,lon,note\nms,deg,deg,\n0,53.4,-2.9,a\n100,53.4001,-2.9,b,c\n',
];
const CROWDS = [0, 0.1, 0.2].map((t) => ({
  t,
  id: [1, 2, 3, 'd', 'e', 'f'],
  x: { f32: Buffer.from(Float32Array.of(1, 2, 3, 4, 5, t).buffer).toString('base64') },
  y: 0,
  state: ['a', 'a', 'b', 'b', 'dead', 'absent'],
  target: [2, null, 'e', -1, 1, 1],
}));
const WITH_TREE = [
  { tree: { name: 'Root', type: 'Selector', children: [{ name: 'A', id: 1, children: ['B'] }, 'C'] } },
  {
    t: 0,
    id: 'a',
    x: 0,
    y: 0,
    nodes: { B: 'running' },
    shapes: [{ type: 'cone', radius: 2, angle: 90, category: 'c' }],
  },
  {
    t: 0.1,
    id: 'a',
    x: 0,
    y: 0,
    tree: 'Root',
    nodes: [['A/B', 'failure', 'why'], { node: 'C', status: 'running' }],
    shapes: { type: 'box', size: [1, 2, 3] },
  },
];

const importing = (content: string | Uint8Array): Promise<unknown> =>
  withScratchFile((base) => {
    writeFileSync(`${base}.txt`, content);
    return importTrace({ trace: `${base}.txt`, output: `${base}.spoor` });
  });

async function useLevel(name: string, bytes: Uint8Array): Promise<void> {
  const [source] = await decodeGround([{ name, read: () => bytes }]);
  const ground = await loadGround([{ name, bytes: source.read() }])?.prepare();
  if (!ground) return;
  probe(ground, [], { x: 10, y: 3 });
  surveyRoute(ground, [], { x: 10, y: 3 }, { x: 25, y: 15 }, POINT_BODY, { radius: 1.5 });
}

export const GAME_READERS: Reader[] = [
  {
    name: 'height-maps',
    quickCases: 100,
    prepare() {
      const files = heightMapsOf(6, [...Array(36).keys()]);
      return (random) => {
        const { name, bytes } = random.pick(files);
        return useLevel(name, mutateBytes(random, bytes));
      };
    },
  },
  {
    name: 'crowds',
    quickCases: 40,
    prepare: () => (random) =>
      importing(
        CROWDS.map((line) => JSON.stringify(random.fraction() < 0.5 ? mutateJson(random, line) : line)).join(
          '\n',
        ),
      ),
  },
  {
    name: 'logs',
    quickCases: 40,
    prepare: () => (random) => importing(mutateText(random, random.pick(LOGS), ['(', '=', 'PM'])),
  },
  {
    name: 'trees',
    quickCases: 40,
    prepare: () => (random) =>
      importing(
        random.pick([
          () => mutateText(random, TREE_XML, ['<SubTree ID="Main"/>', '&amp;', '<![CDATA[']),
          () =>
            mutateBytes(
              random,
              treeLogOf(TREE_XML, [
                [1, 4, 3],
                [9e4, 5, 1],
              ]),
            ),
          () =>
            WITH_TREE.map((line) =>
              JSON.stringify(random.integer(0, 1) ? mutateJson(random, line) : line),
            ).join('\n'),
        ])(),
      ),
  },
  {
    name: 'levels',
    quickCases: 15,
    prepare() {
      const corners = keepCorners('recordings/guards').slice(0, 9 * 24);
      const obj = exampleText('guards/keep.obj');
      return (random) =>
        random.pick([
          () => useLevel('a.obj', Buffer.from(mutateText(random, obj, ['-1', '1/2/3']))),
          () => useLevel('a.glb', mutateBytes(random, glbOf(corners))),
          () =>
            useLevel(
              'a.gltf',
              Buffer.from(
                JSON.stringify(
                  mutateJson(random, JSON.parse(gltfOf(corners, { nodes: [{ scale: [1, 1, 1] }] }))),
                ) ?? '',
              ),
            ),
        ])();
    },
  },
  {
    name: 'navmesh-sets',
    quickCases: 60,
    async prepare() {
      const set = await detourSetOf(keepCorners('recordings/guards'));
      const sets = [set, asRecast4j(set)];
      return (random) => useLevel('a.bin', mutateBytes(random, random.pick(sets)));
    },
  },
];
