import { useState } from 'react';
import { formatNumber } from '../../../core/base/text.ts';
import { HEAT_RAMP } from '../../base/colours.ts';
import { showError } from '../../base/error.ts';
import { Chip, TextField } from '../../controls/controls.tsx';
import { useReplay } from '../../controls/replay-context.ts';
import type { Replay } from '../../replay/replay.ts';
import { service } from '../../service/connection.ts';
import { changeGround, useView } from '../../state/view.ts';

const SQUARE_YARDS = 4;
const USUAL: [title: string, expression: string, countsTimes?: boolean][] = [
  ['Time spent', 't >= 0'],
  ['Deaths', 'changed(alive) and not alive', true],
  ['Stalls', 'moving and speed < 0.1'],
];

async function show(
  { id: document, yard, ground }: Replay,
  title: string,
  expression: string,
  countsTimes?: boolean,
): Promise<void> {
  const size = Math.max(SQUARE_YARDS * yard, ground?.parts.base?.grid.cellSize ?? 0);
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
