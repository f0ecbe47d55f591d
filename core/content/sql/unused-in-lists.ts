import { layoutsOf } from '../tables/layouts.ts';
import { conjuncts, dependsOnlyOn, evaluate } from './evaluate.ts';
import { ValueSet } from './functions.ts';
import type { Match, Scope } from './scope.ts';
import type { RowSearch } from './syntax.ts';

const MAX_NAMED = 10;

/** For each `column IN (…)`, the numbers in it that no match has, such as "row of creature with guid 7". */
export function unusedInLists({ where, limit }: RowSearch, matches: Match[], scope: Scope): string[] {
  if (limit) return [];
  return conjuncts(where).flatMap((test) => {
    const [subject, ...list] = test.kind === 'call' && test.name === 'IN' ? test.args : [];
    if (subject?.kind !== 'column' || !list.every((each) => dependsOnlyOn(each, scope, []))) return [];
    const { binding, column } = scope.resolve(subject);
    if (layoutsOf(binding.table.name).length === 0) return [];
    const position = scope.bindings.indexOf(binding);
    const found = new ValueSet(matches.flatMap((match) => match[position]?.cells[column] ?? []));
    const unused = list
      .map((each) => evaluate(each, scope))
      .filter((value) => typeof value === 'number' && !found.test(value));
    const named = `${unused.slice(0, MAX_NAMED).join(', ')}${unused.length > MAX_NAMED ? ' and more' : ''}`;
    return unused.length > 0 ? `row of ${binding.table.name} with ${subject.name} ${named}` : [];
  });
}
