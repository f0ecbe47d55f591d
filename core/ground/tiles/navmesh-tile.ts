// MaNGOS .mmap and .mmtile files, which wrap Detour's. Detour's (x, y, z) is the world's (y, z, x).
import { ByteReader, concatBytes } from '../../base/bytes.ts';
import { TriangleMesh } from '../triangle-mesh.ts';

export const MMTILE_MAGIC = 'PAMM';
const DETOUR_VERSION = 7;
const WRAPPER_BYTES = 20;
const POLYGON_WORDS = 16;
/** The servers' links hold 64-bit polygon references. Those of our build of Detour hold 32. */
const SERVER_LINK_BYTES = 16;
const OUR_LINK_BYTES = 12;
const OFF_MESH_CONNECTION = 1;
const COUNTS = [
  'x',
  'y',
  'layer',
  'userId',
  'polyCount',
  'vertCount',
  'maxLinkCount',
  'detailMeshCount',
  'detailVertCount',
  'detailTriCount',
  'bvNodeCount',
  'offMeshConCount',
  'offMeshBase',
] as const;

export interface NavmeshParameters {
  origin: number[];
  tileWidth: number;
  tileHeight: number;
  maxTiles: number;
  maxPolys: number;
}

export function readMmap(bytes: Uint8Array, file: string): NavmeshParameters {
  const reader = new ByteReader(bytes, file);
  const [x, y, z, tileWidth, tileHeight] = reader.finiteF32s(5, "the mesh's origin and tile size");
  if (tileWidth <= 0 || tileHeight <= 0) reader.fail('the tile size is not above 0', 12);
  return {
    origin: [x, y, z],
    tileWidth,
    tileHeight,
    maxTiles: reader.i32('maxTiles'),
    maxPolys: reader.i32('maxPolys'),
  };
}

export interface NavmeshTile {
  file: string;
  generatorVersion: number;
  header: Record<(typeof COUNTS)[number], number>;
  /** In Detour's axes. */
  lowCorner: number[];
  highCorner: number[];
  polygonFlags: number[];
  /** In the world's axes. */
  mesh: TriangleMesh;
  /** The tile as our Detour takes it. The server's own would load, and then crash the first query. */
  payload: Uint8Array;
}

interface Geometry {
  vertices: Float32Array;
  polygons: Uint16Array;
  details: Uint32Array;
  detailVertices: Float32Array;
  detailTriangles: Uint8Array;
}

/** Also checks every index that it follows, since Detour follows them unchecked. */
function triangulate(
  { vertices, polygons, details, detailVertices, detailTriangles }: Geometry,
  fail: (polygon: number) => never,
): TriangleMesh {
  const [corners, outline]: number[][] = [[], []];
  for (let polygon = 0; polygon < polygons.length / POLYGON_WORDS; polygon++) {
    const words = polygons.subarray(polygon * POLYGON_WORDS, (polygon + 1) * POLYGON_WORDS);
    const [sides, type] = [words[15] & 0xff, words[15] >> 14];
    if (type === OFF_MESH_CONNECTION) continue;
    if (sides < 3 || sides > 6 || 3 * polygon >= details.length) fail(polygon);
    const [firstVertex, firstTriangle, counts] = details.subarray(3 * polygon);
    const add = (list: number[], index: number): void => {
      const [source, at] =
        index < sides
          ? [vertices, 3 * words[2 + index]]
          : [detailVertices, 3 * (firstVertex + index - sides)];
      if (!(at < source.length)) fail(polygon);
      list.push(source[at + 2], source[at], source[at + 1]);
    };
    for (let triangle = firstTriangle; triangle < firstTriangle + ((counts >> 8) & 0xff); triangle++) {
      for (const corner of [0, 1, 2]) add(corners, detailTriangles[4 * triangle + corner]);
    }
    for (let side = 0; side < sides; side++) {
      const neighbour = words[8 + side];
      if (neighbour < 0x8000 && neighbour > polygons.length / POLYGON_WORDS) fail(polygon);
      if (neighbour === 0) for (const end of [side, (side + 1) % sides]) add(outline, end);
    }
  }
  return new TriangleMesh(Float32Array.from(corners), Float32Array.from(outline));
}

export function readNavmeshTile(bytes: Uint8Array, file: string): NavmeshTile {
  const reader = new ByteReader(bytes, file);
  reader.expectText(MMTILE_MAGIC);
  const [version, generatorVersion, size] = reader.u32s(4, 'the header');
  if (version !== DETOUR_VERSION)
    reader.fail(`unknown Detour version ${version}; Spoor reads ${DETOUR_VERSION}`, 4);
  reader.require(size, 'the tile');
  reader.expectText('VAND');
  reader.u32('the version');
  const header = Object.fromEntries(COUNTS.map((name) => [name, reader.i32(name)])) as NavmeshTile['header'];
  const box = [...reader.finiteF32s(10, 'the bounds')];
  const { polyCount, maxLinkCount } = header;

  const vertices = reader.finiteF32s(3 * header.vertCount, 'the vertices');
  const polygonsAt = reader.offset;
  const polygons = reader.u16s(POLYGON_WORDS * polyCount, 'the polygons');
  const linksAt = reader.offset;
  const afterLinks =
    12 * (header.detailMeshCount + header.detailVertCount) +
    4 * header.detailTriCount +
    16 * header.bvNodeCount +
    36 * header.offMeshConCount;
  const linkBytes = WRAPPER_BYTES + size - linksAt - afterLinks;
  if (maxLinkCount <= 0 || ![SERVER_LINK_BYTES, OUR_LINK_BYTES].includes(linkBytes / maxLinkCount)) {
    reader.fail(`its counts do not add up to its size of ${size} bytes`, 12);
  }
  reader.take(linkBytes, 'the links');
  const rest = bytes.subarray(reader.offset, WRAPPER_BYTES + size);
  const details = reader.u32s(3 * header.detailMeshCount, 'the detail meshes');
  const detailVertices = reader.finiteF32s(3 * header.detailVertCount, 'the detail vertices');
  const detailTriangles = reader.take(4 * header.detailTriCount, 'the detail triangles');
  const damaged = (polygon: number): never =>
    reader.fail(`polygon ${polygon} is damaged`, polygonsAt + 2 * POLYGON_WORDS * polygon);
  return {
    file,
    generatorVersion,
    header,
    lowCorner: box.slice(3, 6),
    highCorner: box.slice(6, 9),
    polygonFlags: Array.from({ length: polyCount }, (_, polygon) => polygons[polygon * POLYGON_WORDS + 14]),
    mesh: triangulate({ vertices, polygons, details, detailVertices, detailTriangles }, damaged),
    // Detour rebuilds the links when it loads a tile.
    payload: concatBytes([
      bytes.subarray(WRAPPER_BYTES, linksAt),
      new Uint8Array(OUR_LINK_BYTES * maxLinkCount),
      rest,
    ]),
  };
}
