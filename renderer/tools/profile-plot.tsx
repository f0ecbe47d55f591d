import { useEffect, useRef } from 'react';
import Plot from 'uplot';
import { formatNumber } from '../../core/base/text.ts';
import type { ProfilePoint } from '../../core/ground/layers/survey.ts';
import { onResize } from '../base/canvas.ts';
import { CANVAS_FONT, PANEL_INK } from '../base/colours.ts';
import { useTheme } from '../state/theme.ts';
import 'uplot/dist/uPlot.min.css';

const HEIGHT = 170;
const MOST_FLOORS = 8;
const AXIS: Plot.Axis = {
  stroke: () => PANEL_INK.dim,
  font: CANVAS_FONT,
  grid: { stroke: () => PANEL_INK.line, width: 1 },
  ticks: { show: false },
};
const value = (_: Plot, number: number | null): string => (number === null ? '–' : formatNumber(number));

export function ProfilePlot({ points }: { points: ProfilePoint[] }) {
  const container = useRef<HTMLDivElement>(null);
  const theme = useTheme((state) => state.theme);
  useEffect(() => {
    const element = container.current;
    if (!element) return undefined;
    const life = new AbortController();
    const size = (): { width: number; height: number } => ({ width: element.clientWidth, height: HEIGHT });
    const others = points.map(({ floors, z }) => floors.filter((floor) => floor !== z));
    const otherCount = Math.min(MOST_FLOORS, Math.max(0, ...others.map(({ length }) => length)));
    const otherFloors = Array.from({ length: otherCount }, (_, i) =>
      others.map((floors) => floors.at(i) ?? null),
    );
    const options: Plot.Options = {
      ...size(),
      scales: { x: { time: false } },
      axes: [
        { ...AXIS, size: 24 },
        { ...AXIS, size: 44 },
      ],
      series: [
        { label: 'From A', value },
        {
          label: 'Height',
          value,
          stroke: PANEL_INK.path,
          fill: `${PANEL_INK.path}25`,
          width: 1.5,
          fillTo: (plot) => plot.scales.y.min ?? 0,
        },
        // As dots, since a floor's place in the list changes where another begins.
        ...otherFloors.map((): Plot.Series => ({
          label: 'Other floor',
          value,
          stroke: PANEL_INK.dim,
          paths: () => null,
          points: { show: true, size: 2 },
        })),
      ],
    };
    const plot = new Plot(
      options,
      [
        points.map(({ along }) => along),
        points.map(({ z, floors }) => (floors.length > 0 ? z : null)),
        ...otherFloors,
      ],
      element,
    );
    onResize(element, () => plot.setSize(size()), life.signal);
    return () => (life.abort(), plot.destroy());
  }, [points, theme]);
  return <figure ref={container} className="plot" aria-label="Height profile" />;
}
