import { groupId, type SubjectId } from '../../../core/base/ids.ts';
import type { DocumentStatus } from '../../../host/api/status.ts';
import { beginDrawing, oncePerFrame, onResize } from '../../base/canvas.ts';
import type { Replay } from '../../replay/replay.ts';
import { useFindings } from '../../state/findings.ts';
import { LatestQuery } from '../../state/latest.ts';
import { useLayout } from '../../state/layout.ts';
import { useNotes } from '../../state/notes.ts';
import { useSearch } from '../../state/search.ts';
import { select, useSelection } from '../../state/selection.ts';
import { useSession } from '../../state/session.ts';
import { watch } from '../../state/store.ts';
import { heightOfDetail, LANE_HEIGHT } from './paint-lanes.ts';
import { HEADER_HEIGHT, type LaneData, paintTimeline, type TimelinePicture } from './paint-timeline.ts';
import { GUTTER, TimeAxis } from './time-axis.ts';

export const ZOOM_STEP = 1.6;
const PAN_FRACTION = 0.2;

interface TimelineElements {
  /** Scrolls the lanes natively. The canvas lies under it, and `spacer` gives it its length. */
  scroller: HTMLElement;
  spacer: HTMLElement;
  canvas: HTMLCanvasElement;
  needle: HTMLElement;
}

/** The ruler and lanes. Playback only moves the needle; the canvas is painted when its content changes. */
export class TimelineView {
  private readonly life = new AbortController();
  private readonly axis: TimeAxis;
  private subjects: SubjectId[] = [];
  private data: LaneData | undefined;
  private paintedFor = '';
  private knownEntities = 0;
  private readonly repaint = oncePerFrame(() => this.paint(), this.life.signal);
  private readonly query = new LatestQuery<LaneData>((data) => {
    const before = this.detailHeight;
    this.data = data;
    if (this.detailHeight !== before) this.layOut();
    this.repaint();
  });

  constructor(
    private readonly elements: TimelineElements,
    private readonly replay: Replay,
  ) {
    const { life } = this;
    const { scroller } = elements;
    const { playhead, manifest } = replay;
    const lastTick = Math.max(playhead.firstTick + 1, manifest.plannedTicks ?? 0, playhead.lastTick);
    this.axis = new TimeAxis(playhead.firstTick, lastTick);
    this.chooseLanes();
    onResize(scroller, () => this.refresh(), life.signal);
    const shown = (): DocumentStatus | undefined => useSession.getState().status?.document;
    const marks = (): unknown[] => [
      shown()?.damage.length,
      useSearch.getState().found,
      useFindings.getState().findings,
      useNotes.getState().notes,
    ];
    const indexing = (): unknown[] => [shown()?.indexRevision];
    const selection = (): unknown[] => [useSelection.getState().selection];
    const lanes = (): unknown[] => [...selection(), useLayout.getState().plots];
    watch(marks, this.repaint, life.signal);
    watch(indexing, () => this.refresh(), life.signal);
    watch(selection, () => (scroller.scrollTop = 0), life.signal);
    watch(lanes, () => this.chooseLanes(), life.signal);
    playhead.addEventListener('change', () => this.followPlayhead(), life);
    scroller.addEventListener('scroll', () => this.refresh(), life);
    scroller.addEventListener('wheel', (event) => this.wheel(event), { passive: false, signal: life.signal });
    scroller.addEventListener('pointerdown', (event) => this.press(event), life);
    scroller.addEventListener('pointermove', (event) => this.scrub(event), life);
    scroller.addEventListener('keydown', (event) => this.key(event), life);
    void document.fonts.ready.then(this.repaint);
  }

  dispose(): void {
    this.life.abort();
  }

  zoom(factor: number, around = this.replay.playhead.position): void {
    this.axis.zoom(factor, around);
    this.refresh();
  }

  private pan(ticks: number): void {
    this.axis.show(this.axis.from + ticks);
    this.refresh();
  }

  /** The selection and then its company, or else everyone. */
  private chooseLanes(): void {
    const { lookup } = this.replay;
    const { entities, groups } = lookup.catalogue;
    const { selection } = useSelection.getState();
    this.knownEntities = entities.length;
    const company = lookup.companyOf(selection);
    const group = entities[company[0]]?.group;
    const everyone = (): number[] =>
      [...groups.map(({ id }) => id), undefined].flatMap((id) => lookup.membersOf(id));
    const ids = (company.length > 0 ? company : everyone()).map((entity) => entities[entity].id);
    const groupIds = group === undefined ? [] : [groupId(group)];
    this.subjects = [...new Set([...(selection ? [selection] : []), ...groupIds, ...ids])];
    this.layOut();
  }

  private get detailHeight(): number {
    return this.data?.detail ? heightOfDetail(this.data.detail) : 0;
  }

  private layOut(): void {
    this.elements.spacer.style.height = `${HEADER_HEIGHT + this.detailHeight + this.subjects.length * LANE_HEIGHT}px`;
    this.refresh();
  }

  private rows(): TimelinePicture['rows'] {
    const { scrollTop, clientHeight } = this.elements.scroller;
    const first = Math.max(0, Math.floor((scrollTop - this.detailHeight) / LANE_HEIGHT));
    const topOf = (row: number): number =>
      HEADER_HEIGHT + row * LANE_HEIGHT + (row > 0 ? this.detailHeight : 0) - scrollTop;
    return this.subjects
      .slice(first, first + Math.ceil(clientHeight / LANE_HEIGHT))
      .map((subject, i) => ({ subject, top: topOf(first + i) }));
  }

  private refresh(): void {
    const { axis, replay } = this;
    axis.width = this.elements.scroller.clientWidth;
    const request = { subjects: this.rows().map(({ subject }) => subject), window: axis.window };
    const { selection: subject } = useSelection.getState();
    const { plots } = useLayout.getState();
    // The first picture of the world comes before any indexing.
    if (replay.playhead.frame)
      this.query.ask(async () => ({
        ...request.window,
        ...(await replay.ask('lanes', request)),
        detail: subject ? await replay.ask('detail', { subject, plots, window: request.window }) : undefined,
      }));
    this.placeNeedle();
    this.repaint();
  }

  private paint(): void {
    const context = beginDrawing(this.elements.canvas);
    const { replay, axis, data } = this;
    if (context)
      paintTimeline(context, {
        replay,
        axis,
        data,
        rows: this.rows(),
        selection: useSelection.getState().selection,
        matches: useSearch.getState().found?.ranges ?? [],
        findings: useFindings.getState().findings?.findings ?? [],
        notes: useNotes.getState().notes,
        damage: useSession.getState().status?.document?.damage ?? [],
        detailTop: HEADER_HEIGHT + LANE_HEIGHT - this.elements.scroller.scrollTop,
      });
    // What was drawn, for anyone measuring the window.
    this.elements.canvas.dataset.lanes = [
      ...(data?.detail?.lanes.map(({ column }) => column) ?? []),
      ...(data?.detail?.plots.map(({ title }) => title) ?? []),
    ].join();
  }

  private placeNeedle(): void {
    const { position } = this.replay.playhead;
    const { style } = this.elements.needle;
    style.transform = `translateX(${this.axis.xOf(position)}px)`;
    style.visibility = position < this.axis.from || position > this.axis.to ? 'hidden' : 'visible';
  }

  private followPlayhead(): void {
    const { axis } = this;
    const { position, lastTick, frame } = this.replay.playhead;
    axis.reach(lastTick);
    const leftView = position < axis.from || position > axis.to;
    if (leftView) axis.show(position - axis.span * (position < axis.from ? 1 - PAN_FRACTION : PAN_FRACTION));
    // Lanes grow with the recording, and their names come from the first frame.
    const content = `${lastTick} ${!frame}`;
    if (this.replay.lookup.catalogue.entities.length > this.knownEntities) this.chooseLanes();
    else if (leftView || content !== this.paintedFor) this.refresh();
    else this.placeNeedle();
    this.paintedFor = content;
  }

  private placeOf({ clientX, clientY }: MouseEvent): { x: number; y: number } {
    const { left, top } = this.elements.scroller.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  private press(event: PointerEvent): void {
    const { x, y } = this.placeOf(event);
    if (event.button !== 0 || x > this.axis.width) return;
    if (x < GUTTER - 6) {
      const row = this.rows().find(({ top }) => y >= Math.max(top, HEADER_HEIGHT) && y < top + LANE_HEIGHT);
      if (row) select(row.subject);
      return;
    }
    this.elements.scroller.setPointerCapture(event.pointerId);
    this.scrub(event);
  }

  private scrub(event: PointerEvent): void {
    if (!this.elements.scroller.hasPointerCapture(event.pointerId)) return;
    const { from, to } = this.axis;
    const tick = this.axis.tickAt(this.placeOf(event).x);
    this.replay.playhead.goTo(Math.min(Math.floor(to), Math.max(Math.ceil(from), tick)));
  }

  /** Over the ruler, or with Ctrl, the wheel zooms. Sideways, or with Shift, it pans. Otherwise lanes scroll. */
  private wheel(event: WheelEvent): void {
    const { x, y } = this.placeOf(event);
    const { deltaX, deltaY } = event;
    if (event.shiftKey || Math.abs(deltaX) > Math.abs(deltaY))
      this.pan(((deltaX || deltaY) * this.axis.span) / this.axis.width);
    else if (event.ctrlKey || y < HEADER_HEIGHT)
      this.zoom(ZOOM_STEP ** (-deltaY / 200), this.axis.tickAt(Math.max(GUTTER, x)));
    else return;
    event.preventDefault();
  }

  private key({ key, ctrlKey, metaKey }: KeyboardEvent): void {
    if (ctrlKey || metaKey) return;
    if (key === 'w' || key === 's') this.zoom(key === 'w' ? ZOOM_STEP : 1 / ZOOM_STEP);
    if (key === 'a' || key === 'd') this.pan((key === 'a' ? -PAN_FRACTION : PAN_FRACTION) * this.axis.span);
  }
}
