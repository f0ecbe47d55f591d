// How to read a trace: one from a file, or one that a game is about to send.
import { useCallback, useState } from 'react';
import * as z from 'zod';
import { UNITS_PER_YARD } from '../../../core/base/space.ts';
import {
  DEFAULT_LIVE_PORT,
  PRESETS,
  type Role,
  TIME_UNITS,
  type TraceOptions,
  traceOptionsSchema,
} from '../../../core/trace/options.ts';
import { showError } from '../../base/error.ts';
import { service } from '../../service/connection.ts';
import { useAnswer } from '../../state/latest.ts';
import { useSession } from '../../state/session.ts';
import { Choice, Dialog, Field, type FieldReader, numberIn } from './dialog.tsx';
import { LogPreview } from './log-preview.tsx';

/** The roles that have a list to pick from, where the log's columns are known. */
const PICKED: Partial<Record<Role, string>> = {
  t: 'Time',
  tick: 'Or frame',
  id: 'Id',
  x: 'x',
  y: 'y',
  z: 'z',
  heading: 'Heading',
  state: 'State',
};

function ReadingFields({ options, isPicking }: { options: TraceOptions; isPicking?: boolean }) {
  const columns = Object.entries(options.columns ?? {})
    .filter(([role]) => !(isPicking && role in PICKED))
    .map((pair) => pair.join('='))
    .join(', ');
  return (
    <>
      <Choice
        label="Engine"
        name="preset"
        none="As the trace says, or z up"
        options={PRESETS}
        initial={options.preset}
      />
      <Choice
        label="Unit"
        name="unit"
        none="As the trace or the engine says"
        options={Object.keys(UNITS_PER_YARD)}
        initial={options.unit}
      />
      <Choice label="Up" name="up" none="As recognised, or z" options={['y', 'z']} initial={options.up} />
      <Choice
        label="Hand"
        name="handedness"
        none="As the engine says"
        options={['left', 'right']}
        initial={options.handedness}
      />
      <Choice
        label="Time unit"
        name="timeUnit"
        none="As recognised, or s"
        options={TIME_UNITS}
        initial={options.timeUnit}
      />
      <Field
        label="Timeout (s)"
        name="timeout"
        type="number"
        min={0.001}
        step="any"
        placeholder="For logs of changes only"
        defaultValue={options.timeout}
      />
      <Field
        label="Ticks a second"
        name="rate"
        type="number"
        min={0.01}
        max={1000}
        step="any"
        placeholder="The trace's own"
        defaultValue={options.rate}
      />
      <Field
        label={isPicking ? 'Other columns' : 'Columns'}
        name="columns"
        placeholder={isPicking ? 'target=enemy, group=squad' : 'x=pos_x, y=pos_y'}
        defaultValue={columns}
      />
      <Field label="Skip bad lines" name="skipBad" type="checkbox" defaultChecked={options.skipBad} />
    </>
  );
}

function optionsIn(text: FieldReader): z.ZodSafeParseResult<TraceOptions> {
  const typed = text('columns')
    ?.split(',')
    .map((pair) => pair.split('=').map((part) => part.trim()));
  const picked = Object.keys(PICKED).map((role) => [role, text(`column-${role}`)]);
  const pairs = [...picked.filter(([, name]) => name), ...(typed ?? [])];
  const level = { scale: numberIn(text('levelScale')), up: text('levelUp'), mirror: text('levelMirror') };
  const given = {
    ...Object.fromEntries(
      ['preset', 'unit', 'up', 'handedness', 'timeUnit'].map((name) => [name, text(name)]),
    ),
    rate: numberIn(text('rate')),
    timeout: numberIn(text('timeout')),
    columns: pairs.length > 0 ? Object.fromEntries(pairs) : undefined,
    level: Object.values(level).some(Boolean) ? level : undefined,
    skipBad: !!text('skipBad'),
  };
  return traceOptionsSchema.safeParse(
    Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)),
  );
}

function withOptions(text: FieldReader, act: (options: TraceOptions) => Promise<void>): void {
  const { data, error } = optionsIn(text);
  if (data) act(data).catch(showError);
  else showError(z.prettifyError(error));
}

function LevelFields({ options: { level } }: { options: TraceOptions }) {
  const none = 'Fitted to the trace';
  return (
    <>
      <Field
        label="Level's scale"
        name="levelScale"
        type="number"
        min={1e-4}
        step="any"
        placeholder={none}
        defaultValue={level?.scale}
      />
      <Choice label="Level's up" name="levelUp" none={none} options={['y', 'z']} initial={level?.up} />
      <Choice
        label="Level's mirror"
        name="levelMirror"
        none={none}
        options={['none', 'x', 'z', 'xz']}
        initial={level?.mirror}
      />
    </>
  );
}

/** For the trace that is open, or with `hasFailed` for the one that would not open. */
export function TraceDialog({ hasFailed = false }) {
  const initial =
    useSession(({ status }) =>
      hasFailed ? status?.failure?.trace?.options : status?.document?.traceOptions,
    ) ?? {};
  const hasLevel = useSession(({ replay }) => !hasFailed && !!replay?.ground?.parts.level);
  const [options, setOptions] = useState(initial);
  const preview = useAnswer(
    useCallback(() => service.call('previewTrace', { options, hasFailed }), [options, hasFailed]),
  );
  const names = preview?.names ?? [];
  const read = (text: FieldReader): void =>
    withOptions(text, (trace) => service.call(hasFailed ? 'retry' : 'reopen', { trace }));
  return (
    <Dialog
      title="Read the trace as"
      action="Read it again"
      onSubmit={read}
      onChange={(text) => setOptions(optionsIn(text).data ?? options)}
    >
      {preview && names.length > 0 && <LogPreview preview={preview} />}
      <div className="reading-fields">
        {names.length > 0 &&
          (Object.keys(PICKED) as Role[]).map((role) => (
            <Choice
              key={role}
              label={PICKED[role] ?? role}
              name={`column-${role}`}
              none={
                options.columns?.[role]
                  ? 'As recognised'
                  : preview?.columns[role]
                    ? `${preview.columns[role]} (recognised)`
                    : 'Not recognised'
              }
              options={[...names, ...(role === 't' || role === 'id' ? ['none'] : [])]}
              initial={
                names.find((name) => name.toLowerCase() === initial.columns?.[role]?.toLowerCase()) ??
                initial.columns?.[role]
              }
            />
          ))}
        <ReadingFields
          key={names.length > 0 ? 'picking' : 'typing'}
          options={initial}
          isPicking={names.length > 0}
        />
        {hasLevel && <LevelFields options={initial} />}
      </div>
    </Dialog>
  );
}

export function ListenDialog() {
  const hasGround = useSession(({ replay, status }) => !!replay?.ground && !!status?.document?.inputs);
  const listen = (text: FieldReader): void =>
    withOptions(text, (options) =>
      service.call('listen', {
        options: { ...options, port: numberIn(text('port')), stay: !!text('stay') },
        keepsGround: !!text('ground'),
      }),
    );
  return (
    <Dialog title="Listen to a game" action="Listen" onSubmit={listen}>
      <p className="aside">
        A game on this machine sends one JSON line for each creature and frame, over TCP or WebSocket.
      </p>
      <Field
        label="Port"
        name="port"
        type="number"
        min={0}
        max={65_535}
        required
        defaultValue={DEFAULT_LIVE_PORT}
      />
      <ReadingFields options={{}} />
      <Field label="Wait for restarts" name="stay" type="checkbox" />
      {hasGround && <Field label="Keep this ground" name="ground" type="checkbox" defaultChecked />}
    </Dialog>
  );
}
