import { useMemo } from 'react';
import { countValues, type NavGrid } from '../../core/ground/navgrid/navgrid.ts';
import { PATHING_CLASSES, pathingClassOf } from '../../core/ground/navgrid/pathing.ts';
import { PATHING_COLOURS } from '../scene/ground/pathing-colours.ts';
import { OVERLAY_TITLES, type OverlayName, useApp } from '../state/store.ts';
import { Swatch } from './controls.tsx';
import { useReplay } from './replay-context.ts';

function PathingLegend({ grid }: { grid: NavGrid }) {
  const counts = useMemo(
    () => countValues(grid.flags.map((flags) => PATHING_CLASSES.indexOf(pathingClassOf(flags)))),
    [grid],
  );
  return (
    <>
      <h3>Pathing, in cells</h3>
      {[...counts].map(([index, cells]) => (
        <div key={index} className="option">
          <Swatch colour={PATHING_COLOURS[PATHING_CLASSES[index]]} />
          <span className="name">{PATHING_CLASSES[index]}</span>
          <span className="aside">{cells.toLocaleString('en')}</span>
        </div>
      ))}
    </>
  );
}

export function Layers() {
  const { hasTicks, ground } = useReplay();
  const overlays = useApp((app) => app.overlays);
  const names = hasTicks ? (Object.keys(OVERLAY_TITLES) as OverlayName[]) : (['grid'] as const);
  return (
    <section className="panel scroll layers" aria-label="Layers">
      <h3>Layers</h3>
      <div className="two-columns">
        {names.map((name) => (
          <label key={name} className="option">
            <input
              type="checkbox"
              checked={overlays[name]}
              onChange={({ target }) =>
                useApp.setState({ overlays: { ...overlays, [name]: target.checked } })
              }
            />
            {OVERLAY_TITLES[name]}
          </label>
        ))}
      </div>
      {ground && <PathingLegend grid={ground.grid} />}
    </section>
  );
}
