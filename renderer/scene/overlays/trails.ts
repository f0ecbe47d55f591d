import type { Frame } from '../../../core/recording/frame.ts';
import { rgba, stateColour } from '../../palette.ts';
import { TRAIL_SECONDS } from '../../replay/playhead.ts';
import type { View } from '../view.ts';
import type { LineDrawing } from './line-overlay.ts';

const TRAIL_PIECES = 16;
const MAX_TRAILS = 1000;

/** Earlier frames, newest first. They fall on fixed ticks, so that a trail does not crawl during playback. */
function pastFrames({ replay: { playhead } }: View, tick: number): Frame[] {
  const stride = playhead.ticksIn(TRAIL_SECONDS / TRAIL_PIECES);
  const newest = tick - (tick % stride);
  return Array.from(
    { length: TRAIL_PIECES },
    (_, i) => playhead.blocks.frameAt(newest - i * stride) ?? [],
  ).flat();
}

/** In a crowd, only those nearest to where the camera looks. */
function trailed({ poses, focus, company, app }: View): Iterable<number> {
  if (!app.overlays.trails) return company;
  const everyone = Array.from({ length: poses.count }, (_, entity) => entity);
  if (everyone.length <= MAX_TRAILS) return everyone;
  const away = Float32Array.from(everyone, (i) =>
    Math.hypot(poses.values[4 * i] - focus.x, poses.values[4 * i + 1] - focus.y),
  );
  const limit = away.toSorted()[MAX_TRAILS];
  return everyone.filter((entity) => away[entity] < limit || company.has(entity));
}

/** Where each creature has just been, fading with age. */
export const trails: LineDrawing = {
  draw(lines, view) {
    const { frame, poses } = view;
    if (!frame) return;
    const past = pastFrames(view, frame.tick);
    for (const entity of trailed(view)) {
      if (!poses.present[entity]) continue;
      const [red, green, blue] = rgba(stateColour(frame.label('state', entity)));
      let newer = poses.at(entity);
      for (const [age, earlier] of past.entries()) {
        if (!earlier.isPresent(entity)) break;
        const older = earlier.position(entity);
        const moved = Math.abs(older.x - newer.x) + Math.abs(older.y - newer.y) > 0.01;
        if (moved) lines.line(newer, older, [red, green, blue, 0.85 * (1 - age / TRAIL_PIECES)]);
        newer = older;
      }
    }
  },
};
