// The names that an expression can use, and what each reads.
import { getOrAdd, groupBy } from '../../base/collections.ts';
import { type ColumnInfo, unquantise } from '../../base/columns.ts';
import type { Entity } from '../../base/ids.ts';
import { distance } from '../../math/geometry.ts';
import type { EntityInfo } from '../../recording/format.ts';
import { LATENESS_COLUMN } from '../../recording/frame.ts';
import type { Recording } from '../../recording/recording.ts';
import { isSlot } from '../../recording/transients.ts';
import { EntityLookup } from '../entity-lookup.ts';
import { columnsOfRun, type Moment } from '../moments.ts';

/** Gives a value for any entity at one tick. */
export type Reader<Value> = (entity: Entity) => Value;

/** It looks its columns up once for each tick. */
export interface Source<Value> {
  at(moment: Moment): Reader<Value>;
}

/** An expression whose type is known. */
export type Term =
  | (Source<number> & { type: 'number' })
  | (Source<boolean> & { type: 'truth' })
  /** `options` are all that it can be, where that is known. */
  | (Source<string> & { type: 'text'; options?: string[] })
  /** An index into the catalogue, or -1. */
  | (Source<number> & { type: 'entity' })
  /** The types of the entity's events at this tick. */
  | (Source<string[]> & { type: 'events' });

export const mapped =
  <From, To>(source: Source<From>, map: (value: From, moment: Moment) => To) =>
  (moment: Moment): Reader<To> => {
    const read = source.at(moment);
    return (entity) => map(read(entity), moment);
  };

export interface Field {
  term: Term;
  columns: string[];
}

/** What an expression is about. */
export interface Vocabulary {
  lookup: EntityLookup;
  tickMs: number;
  fields: Map<string, Field>;
}

const POSITION = ['x', 'y', 'z'];
const NO_EVENTS: string[] = [];

/** A look back finds nothing of a newcomer, whatever its slot held. */
const ofHolder = <Value>({ from }: Moment, read: Reader<Value>): Reader<Value> =>
  from?.newcomers.length ? (entity) => read(from.isNewcomer(entity) ? -1 : entity) : read;

function columnTerm({ name, type, labels }: ColumnInfo, { catalogue }: EntityLookup): Term {
  const numbers = (moment: Moment): Reader<number> => {
    const { values = [], info } = moment.frame.columns.get(name) ?? {};
    return ofHolder(moment, (entity) => unquantise(values[entity], info?.quantum ?? 1));
  };
  const through = <Value>(read: (value: number) => Value) => mapped({ at: numbers }, read);
  if (type === 'number') return { type, at: numbers };
  if (type === 'flag') return { type: 'truth', at: through((value) => value === 1) };
  if (type === 'entity') return { type, at: through((value) => (value >= 0 ? value : -1)) };
  if (type === 'path') return { type: 'text', at: through((value) => catalogue.paths[value]?.id ?? '') };
  return {
    type: 'text',
    options: labels,
    at: (moment) => ofHolder(moment, (entity) => moment.frame.label(name, entity)),
  };
}

export async function vocabularyOf(recording: Recording): Promise<Vocabulary> {
  const [lookup, { tickMs, space }] = [new EntityLookup(recording.catalogue), recording.manifest];
  const { entities } = lookup.catalogue;
  const fields = new Map<string, Field>();
  const add = (name: string, term: Term, ...columns: string[]): unknown =>
    fields.set(name, { term, columns });
  const { firstTick, wholeColumns } = recording.manifest;
  // A clip that does not know its whole run's labels cannot say that one never comes.
  const knowsLabels = firstTick === undefined || !!wholeColumns;
  for (const info of await columnsOfRun(recording)) {
    const term = columnTerm(knowsLabels ? info : { ...info, labels: undefined }, lookup);
    add(space.axes[POSITION.indexOf(info.name)] ?? info.name, term, info.name);
  }

  add('id', { type: 'entity', at: () => (entity) => entity });
  add('guid', { type: 'entity', at: () => (entity) => entity });
  const infosAt = ({ frame, from = frame }: Moment): EntityInfo[] => lookup.at(from).catalogue.entities;
  const kinds = entities.some(isSlot) ? undefined : [...new Set(entities.map(({ kind }) => kind))];
  add('kind', { type: 'text', at: (moment) => (entity) => infosAt(moment)[entity].kind, options: kinds });
  const names: Source<string>['at'] =
    ({ frame, from = frame }) =>
    (entity) =>
      lookup.at(from).nameOf(entity, frame);
  add('name', { type: 'text', at: names }, 'entry', 'name');
  add('tick', { type: 'number', at: (moment) => () => moment.frame.tick });
  add('t', { type: 'number', at: (moment) => () => (moment.frame.tick * tickMs) / 1000 });
  const knownGroups = new Map<number | undefined, string>();
  // A growing recording gains groups, so they cannot all be listed now.
  const nameOfGroup = (group: number | undefined): string =>
    getOrAdd(knownGroups, group, () => lookup.catalogue.groups.find(({ id }) => id === group)?.name ?? '');
  const groupNames = (moment: Moment) => (entity: Entity) => nameOfGroup(infosAt(moment)[entity].group);
  if (recording.manifest.simulation)
    add('group', { type: 'number', at: () => (entity) => entities[entity].group ?? Number.NaN });
  else add('group', { type: 'text', at: groupNames });
  const speed =
    ({ frame, before }: Moment): Reader<number> =>
    (entity) =>
      before.isPresent(entity)
        ? distance(before.position(entity), frame.position(entity)) /
          (tickMs / 1000 + frame.number(LATENESS_COLUMN, entity) - before.number(LATENESS_COLUMN, entity))
        : 0;
  if (!fields.has('speed')) add('speed', { type: 'number', at: speed }, LATENESS_COLUMN, ...POSITION);
  add('event', {
    type: 'events',
    at: ({ events, frame }) => {
      const own = groupBy(events, ({ subject }) => lookup.at(frame).entityOf(subject));
      return (entity) => own.get(entity)?.map(({ type }) => type) ?? NO_EVENTS;
    },
  });
  return { lookup, tickMs, fields };
}
