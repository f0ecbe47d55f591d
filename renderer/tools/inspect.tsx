import { MousePointer2 } from 'lucide-react';
import { formatNumber, plural } from '../../core/base/text.ts';
import { probe, type Probe } from '../../core/ground/layers/survey.ts';
import { Fields } from '../controls/controls.tsx';
import { useReplay } from '../controls/replay-context.ts';
import type { GroundModel } from '../ground/ground-model.ts';
import type { Tool } from './tool.ts';

function GroundFacts({ model: { ground, heights, meshes } }: { model: GroundModel }) {
  const { unit } = useReplay().manifest.space;
  const surface = ground.surfaceWith([]);
  const triangles = meshes.reduce((sum, mesh) => sum + mesh.triangleCount, 0);
  return (
    <Fields
      rows={[
        [
          'Cells',
          surface && `${surface.countX} × ${surface.countY}, of ${formatNumber(surface.cellSize)} ${unit}`,
        ],
        ['Mesh', triangles > 0 && plural(triangles, 'triangle')],
        ['Heights', `${formatNumber(heights.min)} to ${formatNumber(heights.max)}`],
      ]}
    />
  );
}

function CellFacts({ cell, height, flags, pathing, hole, liquid, floors, ceilings, regions, fields }: Probe) {
  return (
    <>
      <Fields
        rows={[
          ['Cell', cell?.join(', ')],
          ['Height', height === null ? undefined : formatNumber(height, 3)],
          ['Flags', flags !== undefined && `0x${flags.toString(16)}: ${pathing}`],
          ['Hole', hole && 'yes'],
          ['Liquid', liquid && `${liquid.kind} at ${formatNumber(liquid.level)}`],
          [
            'Mesh floors',
            floors &&
              (floors
                .map((floor) => formatNumber(floor) + (ceilings?.includes(floor) ? ' (ceiling)' : ''))
                .join(', ') ||
                'none'),
          ],
        ]}
      />
      {regions && <h3>Regions</h3>}
      {regions && <Fields rows={Object.entries(regions)} />}
      {fields && <h3>Cell record</h3>}
      {fields && (
        <Fields rows={Object.entries(fields).map(([name, value]) => [name, formatNumber(value, 3)])} />
      )}
    </>
  );
}

export const INSPECT: Tool = {
  label: 'Inspect',
  command: 'inspect',
  icon: MousePointer2,
  hint: 'Click the ground to see all that a cell holds.',
  places: 1,
  picksCreatures: true,
  survey: (ground, overlays, [place]) => ({ probe: probe(ground, overlays, place) }),
  Facts: ({ probe: cell, model }) =>
    cell ? (
      <CellFacts {...cell} flags={model.ground.parts.base?.only === 'heights' ? undefined : cell.flags} />
    ) : (
      <GroundFacts model={model} />
    ),
};
