import { OVERLAY_TITLES, type OverlayName, useApp } from '../state/store.ts';
import { Checkbox } from './controls.tsx';
import { GroundLayers } from './ground/ground-layers.tsx';
import { useReplay } from './replay-context.ts';

const ONLY_IN_SKIRMISHES: OverlayName[] = ['tasks', 'defence'];
const NOT_IN_SKIRMISHES: OverlayName[] = ['slots', 'ranges'];

export function Layers() {
  const { hasTicks, groundModel, manifest } = useReplay();
  const overlays = useApp((app) => app.overlays);
  const names = hasTicks
    ? (Object.keys(OVERLAY_TITLES) as OverlayName[]).filter(
        (name) =>
          !(manifest.skirmish ? NOT_IN_SKIRMISHES : ONLY_IN_SKIRMISHES).includes(name) &&
          (name !== 'patch' || manifest.patch),
      )
    : (['grid'] as const);
  return (
    <section className="panel scroll layers" aria-label="Layers">
      <h3>Layers</h3>
      <div className="two-columns">
        {names.map((name) => (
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
