// What is drawn flat over the ground to make a map of it.
import { rampColour } from '../../core/ground/layers/colours.ts';
import type { LegendEntry } from '../../core/ground/layers/pictures.ts';
import { CANVAS_FONT, HEAT_RAMP, INK } from '../base/colours.ts';
import type { View } from './view/view.ts';

const CORNERS = [
  [-0.5, -0.5],
  [0.5, -0.5],
  [0.5, 0.5],
  [-0.5, 0.5],
];
const [ROW_PIXELS, MARGIN, MOST_ROWS] = [16, 10, 20];

/** On a logarithmic scale, since those who stand still would leave every path one colour. */
export function drawHeat(context: CanvasRenderingContext2D, { replay, app, rig }: View): void {
  const { heat, clip = Infinity } = app.ground;
  if (heat?.document !== replay.id) return;
  context.save();
  context.globalAlpha = 0.65;
  for (const { x, y, z, value } of heat.squares) {
    const corners = CORNERS.flatMap(
      ([dx, dy]) => rig.project({ x: x + dx * heat.size, y: y + dy * heat.size, z }) ?? [],
    );
    if (z > clip || corners.length < CORNERS.length) continue;
    context.fillStyle = `rgb(${rampColour(HEAT_RAMP, Math.log1p(value) / Math.log1p(heat.most)).join()})`;
    context.beginPath();
    for (const corner of corners) context.lineTo(corner.x, corner.y);
    context.fill();
  }
  context.restore();
}

export function drawLegend(context: CanvasRenderingContext2D, title: string, entries: LegendEntry[]): void {
  const rows = entries.slice(0, MOST_ROWS);
  const lines = [title, ...rows.map(({ label }) => label)];
  if (rows.length < entries.length) lines.push(`and ${entries.length - rows.length} more`);
  Object.assign(context, { font: CANVAS_FONT, textBaseline: 'top', fillStyle: INK.world });
  const width = Math.max(...lines.map((line) => context.measureText(line).width));
  context.fillRect(0, 0, width + ROW_PIXELS + 2 * MARGIN, lines.length * ROW_PIXELS + 2 * MARGIN);
  lines.forEach((line, i) => {
    const top = MARGIN + i * ROW_PIXELS;
    context.fillStyle = i > 0 ? (rows.at(i - 1)?.colour ?? INK.world) : INK.world;
    context.fillRect(MARGIN, top, 11, 11);
    context.fillStyle = INK.text;
    context.fillText(line, MARGIN + (i > 0 ? ROW_PIXELS : 0), top);
  });
}
