// Checks an expression against a recording's fields, and turns it into functions.

import type { Entity } from '../../base/ids.ts';
import { didYouMean } from '../../base/text.ts';
import { length2 } from '../../math/geometry.ts';
import type { Moment } from '../moments.ts';
import { mapped, type Reader, type Source, type Term, type Vocabulary } from './fields.ts';
import { ExpressionError, type Extent, parseSearch, type Syntax } from './syntax.ts';

/** Whether an expression holds for an entity. */
export interface Predicate extends Source<boolean> {
  columns: string[];
  /** Those who are not in the world count only for an expression that speaks of "absent". */
  seesAbsent: boolean;
}

type Operation = Extract<Syntax, { operands: Syntax[] }>;
type TermOf<Type extends Term['type']> = Extract<Term, { type: Type }>;

const NOUNS: Record<Term['type'], string> = {
  number: 'a number',
  truth: 'a condition',
  text: 'a text',
  entity: 'a creature',
  events: 'a list of events',
};
const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
};
const ORDERINGS: Record<string, (a: number, b: number) => boolean> = {
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};
const contains = (text: string, part: string): boolean => text.toLowerCase().includes(part.toLowerCase());
const FUNCTIONS = ['abs', 'changed', 'count', 'distance'];
const ABSENT = 'absent';

const combine =
  <A, B, Result>(left: Source<A>, right: Source<B>, join: (a: A, b: B) => Result) =>
  (moment: Moment): Reader<Result> => {
    const [a, b] = [left.at(moment), right.at(moment)];
    return (entity) => join(a(entity), b(entity));
  };

const truth = (at: TermOf<'truth'>['at']): TermOf<'truth'> => ({ type: 'truth', at });
const negated = (term: TermOf<'truth'>): TermOf<'truth'> => truth(mapped(term, (holds) => !holds));
const either = (left: TermOf<'truth'>, right: TermOf<'truth'>, settledBy: boolean): TermOf<'truth'> =>
  truth((moment) => {
    const [a, b] = [left.at(moment), right.at(moment)];
    return (entity) => (a(entity) === settledBy ? settledBy : b(entity));
  });

/** Narrows a predicate to those that it is about. */
export function inScope({ at, seesAbsent }: Omit<Predicate, 'columns'>, moment: Moment): Reader<boolean> {
  const [holds, states] = [at(moment), moment.frame.columns.get('state')];
  const absent = seesAbsent ? -1 : (states?.info.labels?.indexOf(ABSENT) ?? -1);
  return (entity) => states?.values[entity] !== absent && holds(entity);
}

const lookBack = (moment: Moment): Moment =>
  moment.before === moment.frame ? moment : { ...moment, frame: moment.before, from: moment.frame };

class Compiler {
  readonly columns = new Set(['state']);
  seesAbsent = false;

  constructor(
    private readonly text: string,
    private readonly vocabulary: Vocabulary,
  ) {}

  as<Type extends Term['type']>(type: Type, syntax: Syntax): TermOf<Type> {
    if (type === 'entity' && syntax.kind === 'literal') return this.named(syntax) as TermOf<Type>;
    const term = this.term(syntax);
    return term.type === type
      ? (term as TermOf<Type>)
      : this.fail(`this is ${NOUNS[term.type]}, and ${NOUNS[type]} is needed`, syntax);
  }

  private fail(fault: string, extent: Extent): never {
    throw new ExpressionError(fault, this.text, extent);
  }

  /** A guid, an actor's name or an id. The empty text is nobody. */
  private named(syntax: Extract<Syntax, { kind: 'literal' }>): Term {
    const who = String(syntax.value);
    const entity =
      who === ''
        ? -1
        : (this.vocabulary.lookup.entityNamed(who) ??
          this.fail(`the recording has nobody called ${who}`, syntax));
    return { type: 'entity', at: () => () => entity };
  }

  private term(syntax: Syntax): Term {
    if (syntax.kind === 'operation') return this.operation(syntax);
    if (syntax.kind === 'call') return this.call(syntax);
    if (syntax.kind === 'field') {
      const { fields } = this.vocabulary;
      const field =
        fields.get(syntax.name) ??
        [...fields].find(([name]) => name.toLowerCase() === syntax.name.toLowerCase())?.[1];
      if (!field) {
        const hint = didYouMean(syntax.name, fields.keys()) || '. A text needs quotes';
        this.fail(`there is no field ${syntax.name}${hint}`, syntax);
      }
      for (const column of field.columns) this.columns.add(column);
      return field.term;
    }
    const { value } = syntax;
    this.seesAbsent ||= value === ABSENT;
    if (typeof value === 'number') return { type: 'number', at: () => () => value };
    return typeof value === 'string' ? { type: 'text', at: () => () => value } : truth(() => () => value);
  }

  private equality(left: Syntax, right: Syntax): TermOf<'truth'> {
    if (left.kind === 'literal' && right.kind !== 'literal') return this.equality(right, left);
    const term = this.term(left);
    if (term.type === 'events')
      return truth(combine(term, this.as('text', right), (types, type) => types.includes(type)));
    if (term.type === 'text' && right.kind === 'literal') {
      const [value, options] = [String(right.value), term.options?.filter(Boolean)];
      if (value !== '' && options?.includes(value) === false) {
        const hint = didYouMean(value, options) || `. It can be ${options.slice(0, 30).join(', ')}`;
        this.fail(`it is never "${value}"${hint}`, right);
      }
      return truth(combine(term, this.as('text', { ...right, value }), (a, b) => a === b));
    }
    return truth(combine<unknown, unknown, boolean>(term, this.as(term.type, right), (a, b) => a === b));
  }

  private operation({ name, operands: [left, ...others] }: Operation): Term {
    const [right] = others;
    if (name === 'not') return negated(this.as('truth', left));
    if (name === 'and' || name === 'or')
      return either(this.as('truth', left), this.as('truth', right), name === 'or');
    if (name === '!=') return negated(this.equality(left, right));
    if (name === '==' || name === 'in')
      return others.map((each) => this.equality(left, each)).reduce((a, b) => either(a, b, true));
    if (name === 'contains') return truth(combine(this.as('text', left), this.as('text', right), contains));
    const [a, b] = [this.as('number', left), this.as('number', right)];
    return name in ORDERINGS
      ? truth(combine(a, b, ORDERINGS[name]))
      : { type: 'number', at: combine(a, b, ARITHMETIC[name]) };
  }

  private call(syntax: Operation): Term {
    const { name, operands } = syntax;
    const [first] = operands;
    if (!FUNCTIONS.includes(name))
      this.fail(`there is no function ${name}. There are ${FUNCTIONS.join(', ')}`, syntax);
    if (name === 'distance' && operands.length <= 2) return this.distance(operands);
    if (operands.length > 1) this.fail(`${name} is given too many values`, syntax);
    if (name === 'abs') return { type: 'number', at: mapped(this.as('number', first), Math.abs) };
    if (name === 'count') return this.count(this.as('truth', first));
    const term = this.term(first);
    const earlier = { at: (moment: Moment) => term.at(lookBack(moment)) };
    return truth(combine<unknown, unknown, boolean>(term, earlier, (now, was) => !Object.is(now, was)));
  }

  private count({ at }: TermOf<'truth'>): Term {
    return {
      type: 'number',
      at: (moment) => {
        const holds = inScope({ at, seesAbsent: this.seesAbsent }, moment);
        let count = 0;
        for (let entity = 0; entity < moment.frame.count; entity++) count += Number(holds(entity));
        return () => count;
      },
    };
  }

  /** Along the ground, to a creature or to two coordinates. */
  private distance([first, second]: Syntax[]): Term {
    this.columns.add('x').add('y');
    const other = second ? undefined : this.as('entity', first);
    const offset = (axis: string, given: Syntax): Source<number> => {
      const coordinateOf = (entity: Entity, { frame }: Moment): number =>
        entity < 0 ? Number.NaN : frame.number(axis, entity, Number.NaN);
      const goal = other ? { at: mapped(other, coordinateOf) } : this.as('number', given);
      const own: Source<number> = { at: (moment) => (entity) => moment.frame.number(axis, entity) };
      return { at: combine(goal, own, ARITHMETIC['-']) };
    };
    return { type: 'number', at: combine(offset('x', first), offset('y', second), length2) };
  }
}

export function compileSearch(text: string, vocabulary: Vocabulary): Predicate {
  const compiler = new Compiler(text, vocabulary);
  const { at } = compiler.as('truth', parseSearch(text));
  return { at, columns: [...compiler.columns], seesAbsent: compiler.seesAbsent };
}
