// Reads columns of plain values as a crowd. Whatever needs a remark, or more than a value, is left to be read row by row.
import type { FieldValue } from '../analysis/source-state.ts';
import { headingFromSource } from '../base/space.ts';
import { BadLineError } from './bad-line.ts';
import type { Columns } from './crowd-line.ts';
import { type Coded, type Crowd, type CrowdField, valueAt } from './crowd.ts';
import { displaced, type FieldNames } from './field-names.ts';
import type { KeyKind, Keys } from './gathering.ts';
import type { Role } from './options.ts';
import {
  fieldOf,
  idOf,
  kindOf,
  MAX_FIELD_VALUE,
  MAX_HEADING,
  reachOf,
  stateOf,
  typeOf,
} from './read-fields.ts';
import type { TraceReading } from './reading.ts';
import { PLAIN_NOTATION, textOf } from './values.ts';

type Values = ArrayLike<unknown>;

const RICH_ROLES: Role[] = ['event', 'candidates', 'shapes'];
const OPTIONAL_ROLES: Role[] = ['name', 'kind', 'group', 'state', 'target', 'moving'];
const BYTE_CODES = 256;
/** Thrown within this file, and always the same, since it needs no stack. */
const NOT_PLAIN = new BadLineError('');

function notPlain(): never {
  throw NOT_PLAIN;
}

function numbersIn(values: Values, count: number, limit: number, mayLack = false): Float64Array | undefined {
  const numbers = new Float64Array(count);
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (typeof value === 'number' && Math.abs(value) <= limit) numbers[i] = value + 0;
    else if (value === undefined && mayLack) numbers[i] = Number.NaN;
    else return undefined;
  }
  return values.length === 1 ? numbers.fill(numbers[0]) : numbers;
}

/** Each different value is read once. */
function coded<Value>(given: Values, count: number, read: (value: unknown) => Value): Coded<Value> {
  const [values, known] = [[] as Value[], new Map<unknown, number>()];
  let codes: Coded<Value>['codes'] = new Uint8Array(count);
  for (let i = 0; i < given.length; i++) {
    const value = given[i];
    let code = i > 0 && value === given[i - 1] ? codes[i - 1] : known.get(value);
    if (code === undefined) {
      if (typeof value === 'object' && value !== null) notPlain();
      known.set(value, (code = values.push(read(value)) - 1));
      if (code === BYTE_CODES) codes = Uint32Array.from(codes);
    }
    codes[i] = code;
  }
  return { values, codes };
}

function isSame(a: Values, b: Values): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

const isGiven = (value: FieldValue | undefined): value is FieldValue => value !== null && value !== undefined;

function firstGiven(values: Values): number {
  let first = 0;
  while (first < values.length && values[first] === undefined) first++;
  return first;
}

/** With no more than one type of value, so that nothing need be said about it. */
function readField(name: string, given: Values, count: number, isRole: boolean): CrowdField {
  const first = fieldOf(name, given[firstGiven(given)], PLAIN_NOTATION);
  const numbers = typeof first?.[1] === 'number' && numbersIn(given, count, MAX_FIELD_VALUE, true);
  if (numbers) return numbers;
  const field = coded(given, count, (value): FieldValue | undefined => {
    if (value === undefined && !isRole) return undefined;
    const read = fieldOf(name, value, PLAIN_NOTATION);
    // Null also empties what is nested in a field.
    return read?.[0] === name && (isRole || value !== null) ? read[1] : notPlain();
  });
  const types = field.values.flatMap((value) => (isGiven(value) ? typeof value : []));
  return types.every((type) => type === types[0]) ? field : notPlain();
}

export class CrowdReader implements Keys {
  private last: { given: Values; ids: string[] } = { given: [], ids: [] };

  constructor(
    private readonly reading: TraceReading,
    private readonly names: FieldNames,
  ) {}

  /** A key that would keep all from being a crowd counts as needed, so that its lines are gathered apart. */
  kindOf(name: string): KeyKind {
    const { role } = this.names.meaningOf(name);
    if (role === 't' || role === 'tick') return 'time';
    return (role ? OPTIONAL_ROLES.includes(role) : !this.isRich(name)) ? 'optional' : 'needed';
  }

  isKnown(name: string): boolean {
    return this.names.has(name);
  }

  /** Undefined unless all is plain. It notes nothing. */
  read(columns: Columns): Crowd | undefined {
    try {
      return this.crowdOf(columns);
    } catch (error) {
      if (error instanceof BadLineError) return undefined;
      throw error;
    }
  }

  /** In the order in which the lines would, one by one. */
  noteTypes({ fields, lineStep }: Crowd, line: number): void {
    const firsts = fields.flatMap(([name, field]) => {
      const member =
        field instanceof Float64Array
          ? field.findIndex((value) => !Number.isNaN(value))
          : field.codes.indexOf(field.values.findIndex(isGiven));
      const value = member < 0 ? undefined : valueAt(field, member);
      return isGiven(value) ? { name, member, type: typeOf(name, value) } : [];
    });
    for (const { name, member, type } of firsts.sort((a, b) => a.member - b.member))
      this.reading.noteType(name, type, line + lineStep * member);
  }

  private crowdOf({ names, values, count, lineStep }: Columns): Crowd {
    const [given, others] = [{} as Partial<Record<Role, Values>>, [] as [string, Values][]];
    names.forEach((name, i) => {
      const { role, column } = this.names.meaningOf(name);
      if (this.isRich(name)) notPlain();
      // Lines may spell one key in several ways.
      if (role ? role in given : others.some(([other]) => other === column)) notPlain();
      if (!role) others.push([column, values[i]]);
      else if (column === undefined && !RICH_ROLES.includes(role)) given[role] = values[i];
      else notPlain();
    });
    const times = [given.t, given.tick].filter((each) => each !== undefined);
    if (times.length === 0 || times.some((each) => each.length > 1 || typeof each[0] !== 'number'))
      notPlain();
    if (given.t && given.tick) others.push([displaced('tick'), given.tick]);

    const { space } = this.reading;
    const numbers = (role: Role, limit: number): Float64Array | undefined =>
      given[role] && (numbersIn(given[role], count, limit) ?? notPlain());
    const texts = (role: Role, read: (value: unknown) => string | undefined) =>
      given[role] && coded(given[role], count, read);
    const [across, up] = space.axes[2] === 'y' ? (['z', 'y'] as const) : (['y', 'z'] as const);
    return {
      ids: this.idsIn(given.id?.length === count ? given.id : notPlain()),
      lineStep,
      x: numbers('x', reachOf(space)) ?? notPlain(),
      y: numbers(across, reachOf(space)) ?? notPlain(),
      z: numbers(up, reachOf(space)),
      heading: numbers('heading', MAX_HEADING)?.map((heading) => headingFromSource(space, heading)),
      name: texts('name', (value) => textOf(value, 'name')),
      kind: texts('kind', (value) =>
        value === undefined ? value : (kindOf(textOf(value, 'kind')) ?? notPlain()),
      ),
      group: texts('group', (value) => idOf(value, 'group')),
      state: texts('state', stateOf),
      fields: [
        ...others.map(([name, each]): Crowd['fields'][number] => [name, readField(name, each, count, false)]),
        ...(['target', 'moving'] as const).map((name): Crowd['fields'][number] => [
          name,
          readField(name, given[name] ?? [null], count, true),
        ]),
      ],
    };
  }

  private isRich(name: string): boolean {
    return this.names.holdsVector(name) || /^(tree|nodes)$/i.test(name);
  }

  private idsIn(given: Values): string[] {
    const { last } = this;
    if (isSame(given, last.given)) return last.ids;
    const ids = Array.from(given, (id, i) =>
      id === last.given[i] ? last.ids[i] : (idOf(id, 'id') ?? notPlain()),
    );
    this.last = { given, ids };
    return ids;
  }
}
