import { Vector3 } from 'three';
import { useSession } from '../state/session.ts';
import { useView } from '../state/view.ts';

const UP = new Vector3(0, 0, 1);
const [ZOOM_FACTOR, TURN_RADIANS, PAN_FRACTION] = [1.25, Math.PI / 12, 0.1];

/** Each is a number of steps. */
export function moveCamera({ zoom = 0, turn = 0, ahead = 0, right = 0 }): void {
  const { scene } = useView.getState();
  const { replay } = useSession.getState();
  if (!scene) return;
  if (zoom !== 0) scene.focusOnGround();
  const { pose } = scene;
  const hand = replay?.manifest.space.mirrored ? -1 : 1;
  const target = new Vector3(...pose.target);
  const offset = new Vector3(...pose.position)
    .sub(target)
    .multiplyScalar(ZOOM_FACTOR ** -zoom)
    .applyAxisAngle(UP, hand * turn * TURN_RADIANS);
  const forwards = offset
    .clone()
    .setZ(0)
    .setLength(-PAN_FRACTION * offset.length());
  target.addScaledVector(forwards, ahead).addScaledVector(forwards.cross(UP), hand * right);
  scene.assume({ ...pose, target: target.toArray(), position: offset.add(target).toArray() });
}
