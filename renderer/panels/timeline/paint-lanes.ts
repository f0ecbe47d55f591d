// The rows of the timeline: lanes of labels, and plots.
import type { Marker, Span } from '../../../core/analysis/lanes.ts';
import type { Series } from '../../../core/analysis/plots.ts';
import { formatNumber } from '../../../core/base/text.ts';
import { clamp } from '../../../core/math/geometry.ts';
import { NODE_COLUMN_PREFIX } from '../../../core/recording/trees.ts';
import type { Responses } from '../../../host/api/api.ts';
import { PANEL_INK, stateColour } from '../../base/colours.ts';
import type { Replay } from '../../replay/replay.ts';
import { GUTTER, type TimeAxis } from './time-axis.ts';

export const LANE_HEIGHT = 19;
const PLOT_HEIGHT = 3 * LANE_HEIGHT;

export type Detail = Responses['detail'];

export interface Sheet {
  context: CanvasRenderingContext2D;
  replay: Replay;
  axis: TimeAxis;
}

export function fill({ context }: Sheet, colour: string, ...box: [number, number, number, number]): void {
  context.fillStyle = colour;
  context.fillRect(...box);
}

export function write({ context }: Sheet, colour: string, text: string, x: number, y: number): void {
  context.fillStyle = colour;
  context.fillText(text, x, y);
}

export function writeTitle(sheet: Sheet, colour: string, title: string, indent: number, top: number): void {
  const { context } = sheet;
  context.save();
  context.beginPath();
  context.rect(0, top, GUTTER - 8, LANE_HEIGHT);
  context.clip();
  write(sheet, colour, title, indent, top + LANE_HEIGHT / 2);
  context.restore();
}

/** `markers` go over the spans, and under their labels. */
export function paintSpans(sheet: Sheet, spans: Span[], top: number, markers: Marker[] = []): void {
  const { context, replay, axis } = sheet;
  const labels: { text: string; x: number; width: number; colour: string }[] = [];
  spans.forEach(({ tick, label }, i) => {
    const left = Math.max(GUTTER, axis.xOf(tick));
    const room = axis.xOf(Math.min(axis.to, spans[i + 1]?.tick ?? replay.playhead.lastTick)) - left;
    if (room <= 0 || label === '') return;
    const colour = `${stateColour(label)}${label === 'absent' ? '40' : '70'}`;
    fill(sheet, colour, left, top + 2, room, LANE_HEIGHT - 4);
    if (room <= 20) return;
    const text = replay.lookup.spell(label, replay.playhead.frame);
    const { width } = context.measureText(text);
    if (room > width + 14) labels.push({ text, x: left + 8, width, colour });
  });
  paintMarkers(sheet, markers, top);
  for (const { text, x, width, colour } of labels) {
    // The feet of the markers stay in sight.
    for (const coat of [PANEL_INK.panel, colour])
      fill(sheet, coat, x - 2, top + 2, width + 4, LANE_HEIGHT - 7);
    write(sheet, PANEL_INK.text, text, x, top + LANE_HEIGHT / 2);
  }
}

function paintMarkers(sheet: Sheet, markers: Marker[], top: number): void {
  for (const { tick, routine } of markers) {
    const x = Math.round(sheet.axis.xOf(tick));
    if (x < GUTTER) continue;
    if (routine) fill(sheet, `${PANEL_INK.text}90`, x, top + LANE_HEIGHT - 6, 1, 4);
    else fill(sheet, PANEL_INK.selection, x, top + 2, 2, LANE_HEIGHT - 4);
  }
}

/** Steps, on a scale that fits what is in view. The scale goes in the gutter. */
function paintPlot(sheet: Sheet, all: Series[], top: number): void {
  const { context, replay, axis } = sheet;
  const { lookup, playhead } = replay;
  const everyValue = all.flatMap(({ values }) => values).filter(Number.isFinite);
  if (everyValue.length === 0) return;
  const least = everyValue.reduce((a, b) => Math.min(a, b));
  const most = everyValue.reduce((a, b) => Math.max(a, b));
  const yOf = (value: number): number =>
    top + PLOT_HEIGHT - 5 - (PLOT_HEIGHT - 10) * (most > least ? (value - least) / (most - least) : 0.5);
  fill(sheet, `${PANEL_INK.world}a0`, GUTTER, top + 1, axis.xOf(axis.to) - GUTTER, PLOT_HEIGHT - 2);
  context.textAlign = 'right';
  for (const value of new Set([least, most]))
    write(
      sheet,
      PANEL_INK.dim,
      formatNumber(value),
      GUTTER - 6,
      clamp(yOf(value), top + 9, top + PLOT_HEIGHT - 8),
    );
  context.textAlign = 'left';
  let keyX = GUTTER + 8;
  all.forEach(({ label, ticks, values, endTick = playhead.lastTick }, n) => {
    const colour = (context.strokeStyle =
      all.length > 1 ? PANEL_INK.series[n % PANEL_INK.series.length] : PANEL_INK.path);
    context.lineWidth = 1.5;
    context.beginPath();
    values.forEach((value, i) => {
      if (!Number.isFinite(value)) return;
      if (!Number.isFinite(values[i - 1])) context.moveTo(Math.max(GUTTER, axis.xOf(ticks[i])), yOf(value));
      for (const tick of [ticks[i], ticks[i + 1] ?? Math.min(axis.to, endTick)])
        context.lineTo(Math.max(GUTTER, axis.xOf(tick)), yOf(value));
    });
    context.stroke();
    if (all.length === 1) return;
    const name = lookup.entityOf(label) === undefined ? label : lookup.titleOf(label, playhead.frame);
    write(sheet, colour, name, keyX, top + PLOT_HEIGHT + LANE_HEIGHT / 2 - 2);
    keyX += context.measureText(name).width + 14;
  });
}

/** Several series need a row for their key. */
const heightOfPlot = (all: Series[]): number => PLOT_HEIGHT + (all.length > 1 ? LANE_HEIGHT : 0);

const LANE_TITLES: Record<string, string> = { ai: 'AI', state: 'movement', groupTask: 'task' };

export const heightOfDetail = ({ lanes, plots }: Detail): number =>
  plots.reduce((sum, { series }) => sum + heightOfPlot(series), lanes.length * LANE_HEIGHT);

/** The selection's own lanes and plots. */
export function paintDetail(sheet: Sheet, { lanes, plots }: Detail, start: number): void {
  let top = start;
  for (const { column, spans } of lanes) {
    writeTitle(sheet, PANEL_INK.dim, LANE_TITLES[column] ?? column.replace(NODE_COLUMN_PREFIX, ''), 26, top);
    paintSpans(sheet, spans, top);
    top += LANE_HEIGHT;
  }
  for (const { title, series } of plots) {
    writeTitle(sheet, PANEL_INK.dim, title, 26, top);
    paintPlot(sheet, series, top);
    top += heightOfPlot(series);
  }
}
