import type { Ground } from '../../../core/ground/ground.ts';
import { COLOUR_MEANINGS, type HeightOptions, ORIENTATIONS } from '../../../core/ground/heights/options.ts';
import { showError } from '../../base/error.ts';
import { NumberField } from '../../controls/controls.tsx';
import { service } from '../../service/connection.ts';
import { useSession } from '../../state/session.ts';

function Choice<Value extends string>(props: {
  label: string;
  value: Value;
  among: readonly Value[];
  onChange(value: Value): void;
}) {
  const { label, value, among } = props;
  return (
    <label className="option">
      {label}
      <select value={value} onChange={({ target }) => props.onChange(among[target.selectedIndex])}>
        {among.map((each) => (
          <option key={each}>{each}</option>
        ))}
      </select>
    </label>
  );
}

/** What a height map's file does not say. Each change reads it again. */
export function HeightScale({ ground }: { ground: Ground }) {
  const document = useSession(({ status }) => status?.document);
  const { base, remarks } = ground.parts;
  if (!base?.scale || !document?.inputs) return null;
  const change = (changes: HeightOptions): void =>
    void service.call('reopen', { heights: { ...document.heightOptions, ...changes } }).catch(showError);
  const { spacingX, spacingY, originX, originY } = base.grid.heights;
  const { heightRange: [low, high] = [0, 1], orientation, colours, full } = base.scale;
  const [a, b] = ground.space.axes;
  return (
    <details open={remarks.length > 0}>
      <summary>Scale</summary>
      <div className="agent wide">
        <NumberField
          label={`Spacing ${a}`}
          value={spacingX}
          onChange={(x) => change({ spacing: [x, spacingX === spacingY ? x : spacingY] })}
        />
        <NumberField
          label={`Spacing ${b}`}
          value={spacingY}
          onChange={(y) => change({ spacing: [spacingX, y] })}
        />
        <NumberField
          label="Value 0 is"
          value={low}
          onChange={(least) => change({ heightRange: [least, high] })}
        />
        <NumberField
          label={`Value ${full} is`}
          value={high}
          onChange={(most) => change({ heightRange: [low, most] })}
        />
        <NumberField
          label={`Origin ${a}`}
          value={originX}
          onChange={(x) => change({ origin: [x, originY] })}
        />
        <NumberField
          label={`Origin ${b}`}
          value={originY}
          onChange={(y) => change({ origin: [originX, y] })}
        />
      </div>
      {orientation && (
        <Choice
          label="Rows run as in"
          value={orientation}
          among={ORIENTATIONS}
          onChange={(way) => change({ orientation: way })}
        />
      )}
      {colours && (
        <Choice
          label="Colours are"
          value={colours}
          among={COLOUR_MEANINGS}
          onChange={(meaning) => change({ colours: meaning })}
        />
      )}
    </details>
  );
}
