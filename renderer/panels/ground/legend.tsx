import { useMemo } from 'react';
import { rampColour } from '../../../core/ground/layers/colours.ts';
import type { LayerData } from '../../../core/ground/layers/layers.ts';
import { histogram, legendOf } from '../../../core/ground/layers/pictures.ts';
import { type Range, rangeOf } from '../../../core/ground/shapes/height-field.ts';
import { clamp, lerp } from '../../../core/math/geometry.ts';
import { Chip, NumberField, Swatch } from '../../controls/controls.tsx';
import { changeGround, useView } from '../../state/view.ts';

const BARS = 48;

const setRange = (range: Range | undefined): void => changeGround({ range });

function RampEnds({ data, range }: { data: LayerData & { kind: 'ramp' }; range: Range | undefined }) {
  const shown = range ?? data.fitted;
  const whole = useMemo(() => rangeOf(data.values), [data]);
  const counts = useMemo(() => histogram(data, whole, BARS), [data, whole]);
  const most = Math.max(1, ...counts);
  const colourOf = (bar: number): string => {
    const share = (lerp(whole.min, whole.max, (bar + 0.5) / BARS) - shown.min) / (shown.max - shown.min);
    return `rgb(${rampColour(data.ramp, clamp(share || 0, 0, 1)).join()})`;
  };
  return (
    <>
      {whole.max > whole.min && (
        <div className="histogram">
          {counts.map((count, bar) => (
            <span
              key={bar}
              style={{ height: `${100 * Math.sqrt(count / most)}%`, background: colourOf(bar) }}
            />
          ))}
          {(['min', 'max'] as const).map((end) => (
            <input
              key={end}
              type="range"
              aria-label={end === 'min' ? 'Low end' : 'High end'}
              {...whole}
              step={(whole.max - whole.min) / 200}
              value={shown[end]}
              onChange={({ target }) => setRange({ ...shown, [end]: target.valueAsNumber })}
            />
          ))}
        </div>
      )}
      <div className="option">
        <NumberField label="From" value={shown.min} onChange={(min) => setRange({ ...shown, min })} />
        <NumberField label="to" value={shown.max} onChange={(max) => setRange({ ...shown, max })} />
        <button type="button" className="chip" disabled={!range} onClick={() => setRange(undefined)}>
          Fit
        </button>
      </div>
    </>
  );
}

export function Legend({ data, range }: { data: LayerData; range: Range | undefined }) {
  const entries = useMemo(() => legendOf(data, range), [data, range]);
  return (
    <>
      {data.kind === 'ramp' && <RampEnds data={data} range={range} />}
      <ul aria-label="Legend">
        {entries.map(({ colour, label, count }, i) => (
          <li key={i} className="option">
            <Swatch colour={colour} />
            <span className="name" title={label}>
              {label}
            </span>
            <span className="aside">{count.toLocaleString('en')}</span>
          </li>
        ))}
      </ul>
      {data.summary && <p className="aside">{data.summary}</p>}
      {!!data.landmarks?.length && (
        <ol className="landmarks" aria-label="Largest first">
          {data.landmarks.map(({ at, text }, i) => (
            <li key={i}>
              <Chip
                onClick={() => (
                  useView.setState({ cameraRequest: { point: at } }),
                  changeGround({ picks: [at] })
                )}
              >
                {text}
              </Chip>
            </li>
          ))}
        </ol>
      )}
    </>
  );
}
