import { EntityLookup } from '../analysis/entity-lookup.ts';
import { type Moment, Pass } from '../analysis/moments.ts';
import { type FieldValue, fieldValue, sourceIdOf } from '../analysis/source-state.ts';
import { delimitedLine } from '../base/delimited.ts';
import { InputError } from '../base/errors.ts';
import { type Entity, groupId, type Tick } from '../base/ids.ts';
import { headingInSource, swapAxes } from '../base/space.ts';
import type { Recording } from '../recording/recording.ts';
import { settingsOfSpace } from './presets.ts';
import { ABSENT } from './sample.ts';

type ExportFormat = 'csv' | 'jsonl';
export type ExportSubject = 'states' | 'events';

type Row = Record<string, FieldValue | object | undefined>;

interface Table {
  names: string[];
  rowsOf(moment: Moment): Row[];
  /** The columns that it reads, if not all. */
  columns?: string[];
}

/** Without it, spreadsheets read UTF-8 as another encoding. */
const BYTE_ORDER_MARK = '\ufeff';
const STATE_NAMES = ['t', 'id', 'x', 'y', 'z', 'heading', 'name', 'kind', 'group', 'state', 'alive'];
const EVENT_NAMES = [
  't',
  'tick',
  'id',
  'name',
  'event',
  'text',
  'eventId',
  'cause',
  'file',
  'line',
  'data',
  'candidates',
];

/** Whether a file that starts so is an export: it has every column of one, in their order. */
export const isOwnExport = (start: string): boolean =>
  [STATE_NAMES, EVENT_NAMES].some((names) => start.startsWith(names.join(','))) ||
  /^\{"t":[^,]+,"tick":\d+,"id":.*,"eventId":"/.test(start) ||
  /^\{"spoor":.*\n(\{"t":[^,]+,"id":".*,"heading":[^,]+,"name":".*,"kind":".*,"state":".*,"alive":|$)/.test(
    start,
  );

const secondsAt = ({ manifest }: Recording, tick: Tick): number =>
  Number(((tick * manifest.tickMs) / 1000).toFixed(6));

/** A line for each entity in the world at each tick, and one when it leaves. */
async function stateTable(recording: Recording, lasting: EntityLookup): Promise<Table> {
  const { columns } = await recording.lastSoundFrame();
  const others = [...columns.keys()].filter((name) => !STATE_NAMES.includes(name));
  const { space } = recording.manifest;
  function rowOf({ frame, before }: Moment, entity: Entity): Row {
    const lookup = lasting.at(frame);
    const { id: subject, kind, group } = lookup.catalogue.entities[entity];
    const [t, id] = [secondsAt(recording, frame.tick), sourceIdOf(lookup, subject)];
    if (!frame.isPresent(entity)) return { t, id, state: ABSENT };
    const row: Row = {
      t,
      id,
      ...swapAxes(space, frame.position(entity)),
      heading: headingInSource(space, frame.number('heading', entity)),
      name: lookup.nameOf(entity, frame),
      kind,
      group: group === undefined ? undefined : (lookup.namedGroup(groupId(group)) ?? group),
      state: frame.label('state', entity),
      alive: frame.number('alive', entity, 1) === 1,
    };
    for (const name of others) {
      const value = fieldValue(lookup, frame, name, entity);
      // An empty value is written only where it takes the place of another.
      if (value !== null || !before.isPresent(entity) || fieldValue(lookup, before, name, entity) !== null)
        row[name] = value;
    }
    return row;
  }
  return {
    names: [...STATE_NAMES, ...others],
    rowsOf: (moment) =>
      Array.from({ length: moment.frame.count }, (_, entity) => entity)
        .filter((entity) => moment.frame.isPresent(entity) || moment.before.isPresent(entity))
        .map((entity) => rowOf(moment, entity)),
  };
}

async function eventTable(recording: Recording, lasting: EntityLookup): Promise<Table> {
  const rows = await recording.rows();
  return {
    names: EVENT_NAMES,
    columns: ['entry', 'name'],
    rowsOf: ({ frame, events }) =>
      events.map(({ id, tick, subject, type, text, cause, source = '', data, decision }) => {
        const lookup = lasting.at(frame);
        const entity = lookup.entityOf(subject);
        const { file, line } = rows.find(source)?.place ?? {};
        return {
          t: secondsAt(recording, tick),
          tick,
          id: sourceIdOf(lookup, subject),
          name: entity === undefined ? lookup.titleOf(subject) : lookup.nameOf(entity, frame),
          event: type,
          text: lookup.spell(text, frame),
          eventId: id,
          cause,
          file,
          line,
          data,
          candidates: decision?.candidates.map(({ label, verdict, score, reason }) => ({
            name: lookup.spell(label, frame),
            verdict,
            score,
            reason: reason && lookup.spell(reason, frame),
          })),
        };
      }),
  };
}

const cellOf = (value: Row[string]): FieldValue | undefined =>
  typeof value === 'object' && value ? JSON.stringify(value) : value;

/** The text of an export, a tick at a time. States are a trace, which reads back as the same states. */
export async function* exportText(
  recording: Recording,
  subject: ExportSubject,
  format: ExportFormat,
): AsyncGenerator<{ text: string; rows: number; tick: Tick }> {
  const { manifest, lastTick, name: file } = recording;
  if (lastTick < 0) throw new InputError('it has no ticks to export', { file });
  const { names, rowsOf, columns } = await (subject === 'states' ? stateTable : eventTable)(
    recording,
    new EntityLookup(recording.catalogue),
  );
  const spoor = { ...settingsOfSpace(manifest.space), rate: 1000 / manifest.tickMs };
  if (format === 'csv') yield { text: BYTE_ORDER_MARK + delimitedLine(names), rows: 0, tick: 0 };
  else if (subject === 'states') yield { text: `${JSON.stringify({ spoor })}\n`, rows: 0, tick: 0 };
  const lineOf = (row: Row): string =>
    format === 'csv' ? delimitedLine(names.map((name) => cellOf(row[name]))) : `${JSON.stringify(row)}\n`;
  const pass = new Pass(recording, columns);
  for (let moments = await pass.next(); moments; moments = await pass.next()) {
    for (const moment of moments) {
      const rows = rowsOf(moment);
      yield { text: rows.map(lineOf).join(''), rows: rows.length, tick: moment.frame.tick };
    }
  }
}
