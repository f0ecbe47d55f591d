import { realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve } from 'node:path';
import { type GLTF, type JSONDocument, Logger, type Node, PlatformIO, Primitive } from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  type InstancedMesh,
  KHRMeshQuantization,
} from '@gltf-transform/extensions';
import { MeshoptDecoder } from 'meshoptimizer/decoder';
import { Matrix4, Quaternion, Vector3 } from 'three/src/Three.Core.js';
import { InputError } from '../../core/base/errors.ts';
import { MAX_LEVEL_TRIANGLES } from '../../core/ground/levels/level-mesh.ts';
import { onFile } from '../files/file-errors.ts';
import { readBytes } from '../files/input-file.ts';

const EXTENSIONS = [KHRMeshQuantization, EXTMeshoptCompression, EXTMeshGPUInstancing];
/** These change only how a level looks. */
const LOOKS = /texture|material|light|webp|avif/i;
/** An accessor needs no data behind it, so its count alone could take all memory. */
const MAX_VALUES = 200_000_000;
const MAX_NODES = 1_000_000;

/** Reads the level itself, and the buffers in its folder. */
class FolderIO extends PlatformIO {
  constructor(
    private readonly file: string,
    private readonly bytes: Uint8Array,
  ) {
    super();
    this.setLogger(new Logger(Logger.Verbosity.SILENT)).setStrictResources(false);
    this.registerExtensions(EXTENSIONS).registerDependencies({ 'meshopt.decoder': MeshoptDecoder });
  }

  protected readURI(uri: string, type: 'view'): Promise<Uint8Array<ArrayBuffer>>;
  protected readURI(uri: string, type: 'text'): Promise<string>;
  protected async readURI(uri: string): Promise<Uint8Array | string> {
    if (uri === this.file) return new Uint8Array(this.bytes);
    return /\.(png|jpe?g|webp|ktx2?|avif|dds|tga|bmp)$/i.test(uri)
      ? new Uint8Array()
      : new Uint8Array(readBytes(this.inFolder(uri)));
  }

  protected resolve(_base: string, uri: string): string {
    return `./${uri}`;
  }

  protected dirname(): string {
    return '';
  }

  private inFolder(written: string): string {
    const [{ file }, uri] = [this, written.slice('./'.length)];
    const folder = realpathSync(dirname(file));
    const refuseOutside = (path: string): string => {
      const way = relative(folder, path);
      if (/^\w+:/.test(uri) || /^\.\.([\\/]|$)/.test(way) || isAbsolute(way))
        throw new InputError(
          `it refers to "${uri.slice(0, 200)}", outside its folder. Export it as one .glb`,
          { file },
        );
      return path;
    };
    const named = refuseOutside(resolve(folder, decodeURIComponent(uri)));
    const path = refuseOutside(onFile(named, 'read', () => realpathSync(named)));
    if (!statSync(path).isFile()) throw new InputError(`its buffer "${uri}" is not a plain file`, { file });
    return path;
  }
}

/** Without all that has no bearing on its shape. */
function geometryOf({ json, resources }: JSONDocument, file: string): JSONDocument {
  const { asset, scene, scenes, nodes = [], meshes, accessors = [], bufferViews = [], buffers } = json;
  const names = EXTENSIONS.map(({ EXTENSION_NAME }): string => EXTENSION_NAME);
  const unknown = json.extensionsRequired?.find((name) => !names.includes(name) && !LOOKS.test(name));
  if (unknown)
    throw new InputError(`it needs ${unknown}, which Spoor does not read. Export it without compression`, {
      file,
    });
  const values = [
    ...accessors.map(({ count }) => 4 * count),
    ...bufferViews.map(({ byteLength }) => byteLength / 4),
  ];
  const packed = bufferViews.map(
    ({ extensions }) =>
      extensions?.EXT_meshopt_compression as { count: number; byteStride: number } | undefined,
  );
  const unpacked = packed.map((each) => (each ? (each.count * each.byteStride) / 4 : 0));
  if (
    !([...values, ...unpacked].reduce((sum, count) => sum + Math.abs(count), 0) <= MAX_VALUES) ||
    nodes.length > MAX_NODES
  )
    throw new InputError(
      `it holds more than ${MAX_VALUES} numbers or ${MAX_NODES} nodes, which is the limit`,
      { file },
    );
  const parents = new Map(
    nodes.flatMap(({ children = [] }, parent) => children.map((child) => [child, parent])),
  );
  for (const child of parents.keys())
    for (let [node, depth] = [child, 0]; parents.has(node); node = parents.get(node) ?? -1)
      if (++depth > 500)
        throw new InputError(`node ${child} is nested in itself, or more than 500 deep`, { file });
  const bare = ({ attributes: { POSITION }, indices, mode }: GLTF.IMeshPrimitive) => ({
    attributes: { POSITION },
    indices,
    mode,
  });
  return {
    resources,
    json: {
      asset,
      scene,
      scenes,
      accessors,
      bufferViews,
      buffers,
      nodes: nodes.map((node) => ({ ...node, skin: undefined, camera: undefined })),
      meshes: meshes?.map(({ primitives }) => ({
        primitives: primitives.filter(({ attributes }) => 'POSITION' in attributes).map(bare),
      })),
      extensionsUsed: json.extensionsUsed?.filter((name) => names.includes(name)),
    },
  };
}

function matricesOf(node: Node): Matrix4[] {
  const world = new Matrix4().fromArray(node.getWorldMatrix());
  const batch = node.getExtension<InstancedMesh>(EXTMeshGPUInstancing.EXTENSION_NAME);
  if (!batch) return [world];
  const valueOf = (name: string, i: number, usual: number[]): number[] =>
    batch.getAttribute(name)?.getElement(i, []) ?? usual;
  return Array.from({ length: Math.min(MAX_NODES, batch.listAttributes()[0]?.getCount() ?? 0) }, (_, i) =>
    new Matrix4()
      .compose(
        new Vector3(...valueOf('TRANSLATION', i, [0, 0, 0])),
        new Quaternion(...valueOf('ROTATION', i, [0, 0, 0, 1])),
        new Vector3(...valueOf('SCALE', i, [1, 1, 1])),
      )
      .premultiply(world),
  );
}

/** How many triangles a primitive has, and which of its vertices each corner is. Lines and points have none. */
function trianglesOf(primitive: Primitive): {
  count: number;
  vertexOf(triangle: number, corner: number): number;
} {
  const indices = primitive.getIndices()?.getArray();
  const length = indices?.length ?? primitive.getAttribute('POSITION')?.getCount() ?? 0;
  const orders: Partial<Record<number, (triangle: number, corner: number) => number>> = {
    [Primitive.Mode.TRIANGLES]: (triangle, corner) => 3 * triangle + corner,
    [Primitive.Mode.TRIANGLE_STRIP]: (triangle, corner) =>
      triangle + (triangle % 2 === 1 ? 2 - corner : corner),
    [Primitive.Mode.TRIANGLE_FAN]: (triangle, corner) => (corner === 0 ? 0 : triangle + corner),
  };
  const order = orders[primitive.getMode()];
  return {
    count: !order
      ? 0
      : primitive.getMode() === Primitive.Mode.TRIANGLES
        ? Math.floor(length / 3)
        : Math.max(0, length - 2),
    vertexOf: (triangle, corner) =>
      indices ? indices[order?.(triangle, corner) ?? 0] : (order?.(triangle, corner) ?? 0),
  };
}

/** The corners of its scene's triangles. */
export async function readGltf(bytes: Uint8Array, file: string): Promise<Float32Array> {
  await MeshoptDecoder.ready;
  const io = new FolderIO(file, bytes);
  const root = (await io.readJSON(geometryOf(await io.readAsJSON(file), file))).getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes().at(0);
  const nodes = scene ? [] : root.listNodes();
  scene?.traverse((node) => nodes.push(node));
  let total = 0;
  const parts = nodes.flatMap((node) =>
    (node.getMesh()?.listPrimitives() ?? []).map((primitive) => {
      const part = {
        positions: primitive.getAttribute('POSITION'),
        matrices: matricesOf(node),
        ...trianglesOf(primitive),
      };
      if ((total += Math.max(1, part.count) * part.matrices.length) > MAX_LEVEL_TRIANGLES)
        throw new InputError(`it has more than ${MAX_LEVEL_TRIANGLES} triangles, which is the limit`, {
          file,
        });
      return part;
    }),
  );
  const [corners, element, point] = [new Float32Array(9 * total), [0, 0, 0], new Vector3()];
  let at = 0;
  for (const { positions, matrices, count, vertexOf } of parts)
    for (const matrix of matrices) {
      // A mirrored node has its corners the other way round.
      const order = matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
      for (let triangle = 0; triangle < count; triangle++)
        for (const corner of order) {
          point.fromArray(positions?.getElement(vertexOf(triangle, corner), element) ?? []);
          point.applyMatrix4(matrix).toArray(corners, 3 * at++);
        }
    }
  return corners.subarray(0, 3 * at);
}
