import { Scene } from 'three';
import type { Tick } from '../../../core/base/ids.ts';
import { voidsOf } from '../../../core/ground/layers/layers.ts';
import { between, boundsOf, distance, length3, type Point } from '../../../core/math/geometry.ts';
import type { GroundModel } from '../../ground/ground-model.ts';
import type { GroundSettings } from '../../ground/ground-settings.ts';
import { toolOf } from '../../tools/registry.ts';
import type { CameraRig, ScreenPoint } from '../view/camera-rig.ts';
import { pickHeightField } from '../view/picking.ts';
import { Floors } from './floors.ts';
import { Level } from './level.ts';
import { Terrain } from './terrain.ts';

/** All of the ground that is drawn: the surface, and the meshes over it. */
export class GroundView {
  /** Each is drawn over the one before, since a mesh dips under the surface that it describes. */
  readonly scenes = [new Scene(), new Scene()];
  private readonly terrain: Terrain | undefined;
  private readonly floors: Floors;
  private readonly level: Level | undefined;

  constructor(private readonly model: GroundModel) {
    const surface = model.ground.surfaceWith([]);
    this.terrain =
      surface && new Terrain(surface, (model.ground.gridWith([]) ?? surface).heights, voidsOf(model.ground));
    this.floors = new Floors(model.ground.meshes);
    if (this.terrain) this.scenes[0].add(this.terrain.object);
    const { solids } = model.ground;
    this.level = solids.length > 0 ? new Level(solids) : undefined;
    if (this.level) this.scenes[0].add(this.level.object);
    // A level's walls hide its navmesh.
    this.scenes[this.level ? 0 : 1].add(this.floors.object);
  }

  get builtChunks(): number {
    return this.terrain?.builtChunks ?? 0;
  }

  /** The corners of all of it, at half its height. */
  get corners(): Point[] {
    const boxes = this.terrain ? [this.terrain.root.box] : this.model.meshes.map(({ bounds }) => bounds);
    const bounds = boundsOf(boxes.flatMap(({ min, max }) => [min, max]));
    if (!bounds) return [];
    const { min, max } = bounds;
    const { z } = between(min, max, 0.5);
    return [min.x, max.x].flatMap((x) => [min.y, max.y].map((y) => ({ x, y, z })));
  }

  /** Returns whether it has left detail out, as it may when hurried. */
  update(settings: GroundSettings, tick: Tick, rig: CameraRig, isHurried: boolean): boolean {
    const { model, terrain, floors, level } = this;
    const layer = model.shownLayer(settings, tick);
    if (layer)
      terrain?.show(
        layer,
        model.survey(toolOf(settings), settings, tick),
        model.changed(settings, tick),
        settings,
        model.contourStep,
      );
    terrain?.face(rig.camera);
    floors.object.visible = settings.mesh;
    const heights = model.meshHeights(settings.clip);
    floors.show(heights, settings.clip, !(terrain ?? level) || !settings.surface);
    if (!level) return false;
    level.object.visible = settings.surface;
    const navmesh = settings.showsWalkable ? model.ground.navmeshFor(settings.agent) : undefined;
    return level.show(heights, settings.clip, navmesh, isHurried);
  }

  pick(rig: CameraRig, pointer: ScreenPoint, settings: GroundSettings): Point | undefined {
    const { mesh, surface, clip = Infinity } = settings;
    const { ground } = this.model;
    if (this.level && surface) {
      const { origin, direction } = rig.worldRayThrough(pointer);
      const reach = Math.max(...this.corners.map((corner) => distance(origin, corner))) * 2;
      const scale = reach / length3(direction.x, direction.y, direction.z);
      const far = {
        x: origin.x + direction.x * scale,
        y: origin.y + direction.y * scale,
        z: origin.z + direction.z * scale,
      };
      return ground.obstacleOn(origin, far, ({ point }) => point.z <= clip)?.point;
    }
    // An AIMesh only approximates its grid, so there the grid answers.
    const picksFloors = mesh && !(surface && ground.parts.base);
    const onFloor = picksFloors ? this.floors.pick(rig.rayThrough(pointer)) : undefined;
    if (onFloor || !surface || !this.terrain) return onFloor;
    const { field, box } = this.terrain.root;
    return pickHeightField(
      rig.worldRayThrough(pointer),
      field,
      { min: box.min.z, max: box.max.z },
      ({ x, y, z }) => z <= clip && ground.surfaceHeight(x, y) !== undefined,
    );
  }

  dispose(): void {
    this.terrain?.dispose();
    this.floors.dispose();
    this.level?.dispose();
  }
}
