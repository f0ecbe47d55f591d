import {
  BufferAttribute,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  ShaderMaterial,
} from 'three';
import { rgba, stateColour } from '../../palette.ts';
import type { Overlay, View } from '../view.ts';

/** A marker's reach from its centre: this much of the world, but never fewer pixels. */
const WORLD_SIZE = 0.95;
const MIN_PIXELS = 5;
const LEADER_SCALE = 1.35;
const OBJECT_SCALE = 0.6;

// A dart that points along +x: four lit faces over a dark rim, which sets it off from any ground.
const [NOSE, LEFT, NOTCH, RIGHT, PEAK] = [
  [1, 0, 0.05],
  [-0.75, 0.62, 0.05],
  [-0.4, 0, 0.05],
  [-0.75, -0.62, 0.05],
  [-0.2, 0, 0.6],
];
const rim = ([x, y]: number[]): number[] => [1.32 * x + 0.04, 1.32 * y, 0];
const FACES: [corners: number[][], brightness: number][] = [
  [[NOSE, LEFT, NOTCH].map(rim), 0.08],
  [[NOSE, NOTCH, RIGHT].map(rim), 0.08],
  [[NOSE, LEFT, PEAK], 1],
  [[NOSE, PEAK, RIGHT], 0.8],
  [[LEFT, NOTCH, PEAK], 0.66],
  [[NOTCH, RIGHT, PEAK], 0.56],
];

const VERTEX_SHADER = `
  attribute float brightness;
  attribute vec4 pose;
  attribute vec4 look;
  uniform float viewportHeight;
  uniform float yard;
  varying vec3 colour;

  void main() {
    vec4 centre = modelViewMatrix * vec4(pose.xyz, 1.0);
    float unitsPerPixel = -2.0 * centre.z / (projectionMatrix[1][1] * viewportHeight);
    float size = look.a * max(${WORLD_SIZE.toFixed(2)} * yard, ${MIN_PIXELS.toFixed(1)} * unitsPerPixel);
    vec2 turned = mat2(cos(pose.w), sin(pose.w), -sin(pose.w), cos(pose.w)) * position.xy;
    // Markers mirror with the world, but do not stretch with its heights.
    turned.y *= modelMatrix[1][1];
    gl_Position = projectionMatrix * (centre + viewMatrix * vec4(size * vec3(turned, position.z), 0.0));
    colour = look.rgb * brightness;
  }`;
const FRAGMENT_SHADER = `
  varying vec3 colour;
  void main() { gl_FragColor = vec4(colour, 1.0); }`;

function dartGeometry(capacity: number): InstancedBufferGeometry {
  const instances = (): InstancedBufferAttribute =>
    new InstancedBufferAttribute(new Float32Array(4 * capacity), 4).setUsage(DynamicDrawUsage);
  const positions = Float32Array.from(FACES.flatMap(([corners]) => corners.flat()));
  const brightness = Float32Array.from(FACES.flatMap(([corners, value]) => corners.map(() => value)));
  return new InstancedBufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('brightness', new BufferAttribute(brightness, 1))
    .setAttribute('pose', instances())
    .setAttribute('look', instances());
}

/** Every creature in one draw call, coloured by state. Leaders are larger. */
export class Creatures implements Overlay {
  readonly object = new Mesh(
    dartGeometry(1),
    new ShaderMaterial({
      vertexShader: VERTEX_SHADER,
      fragmentShader: FRAGMENT_SHADER,
      uniforms: { viewportHeight: { value: 1 }, yard: { value: 1 } },
      // Sorted with the lines, so that it can be drawn after them.
      transparent: true,
    }),
  );

  constructor() {
    this.object.frustumCulled = false;
    this.object.renderOrder = 1;
  }

  update({ replay, frame, poses, viewportHeight }: View): void {
    const { object } = this;
    if (object.geometry.attributes.pose.count < poses.count) {
      object.geometry.dispose();
      object.geometry = dartGeometry(poses.count);
    }
    const { pose, look } = object.geometry.attributes;
    const [states, slots] = [frame?.columns.get('state'), frame?.columns.get('slot')];
    const colours = (states?.info.labels ?? ['idle']).map((label) => rgba(stateColour(label)));
    const objectState = states?.info.labels?.indexOf('object');
    let drawn = 0;
    for (let entity = 0; entity < poses.count; entity++) {
      if (!poses.present[entity]) continue;
      const [red, green, blue] = colours[states?.values[entity] ?? 0] ?? colours[0];
      const scale = states?.values[entity] === objectState ? OBJECT_SCALE : 1;
      const { values } = poses;
      const at = 4 * entity;
      pose.setXYZW(drawn, values[at], values[at + 1], values[at + 2], values[at + 3]);
      look.setXYZW(drawn++, red, green, blue, slots?.values[entity] === 0 ? LEADER_SCALE : scale);
    }
    pose.needsUpdate = look.needsUpdate = true;
    object.geometry.instanceCount = drawn;
    object.material.uniforms.viewportHeight.value = viewportHeight;
    object.material.uniforms.yard.value = replay.yard;
  }

  dispose(): void {
    this.object.geometry.dispose();
    this.object.material.dispose();
  }
}
