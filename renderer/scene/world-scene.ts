import { ColorManagement, LinearSRGBColorSpace, Scene, WebGLRenderer } from 'three';
import { between, boundsOf, type Point } from '../../core/math/geometry.ts';
import { beginDrawing, oncePerFrame, onResize } from '../canvas.ts';
import { INK } from '../palette.ts';
import type { Replay } from '../replay/replay.ts';
import { type AppState, frameSelection, select, useApp, watchApp } from '../state/store.ts';
import { drawAnnotations } from './annotations.ts';
import { CameraRig, type ScreenPoint } from './camera-rig.ts';
import { Terrain } from './ground/terrain.ts';
import { Creatures } from './overlays/creatures.ts';
import { lineOverlay } from './overlays/line-overlay.ts';
import { paths } from './overlays/paths.ts';
import { ranges } from './overlays/ranges.ts';
import { referenceGrid } from './overlays/reference-grid.ts';
import { slots } from './overlays/slots.ts';
import { trails } from './overlays/trails.ts';
import { pickCreature, pickHeightField, pickLevel } from './picking.ts';
import { onGround, type Overlay, Poses, type View } from './view.ts';

// Colours are used as the palette gives them, so that the world matches its legend.
ColorManagement.enabled = false;
/** A press that moves further than this is a drag, not a click. */
const CLICK_PIXELS = 4;

/** Draws the world, and only when something has changed. React never sees a frame. */
export class WorldScene {
  private readonly life = new AbortController();
  private readonly renderer = new WebGLRenderer({ antialias: true });
  private readonly flat = document.createElement('canvas');
  private readonly rig: CameraRig;
  private readonly groundScene = new Scene();
  /** Drawn over the ground, so that a hill or a roof never hides a creature. */
  private readonly overlayScene = new Scene();
  private readonly terrain: Terrain | undefined;
  private readonly overlays: Overlay[] = [
    ...[referenceGrid, ranges, paths, trails, slots].map(lineOverlay),
    new Creatures(),
  ];
  private readonly poses = new Poses();
  private company = new Set<number>();
  private hovered: number | undefined;
  private readonly invalidate = oncePerFrame(() => this.draw(), this.life.signal);

  constructor(
    private readonly container: HTMLElement,
    private readonly replay: Replay,
    private readonly onCursor: (point: Point | undefined) => void,
  ) {
    const { renderer, life } = this;
    Object.assign(renderer, { outputColorSpace: LinearSRGBColorSpace, autoClear: false });
    renderer.info.autoReset = false;
    renderer.setClearColor(INK.world);
    container.append(renderer.domElement, this.flat);
    this.rig = new CameraRig(this.flat, replay.manifest.space.north);
    this.terrain = replay.ground && new Terrain(replay.ground.grid);
    if (this.terrain) this.groundScene.add(this.terrain.object);
    this.overlayScene.add(...this.overlays.map(({ object }) => object));

    this.resize();
    this.frame([]);
    this.rig.controls.addEventListener('change', this.invalidate);
    replay.playhead.addEventListener('change', this.invalidate, life);
    renderer.domElement.addEventListener('webglcontextrestored', this.invalidate, life);
    onResize(container, () => this.resize(), life.signal);
    watchApp((app, before) => this.appChanged(app, before), life.signal);
    this.listenToPointer();
  }

  dispose(): void {
    this.life.abort();
    for (const part of [...this.overlays, this.terrain, this.rig.controls, this.renderer]) part?.dispose();
    this.renderer.forceContextLoss();
    this.container.replaceChildren();
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.container;
    this.renderer.setPixelRatio(devicePixelRatio);
    this.renderer.setSize(clientWidth, clientHeight, false);
    this.rig.resize(clientWidth, clientHeight);
    this.draw();
  }

  private appChanged(app: AppState, before: AppState): void {
    if (app.replay !== this.replay) return;
    const { cast } = this.replay;
    if (app.selection !== before.selection) this.company = new Set(cast.companyOf(app.selection));
    if (app.cameraMode !== before.cameraMode) this.rig.setMode(app.cameraMode);
    const beginsFollowing = app.cameraMode === 'follow' && before.cameraMode !== 'follow' && app.selection;
    if (app.cameraRequest !== before.cameraRequest || beginsFollowing) {
      const point = beginsFollowing ? undefined : app.cameraRequest?.point;
      this.frame(point ? [point] : this.placesOf(cast.entitiesOf(app.selection)));
    }
    this.invalidate();
  }

  /** One that is not in the world is at its spawn point. */
  private placesOf(entities: number[]): Point[] {
    const { poses, replay } = this;
    poses.update(replay);
    const present = entities.filter((entity) => poses.present[entity]);
    if (present.length > 0) return present.map((entity) => poses.at(entity));
    return entities
      .flatMap((entity) => replay.cast.catalogue.entities[entity].home ?? [])
      .map((home) => onGround(replay, home));
  }

  /** With no points, frames everything. */
  private frame(points: Point[]): void {
    const { entities, paths: allPaths } = this.replay.cast.catalogue;
    const content = (): Point[] => [
      ...this.placesOf([...entities.keys()]),
      ...allPaths.flatMap(({ nodes }) => nodes),
    ];
    const groundCorners = (): Point[] => {
      const box = this.terrain?.root.box;
      if (!box) return [];
      const { z } = between(box.min, box.max, 0.5);
      return [box.min.x, box.max.x].flatMap((x) => [box.min.y, box.max.y].map((y) => ({ x, y, z })));
    };
    const shown =
      [() => points, content, groundCorners].map((list) => list()).find(({ length }) => length > 0) ?? [];
    const bounds = boundsOf(shown);
    if (bounds) this.rig.frame(shown, bounds);
    this.invalidate();
  }

  private listenToPointer(): void {
    const { flat, life, rig, poses } = this;
    const placeOf = ({ offsetX, offsetY }: MouseEvent): ScreenPoint => ({ x: offsetX, y: offsetY });
    let pressedAt: ScreenPoint = { x: 0, y: 0 };
    const hover = (pointer: ScreenPoint | undefined): void => {
      const hovered = pointer && pickCreature(poses, rig, pointer);
      if (hovered !== this.hovered) this.invalidate();
      this.hovered = hovered;
      flat.classList.toggle('over-creature', hovered !== undefined);
      this.onCursor(hovered === undefined ? pointer && this.pickPlace(pointer) : poses.at(hovered));
    };
    const click = (event: MouseEvent): void => {
      const pointer = placeOf(event);
      if (Math.hypot(pointer.x - pressedAt.x, pointer.y - pressedAt.y) > CLICK_PIXELS) return;
      select(this.replay.cast.catalogue.entities[pickCreature(poses, rig, pointer) ?? -1]?.id);
    };
    flat.addEventListener('pointerdown', (event) => (pressedAt = placeOf(event)), life);
    flat.addEventListener('pointermove', (event) => event.buttons === 0 && hover(placeOf(event)), life);
    flat.addEventListener('pointerleave', () => hover(undefined), life);
    flat.addEventListener('click', click, life);
    flat.addEventListener('dblclick', () => useApp.getState().selection && frameSelection(), life);
  }

  private pickPlace(pointer: ScreenPoint): Point | undefined {
    const ray = this.rig.rayThrough(pointer);
    if (!this.terrain) return pickLevel(ray, this.rig.focus.z);
    const { field, box } = this.terrain.root;
    return pickHeightField(ray, field, { min: box.min.z, max: box.max.z });
  }

  private draw(): void {
    const { replay, rig, poses, renderer, company } = this;
    const app = useApp.getState();
    poses.update(replay);
    const followed =
      app.cameraMode === 'follow' && boundsOf(this.placesOf(replay.cast.entitiesOf(app.selection)));
    if (followed) rig.lookAt(between(followed.min, followed.max, 0.5));
    rig.prepare();

    const { focus, unitsPerPixel } = rig;
    const { frame } = replay.playhead;
    const viewportHeight = this.container.clientHeight;
    const view: View = { replay, app, frame, poses, company, focus, unitsPerPixel, viewportHeight };
    this.terrain?.update(rig.camera);
    for (const overlay of this.overlays) overlay.update(view);

    renderer.info.reset();
    renderer.clear();
    renderer.render(this.groundScene, rig.camera);
    renderer.clearDepth();
    renderer.render(this.overlayScene, rig.camera);
    const context = beginDrawing(this.flat);
    if (context) drawAnnotations(context, view, rig, this.hovered);
    // What was drawn, for anyone measuring the window.
    Object.assign(this.container.dataset, {
      tick: frame?.tick ?? '',
      triangles: renderer.info.render.triangles,
    });
  }
}
