import memoize from 'memoize-one';
import { ColorManagement, Plane, Scene, Vector3, type WebGLInfo } from 'three';
import type { EntityLookup } from '../../core/analysis/entity-lookup.ts';
import { unitsOf } from '../../core/analysis/entity-state.ts';
import type { SubjectId } from '../../core/base/ids.ts';
import type { CameraPose } from '../../core/base/notes.ts';
import { legendOf } from '../../core/ground/layers/pictures.ts';
import { between, boundsOf, type Point } from '../../core/math/geometry.ts';
import { beginDrawing, oncePerFrame, onResize } from '../base/canvas.ts';
import type { GroundSettings } from '../ground/ground-settings.ts';
import type { Replay } from '../replay/replay.ts';
import { useComparison } from '../state/comparison.ts';
import { handlesOf, useEditor } from '../state/editor.ts';
import { useSelection } from '../state/selection.ts';
import { watch } from '../state/store.ts';
import { useView } from '../state/view.ts';
import { toolOf } from '../tools/registry.ts';
import { drawAnnotations } from './annotations.ts';
import { drawHandles } from './editing/draw-handles.ts';
import { listenToEditing } from './editing/gestures.ts';
import { GroundView } from './ground/ground-view.ts';
import { drawHeat, drawLegend } from './map-marks.ts';
import { OtherView } from './other-view.ts';
import { OVERLAYS } from './overlays/registry.ts';
import { overtaken } from './overlays/review.ts';
import { listenToPointer } from './pointer.ts';
import { Surface } from './surface.ts';
import { drawSurvey } from './survey-marks.ts';
import { CameraRig, type ScreenPoint } from './view/camera-rig.ts';
import { pickCreature, pickLevel, type PointerTargets } from './view/picking.ts';
import { Sight } from './view/sight.ts';
import { onGround, Poses, sceneState, type SceneState, type View } from './view/view.ts';

// Colours are used as the palette gives them, so that the world matches its legend.
ColorManagement.enabled = false;

interface Locating {
  place: Partial<Point>;
  ref?: string;
  found?: ScreenPoint;
}

const QUIET_MS = 400;

/** Where the camera was when the last scene closed. */
let lastPose: CameraPose | undefined;

function waypointsOf({ lookup }: Replay, entities: number[]): Point[] {
  const { entities: all, paths } = lookup.catalogue;
  const ids = new Set(
    entities.flatMap((entity) => [
      `creature_movement/${all[entity].guid}`,
      lookup.groupOfEntity(entity)?.formation?.path,
    ]),
  );
  return paths.flatMap(({ id, nodes }) => (ids.has(id) ? nodes : []));
}

/** Draws the world, and only when something has changed. React never sees a frame. */
export class WorldScene {
  private readonly life = new AbortController();
  private readonly surface = new Surface(() => this.resize());
  private readonly flat = document.createElement('canvas');
  private readonly rig: CameraRig;

  /** Drawn over the ground, so that a hill or a roof never hides a creature. */
  private readonly overlayScene = new Scene();
  private readonly ground: GroundView | undefined;
  private overlays = OVERLAYS.map(({ create }) => create());
  private otherView: OtherView | undefined;
  private readonly poses = new Poses();
  private readonly sight = new Sight();
  private drawnFor: unknown[] = [];
  private readonly companyOf = memoize(
    (lookup: EntityLookup, selection: SubjectId | undefined) => new Set(lookup.companyOf(selection)),
  );
  /** Whether the pointer has taken the camera, and whether it has moved it since. */
  private isGrabbed = false;
  private isDragged = false;
  private hovered: number | undefined;
  private refining: number | undefined;
  private readonly invalidate = oncePerFrame(() => this.draw(), this.life.signal);

  constructor(
    private readonly container: HTMLElement,
    private readonly beside: HTMLCanvasElement,
    private replay: Replay,
    private readonly onCursor: (point: Point | undefined) => void,
  ) {
    const { life } = this;
    container.append(this.surface.renderer.domElement, this.flat);
    this.rig = new CameraRig(this.flat, replay.manifest.space);
    this.rig.setExaggeration(useView.getState().ground.exaggeration);
    this.ground = replay.groundModel && new GroundView(replay.groundModel);
    this.overlayScene.add(...this.overlays.map(({ object }) => object));

    this.resize();
    const patched = replay.manifest.patch?.subjects.flatMap((subject) => replay.lookup.entitiesOf(subject));
    if (replay.isRerun && lastPose) this.rig.assume(lastPose);
    else this.frame([...this.placesOf(patched ?? []), ...waypointsOf(replay, patched ?? [])]);
    // A trace has no spawn points, so there is nothing to frame until its first tick is shown.
    if (replay.manifest.trace && !replay.isRerun) replay.playhead.whenShown(() => this.frameOpening());
    this.followGhosts();

    this.followCamera();
    replay.playhead.addEventListener('change', () => this.invalidateIfMoved(), life);
    onResize(container, () => this.resize(), life.signal);
    watch(sceneState, (app, before) => this.appChanged(app, before), life.signal);
    const targets: PointerTargets = {
      creatureAt: (pointer) =>
        this.replay.lookup.catalogue.entities[pickCreature(this.sight, this.rig, pointer) ?? -1]?.id,
      groundAt: (pointer) => this.groundAt(pointer),
      hover: (pointer) => this.hover(pointer),
    };
    listenToPointer(this.flat, targets, life.signal);
    listenToEditing(
      this.flat,
      () => ({ replay: this.replay, rig: this.rig, editor: useEditor.getState() }),
      targets,
      life.signal,
    );
    this.setMode(sceneState());
    container.addEventListener(
      'locate',
      (event) => this.locate((event as CustomEvent<Locating>).detail),
      life,
    );
  }

  /** Overlays remember what they have drawn by the places of entities, which another run may have shifted. */
  private adopt(replay: Replay): void {
    for (const overlay of this.overlays) overlay.dispose();
    [this.replay, this.hovered, this.overlays] = [replay, undefined, OVERLAYS.map(({ create }) => create())];
    this.overlayScene.clear().add(...this.overlays.map(({ object }) => object));
    replay.playhead.addEventListener('change', () => this.invalidateIfMoved(), this.life);
  }

  /** For anyone driving the window. */
  private locate(asked: Locating): void {
    const [handle] = handlesOf(useEditor.getState(), [asked.ref ?? '']);
    asked.found = this.rig.project(
      onGround(this.replay, { ...this.rig.focus, ...handle?.at, ...asked.place }),
    );
  }

  private setMode({ cameraMode, ground, editor }: SceneState): void {
    this.rig.setMode(cameraMode, !!toolOf(ground).drag || editor.mode === 'select');
  }

  dispose(): void {
    lastPose = this.rig.pose;
    this.life.abort();
    clearTimeout(this.refining);
    for (const part of [...this.overlays, this.otherView, this.ground, this.rig.controls, this.surface])
      part?.dispose();
    this.container.replaceChildren();
  }

  get pose(): CameraPose {
    return this.rig.pose;
  }

  assume(pose: CameraPose): void {
    this.rig.assume(pose);
    useView.setState({ cameraMode: pose.mode });
  }

  get groundAtCentre(): Point | undefined {
    this.rig.prepare();
    return this.groundAt(this.rig.centre);
  }

  /** A zoom goes a share of the way to the focus, so that must be as far off as the ground first. */
  focusOnGround(under = this.rig.centre): void {
    const point = this.rig.controls.zoomToCursor && this.groundAt(under);
    if (point) this.rig.focusAsFarAs(point);
  }

  /** What is on screen, with names, scale and legend. */
  picture(): HTMLCanvasElement {
    // WebGL keeps a picture only until the next paint.
    this.draw(true);
    const { width, height } = this.flat;
    const picture = Object.assign(document.createElement('canvas'), { width, height });
    for (const canvas of [this.surface.renderer.domElement, this.flat])
      picture.getContext('2d')?.drawImage(canvas, 0, 0, width, height);
    const { replay } = this;
    const { ground } = useView.getState();
    const shown = ground.surface && replay.groundModel?.shownLayer(ground, replay.playhead.frame?.tick ?? 0);
    const context = picture.getContext('2d');
    context?.scale(devicePixelRatio, devicePixelRatio);
    if (shown && context) drawLegend(context, shown.layer.title, legendOf(shown.data, ground.range));
    return picture;
  }

  private frameOpening(): void {
    this.poses.update(this.replay);
    if (!this.life.signal.aborted && !useSelection.getState().selection) this.frame([]);
  }

  private followCamera(): void {
    const { controls } = this.rig;
    this.container.addEventListener('wheel', ({ offsetX: x, offsetY: y }) => this.focusOnGround({ x, y }), {
      capture: true,
      passive: true,
      signal: this.life.signal,
    });
    controls.addEventListener('start', () => (this.isGrabbed = true));
    controls.addEventListener('change', () => {
      this.isDragged = this.isGrabbed;
      this.invalidate();
    });
    controls.addEventListener('end', () => {
      if (this.isDragged) this.invalidate();
      this.isGrabbed = this.isDragged = false;
    });
  }

  private followGhosts(): void {
    const { ghosts } = useComparison.getState();
    ghosts?.playhead.addEventListener('change', () => this.invalidateIfMoved(), this.life);
  }

  /** All of the recordings that a picture depends on. */
  private get moment(): unknown[] {
    return [this.replay, useComparison.getState().ghosts].flatMap((replay) => {
      const { position, tick, direction, frame, blocks } = replay?.playhead ?? {};
      // Until a seek's frame has loaded, the picture would be the same, and drawing it would hold that up.
      return [
        frame?.tick === tick ? position : frame?.tick,
        direction,
        frame,
        blocks?.revision,
        replay?.lookup,
      ];
    });
  }

  private invalidateIfMoved(): void {
    if (this.moment.some((input, i) => input !== this.drawnFor[i])) this.invalidate();
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.container;
    this.surface.renderer.setPixelRatio(devicePixelRatio);
    this.surface.renderer.setSize(clientWidth, clientHeight, false);
    this.rig.resize(clientWidth, clientHeight);
    this.draw();
  }

  private appChanged(app: SceneState, before: SceneState): void {
    const next = app.replay;
    if (
      next &&
      next !== this.replay &&
      next.worldId === this.replay.worldId &&
      next.groundModel === this.replay.groundModel
    )
      this.adopt(next);
    if (next !== this.replay || app.scene !== before.scene) return;
    const { lookup } = this.replay;
    this.poses.update(this.replay, app.ground.clip);
    if (app.ghosts !== before.ghosts) this.followGhosts();
    this.setMode(app);
    if (app.ground.exaggeration !== before.ground.exaggeration)
      this.rig.setExaggeration(app.ground.exaggeration);
    const beginsFollowing = app.cameraMode === 'follow' && before.cameraMode !== 'follow' && app.selection;
    if (app.cameraRequest !== before.cameraRequest || beginsFollowing) {
      const point = beginsFollowing ? undefined : app.cameraRequest?.point;
      this.frame(point ? [point] : this.placesOf(lookup.entitiesOf(app.selection)));
    }
    this.invalidate();
  }

  /** One that is not in the world is at its spawn point. */
  private placesOf(entities: number[]): Point[] {
    const { poses, replay } = this;
    const present = entities.filter((entity) => poses.present[entity]);
    if (present.length > 0) return present.map((entity) => poses.at(entity));
    const { frame } = replay.playhead;
    const members = frame ? entities.flatMap((entity) => unitsOf(frame, entity)) : [];
    if (members.length > 0) return members.map((entity) => poses.at(entity));
    return entities
      .flatMap((entity) => replay.lookup.catalogue.entities[entity].home ?? [])
      .map((home) => onGround(replay, home));
  }

  /** With no points, frames everything. */
  private frame(points: Point[]): void {
    const { entities, paths: allPaths } = this.replay.lookup.catalogue;
    // A skirmish spreads over its whole map, and a game's agents over their level.
    const content = (): Point[] =>
      (this.replay.manifest.skirmish && this.ground) || this.replay.ground?.parts.level
        ? []
        : [...this.placesOf([...entities.keys()]), ...allPaths.flatMap(({ nodes }) => nodes)];
    const groundCorners = (): Point[] => this.ground?.corners ?? [];
    const shown =
      [() => points, content, groundCorners].map((list) => list()).find(({ length }) => length > 0) ?? [];
    const bounds = boundsOf(shown);
    if (bounds) this.rig.frame(shown, bounds, this.replay.ground?.parts.base?.grid.cellSize);
    this.invalidate();
  }

  private hover(pointer: ScreenPoint | undefined): void {
    const { poses, rig } = this;
    const { picksCreatures } = toolOf(useView.getState().ground);
    const hovered = pointer && picksCreatures ? pickCreature(this.sight, rig, pointer) : undefined;
    if (hovered !== this.hovered) this.invalidate();
    this.hovered = hovered;
    this.flat.classList.toggle('over-creature', hovered !== undefined);
    const level = (): Point | undefined =>
      pointer && !this.ground ? pickLevel(rig.worldRayThrough(pointer), rig.focus.z) : undefined;
    this.onCursor(
      hovered === undefined ? ((pointer && this.groundAt(pointer)) ?? level()) : poses.at(hovered),
    );
  }

  private groundAt(pointer: ScreenPoint): Point | undefined {
    return this.ground?.pick(this.rig, pointer, useView.getState().ground);
  }

  /** Of the ground in the middle of the view, or else of the focus. Picking is too slow for each frame of a drag. */
  private scaleAtCentre(): number {
    const { rig } = this;
    const { ground, cameraMode } = useView.getState();
    const point =
      cameraMode !== 'follow' &&
      !this.isDragged &&
      this.pickCentre(rig.camera.matrixWorld.elements.join(), ground);
    return point ? rig.unitsPerPixelAt(point) : rig.unitsPerPixel;
  }

  private readonly pickCentre = memoize((_pose: string, settings: GroundSettings) =>
    this.ground?.pick(this.rig, this.rig.centre, settings),
  );

  /** Without a GPU, a large level is drawn in full only once nothing has changed for a moment. */
  private draw(isFinal = false): void {
    const { replay, rig, poses, sight, hovered } = this;
    this.drawnFor = this.moment;
    const app = sceneState();
    const { clip } = app.ground;
    const company = this.companyOf(replay.lookup, app.selection);
    poses.update(replay, clip);
    for (const entity of overtaken({ replay, app })) poses.present[entity] = 0;
    const followed =
      app.cameraMode === 'follow' && boundsOf(this.placesOf(replay.lookup.entitiesOf(app.selection)));
    if (followed) rig.lookAt(between(followed.min, followed.max, 0.5));
    rig.prepare();
    sight.update(poses, rig);

    const { unitsPerPixel } = rig;
    const { frame } = replay.playhead;
    const view: View = { replay, app, frame, poses, sight, company, rig, unitsPerPixel, hovered };
    const groundScenes = this.ground?.scenes ?? [];
    for (const { scale } of groundScenes) scale.copy(rig.stretch);
    clearTimeout(this.refining);
    if (this.ground?.update(app.ground, frame?.tick ?? 0, rig, this.surface.isSoftware && !isFinal))
      this.refining = setTimeout(() => this.draw(true), QUIET_MS);
    for (const overlay of this.overlays) overlay.update(view);

    const planes = clip === undefined ? [] : [new Plane(new Vector3(0, 0, -1), clip * rig.stretch.z)];
    const isMoving = this.isDragged || replay.playhead.direction !== 0;
    const render = (overlays: Scene): WebGLInfo['render'] => {
      overlays.scale.copy(rig.stretch);
      return this.surface.draw([...groundScenes, overlays], rig.camera, planes, isMoving);
    };
    if (app.isBeside && app.ghosts)
      (this.otherView ??= new OtherView()).draw(this.beside, app.ghosts, view, (overlays) => {
        render(overlays);
        return this.surface.renderer.domElement;
      });
    const { calls, lines, triangles } = render(this.overlayScene);
    const [context, scale] = [beginDrawing(this.flat), this.scaleAtCentre()];
    if (context) {
      drawHeat(context, view);
      drawSurvey(context, view);
      drawAnnotations(context, view, scale);
      if (app.editor.mode) drawHandles(context, { replay, rig, editor: app.editor });
    }
    // What was drawn, for anyone measuring the window.
    Object.assign(this.container.dataset, {
      tick: frame?.tick ?? '',
      previewed: app.editor.preview?.creatures.length ?? 0,
      calls,
      scale,
      lines,
      triangles,
      camera: rig.camera.position.toArray().map(Math.round),
      chunks: this.ground?.builtChunks ?? 0,
    });
  }
}
