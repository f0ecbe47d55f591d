import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  Group,
  Mesh,
  MeshBasicMaterial,
  ShaderMaterial,
  Vector2,
} from 'three';
import type { BuiltNavmesh } from '../../../core/ground/levels/build-navmesh.ts';
import type { Range } from '../../../core/ground/shapes/height-field.ts';
import type { TriangleMesh } from '../../../core/ground/shapes/triangle-mesh.ts';
import { WALKING_COLOURS } from '../../base/colours.ts';
import { geometryOf } from './floors.ts';
import { RAMP_SHADER, rampUniforms } from './height-ramp.ts';

/** A level with more triangles gets a rough copy with about this many, for pictures that move. */
const ROUGH_TRIANGLES = 40_000;

const VERTEX_SHADER = `
  varying vec3 place;

  void main() {
    place = position;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

// Floors are coloured by height and walls are grey, dimmed so that creatures stand out.
const FRAGMENT_SHADER = `
  uniform float clip;
  ${RAMP_SHADER}
  varying vec3 place;

  void main() {
    vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
    if (place.z > clip) discard;
    vec3 floorColour = 0.13 + 0.34 * colourOfHeight(place.z);
    vec3 colour = mix(vec3(0.36, 0.38, 0.42), floorColour, smoothstep(0.4, 0.75, abs(normal.z)));
    gl_FragColor = vec4(colour * (0.55 + 0.55 * abs(dot(normal, vec3(0.5, 0.25, 0.83)))), 1.0);
  }`;

function roughCopyOf({ corners }: TriangleMesh, share: number): BufferGeometry {
  const all = new Uint32Array(corners.length / 3).map((_, i) => i);
  const [kept] = MeshoptSimplifier.simplifySloppy(
    all,
    corners,
    3,
    null,
    3 * Math.ceil((share * all.length) / 3),
    1,
  );
  return geometryOf(corners).setIndex(new BufferAttribute(kept, 1));
}

/** A level's walls and floors, and over them where an agent can walk. */
export class Level {
  readonly object = new Group();
  private readonly material = new ShaderMaterial({
    vertexShader: VERTEX_SHADER,
    fragmentShader: FRAGMENT_SHADER,
    uniforms: {
      ...rampUniforms(),
      clip: { value: 0 },
    },
    side: DoubleSide,
  });
  private readonly whole = new Group();
  private readonly rough = new Group();
  private readonly veils = Object.values(WALKING_COLOURS).map(
    (color) =>
      new Mesh(
        new BufferGeometry(),
        new MeshBasicMaterial({
          color,
          side: DoubleSide,
          forceSinglePass: true,
          transparent: true,
          opacity: 0.75,
          polygonOffset: true,
          polygonOffsetFactor: -2,
        }),
      ),
  );
  private navmesh: BuiltNavmesh | undefined;

  constructor(private readonly solids: readonly TriangleMesh[]) {
    this.object.add(this.whole, this.rough, ...this.veils);
    for (const { corners } of solids) this.whole.add(new Mesh(geometryOf(corners), this.material));
    const share = ROUGH_TRIANGLES / solids.reduce((sum, { triangleCount }) => sum + triangleCount, 0);
    if (share < 0.5) void MeshoptSimplifier.ready.then(() => this.makeRough(share));
  }

  /** Returns whether it has left detail out. */
  show(
    { min, max }: Range,
    clip: number | undefined,
    navmesh: BuiltNavmesh | undefined,
    isHurried: boolean,
  ): boolean {
    const { uniforms } = this.material;
    uniforms.range.value = new Vector2(min, max);
    uniforms.clip.value = clip ?? 1e30;
    if (navmesh !== this.navmesh)
      [navmesh?.mainland, navmesh?.islands].forEach((part, i) => {
        this.veils[i].geometry.dispose();
        this.veils[i].geometry = geometryOf(part?.corners ?? new Float32Array());
      });
    this.navmesh = navmesh;
    for (const veil of this.veils) veil.visible = !!navmesh;
    this.rough.visible = isHurried && this.rough.children.length > 0;
    this.whole.visible = !this.rough.visible;
    return this.rough.visible;
  }

  dispose(): void {
    this.object.traverse((part) => part instanceof Mesh && part.geometry.dispose());
    for (const material of [this.material, ...this.veils.map((veil) => veil.material)]) material.dispose();
  }

  private makeRough(share: number): void {
    for (const solid of this.solids) this.rough.add(new Mesh(roughCopyOf(solid, share), this.material));
  }
}
