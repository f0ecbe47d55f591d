import {
  type Camera,
  DataTexture,
  DataUtils,
  Group,
  HalfFloatType,
  LinearFilter,
  Mesh,
  RGFormat,
  ShaderMaterial,
  Vector4,
} from 'three';
import { getOrAdd } from '../../../core/base/collections.ts';
import type { HeightField } from '../../../core/ground/height-field.ts';
import type { NavGrid } from '../../../core/ground/navgrid/navgrid.ts';
import { pathingClassOf } from '../../../core/ground/navgrid/pathing.ts';
import { rgba } from '../../palette.ts';
import { PATHING_COLOURS } from './pathing-colours.ts';
import { Chunk, chooseChunks, TRIANGLES_PER_CHUNK } from './terrain-chunks.ts';

/** Software rendering pays by the triangle. */
const TRIANGLE_BUDGET = 110_000;

const VERTEX_SHADER = `
  uniform vec4 sampleFrame;
  uniform vec4 cellFrame;
  varying vec2 samplePlace;
  varying vec2 cellPlace;

  void main() {
    samplePlace = (position.xy - sampleFrame.xy) / sampleFrame.zw;
    cellPlace = (position.xy - cellFrame.xy) / cellFrame.zw;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

// Shading comes from a texture of every sample's slope, so coarse chunks keep the full detail.
const FRAGMENT_SHADER = `
  uniform sampler2D slopes;
  uniform sampler2D cells;
  varying vec2 samplePlace;
  varying vec2 cellPlace;

  void main() {
    vec3 normal = normalize(vec3(-texture2D(slopes, samplePlace).xy, 1.0));
    float light = 0.4 + 0.85 * max(0.0, dot(normal, normalize(vec3(-0.5, 0.5, 0.7))));
    gl_FragColor = vec4(texture2D(cells, cellPlace).rgb * light, 1.0);
  }`;

function slopeTexture({ countX, countY, spacingX, spacingY, samples }: HeightField): DataTexture {
  const slopes = new Uint16Array(2 * samples.length);
  for (let row = 0; row < countY; row++) {
    const [near, far] = [Math.max(0, row - 1), Math.min(countY - 1, row + 1)];
    for (let column = 0; column < countX; column++) {
      const [left, right] = [Math.max(0, column - 1), Math.min(countX - 1, column + 1)];
      const alongX =
        (samples[row * countX + right] - samples[row * countX + left]) / ((right - left) * spacingX);
      const alongY =
        (samples[far * countX + column] - samples[near * countX + column]) / ((far - near) * spacingY);
      slopes[2 * (row * countX + column)] = DataUtils.toHalfFloat(alongX);
      slopes[2 * (row * countX + column) + 1] = DataUtils.toHalfFloat(alongY);
    }
  }
  const texture = new DataTexture(slopes, countX, countY, RGFormat, HalfFloatType);
  return Object.assign(texture, { minFilter: LinearFilter, magFilter: LinearFilter, needsUpdate: true });
}

function pathingTexture({ flags, countX, countY }: NavGrid): DataTexture {
  const pixels = new Uint8Array(4 * flags.length);
  const colours = new Map<number, number[]>();
  flags.forEach((value, cell) => {
    const colour = getOrAdd(colours, value, () =>
      rgba(PATHING_COLOURS[pathingClassOf(value)]).map((part) => 255 * part),
    );
    pixels.set(colour, 4 * cell);
  });
  return Object.assign(new DataTexture(pixels, countX, countY), {
    minFilter: LinearFilter,
    needsUpdate: true,
  });
}

/** A grid's height field with its pathing layer on it. */
export class Terrain {
  readonly object = new Group();
  readonly root: Chunk;
  private readonly textures: DataTexture[];
  private readonly material: ShaderMaterial;
  private readonly meshes = new Map<Chunk, Mesh>();

  constructor(grid: NavGrid) {
    const { originX, originY, spacingX, spacingY, countX, countY } = grid.heights;
    const { bounds, cellSize } = grid;
    this.root = new Chunk(grid.heights);
    const [slopes, cells] = (this.textures = [slopeTexture(grid.heights), pathingTexture(grid)]);
    const sampleFrame = new Vector4(
      originX - spacingX / 2,
      originY - spacingY / 2,
      spacingX * countX,
      spacingY * countY,
    );
    const cellFrame = new Vector4(bounds.min.x, bounds.min.y, cellSize * grid.countX, cellSize * grid.countY);
    this.material = new ShaderMaterial({
      vertexShader: VERTEX_SHADER,
      fragmentShader: FRAGMENT_SHADER,
      uniforms: {
        slopes: { value: slopes },
        cells: { value: cells },
        sampleFrame: { value: sampleFrame },
        cellFrame: { value: cellFrame },
      },
    });
  }

  update(camera: Camera): void {
    const chunks = chooseChunks(
      [this.root],
      camera,
      this.object.matrixWorld,
      TRIANGLE_BUDGET / TRIANGLES_PER_CHUNK,
    );
    this.object.clear();
    for (const chunk of chunks) {
      this.object.add(getOrAdd(this.meshes, chunk, () => new Mesh(chunk.buildGeometry(), this.material)));
    }
  }

  dispose(): void {
    for (const { geometry } of this.meshes.values()) geometry.dispose();
    for (const texture of this.textures) texture.dispose();
    this.material.dispose();
  }
}
