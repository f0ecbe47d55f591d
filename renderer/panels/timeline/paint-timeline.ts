import type { Match } from '../../../core/analysis/search/find.ts';
import type { Finding, TickRange } from '../../../core/base/findings.ts';
import type { SubjectId } from '../../../core/base/ids.ts';
import type { Note } from '../../../core/base/notes.ts';
import { formatClock } from '../../../core/base/text.ts';
import { type Damage, isGap } from '../../../core/recording/damage.ts';
import type { Responses } from '../../../host/api/api.ts';
import { PANEL_INK } from '../../base/colours.ts';
import type { Replay } from '../../replay/replay.ts';
import { paintGap } from './paint-gap.ts';
import {
  type Detail,
  fill,
  LANE_HEIGHT,
  paintDetail,
  paintSpans,
  type Sheet,
  write,
  writeTitle,
} from './paint-lanes.ts';
import { GUTTER, type TimeAxis } from './time-axis.ts';

const RULER_HEIGHT = 22;
/** The ruler and the row of everyone's events, which do not scroll. */
export const HEADER_HEIGHT = RULER_HEIGHT + LANE_HEIGHT + 3;
const MIN_LABEL_GAP = 90;
const RULER_STEPS_SECONDS = [
  0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 21_600, 86_400,
];

export type LaneData = Responses['lanes'] & { from: number; to: number; detail?: Detail };

export interface TimelinePicture {
  replay: Replay;
  axis: TimeAxis;
  data: LaneData | undefined;
  /** The lanes in view, each with the y of its top. */
  rows: { subject: SubjectId; top: number }[];
  selection: SubjectId | undefined;
  matches: Match[];
  findings: Finding[];
  notes: Note[];
  damage: Damage[];
  /** Where the selection's lanes and plots begin. */
  detailTop: number;
}

function paintRuler(sheet: Sheet): void {
  const { context, axis } = sheet;
  const { playhead } = sheet.replay;
  const ticksPerLabel = (MIN_LABEL_GAP * axis.span) / axis.window.pixels;
  const step =
    RULER_STEPS_SECONDS.map((seconds) => playhead.ticksIn(seconds)).find((ticks) => ticks >= ticksPerLabel) ??
    axis.span;
  for (let tick = Math.ceil(axis.from / step) * step; tick <= axis.to; tick += step) {
    const x = Math.round(axis.xOf(tick));
    const label = formatClock(tick * playhead.tickMs).replace(/\.0$/, '');
    fill(sheet, PANEL_INK.faint, x, RULER_HEIGHT - 14, 1, 14);
    if (x + 5 + context.measureText(label).width < axis.width)
      write(sheet, PANEL_INK.dim, label, x + 5, RULER_HEIGHT / 2 + 1);
  }
}

/** Heights are logarithmic, since the first tick has an event for every spawn. */
function paintDensity(sheet: Sheet, { routine, notable, from, to }: LaneData): void {
  const { axis } = sheet;
  const scale = (LANE_HEIGHT - 3) / Math.log1p(Math.max(1, ...routine));
  for (const [counts, colour] of [[routine, PANEL_INK.faint] as const, [notable, PANEL_INK.text] as const]) {
    counts.forEach((count, pixel) => {
      const x = Math.round(axis.xOf(from + ((to - from) * pixel) / counts.length));
      const height = Math.ceil(scale * Math.log1p(count));
      if (x >= GUTTER) fill(sheet, colour, x, RULER_HEIGHT + LANE_HEIGHT - height, 1, height);
    });
  }
}

/** Matches tint the ruler, findings underline it, and notes overline it. */
function paintMarks(sheet: Sheet, { matches, findings, notes }: TimelinePicture): void {
  const { axis } = sheet;
  let paintedTo = 0;
  const mark = (colour: string, [first, last]: TickRange, top: number, height: number, from = GUTTER) => {
    const left = Math.max(from, axis.xOf(first));
    const right = Math.max(axis.xOf(first) + 2, axis.xOf(last + 1));
    if (right > left && first <= axis.to) fill(sheet, colour, left, top, right - left, height);
    return right;
  };
  for (const { tick, endTick } of matches)
    paintedTo = mark(`${PANEL_INK.match}70`, [tick, endTick], 0, RULER_HEIGHT, Math.max(GUTTER, paintedTo));
  for (const { tick, endTick = tick } of notes) {
    mark(PANEL_INK.bookmark, [tick, endTick], 0, 3);
    if (tick >= axis.from) fill(sheet, PANEL_INK.bookmark, axis.xOf(tick), 0, 5, 8);
  }
  for (const { ranges = [], severity } of findings.toReversed())
    for (const range of ranges) mark(PANEL_INK[severity], range, RULER_HEIGHT - 2, 3);
}

export function paintTimeline(context: CanvasRenderingContext2D, picture: TimelinePicture): void {
  const { replay, axis, data, rows, selection, detailTop } = picture;
  const sheet = { context, replay, axis };
  for (const { subject, top } of rows) {
    const isSelected = subject === selection;
    if (isSelected) fill(sheet, PANEL_INK.selectedRow, 0, top, axis.width, LANE_HEIGHT);
    const lane = data?.lanes.find((each) => each.subject === subject);
    // The selection's own row is left to its events, since its lanes follow.
    if (lane) paintSpans(sheet, isSelected ? [] : lane.spans, top, lane.markers);
    const title = replay.lookup.titleOf(subject, replay.playhead.frame);
    writeTitle(sheet, isSelected ? PANEL_INK.selection : PANEL_INK.dim, title, 12, top);
  }
  if (data?.detail) paintDetail(sheet, data.detail, detailTop);

  fill(sheet, PANEL_INK.panel, 0, 0, axis.width, HEADER_HEIGHT);
  for (const y of [RULER_HEIGHT, HEADER_HEIGHT - 2]) fill(sheet, PANEL_INK.line, 0, y, axis.width, 1);
  write(sheet, PANEL_INK.dim, 'All events', 12, RULER_HEIGHT + LANE_HEIGHT / 2 + 1);
  paintRuler(sheet);
  if (data) paintDensity(sheet, data);
  paintMarks(sheet, picture);
  for (const gap of picture.damage.filter(isGap)) paintGap(sheet, gap, RULER_HEIGHT + 1);
  // What has not been recorded yet.
  const recordedTo = Math.max(GUTTER, axis.xOf(replay.playhead.lastTick));
  if (replay.playhead.lastTick < axis.to)
    fill(sheet, `${PANEL_INK.world}c0`, recordedTo, 0, axis.width, context.canvas.clientHeight);
}
