import { MOUSE, PerspectiveCamera, type Ray, Raycaster, Vector2, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { CameraPose } from '../../../core/base/notes.ts';
import type { Space } from '../../../core/base/space.ts';
import { between, type Bounds, type Point } from '../../../core/math/geometry.ts';
import type { CameraMode } from '../../state/view.ts';

const FIELD_OF_VIEW = 35;
const HALF_VIEW_SLOPE = Math.tan((FIELD_OF_VIEW * Math.PI) / 360);
const OPENING_TILT = 0.72;
/** Looking exactly down would leave no way to tell which side is up. */
const TOP_TILT = 0.0005;
const MAX_TILT = 1.53;
const FRAME_FILL = 0.92;
const MIN_FRAMED_DISTANCE = 55;

export interface ScreenPoint {
  x: number;
  y: number;
}

/** The camera and its controls, in Spoor's own axes: z is up. Points in and out are the world's. */
export class CameraRig {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  readonly controls: OrbitControls;
  /** From the world to the scene: it mirrors y for maps whose y runs down, and exaggerates heights. */
  readonly stretch: Vector3;
  readonly yard: number;
  private readonly north: Space['north'];
  /** In CSS pixels. */
  size = { width: 1, height: 1 };
  private mode: CameraMode = 'orbit';
  private readonly scratch = new Vector3();

  constructor(element: HTMLElement, { north, mirrored, unitsPerYard = 1 }: Space) {
    this.north = north;
    this.yard = unitsPerYard;
    this.stretch = new Vector3(1, mirrored ? -1 : 1, 1);
    this.camera.up.set(0, 0, 1);
    this.controls = new OrbitControls(this.camera, element);
    Object.assign(this.controls, {
      screenSpacePanning: false,
      maxPolarAngle: MAX_TILT,
      minDistance: 2,
      zoomSpeed: 2,
    });
    this.face(OPENING_TILT, 100);
    this.setMode('orbit', false);
  }

  get focus(): Point {
    const { x, y, z } = this.controls.target.clone().divide(this.stretch);
    return { x, y, z };
  }

  get centre(): ScreenPoint {
    return { x: this.size.width / 2, y: this.size.height / 2 };
  }

  get pose(): CameraPose {
    const [position, target] = [this.camera.position, this.controls.target].map((point) =>
      point.clone().divide(this.stretch).toArray(),
    );
    return { position, target, mode: this.mode };
  }

  assume({ position, target, mode }: CameraPose): void {
    this.setMode(mode, false);
    this.camera.position.fromArray(position).multiply(this.stretch);
    this.controls.target.fromArray(target).multiply(this.stretch);
    this.controls.update();
  }

  get unitsPerPixel(): number {
    return (2 * this.controls.getDistance() * HALF_VIEW_SLOPE) / this.size.height;
  }

  unitsPerPixelAt(point: Point): number {
    return (2 * this.depthOf(point) * HALF_VIEW_SLOPE) / this.size.height;
  }

  /** Moves the focus along the line of sight until it is as far off as a point. The picture stays as it is. */
  focusAsFarAs(point: Point): void {
    const [{ target, minDistance }, { position }] = [this.controls, this.camera];
    const depth = Math.max(minDistance, this.depthOf(point));
    target.sub(position).setLength(depth).add(position);
  }

  resize(width: number, height: number): void {
    this.size = { width: Math.max(1, width), height: Math.max(1, height) };
    this.camera.aspect = this.size.width / this.size.height;
    this.prepare();
  }

  /** The camera goes on looking at the same place. */
  setExaggeration(factor: number): void {
    const { focus } = this;
    this.stretch.z = factor;
    this.lookAt(focus);
  }

  /** A tool that `takesDrags` has the left button to itself, and the middle one stands in for that. */
  setMode(mode: CameraMode, takesDrags: boolean): void {
    const { controls } = this;
    if ((mode === 'top') !== (this.mode === 'top'))
      this.face(mode === 'top' ? TOP_TILT : OPENING_TILT, controls.getDistance());
    this.mode = mode;
    controls.enableRotate = mode !== 'top';
    controls.zoomToCursor = mode !== 'follow';
    const drag = mode === 'top' ? MOUSE.PAN : MOUSE.ROTATE;
    controls.mouseButtons = {
      LEFT: takesDrags ? null : drag,
      MIDDLE: takesDrags ? drag : MOUSE.PAN,
      RIGHT: MOUSE.PAN,
    };
  }

  /** Looks at a point from the same side, and from the same distance unless one is given. */
  lookAt({ x, y, z }: Point, distance = this.controls.getDistance()): void {
    const { target } = this.controls;
    const offset = this.camera.position.clone().sub(target).setLength(distance);
    this.camera.position.copy(target.set(x, y, z).multiply(this.stretch)).add(offset);
    this.prepare();
  }

  /** Comes as close as it can with all of the points in view, and some yards or cells around them. */
  frame(points: readonly Point[], { min, max }: Bounds, cellSize = 0): void {
    const centre = between(min, max, 0.5);
    const turn = this.camera.quaternion.clone().invert();
    const reach = FRAME_FILL * HALF_VIEW_SLOPE;
    let distance = MIN_FRAMED_DISTANCE * Math.max(this.yard, cellSize);
    for (const point of points) {
      const { x, y, z } = this.scratch.subVectors(point, centre).multiply(this.stretch).applyQuaternion(turn);
      distance = Math.max(distance, z + Math.max(Math.abs(y), Math.abs(x) / this.camera.aspect) / reach);
    }
    this.lookAt(centre, distance);
  }

  /** Brings the matrices up to date. Depth precision is spent around the focus. */
  prepare(): void {
    const distance = this.controls.getDistance();
    Object.assign(this.camera, { near: distance / 50, far: distance * 200 });
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
  }

  /** In CSS pixels. Undefined for a point that is out of view. */
  project(point: Point): ScreenPoint | undefined {
    const clip = this.scratch.copy(point).multiply(this.stretch).project(this.camera);
    if (Math.max(Math.abs(clip.x), Math.abs(clip.y), Math.abs(clip.z)) > 1) return undefined;
    return { x: ((clip.x + 1) / 2) * this.size.width, y: ((1 - clip.y) / 2) * this.size.height };
  }

  /** Which way a direction of the world runs on screen. */
  screenDirection(direction: Point): ScreenPoint {
    const stretched = this.scratch.copy(direction).multiply(this.stretch);
    const { x, y } = stretched.transformDirection(this.camera.matrixWorldInverse);
    return { x, y: -y };
  }

  /** In the scene's space. */
  rayThrough({ x, y }: ScreenPoint): Ray {
    const caster = new Raycaster();
    const { width, height } = this.size;
    caster.setFromCamera(new Vector2((2 * x) / width - 1, 1 - (2 * y) / height), this.camera);
    return caster.ray;
  }

  worldRayThrough(pointer: ScreenPoint): Ray {
    const ray = this.rayThrough(pointer);
    ray.origin.divide(this.stretch);
    ray.direction.divide(this.stretch).normalize();
    return ray;
  }

  private depthOf(point: Point): number {
    return -this.scratch.copy(point).multiply(this.stretch).applyMatrix4(this.camera.matrixWorldInverse).z;
  }

  /** Turns to have north ahead, `tilt` radians from straight down. */
  private face(tilt: number, distance: number): void {
    const offset = new Vector3(0, 0, Math.cos(tilt));
    offset[this.north] = -Math.sin(tilt);
    this.camera.position.copy(this.controls.target).addScaledVector(offset, distance);
    this.controls.update();
  }
}
