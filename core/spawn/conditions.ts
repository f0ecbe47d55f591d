import type { Condition } from '../content/world/conditions.ts';

export interface Verdict {
  holds: boolean;
  /** What was tested, with its operands. */
  text: string;
}

/** What conditions can ask about the world. */
export interface Facts {
  worldstate(variable: number): number;
  gameEventActive(event: number): boolean;
  holidayActive(holiday: number): boolean;
}

const OPERATORS: [symbol: string, test: (a: number, b: number) => boolean][] = [
  ['against', () => true],
  ['=', (a, b) => a === b],
  ['≠', (a, b) => a !== b],
  ['<', (a, b) => a < b],
  ['≤', (a, b) => a <= b],
  ['>', (a, b) => a > b],
  ['≥', (a, b) => a >= b],
];
const TYPE = { not: -3, any: -2, all: -1, always: 0, gameEvent: 12, holiday: 26, worldstate: 42 };

export function testCondition(id: number, conditions: ReadonlyMap<number, Condition>, facts: Facts): Verdict {
  // Operands can be shared, so without this a small table could take exponential time.
  const known = new Map<number, Verdict>();

  const test = (conditionId: number): Verdict => {
    const condition = conditions.get(conditionId);
    if (!condition)
      return { holds: true, text: `condition ${conditionId} is in no input, and is taken as true` };
    const verdict = known.get(conditionId) ?? testPlain(conditionId, condition);
    known.set(conditionId, verdict);
    return condition.negated ? negate(verdict) : verdict;
  };

  const testPlain = (conditionId: number, { type, values }: Condition): Verdict => {
    const [first, second, third] = values;
    if (type === TYPE.always) return { holds: true, text: 'always' };
    if (type === TYPE.gameEvent) return activity(`game event ${first}`, facts.gameEventActive(first));
    if (type === TYPE.holiday) return activity(`holiday ${first}`, facts.holidayActive(first));
    if (type === TYPE.worldstate) {
      const [symbol, compare] = OPERATORS[second] ?? ['unknown operator', () => false];
      const value = facts.worldstate(first);
      return {
        holds: compare(value, third),
        text: `worldstate ${first} is ${value} (needs ${symbol} ${third})`,
      };
    }
    if (type > 0 || type < TYPE.not) return { holds: false, text: `condition type ${type} needs a player` };
    const operands = type === TYPE.not ? [first] : values.filter((value) => value !== 0);
    if (operands.length === 0 || operands.some((operand) => operand >= conditionId)) {
      return { holds: false, text: `condition ${conditionId} must have operands with ids below its own` };
    }
    const verdicts = operands.map(test);
    if (type === TYPE.not) return negate(verdicts[0]);
    // The first operand that settles it is the reason; if none does, they all agree.
    return verdicts.find(({ holds }) => holds === (type === TYPE.any)) ?? verdicts[0];
  };

  return test(id);
}

const negate = ({ holds, text }: Verdict): Verdict => ({ holds: !holds, text: `not (${text})` });
const activity = (what: string, holds: boolean): Verdict => ({
  holds,
  text: `${what} is ${holds ? 'running' : 'not running'}`,
});
