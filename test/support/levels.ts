// Levels and navmeshes of our own, in other tools' formats.
import { readFileSync } from 'node:fs';
import { exportNavMesh, init } from '@recast-navigation/core';
import { generateSoloNavMesh } from '@recast-navigation/generators';
import { readObj } from '../../host/ground/read-obj.ts';

export const keepCorners = (folder) => readObj(readFileSync(`${folder}/keep.obj`), 'keep.obj');

/** One mesh, in each of the nodes. Without a `uri`, its buffer is inside. */
export function gltfOf(corners, { nodes = [{}], uri = '', ...more } = {}) {
  const bytes = Buffer.from(corners.buffer, corners.byteOffset, corners.byteLength);
  return JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [...nodes.keys()] }],
    nodes: nodes.map((node) => ({ mesh: 0, ...node })),
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, type: 'VEC3', count: corners.length / 3 }],
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    buffers: [
      {
        byteLength: bytes.length,
        uri: uri || `data:application/octet-stream;base64,${bytes.toString('base64')}`,
      },
    ],
    ...more,
  });
}

export function glbOf(corners) {
  const json = gltfOf(corners, { buffers: [{ byteLength: corners.byteLength }] });
  const text = Buffer.from(json.padEnd(4 * Math.ceil(json.length / 4)));
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const data = Buffer.from(corners.buffer, corners.byteOffset, corners.byteLength);
  return Buffer.concat([
    words(0x46546c67, 2, 28 + text.length + data.length, text.length, 0x4e4f534a),
    text,
    words(data.length, 0x4e4942),
    data,
  ]);
}

/** As RecastDemo saves it, with one tile. */
export async function detourSetOf(corners) {
  await init();
  const { navMesh } = generateSoloNavMesh(
    corners,
    new Uint32Array(corners.length / 3).map((_, i) => i),
    { cs: 0.15, ch: 0.1, walkableHeight: 18, walkableClimb: 4, walkableRadius: 2 },
  );
  return Buffer.from(exportNavMesh(navMesh));
}

/** The same set in recast4j's own layout, which is big-endian. */
export function asRecast4j(set) {
  let at = 0;
  const take = (length) => Buffer.from(set.subarray(at, (at += length)));
  const [ints, shorts] = [(count) => take(4 * count).swap32(), (count) => take(2 * count).swap16()];
  const big = (...values) => Buffer.from(Int32Array.from(values).buffer).swap32();
  const [start, , header] = [ints(10), ints(2), ints(25)];
  const [polygons, vertices, links, details, detailVertices, triangles, nodes] = [6, 7, 8, 9, 10, 11, 12].map(
    (i) => header.readInt32BE(4 * i),
  );
  const each = (count, read) => Array.from({ length: count }, read).flat();
  const tile = Buffer.concat([
    header,
    ints(3 * vertices),
    ...each(polygons, () => [take(4), shorts(13), take(2)].slice(1)),
    take(12 * links).subarray(0, 0),
    ...each(details, () => [ints(2), take(4).subarray(0, 2)]),
    ints(3 * detailVertices),
    take(4 * triangles),
    Buffer.alloc(28 * nodes),
  ]);
  start.writeInt32BE(0x8802, 4);
  tile.writeInt32BE(0x8809, 4);
  return Buffer.concat([start, big(6, 0, 1, tile.length), tile]);
}

/** Hills of about that many triangles, 200 m across. */
export function hills(triangles) {
  const side = Math.round(Math.sqrt(triangles / 2));
  const corners = new Float32Array(18 * side * side);
  let at = 0;
  for (let row = 0; row < side; row++)
    for (let column = 0; column < side; column++)
      for (const [across, down] of [
        [0, 0],
        [0, 1],
        [1, 0],
        [1, 0],
        [0, 1],
        [1, 1],
      ]) {
        const [x, z] = [(200 * (column + across)) / side, (200 * (row + down)) / side];
        corners.set([x, 6 * Math.sin(x / 17) * Math.cos(z / 23), z], 3 * at++);
      }
  return corners;
}

export function treeLogOf(xml, changes) {
  const length = Buffer.from(Int32Array.of(Buffer.byteLength(xml)).buffer);
  const records = changes.map(([microseconds, uid, status]) => {
    const record = Buffer.alloc(9);
    record.writeUIntLE(microseconds, 0, 6);
    record.writeUInt16LE(uid, 6);
    record[8] = status;
    return record;
  });
  return Buffer.concat([
    Buffer.from('BTCPP4-FileLogger2\x01'),
    length,
    Buffer.from(xml),
    Buffer.alloc(8),
    ...records,
  ]);
}

export const TREE_XML = `<?xml version="1.0"?>
<root BTCPP_format="4" main_tree_to_execute="Main">
  <BehaviorTree ID="Door"><Fallback _uid="3"><IsOpen _uid="4"/><Action ID="Open" _uid="5" force="{force}"/></Fallback></BehaviorTree>
  <BehaviorTree ID="Main"><Sequence name="Enter" _uid="1"><SubTree ID="Door" _uid="2"/><!-- then --><Walk _uid="6"/></Sequence></BehaviorTree>
  <TreeNodesModel><Action ID="Walk"/></TreeNodesModel>
</root>`;
