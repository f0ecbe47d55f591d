import { Box3, Plane, type Ray, Vector3 } from 'three';
import type { SubjectId } from '../../../core/base/ids.ts';
import { type HeightField, type Range, sampleHeight } from '../../../core/ground/shapes/height-field.ts';
import type { Point } from '../../../core/math/geometry.ts';
import type { CameraRig, ScreenPoint } from './camera-rig.ts';
import type { Sight } from './sight.ts';

const PICK_PIXELS = 12;

export interface PointerTargets {
  creatureAt(pointer: ScreenPoint): SubjectId | undefined;
  groundAt(pointer: ScreenPoint): Point | undefined;
  hover(pointer: ScreenPoint | undefined): void;
}

/** The creature nearest to the pointer on screen, if one is near enough. */
export function pickCreature({ seen, screen }: Sight, rig: CameraRig, at: ScreenPoint): number | undefined {
  let nearest: number | undefined;
  let reach = Math.max(PICK_PIXELS, rig.yard / rig.unitsPerPixel) ** 2;
  for (const entity of seen) {
    const away = (screen[3 * entity] - at.x) ** 2 + (screen[3 * entity + 1] - at.y) ** 2;
    if (away < reach) [nearest, reach] = [entity, away];
  }
  return nearest;
}

export function pickLevel(ray: Ray, z: number): Point | undefined {
  return ray.intersectPlane(new Plane(new Vector3(0, 0, 1), -z), new Vector3()) ?? undefined;
}

/** Where a ray first dips under a part of the field that is drawn. It marches the samples, so the drawn level of detail plays no part. */
export function pickHeightField(
  ray: Ray,
  field: HeightField,
  heights: Range,
  isDrawn: (point: Point) => boolean,
): Point | undefined {
  const { originX, originY, spacingX, spacingY, countX, countY } = field;
  // Half a sample across, or a small fraction of the relief down, whichever comes first.
  const { x, y, z } = ray.direction;
  const margin = (heights.max - heights.min) / 50 + 0.01;
  const step = Math.min(Math.min(spacingX, spacingY) / 2 / Math.hypot(x, y), margin / 2 / Math.abs(z));
  const box = new Box3(
    new Vector3(originX, originY, heights.min - margin),
    new Vector3(originX + spacingX * (countX - 1), originY + spacingY * (countY - 1), heights.max + margin),
  );
  const at = box.containsPoint(ray.origin) ? ray.origin.clone() : ray.intersectBox(box, new Vector3());
  const isUnder = (point: Vector3): boolean => point.z <= sampleHeight(field, point.x, point.y);
  let wasUnder = !!at && isUnder(at);
  while (at && box.containsPoint(at.addScaledVector(ray.direction, step))) {
    const dips = !wasUnder && isUnder(at);
    wasUnder = isUnder(at);
    if (!dips) continue;
    const near = at.clone();
    for (let back = step / 2; back > step / 1000; back /= 2)
      near.addScaledVector(ray.direction, isUnder(near) ? -back : back);
    const point = { x: near.x, y: near.y, z: sampleHeight(field, near.x, near.y) };
    if (isDrawn(point)) return point;
  }
  return undefined;
}
