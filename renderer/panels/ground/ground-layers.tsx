import { Download } from 'lucide-react';
import { groupBy } from '../../../core/base/collections.ts';
import { formatClock, formatNumber } from '../../../core/base/text.ts';
import { EVEN_RAMP } from '../../../core/ground/layers/colours.ts';
import { HAZARD_LAYER } from '../../../core/ground/layers/layers.ts';
import { layerPng } from '../../../core/ground/layers/pictures.ts';
import { showError } from '../../base/error.ts';
import { AgentFields } from '../../controls/agent-fields.tsx';
import { Checkbox, Chip, IconButton } from '../../controls/controls.tsx';
import { useReplay } from '../../controls/replay-context.ts';
import type { GroundModel, ShownLayer } from '../../ground/ground-model.ts';
import { service } from '../../service/connection.ts';
import { chooseFiles, download } from '../../service/files.ts';
import { saveHeights } from '../../state/downloads.ts';
import { useSession } from '../../state/session.ts';
import { changeGround } from '../../state/view.ts';
import { HeightScale } from './height-scale.tsx';
import { Legend } from './legend.tsx';
import { useGround } from './use-ground.ts';
import { Walkable } from './walkable.tsx';

function LayerChoice({ model, shown }: { model: GroundModel; shown: ShownLayer }) {
  const { settings, tick } = useGround();
  const sections = groupBy(model.layers(settings, tick), ({ section }) => section);
  return (
    <>
      <div className="option">
        <select
          aria-label="Ground layer"
          className="name"
          value={shown.layer.id}
          onChange={({ target }) => changeGround({ layer: target.value, range: undefined, surface: true })}
        >
          {[...sections]
            .toSorted(([a], [b]) => Number(a === 'Raw') - Number(b === 'Raw'))
            .map(([section, layers]) => (
              <optgroup key={section} label={section}>
                {layers.map(({ id, title }) => (
                  <option key={id} value={id}>
                    {title}
                  </option>
                ))}
              </optgroup>
            ))}
        </select>
        <span className="aside">{shown.data.perSample ? 'samples' : 'cells'}</span>
      </div>
      {shown.layer.id === HAZARD_LAYER && <AgentFields ground={model.ground} isOnHeights />}
      {settings.surface && <Legend data={shown.data} range={settings.range} />}
    </>
  );
}

function Toggle({ of, label }: { of: 'surface' | 'mesh' | 'shading' | 'contours'; label: string }) {
  const { settings } = useGround();
  return <Checkbox label={label} value={settings[of]} onChange={(on) => changeGround({ [of]: on })} />;
}

function Relief({ model, hasSurface }: { model: GroundModel; hasSurface: boolean }) {
  const { surface, mesh, exaggeration, clip } = useGround().settings;
  const { ground, heights, contourStep } = model;
  const [lowest, highest] = [Math.floor(heights.min), Math.ceil(heights.max)];
  if (highest === lowest && model.meshes.length === 0) return null;
  const hasBoth = (hasSurface || ground.solids.length > 0) && ground.meshes.length > 0;
  const showsSurface = hasSurface && surface;
  const floors = mesh && !showsSurface && model.meshHeights(clip);
  return (
    <>
      <div className="two-columns">
        {hasBoth && <Toggle of="surface" label={hasSurface ? 'Surface' : 'Level'} />}
        {hasBoth && <Toggle of="mesh" label={ground.parts.base ? 'AIMesh' : 'Navmesh'} />}
        {showsSurface && <Toggle of="shading" label="Hill shading" />}
        {showsSurface && <Toggle of="contours" label={`Contours (${contourStep})`} />}
      </div>
      {floors && (
        <div className="option aside" title="The heights of the floors">
          {formatNumber(floors.min, 0)}
          <span className="ramp" style={{ background: `linear-gradient(90deg, ${EVEN_RAMP.join()})` }} />
          {formatNumber(floors.max, 0)}
        </div>
      )}
      <label className="slider">
        Exaggeration
        <input
          type="range"
          min={Math.min(-1, Math.log10(exaggeration))}
          max={1.3}
          step={0.1}
          value={Math.log10(exaggeration)}
          onChange={({ target }) =>
            changeGround({ exaggeration: Number((10 ** target.valueAsNumber).toPrecision(2)) })
          }
        />
        <span className="aside">{exaggeration}×</span>
      </label>
      {exaggeration !== 1 && <Chip onClick={() => changeGround({ exaggeration: 1 })}>True proportions</Chip>}
      <label className="slider">
        Height clip
        <input
          type="range"
          min={lowest}
          max={highest}
          step={highest - lowest < 50 ? 0.1 : 1}
          value={clip ?? highest}
          onChange={({ target: { valueAsNumber } }) =>
            changeGround({ clip: valueAsNumber < highest ? valueAsNumber : undefined })
          }
        />
        <span className="aside">{clip ?? 'off'}</span>
      </label>
    </>
  );
}

function Overlays({ model }: { model: GroundModel }) {
  const { groundChanges, tickMs } = useReplay().manifest;
  const { settings, tick } = useGround();
  const active = model.overlays(settings, tick);
  const labelOf = (name: string): string => {
    const change = groundChanges.find(({ overlay }) => overlay === name);
    return name.replace(/\.\w+(\.gz)?$/, '') + (change ? ` (at ${formatClock(change.tick * tickMs)})` : '');
  };
  return model.ground.overlayNames.map((name) => (
    <Checkbox
      key={name}
      label={labelOf(name)}
      value={active.includes(name)}
      onChange={(on) => changeGround({ overlayChoices: { ...settings.overlayChoices, [name]: on } })}
    />
  ));
}

function Exports({
  model: { ground },
  shown: { layer, picture },
}: {
  model: GroundModel;
  shown: ShownLayer;
}) {
  const { space } = useReplay().manifest;
  const hasInputs = useSession(({ status }) => !!status?.document?.inputs);
  const saveLayer = (): void => download(`${layer.id}.png`, layerPng(picture, space));
  return (
    <div className="choices">
      <IconButton icon={Download} label="Layer PNG" showLabel onClick={saveLayer} />
      <IconButton icon={Download} label="16-bit heights" showLabel onClick={() => saveHeights('png')} />
      <IconButton icon={Download} label="GeoTIFF" showLabel onClick={() => saveHeights('tif')} />
      <IconButton icon={Download} label="RAW" showLabel onClick={() => saveHeights('raw')} />
      {hasInputs && !ground.other && <Chip onClick={() => chooseFiles('compare')}>Difference from…</Chip>}
      {hasInputs && ground.other && (
        <Chip onClick={() => void service.call('reopen', { isAlone: true }).catch(showError)}>
          Close the other ground
        </Chip>
      )}
    </div>
  );
}

export function GroundLayers({ model }: { model: GroundModel }) {
  const { settings, tick } = useGround();
  const shown = model.shownLayer(settings, tick);
  return (
    <>
      <h3>Ground</h3>
      {model.ground.parts.remarks.map(({ level, title, text }, i) => (
        <p key={i} className={level === 'warning' ? 'caution' : 'aside'} title={text}>
          {level === 'warning' ? `${title}: ${text}` : title}.
        </p>
      ))}
      {shown && <LayerChoice model={model} shown={shown} />}
      <Relief model={model} hasSurface={!!shown} />
      <HeightScale ground={model.ground} />
      <Walkable ground={model.ground} />
      {model.ground.overlayNames.length > 0 && <h3>Overlays</h3>}
      <Overlays model={model} />
      {shown && <Exports model={model} shown={shown} />}
    </>
  );
}
