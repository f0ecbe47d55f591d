import type { SubjectId } from '../../../core/base/events.ts';
import { formatClock } from '../../../core/base/text.ts';
import type { Responses } from '../../../host/service/api.ts';
import { INK, stateColour } from '../../palette.ts';
import type { Replay } from '../../replay/replay.ts';
import { GUTTER, type TimeAxis } from './time-axis.ts';

const RULER_HEIGHT = 22;
export const LANE_HEIGHT = 19;
/** The ruler and the row of everyone's events, which do not scroll. */
export const HEADER_HEIGHT = RULER_HEIGHT + LANE_HEIGHT + 3;
const MIN_LABEL_GAP = 90;
const RULER_STEPS_SECONDS = [
  0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 21_600, 86_400,
];

export type LaneData = Responses['lanes'] & { from: number; to: number };

export interface TimelinePicture {
  replay: Replay;
  axis: TimeAxis;
  data: LaneData | undefined;
  /** The lanes in view, each with the y of its top. */
  rows: { subject: SubjectId; top: number }[];
  selection: SubjectId | undefined;
}

type Context = CanvasRenderingContext2D;

function fill(context: Context, colour: string, ...box: [number, number, number, number]): void {
  context.fillStyle = colour;
  context.fillRect(...box);
}

function write(context: Context, colour: string, text: string, x: number, y: number): void {
  context.fillStyle = colour;
  context.fillText(text, x, y);
}

function paintLane(
  context: Context,
  { replay, axis }: TimelinePicture,
  lane: LaneData['lanes'][number],
  top: number,
): void {
  lane.spans.forEach(({ tick, label }, i) => {
    const left = Math.max(GUTTER, axis.xOf(tick));
    const width = axis.xOf(Math.min(axis.to, lane.spans[i + 1]?.tick ?? replay.playhead.lastTick)) - left;
    if (width <= 0) return;
    fill(
      context,
      `${stateColour(label)}${label === 'absent' ? '40' : '70'}`,
      left,
      top + 2,
      width,
      LANE_HEIGHT - 4,
    );
    if (width > context.measureText(label).width + 14)
      write(context, INK.text, label, left + 8, top + LANE_HEIGHT / 2);
  });
  for (const { tick, routine } of lane.markers) {
    const x = Math.round(axis.xOf(tick));
    if (x < GUTTER) continue;
    if (routine) fill(context, `${INK.text}90`, x, top + LANE_HEIGHT - 6, 1, 4);
    else fill(context, INK.selection, x, top + 2, 2, LANE_HEIGHT - 4);
  }
}

function paintNames(context: Context, { replay, rows, selection }: TimelinePicture): void {
  context.save();
  context.beginPath();
  context.rect(0, 0, GUTTER - 8, context.canvas.clientHeight);
  context.clip();
  for (const { subject, top } of rows) {
    const title = replay.cast.titleOf(subject, replay.playhead.frame);
    write(context, subject === selection ? INK.selection : INK.dim, title, 12, top + LANE_HEIGHT / 2);
  }
  context.restore();
}

function paintRuler(context: Context, { replay: { playhead }, axis }: TimelinePicture): void {
  const ticksPerLabel = (MIN_LABEL_GAP * axis.span) / axis.window.pixels;
  const step =
    RULER_STEPS_SECONDS.map((seconds) => playhead.ticksIn(seconds)).find((ticks) => ticks >= ticksPerLabel) ??
    axis.span;
  for (let tick = Math.ceil(axis.from / step) * step; tick <= axis.to; tick += step) {
    const x = Math.round(axis.xOf(tick));
    const label = formatClock(tick * playhead.tickMs).replace(/\.0$/, '');
    fill(context, INK.faint, x, RULER_HEIGHT - 14, 1, 14);
    if (x + 5 + context.measureText(label).width < axis.width)
      write(context, INK.dim, label, x + 5, RULER_HEIGHT / 2 + 1);
  }
}

/** Heights are logarithmic, since the first tick has an event for every spawn. */
function paintDensity(
  context: Context,
  { axis }: TimelinePicture,
  { routine, notable, from, to }: LaneData,
): void {
  const scale = (LANE_HEIGHT - 3) / Math.log1p(Math.max(1, ...routine));
  for (const [counts, colour] of [[routine, INK.faint] as const, [notable, INK.text] as const]) {
    counts.forEach((count, pixel) => {
      const x = Math.round(axis.xOf(from + ((to - from) * pixel) / counts.length));
      const height = Math.ceil(scale * Math.log1p(count));
      if (x >= GUTTER) fill(context, colour, x, RULER_HEIGHT + LANE_HEIGHT - height, 1, height);
    });
  }
}

export function paintTimeline(context: Context, picture: TimelinePicture): void {
  const { replay, axis, data, rows, selection } = picture;
  for (const { subject, top } of rows) {
    if (subject === selection) fill(context, INK.selectedRow, 0, top, axis.width, LANE_HEIGHT);
    const lane = data?.lanes.find((each) => each.subject === subject);
    if (lane) paintLane(context, picture, lane, top);
  }
  paintNames(context, picture);

  fill(context, INK.panel, 0, 0, axis.width, HEADER_HEIGHT);
  for (const y of [RULER_HEIGHT, HEADER_HEIGHT - 2]) fill(context, INK.line, 0, y, axis.width, 1);
  write(context, INK.dim, 'All events', 12, RULER_HEIGHT + LANE_HEIGHT / 2 + 1);
  paintRuler(context, picture);
  if (data) paintDensity(context, picture, data);
  // What has not been recorded yet.
  const recordedTo = Math.max(GUTTER, axis.xOf(replay.playhead.lastTick));
  if (replay.playhead.lastTick < axis.to)
    fill(context, `${INK.world}c0`, recordedTo, 0, axis.width, context.canvas.clientHeight);
}
