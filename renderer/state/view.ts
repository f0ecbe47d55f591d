import type { CameraPose } from '../../core/base/notes.ts';
import type { Point } from '../../core/math/geometry.ts';
import { type GroundSettings, PLAIN_GROUND_SETTINGS } from '../ground/ground-settings.ts';
import { createStore } from './store.ts';

export type CameraMode = 'orbit' | 'top' | 'follow';

/** How the world is shown. */
export interface ViewState {
  /** By title, those that the user has switched. */
  overlays: Partial<Record<string, boolean>>;
  ground: GroundSettings;
  cameraMode: CameraMode;
  /** Each new object asks the camera to move: to a point, or to the selection, or to everything. */
  cameraRequest?: { point?: Point };
  /** The world on screen, for those who need its camera or its picture. */
  scene?: {
    pose: CameraPose;
    assume(pose: CameraPose): void;
    groundAtCentre: Point | undefined;
    focusOnGround(): void;
    picture(): HTMLCanvasElement;
  };
}

export const useView = createStore<ViewState>(
  { overlays: {}, ground: PLAIN_GROUND_SETTINGS, cameraMode: 'orbit' },
  { world: ['overlays', 'ground', 'cameraMode'] },
);

export const changeGround = (changes: Partial<GroundSettings>): void =>
  useView.setState(({ ground }) => ({ ground: { ...ground, ...changes } }));

export const frameSelection = (): void => useView.setState({ cameraRequest: {} });
