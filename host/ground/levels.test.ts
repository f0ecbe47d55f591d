import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { NO_CHECKS } from '../../core/base/checks.ts';
import { swapAxes } from '../../core/base/space.ts';
import { probe, sightOutline, surveyRoute } from '../../core/ground/layers/survey.ts';
import { POINT_BODY } from '../../core/ground/routes/clearance.ts';
import { TriangleMesh } from '../../core/ground/shapes/triangle-mesh.ts';
import { boundsOf } from '../../core/math/geometry.ts';
import { checkRecording } from '../../core/review/check-recording.ts';
import { asRecast4j, detourSetOf, glbOf, gltfOf, keepCorners } from '../../test/support/levels.ts';
import { GUARDS, hasShared, scratch, shared } from '../../test/support/paths.ts';
import { frames, imported } from '../../test/support/traces.ts';
import { openGround } from '../cli/open-ground.ts';

const KEEP = join(GUARDS, 'keep.obj');
const near = (value, digits = 2) => expect.closeTo(value, digits);
const open = async (paths, flags = {}) => (await openGround([paths].flat(), flags)).prepare();
const route = (ground, from, to, agent?) => surveyRoute(ground, [], from, to, POINT_BODY, agent);
const [HALL, GALLERY] = [
  { x: 10, y: 3, z: 0 },
  { x: 10, y: 3, z: 3 },
];

describe('a level', () => {
  it('has the same floors and ceilings as OBJ, glTF and GLB', async () => {
    const [file, corners] = [scratch(), keepCorners(GUARDS)];
    file('my keep.bin', corners);
    const images = [{ uri: 'https://example.invalid/wall.png' }];
    for (const path of [
      KEEP,
      file('a.gltf', gltfOf(corners)),
      file('b.gltf', gltfOf(corners, { uri: 'my%20keep.bin', images })),
      file('c.GLB', glbOf(corners)),
    ]) {
      const ground = await open(path);
      expect(probe(ground, [], { x: 10, y: 3 })).toEqual({
        height: 3,
        floors: [-0.3, 0, 2.7, 3].map((each) => near(each)),
        ceilings: [near(-0.3), near(2.7)],
      });
      expect([
        probe(ground, [], { x: 10, y: 3, z: 1.4 }).height,
        probe(ground, [], { x: 40, y: 3 }).height,
      ]).toEqual([0, null]);
    }
  });

  it("follows its nodes' transforms, mirrored ones too", async () => {
    const nodes = [{ translation: [100, 5, 0], scale: [-2, 1, 1] }];
    const ground = await open(scratch()('a.gltf', gltfOf(keepCorners(GUARDS), { nodes })));
    expect([ground.floorsAt(80, 3), ground.space.unit]).toEqual([[5, 8], 'm']);
  });

  it('builds a navmesh for an agent, and says where that cannot go', async () => {
    const ground = await open(KEEP);
    const byStairs = route(ground, HALL, GALLERY);
    expect([byStairs.status, byStairs.length > 25, byStairs.points.at(-1)]).toMatchObject([
      'complete',
      true,
      { x: near(10), z: near(3, 0) },
    ]);
    expect(route(ground, HALL, GALLERY, { climb: 0.1 }).status).toBe('partial');
    expect(ground.navmeshFor({ climb: 0.1 }).islands.floorsAt(10, 3)).toEqual([near(3, 0)]);
    expect(ground.navmeshFor({ height: 2.9 }).mainland.floorsAt(10, 3)).toEqual([near(3, 0)]);
    expect(route(ground, HALL, GALLERY, { radius: 50 })).toMatchObject({
      status: 'failed',
      reason: expect.stringMatching(/no floor/),
    });
  });

  it('blocks sight', async () => {
    const [east, , west] = sightOutline(await open(KEEP), { x: 10, y: 3, z: 1.7 }, 15).filter(
      (_, i) => i % 90 === 0,
    );
    expect([east.x, west.x]).toEqual([25, near(7)]);
  });

  it("takes RecastDemo's and recast4j's navmesh alike", async () => {
    const [file, set] = [scratch(), await detourSetOf(keepCorners(GUARDS))];
    const [usual, other] = [
      await open(file('a.bin', set)),
      await open([KEEP, file('b.navmesh', asRecast4j(set))]),
    ];
    expect(other.meshes[0].corners).toEqual(usual.meshes[0].corners);
    expect(route(other, HALL, GALLERY)).toMatchObject({
      status: 'complete',
      length: near(route(usual, HALL, GALLERY).length),
    });
  });

  it.each([
    ['a.obj', 'v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 4', /a.obj:4: a face has the corner "4"/],
    ['a.obj', 'v 0 0 0\nv 1 zero 0', /a.obj:2: a vertex needs three numbers/],
    ['a.obj', '# nothing', /no triangles/],
    ['a.glb', glbOf(new Float32Array(9)).subarray(0, 100), /a.glb: the glTF is damaged or cut off/],
    ['a.gltf', gltfOf(new Float32Array(9), { uri: '../secret.bin' }), /outside its folder/],
    ['a.gltf', gltfOf(new Float32Array(9), { uri: 'link.bin' }), /outside its folder/],
    ['a.gltf', gltfOf(new Float32Array(9), { uri: 'http://example.invalid/a.bin' }), /outside its folder/],
    ['a.gltf', gltfOf(new Float32Array(9), { uri: 'absent.bin' }), /absent.bin/],
    [
      'a.gltf',
      gltfOf(new Float32Array(9), { extensionsRequired: ['KHR_draco_mesh_compression'] }),
      /needs KHR_draco.*without compression/,
    ],
    [
      'a.gltf',
      gltfOf(new Float32Array(9), { nodes: [{ children: [1] }, { children: [0] }] }),
      /nested in itself/,
    ],
    [
      'a.gltf',
      gltfOf(new Float32Array(9), { accessors: [{ count: 1e9, type: 'VEC3', componentType: 5126 }] }),
      /which is the limit/,
    ],
    ['a.bin', 'TESM\x01\0\0\0\x01\0\0\0', /cut off/],
  ])('refuses %s, case %#, by name', async (name, content, reason) => {
    const file = scratch();
    mkdirSync(file('level'));
    symlinkSync(file('secret.bin', new Uint8Array(36)), file('level/link.bin'));
    await expect(open(file(`level/${name}`, content))).rejects.toThrow(reason);
  });
});

it('a line meets the triangle that a look at each of them finds', () => {
  const corners = keepCorners(GUARDS);
  const whole = new TriangleMesh(corners, new Float32Array());
  const single = frames(
    corners.length / 9,
    (i) => new TriangleMesh(corners.subarray(9 * i, 9 * i + 9), new Float32Array()),
  );
  const coordinate = (most) => fc.integer({ min: -300, max: 100 * most }).map((value) => value / 100 + 0.003);
  const point = fc.record({ x: coordinate(33), y: coordinate(5), z: coordinate(23) });
  fc.assert(
    fc.property(point, point, (from, to) => {
      const nearest = Math.min(...single.map((mesh) => mesh.firstHit(from, to)?.fraction ?? Infinity));
      expect(whole.firstHit(from, to)?.fraction ?? Infinity).toBe(nearest);
    }),
    { seed: 1, numRuns: 300 },
  );
  expect(whole.firstHit({ x: 10, y: 1, z: 9 }, { x: 10, y: -1, z: 9 }).point).toEqual({ x: 10, y: 0, z: 9 });
});

describe('a trace on a level', () => {
  /** From the hall along the gallery's edge, and up the stairs, in the level's own coordinates. */
  const WAY = [
    ...frames(60, (i) => [[8 + i / 5, 0, 12]]),
    ...frames(45, (i) => [[20, Math.min(3, Math.max(0, 0.2 * Math.ceil((i / 5 - 1) / 0.4))), 12 - i / 5]]),
  ];
  const linesOf = (way, convert = ([x, y, z]) => ({ x, y, z })) =>
    way.map((place, i) => ({ t: i / 10, id: 'a', moving: true, ...convert(place) }));
  const rulesOf = async ({ recording }) =>
    (await checkRecording(recording, NO_CHECKS, {})).findings.map(({ rule }) => rule);
  const fitOf = ({ notices }) => notices.find(({ title }) => /level/.test(title));

  it.each([
    ['godot', ([x, y, z]) => ({ x, y, z }), '--level-scale 1 --level-up y --level-mirror none'],
    ['unity', ([x, y, z]) => ({ x: -x, y, z }), '--level-scale 1 --level-up y --level-mirror x'],
    [
      'unreal',
      ([x, y, z]) => ({ x: 100 * x, y: 100 * z, z: 100 * y + 88 }),
      '--level-scale 100 --level-up y --level-mirror none',
    ],
  ])('lies as %s exports it, and a sound walk has no finding', async (preset, convert, flags) => {
    const trace = await imported(linesOf(WAY, convert), { preset }, [KEEP]);
    expect(fitOf(trace).cases[0].text).toBe(`100% of the positions are on a floor, as with ${flags}`);
    expect(await rulesOf(trace)).toEqual([]);
  });

  it('is found to float and to go through a wall', async () => {
    const options = { preset: 'godot', level: { scale: 1, mirror: 'none', up: 'y' } };
    const offTheEdge = await imported(linesOf(frames(60, (i) => [[10, 3, 3 + i / 5]])), options, [KEEP]);
    expect([await rulesOf(offTheEdge), fitOf(offTheEdge).level]).toEqual([['floating'], 'warning']);
    expect(
      await rulesOf(await imported(linesOf(frames(30, (i) => [[10 - i / 5, 0, 3]])), options, [KEEP])),
    ).toEqual(['through-wall']);
  });
});

describe.skipIf(!hasShared)('the real levels', () => {
  const real = (name) => open(shared('data/levels', name));
  it.each([
    ['nav_test.obj', 1612, [-28.889, -4.87, -46.3], [62.495, 17.011, 31.053]],
    ['dungeon.obj', 10_133, [-25.015, -0.003, -90.041], [49.305, 40.177, 8.891]],
    ['godot-level_mesh.obj', 138, [-3.379, 0, -2.707], [6.375, 4.008, 5.691]],
    ['level.glb', 1612, [-5.778, -0.234, -9.26], [12.499, 4.143, 6.211]],
    ['level.nav.glb', 552, [-5.628, 0.166, -9.119], [12.342, 3.966, 6.061]],
    ['all_tiles_navmesh.bin', 705, [-27.989, -3.67, -45.4], [61.711, 15.33, 30.2], 66, 271],
    ['dungeon_all_tiles_navmesh_32bit.bin', 348, [-24.115, 0.197, -89.141], [48.485, 25.597, 8.059], 41, 143],
  ])('%s has its triangles and bounds', async (name, triangles, least, greatest, tiles = 0, polygons = 0) => {
    const { solids, meshes, space, parts } = await real(name);
    const all = [...solids, ...meshes];
    const { min, max } = boundsOf(all.flatMap(({ bounds }) => [bounds.min, bounds.max]));
    expect([min, max].map((corner) => Object.values(swapAxes(space, corner)))).toEqual(
      [least, greatest].map((corner) => corner.map((value) => near(value))),
    );
    expect([
      all.reduce((sum, mesh) => sum + mesh.triangleCount, 0),
      parts.navmesh.length,
      parts.navmesh.reduce((sum, { header }) => sum + header.polyCount, 0),
    ]).toEqual([triangles, tiles, polygons]);
  });

  it.each([
    ['nav_test.obj', 17.25, -7.65, [-3.555, -2.368]],
    ['dungeon.obj', 12.25, -40.65, [9.998, 17.248]],
    ['dungeon.obj', -2.75, -59.65, []],
    ['godot-level_mesh.obj', 1.25, 1.35, [0, 2.334]],
  ])('%s has its surfaces at %d, %d', async (name, x, y, floors) =>
    expect(probe(await real(name), [], { x, y }).floors).toEqual(floors.map((floor) => near(floor))),
  );

  it("routes through the dungeon alike on Recast's saved navmesh and on ours", async () => {
    const [from, to] = [
      { x: 22.6, y: -45.9, z: 10.2 },
      { x: 6.5, y: -18.3, z: 10.2 },
    ];
    const [saved, built] = [
      route(await real('dungeon_all_tiles_navmesh_32bit.bin'), from, to),
      route(await real('dungeon.obj'), from, to, { radius: 0.6, climb: 0.9 }),
    ];
    expect([saved.status, built.status, built.length / saved.length]).toEqual([
      'complete',
      'complete',
      near(1, 1),
    ]);
  });

  it.each([
    ['all_tiles_tilecache.bin', /tile cache.*Save the navmesh/],
    ['dungeon_all_tiles_tilecache.bin', /tile cache/],
    ['unity-astar-graph.zip', /A\* Pathfinding Project.*\.obj/],
  ])('%s is refused, with what to export', (name, reason) => expect(real(name)).rejects.toThrow(reason));
});
