import { headingFromSource } from '../base/space.ts';
import { baseName } from '../base/text.ts';
import { cos, PI } from '../math/trig.ts';
import { BadLineError, quoted, refuse } from './bad-line.ts';
import { displaced, FieldNames } from './field-names.ts';
import type { Entry, Layout, Row } from './layout.ts';
import type { Role } from './options.ts';
import { readDecision } from './read-decision.ts';
import { readEvents } from './read-events.ts';
import { fieldOf, idOf, kindOf, MAX_HEADING, reachOf, stateOf, typeOf } from './read-fields.ts';
import { readShapes } from './read-shapes.ts';
import { readNodes } from './read-tree.ts';
import { ASSUMED_RATE, type TraceReading } from './reading.ts';
import type { Sample } from './sample.ts';
import { TimeReader } from './times.ts';
import { asText, finite, isEmpty, shallow, textOf, vectorIn } from './values.ts';

/** A line's values, by what they are. */
interface Sorted {
  given: Partial<Record<Role, unknown>>;
  others: Entry[];
  replaces: string[];
}

const MAX_DEPTH = 4;
const METRES_PER_DEGREE = 111_195;
const AXES = ['x', 'y', 'z'] as const;
const NO_VALUE = /^(|-|[-+]?(nan|inf|infinity)|n\/?a|null|none)$/i;

/** Turns the names and values of one line into a sample. */
export class SampleReader {
  readonly names: FieldNames;
  private readonly times: TimeReader;
  /** The id of a file that has none. */
  private readonly onlyId: string | undefined;
  /** By id, how many rows each has had, and the tree that it runs. */
  private readonly steps = new Map<string | undefined, number>();
  private readonly trees = new Map<string | undefined, string>();

  constructor(
    private readonly reading: TraceReading,
    private readonly layout: Layout,
  ) {
    this.names = new FieldNames(reading, layout);
    this.times = new TimeReader(layout.timeUnit);
    this.onlyId = layout.hasIds ? undefined : baseName(reading.file).replace(/(\.\w+)?(\.gz)?$/, '');
  }

  /** Undefined for a row that says only that its position was not known. */
  read({ entries, notation, line }: Row): Sample | undefined {
    const sorted: Sorted = { given: {}, others: [], replaces: [] };
    const { given, others, replaces } = sorted;
    // Until a tree is declared, these are names like any other.
    const ofTree = (name: string): Entry | undefined =>
      this.reading.trees.size > 0 ? entries.find(([each]) => each.toLowerCase() === name) : undefined;
    const [tree, nodes] = [ofTree('tree'), ofTree('nodes')];
    this.sort(nodes ? entries.filter((entry) => entry !== nodes) : entries, sorted, 0);
    const number = (role: Role, limit = Infinity): number | undefined => {
      const value = given[role];
      if (isEmpty(value)) return undefined;
      const read = finite(typeof value === 'string' ? (notation(value) ?? value) : value, role);
      return Math.abs(read) > limit
        ? refuse(`${role} is ${read}, and the limit is ±${Math.floor(limit)}`)
        : read;
    };
    const { space, settings } = this.reading;
    // The trace format has no such rows, but other people's logs have them where tracking is lost.
    const unknown =
      !this.layout.isNative &&
      AXES.find(
        (axis) =>
          axis in given &&
          NO_VALUE.test(asText(given[axis])) &&
          (axis === 'x' || axis === space.axes[1] || !isEmpty(given[axis])),
      );
    if (unknown) {
      const hasMore = [given.state, given.event].some((value) => !isEmpty(value));
      if (!hasMore || AXES.some((axis) => !isEmpty(given[axis])))
        this.reading.warn(
          'Positions that are not numbers were left out',
          `${unknown} is ${quoted(given[unknown])}`,
          line,
        );
      if (!hasMore) return undefined;
      for (const axis of AXES) given[axis] = undefined;
    }
    const id = idOf(given.id, 'id') ?? (isEmpty(given.x ?? given.state) ? undefined : this.onlyId);
    const t = isEmpty(given.t) ? undefined : this.times.read(given.t, notation);
    const tick = number('tick') ?? (this.layout.hasTimes || t !== undefined ? undefined : this.nextStep(id));
    const time =
      t ??
      (tick ?? refuse('it has neither "t" nor "tick". --column t=NAME names another field for the time')) /
        (settings.rate ?? ASSUMED_RATE);
    const sample: Sample = { line, time, id, fields: [] };

    const reach = reachOf(space);
    const [across, up] = space.axes[2] === 'y' ? (['z', 'y'] as const) : (['y', 'z'] as const);
    [sample.x, sample.y, sample.z] = [number('x', reach), number(across, reach), number(up, reach)];
    if ((sample.x === undefined) !== (sample.y === undefined))
      refuse(
        `it has no "${sample.x === undefined ? 'x' : across}"${up === 'y' ? ', which a position needs when y is up' : ''}`,
      );
    if (this.layout.unit === 'degrees') this.project(sample);
    const heading = number('heading', MAX_HEADING);
    if (heading !== undefined) sample.heading = headingFromSource(space, heading);

    sample.name = textOf(given.name, 'name');
    sample.group = idOf(given.group, 'group');
    const kind = textOf(given.kind, 'kind');
    sample.state = stateOf(given.state);
    sample.kind = kindOf(kind);
    if (!isEmpty(given.event)) sample.events = readEvents(given.event);
    if (!isEmpty(given.candidates)) sample.decision = readDecision(given.candidates, sample.state);
    if (!isEmpty(given.shapes)) sample.shapes = readShapes(given.shapes, space, sample);

    if (tree ?? nodes) {
      const named = textOf(tree?.[1], 'tree') ?? this.trees.get(id);
      sample.tree = readNodes(nodes?.[1], this.reading.trees, named);
      this.trees.set(id, sample.tree.name);
    }
    if (replaces.length > 0) sample.replaces = replaces;

    if (kind && !sample.kind) others.push([displaced('kind'), kind]);
    if (t !== undefined && tick !== undefined && sample.id !== undefined)
      others.push([displaced('tick'), tick]);
    // Many writers leave these out when they are empty, so a line with a position always settles them.
    for (const role of ['target', 'moving'] as const)
      if (sample.x !== undefined || !isEmpty(given[role])) others.push([role, given[role]]);
    for (const [name, value] of others) {
      const field = fieldOf(name, value, notation);
      if (field) sample.fields.push(field);
      else
        this.reading.warn('Numbers that cannot be stored were left out', `${name} is ${quoted(value)}`, line);
    }
    refuseIncomplete(sample, across);

    for (const [name, value] of sample.fields)
      if (value !== null) this.reading.noteType(name, typeOf(name, value), line);
    if (t === undefined) this.reading.countsTicks = true;
    return sample;
  }

  /** Of the first row of a crowd. Undefined if that is at fault, which reading it alone will then say. */
  timeOfCrowd(row: Row): number | undefined {
    try {
      return this.read(row)?.time;
    } catch (error) {
      if (error instanceof BadLineError) return undefined;
      throw error;
    }
  }

  private nextStep(id: string | undefined): number {
    const step = this.steps.get(id) ?? 0;
    this.steps.set(id, step + 1);
    return step;
  }

  /** From degrees to metres east and north of the first row. */
  private project(sample: Sample): void {
    const { x, y } = sample;
    if (x === undefined || y === undefined) return;
    const [longitude, latitude] = (this.reading.origin ??= [x, y]);
    sample.x = (x - longitude) * METRES_PER_DEGREE * cos((latitude * PI) / 180);
    sample.y = (y - latitude) * METRES_PER_DEGREE;
  }

  /** Nested values get names such as `pos.x` and `ammo.0`. */
  private sort(entries: Entry[], sorted: Sorted, depth: number): void {
    for (const [name, written] of entries) {
      const { role, column } = this.names.meaningOf(name);
      const value =
        (typeof written === 'string' && this.names.holdsVector(name) && vectorIn(written)) || written;
      if (role) sorted.given[role] = shallow(value, name);
      if (column === undefined) continue;
      if (typeof value === 'object' && depth === 0) sorted.replaces.push(column);
      if (typeof value !== 'object' || value === null) sorted.others.push([column, value]);
      else if (depth === MAX_DEPTH) refuse(`${name} is nested more than ${MAX_DEPTH} deep`);
      else {
        const nested = Object.entries(value).map(([key, inner]): Entry => [`${name}.${key}`, inner]);
        this.sort(nested, sorted, depth + 1);
      }
    }
  }
}

function refuseIncomplete(
  { id, x, state, events, decision, shapes, tree, fields }: Sample,
  across: string,
): void {
  const isAboutSomebody =
    x !== undefined || state || decision || tree || fields.some(([, value]) => value !== null);
  if (id === undefined && (isAboutSomebody || !(events ?? shapes)))
    refuse('it has no "id". --column id=NAME names another field for it');
  if (x === undefined && !(state ?? events ?? decision ?? shapes ?? tree))
    refuse(
      `it has no "x" and "${across}", and no state, event, candidates or shapes. --column x=NAME names another field`,
    );
}
