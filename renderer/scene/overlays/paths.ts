import { roundStep } from '../../format.ts';
import { INK, rgba } from '../../palette.ts';
import { draped, onGround, type View } from '../view.ts';
import type { LineDrawing } from './line-overlay.ts';

const [PLAIN, SELECTED] = [rgba(INK.path, 0.6), rgba(INK.selection, 0.95)];
const NODE_PIXELS = 2;

/** The paths that the selection's company is following. */
export function selectedPaths({ company, frame }: View): Set<number> {
  return new Set(
    [...company].map((entity) => frame?.number('path', entity, -1) ?? -1).filter((path) => path >= 0),
  );
}

const nodeRadius = ({ unitsPerPixel }: View): number => roundStep(NODE_PIXELS * unitsPerPixel);

/** Waypoint paths that someone is following. A square marks a point, and a ring one with a wait. */
export const paths: LineDrawing = {
  dependsOn: (view) => [
    view.app.overlays.paths,
    view.company,
    view.frame?.columns.get('path')?.values,
    nodeRadius(view),
  ],
  draw(lines, view) {
    const { replay, frame, app } = view;
    const selected = selectedPaths(view);
    const radius = nodeRadius(view);
    for (const index of app.overlays.paths ? new Set(frame?.columns.get('path')?.values) : selected) {
      const path = replay.cast.catalogue.paths[index];
      const colour = selected.has(index) ? SELECTED : PLAIN;
      path?.nodes.forEach((node, i, nodes) => {
        const next = nodes[path.loops ? (i + 1) % nodes.length : i + 1];
        const at = path.flies ? node : onGround(replay, node);
        if (next) lines.strip(path.flies ? [node, next] : draped(replay, node, next), colour);
        if (node.waitMs > 0) lines.ring(at, 2 * radius, 12, colour);
        else if (radius < 1 || selected.has(index)) lines.ring(at, radius, 4, colour);
      });
    }
  },
};
