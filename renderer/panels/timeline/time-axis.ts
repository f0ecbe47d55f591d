import type { TimeWindow } from '../../../core/analysis/lanes.ts';
import { clamp } from '../../../core/math/geometry.ts';

/** The width of the lanes' names. */
export const GUTTER = 230;
const RIGHT_MARGIN = 14;
const MIN_SPAN_TICKS = 10;

/** Which ticks the timeline shows, and where. */
export class TimeAxis {
  from = 0;
  to: number;
  width = GUTTER + RIGHT_MARGIN + 1;

  constructor(private readonly length: number) {
    this.to = length;
  }

  get window(): TimeWindow {
    return {
      from: this.from,
      to: this.to,
      pixels: Math.max(1, Math.floor(this.width - GUTTER - RIGHT_MARGIN)),
    };
  }

  get span(): number {
    return this.to - this.from;
  }

  xOf(tick: number): number {
    return GUTTER + ((tick - this.from) / this.span) * this.window.pixels;
  }

  tickAt(x: number): number {
    return this.from + ((x - GUTTER) / this.window.pixels) * this.span;
  }

  /** A factor above 1 zooms in. The tick `around` stays where it is. */
  zoom(factor: number, around: number): void {
    const span = clamp(this.span / factor, Math.min(MIN_SPAN_TICKS, this.length), this.length);
    this.show(around - ((around - this.from) * span) / this.span, span);
  }

  show(from: number, span = this.span): void {
    this.from = clamp(from, 0, this.length - span);
    this.to = this.from + span;
  }
}
