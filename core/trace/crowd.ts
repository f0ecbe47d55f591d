// Many entities at one time, held as columns. It costs far less than a sample for each.
import type { FieldValue } from '../analysis/source-state.ts';
import type { Sample } from './sample.ts';

/** Each member's value is `values[codes[member]]`. */
export interface Coded<Value> {
  values: Value[];
  codes: Uint8Array | Uint32Array;
}

/** A member that does not give it has NaN, or undefined. */
export type CrowdField = Float64Array | Coded<FieldValue | undefined>;

export function valueAt(field: CrowdField, member: number): FieldValue | undefined {
  if (!(field instanceof Float64Array)) return field.values[field.codes[member]];
  return Number.isNaN(field[member]) ? undefined : field[member];
}

/** It means what a sample for each member would, in order. */
export interface Crowd extends Partial<
  Record<'name' | 'kind' | 'group' | 'state', Coded<string | undefined>>
> {
  /** The same array for as long as the members stay the same, so that whoever has looked them up need not again. */
  ids: string[];
  /** 1 if each member has a line of its own, and 0 if they share one. */
  lineStep: number;
  x: Float64Array;
  y: Float64Array;
  z?: Float64Array;
  heading?: Float64Array;
  fields: [name: string, values: CrowdField][];
}

export const sizeOf = ({ crowd }: Sample): number => crowd?.ids.length ?? 1;

const textAt = (texts: Coded<string | undefined> | undefined, member: number): string | undefined =>
  texts?.values[texts.codes[member]];

/** One of a crowd as a sample, but for its fields, which stay in the crowd's columns. */
export interface Member extends Sample {
  among: Crowd;
  member: number;
}

/** Shows one member of a crowd after another, as the same object. */
export class Cursor {
  private readonly shown: Member;

  constructor(
    private readonly whole: Sample,
    private readonly crowd: Crowd,
  ) {
    const { line, time, play } = whole;
    // With every key from the start, it keeps one shape.
    const texts = { name: undefined, kind: undefined, group: undefined, state: undefined };
    this.shown = {
      line,
      time,
      play,
      fields: [],
      among: crowd,
      member: 0,
      id: '',
      x: 0.5,
      y: 0.5,
      z: undefined,
      heading: undefined,
      ...texts,
    };
  }

  at(member: number): Member {
    const { shown, crowd } = this;
    shown.member = member;
    shown.line = this.whole.line + member * crowd.lineStep;
    shown.id = crowd.ids[member];
    shown.x = crowd.x[member];
    shown.y = crowd.y[member];
    shown.z = crowd.z?.[member];
    shown.heading = crowd.heading?.[member];
    shown.name = textAt(crowd.name, member);
    shown.kind = textAt(crowd.kind, member);
    shown.group = textAt(crowd.group, member);
    shown.state = textAt(crowd.state, member);
    return shown;
  }
}

/** A sample for each entity, for readers that are in no hurry. */
export function* oneByOne(samples: Iterable<Sample>): Generator<Sample> {
  for (const sample of samples) {
    if (!sample.crowd) {
      yield sample;
      continue;
    }
    const cursor = new Cursor(sample, sample.crowd);
    for (let i = 0; i < sample.crowd.ids.length; i++) {
      const { among, member, ...own } = cursor.at(i);
      own.fields = among.fields.flatMap(([name, field]): Sample['fields'] => {
        const value = valueAt(field, member);
        return value === undefined ? [] : [[name, value]];
      });
      yield own;
    }
  }
}
