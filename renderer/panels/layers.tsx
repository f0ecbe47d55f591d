import type { Replay } from '../replay/replay.ts';
import { OVERLAY_TITLES, type OverlayName, useApp } from '../state/store.ts';
import { Checkbox } from './controls.tsx';
import { GroundLayers } from './ground/ground-layers.tsx';
import { useReplay } from './replay-context.ts';

function overlaysOf({ hasTicks, manifest: { trace, skirmish, patch } }: Replay): OverlayName[] {
  if (!hasTicks) return ['grid'];
  if (trace) return ['trails', 'fights', 'shapes', 'names', 'grid'];
  const unused: OverlayName[] = skirmish ? ['shapes', 'slots', 'ranges'] : ['shapes', 'tasks', 'defence'];
  return (Object.keys(OVERLAY_TITLES) as OverlayName[]).filter(
    (name) => !unused.includes(name) && (name !== 'patch' || patch),
  );
}

export function Layers() {
  const replay = useReplay();
  const { groundModel } = replay;
  const overlays = useApp((app) => app.overlays);
  return (
    <section className="panel scroll layers" aria-label="Layers">
      <h3>Layers</h3>
      <div className="two-columns">
        {overlaysOf(replay).map((name) => (
          <Checkbox
            key={name}
            label={OVERLAY_TITLES[name]}
            checked={overlays[name]}
            onChange={(on) => useApp.setState({ overlays: { ...overlays, [name]: on } })}
          />
        ))}
      </div>
      {groundModel && <GroundLayers model={groundModel} />}
    </section>
  );
}
