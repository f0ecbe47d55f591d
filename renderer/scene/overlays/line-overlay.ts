import { LineBatch } from '../line-batch.ts';
import type { Overlay, View } from '../view.ts';

export interface LineDrawing {
  /** The lines are drawn again only when one of these changes. Without it, at every frame. */
  dependsOn?(view: View): unknown[];
  draw(lines: LineBatch, view: View): void;
}

export function lineOverlay({ dependsOn, draw }: LineDrawing): Overlay {
  const lines = new LineBatch();
  let drawnFor: unknown[] | undefined;
  return {
    object: lines.object,
    update(view) {
      const inputs = dependsOn?.(view);
      if (drawnFor && inputs?.every((input, i) => input === drawnFor?.[i])) return;
      drawnFor = inputs;
      lines.redraw(() => draw(lines, view));
    },
    dispose: () => lines.dispose(),
  };
}
