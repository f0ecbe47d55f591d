import {
  type Camera,
  DataTexture,
  DataUtils,
  FloatType,
  Group,
  HalfFloatType,
  LinearFilter,
  Mesh,
  NearestFilter,
  RedFormat,
  RGFormat,
  ShaderMaterial,
  Vector4,
} from 'three';
import { bytesOf } from '../../../core/base/bytes.ts';
import { getOrAdd } from '../../../core/base/collections.ts';
import type { Picture } from '../../../core/ground/layers/pictures.ts';
import type { NavGrid } from '../../../core/ground/navgrid/navgrid.ts';
import { type HeightField, slopeAt } from '../../../core/ground/shapes/height-field.ts';
import type { ShownLayer, Survey } from '../../ground/ground-model.ts';
import type { GroundSettings } from '../../ground/ground-settings.ts';
import { Chunk, chooseChunks } from './terrain-chunks.ts';
import { FRAGMENT_SHADER, VERTEX_SHADER } from './terrain-shader.ts';

// Tints, as little-endian RGBA words.
const [UNSEEN, SEEN, SEARCHED, CHANGED] = [0xa0100c08, 0x5080f0ff, 0xff47c5e8, 0x70e15cff];

const smooth = (texture: DataTexture): DataTexture =>
  Object.assign(texture, { minFilter: LinearFilter, magFilter: LinearFilter, needsUpdate: true });

function slopeTexture(field: HeightField): DataTexture {
  const slopes = new Uint16Array(2 * field.samples.length);
  const halfFloat = (slope: number): number => DataUtils.toHalfFloat(Math.max(-6e4, Math.min(6e4, slope)));
  field.samples.forEach((_, i) => slopes.set(slopeAt(field, i).map(halfFloat), 2 * i));
  return smooth(new DataTexture(slopes, field.countX, field.countY, RGFormat, HalfFloatType));
}

function pictureTexture({ pixels, width, height }: Picture, blend = false): DataTexture {
  return Object.assign(smooth(new DataTexture(bytesOf(pixels), width, height)), {
    magFilter: blend ? LinearFilter : NearestFilter,
  });
}

function tintOf({ visible, route }: Survey, changed: number[], grid: NavGrid): Picture {
  if (!visible && !route?.searched && changed.length === 0)
    return { width: 1, height: 1, pixels: new Uint32Array(1) };
  const { countX, countY } = visible && visible.length !== grid.flags.length ? grid.heights : grid;
  const pixels = visible
    ? Uint32Array.from(visible, (seen) => (seen ? SEEN : UNSEEN))
    : new Uint32Array(countX * countY);
  if (!visible) for (const cell of changed) pixels[cell] = CHANGED;
  for (const cell of route?.searched ?? []) pixels[cell] = SEARCHED;
  return { width: countX, height: countY, pixels };
}

/** A surface's height field. Layers and tool results are textures on it, so changing them builds no geometry. */
export class Terrain {
  readonly object = new Group();
  readonly root: Chunk;
  private readonly material: ShaderMaterial;
  private readonly meshes = new Map<Chunk, Mesh>();
  private readonly sampleFrame: Vector4;
  private readonly cellFrame: Vector4;
  private shown: { layer?: ShownLayer; survey?: Survey; changed?: number[] } = {};

  /** The textures are of `grid`, which may have fewer samples than `field`. */
  constructor(grid: NavGrid, field: HeightField, voids: Uint8Array | undefined) {
    const { bounds, cellSize, cellDepth = cellSize, heights } = grid;
    const { originX, originY, spacingX, spacingY, countX, countY, samples } = heights;
    this.root = new Chunk(field);
    this.sampleFrame = new Vector4(-spacingX / 2, -spacingY / 2, spacingX * countX, spacingY * countY);
    this.cellFrame = new Vector4(
      bounds.min.x - originX,
      bounds.min.y - originY,
      cellSize * grid.countX,
      cellDepth * grid.countY,
    );
    const values = {
      slopes: slopeTexture(heights),
      heights: smooth(new DataTexture(samples, countX, countY, RedFormat, FloatType)),
      voids:
        voids &&
        Object.assign(new DataTexture(voids, grid.countX, grid.countY, RedFormat), { needsUpdate: true }),
      layer: null,
      tint: null,
      sampleFrame: this.sampleFrame,
      cellFrame: this.cellFrame,
      layerFrame: this.cellFrame,
      relief: 1,
      contourStep: 0,
      clip: 0,
    };
    this.material = new ShaderMaterial({
      vertexShader: VERTEX_SHADER,
      fragmentShader: FRAGMENT_SHADER,
      uniforms: Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }])),
    });
  }

  /** How many pieces of geometry have ever been built. */
  get builtChunks(): number {
    return this.meshes.size;
  }

  show(
    layer: ShownLayer,
    survey: Survey,
    changed: number[],
    settings: GroundSettings,
    contourStep: number,
  ): void {
    const { uniforms } = this.material;
    if (layer !== this.shown.layer) {
      this.setTexture('layer', pictureTexture(layer.picture, layer.data.perSample));
      uniforms.layerFrame.value = layer.data.perSample ? this.sampleFrame : this.cellFrame;
    }
    if (survey !== this.shown.survey || changed !== this.shown.changed)
      this.setTexture('tint', pictureTexture(tintOf(survey, changed, layer.grid)));
    this.shown = { layer, survey, changed };
    this.object.visible = settings.surface;
    uniforms.relief.value = settings.shading ? settings.exaggeration : 0;
    uniforms.contourStep.value = contourStep;
    uniforms.clip.value = settings.clip;
    // Software rendering pays for every line of a shader, so features that are off are compiled out.
    const defines = {
      VOIDS: !!uniforms.voids.value,
      CONTOURS: settings.contours,
      CLIP: settings.clip !== undefined,
      TINT: !!(survey.visible ?? survey.route?.searched) || changed.length > 0,
    };
    if (JSON.stringify(defines) !== JSON.stringify(this.material.defines))
      Object.assign(this.material, { defines, needsUpdate: true });
  }

  /** Chooses the level of detail for each part. */
  face(camera: Camera): void {
    this.object.clear();
    if (!this.object.visible) return;
    this.object.updateWorldMatrix(true, false);
    for (const chunk of chooseChunks(this.root, camera, this.object.matrixWorld))
      this.object.add(getOrAdd(this.meshes, chunk, () => this.meshOf(chunk)));
  }

  dispose(): void {
    for (const { geometry } of this.meshes.values()) geometry.dispose();
    for (const name of Object.keys(this.material.uniforms)) this.setTexture(name, null);
    this.material.dispose();
  }

  private meshOf(chunk: Chunk): Mesh {
    const mesh = new Mesh(chunk.buildGeometry(), this.material);
    mesh.position.set(chunk.field.originX, chunk.field.originY, 0);
    return mesh;
  }

  private setTexture(name: string, texture: DataTexture | null): void {
    const uniform = this.material.uniforms[name];
    if (uniform.value instanceof DataTexture) uniform.value.dispose();
    uniform.value = texture;
  }
}
