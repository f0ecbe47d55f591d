import { useState } from 'react';
import { formatNumber } from '../../../core/base/text.ts';
import { boundsOf, clamp } from '../../../core/math/geometry.ts';
import { HEAT_RAMP } from '../../base/colours.ts';
import { showError } from '../../base/error.ts';
import { Chip, TextField } from '../../controls/controls.tsx';
import { useReplay } from '../../controls/replay-context.ts';
import type { Replay } from '../../replay/replay.ts';
import { service } from '../../service/connection.ts';
import { changeGround, useView } from '../../state/view.ts';

/** In yards, for a dungeon and for a room. */
const [USUAL_SQUARE, LEAST_SQUARE] = [4, 0.5];
/** Along the longer side of where everyone starts. */
const [FEWEST_SQUARES, MOST_SQUARES] = [40, 400];
const USUAL: [title: string, expression: string, countsTimes?: boolean][] = [
  ['Time spent', 't >= 0'],
  ['Deaths', 'changed(alive) and not alive', true],
  ['Stalls', 'moving and speed < 0.1'],
];

function squareFor({ yard, ground, lookup }: Replay): number {
  const bounds = boundsOf(lookup.catalogue.entities.flatMap(({ home }) => home ?? []));
  const side = bounds ? Math.max(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y) : 0;
  const fitting =
    side > 0 ? clamp(side / FEWEST_SQUARES, LEAST_SQUARE * yard, USUAL_SQUARE * yard) : USUAL_SQUARE * yard;
  return Math.max(fitting, side / MOST_SQUARES, ground?.parts.base?.grid.cellSize ?? 0);
}

async function show(replay: Replay, title: string, expression: string, countsTimes?: boolean): Promise<void> {
  const [document, size] = [replay.id, squareFor(replay)];
  const squares = await service.call('heatMap', { document, expression, size, countsTimes });
  if (!squares) return;
  const most = squares.reduce((greatest, { value }) => Math.max(greatest, value), 0);
  changeGround({ heat: { document, title, size, most, unit: countsTimes ? 'times' : 's', squares } });
}

export function HeatMap() {
  const replay = useReplay();
  const heat = useView(({ ground }) => (ground.heat?.document === replay.id ? ground.heat : undefined));
  const [isOpen, setOpen] = useState(false);
  if (replay.lookup.catalogue.entities.length === 0) return null;
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Heat map</summary>
      <div className="choices">
        {USUAL.map((usual) => (
          <Chip key={usual[0]} onClick={() => void show(replay, ...usual).catch(showError)}>
            {usual[0]}
          </Chip>
        ))}
        {heat && <Chip onClick={() => changeGround({ heat: undefined })}>Off</Chip>}
      </div>
      {isOpen && (
        <TextField
          label="Any search, and Enter"
          onEnter={(text) => void show(replay, text, text).catch(showError)}
        />
      )}
      {heat && (
        <output className="option aside" aria-label="Heat">
          {heat.title}: {heat.most > 0 ? 0 : 'nowhere'}
          {heat.most > 0 && (
            <>
              <span
                className="ramp bright"
                style={{ background: `linear-gradient(90deg, ${HEAT_RAMP.join()})` }}
              />
              {formatNumber(heat.most, 1)} {heat.unit}, log scale
            </>
          )}
        </output>
      )}
    </details>
  );
}
