import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  type Ray,
  Raycaster,
  ShaderMaterial,
  Vector2,
} from 'three';
import type { Range } from '../../../core/ground/shapes/height-field.ts';
import type { TriangleMesh } from '../../../core/ground/shapes/triangle-mesh.ts';
import type { Point } from '../../../core/math/geometry.ts';
import { INK } from '../../base/colours.ts';
import { RAMP_SHADER, rampUniforms } from './height-ramp.ts';

const VERTEX_SHADER = `
  ${RAMP_SHADER}
  varying vec3 corner;
  varying vec3 colour;
  varying float height;

  void main() {
    int which = gl_VertexID % 3;
    corner = vec3(which == 0, which == 1, which == 2);
    height = position.z;
    colour = colourOfHeight(height);
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

// Alone, floors are solid and coloured by height, dimmed so that creatures stand out. Over a surface they are a veil.
const FRAGMENT_SHADER = `
  uniform float clip;
  uniform bool alone;
  varying vec3 corner;
  varying vec3 colour;
  varying float height;

  void main() {
    vec3 pixelsAway = corner / fwidth(corner);
    float edge = 1.0 - smoothstep(0.0, 1.0, min(pixelsAway.x, min(pixelsAway.y, pixelsAway.z)));
    if (height > clip) discard;
    gl_FragColor = alone ? vec4((0.09 + 0.36 * colour) * (1.0 - 0.25 * edge), 1.0) : vec4(0.55, 0.85, 1.0, 0.12 + 0.3 * edge);
  }`;

export const geometryOf = (positions: Float32Array): BufferGeometry =>
  new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));

/** An AIMesh or a navmesh, with its outer edges. */
export class Floors {
  readonly object = new Group();
  private readonly material = new ShaderMaterial({
    vertexShader: VERTEX_SHADER,
    fragmentShader: FRAGMENT_SHADER,
    uniforms: {
      ...rampUniforms(),
      clip: { value: 0 },
      alone: { value: false },
    },
    side: DoubleSide,
    forceSinglePass: true,
    transparent: true,
    polygonOffset: true,
    polygonOffsetFactor: 1,
  });
  private readonly outlineMaterial = new LineBasicMaterial({
    color: INK.text,
    transparent: true,
    opacity: 0.3,
  });
  private readonly surfaces: Mesh[];
  private readonly outlines: LineSegments[];

  constructor(meshes: readonly TriangleMesh[]) {
    this.surfaces = meshes.map(({ corners }) => new Mesh(geometryOf(corners), this.material));
    this.outlines = meshes.map(({ outline }) =>
      Object.assign(new LineSegments(geometryOf(outline), this.outlineMaterial), { renderOrder: 1 }),
    );
    for (const part of [...this.surfaces, ...this.outlines]) this.object.add(part);
  }

  show({ min, max }: Range, clip: number | undefined, alone: boolean): void {
    const { uniforms } = this.material;
    uniforms.range.value = new Vector2(min, max);
    uniforms.clip.value = clip ?? 1e30;
    uniforms.alone.value = alone;
  }

  /** The nearest floor below the clip. The ray is in the scene's space, and the point in the world's. */
  pick({ origin, direction }: Ray): Point | undefined {
    const hits = new Raycaster(origin, direction).intersectObjects(this.surfaces, false);
    const points = hits.map(({ point }) => this.object.worldToLocal(point));
    const nearest = points.find(({ z }) => z <= this.material.uniforms.clip.value);
    return nearest && { x: nearest.x, y: nearest.y, z: nearest.z };
  }

  dispose(): void {
    for (const { geometry } of [...this.surfaces, ...this.outlines]) geometry.dispose();
    this.material.dispose();
    this.outlineMaterial.dispose();
  }
}
