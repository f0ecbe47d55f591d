import { compareText } from '../../core/base/text.ts';
import { Checkbox } from '../controls/controls.tsx';
import { useReplay } from '../controls/replay-context.ts';
import { OVERLAYS } from '../scene/overlays/registry.ts';
import { categorySwitch } from '../scene/overlays/shapes.ts';
import { isOn } from '../scene/view/view.ts';
import { useView } from '../state/view.ts';
import { GroundLayers } from './ground/ground-layers.tsx';
import { HeatMap } from './ground/heat-map.tsx';

const SWITCHES = OVERLAYS.flatMap(({ switches = [] }) => switches).sort((a, b) =>
  compareText(a.title, b.title),
);

export function Layers() {
  const replay = useReplay();
  const { groundModel } = replay;
  const categories = replay.lookup.catalogue.shapeCategories ?? [];
  const overlays = useView((state) => state.overlays);
  return (
    <section className="panel scroll layers" aria-label="Layers">
      <h3>Layers</h3>
      <div className="two-columns">
        {[...SWITCHES.filter(({ suits }) => suits(replay)), ...categories.map(categorySwitch)].map((each) => (
          <Checkbox
            key={each.title}
            label={each.title}
            value={isOn({ replay, app: { overlays } }, each)}
            onChange={(on) => useView.setState({ overlays: { ...overlays, [each.title]: on } })}
          />
        ))}
      </div>
      {groundModel && <GroundLayers model={groundModel} />}
      <HeatMap />
    </section>
  );
}
