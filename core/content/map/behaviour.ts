import { groupBy } from '../../base/collections.ts';
import type { Step } from '../behaviour/action.ts';
import type { Rule, SpellSlot } from '../behaviour/rule.ts';
import { scriptKey, starterOf } from '../behaviour/script-keys.ts';
import { SCRIPT_DIALECTS, scriptDialectOf } from '../dialects/registry.ts';
import type { ContentRow, ContentRows } from '../rows/rows.ts';
import { isScriptTable } from './script-references.ts';

/** All that content tells creatures to do, beyond moving. */
export interface Behaviour {
  /** Each script's steps, in the order that they run. */
  scripts: Map<string, Step[]>;
  /** By entry, or by guid as a negative number. */
  rules: Map<number, Rule[]>;
  spellLists: Map<number, SpellSlot[]>;
}

function readScripts(rows: ContentRows, table: string): [string, Step[]][] {
  const dialect = scriptDialectOf(table, true);
  const inOrder = rows
    .table(table)
    .filter((row) => row.has('command'))
    .sort((a, b) => a.number('delay') - b.number('delay') || a.number('priority') - b.number('priority'));
  const keyOf = (row: ContentRow): string =>
    scriptKey(dialect?.starterOf?.(row) ?? starterOf(table), row.number('id'));
  return [...groupBy(inOrder, keyOf)].map(([key, steps]) => [
    key,
    steps.flatMap((row) => dialect?.readStep(row, rows) ?? []),
  ]);
}

export function readBehaviour(rows: ContentRows): Behaviour {
  const tables = Object.keys(rows.stored.tables).filter(isScriptTable);
  const scripts = new Map([
    ...tables.flatMap((table) => readScripts(rows, table)),
    ...SCRIPT_DIALECTS.flatMap(({ readOtherScripts }) => readOtherScripts?.(rows) ?? []),
  ]);
  const rules = SCRIPT_DIALECTS.flatMap(({ readRules }) => readRules(rows, scripts));
  return {
    scripts,
    rules: groupBy(rules, ({ owner }) => owner),
    spellLists: new Map(SCRIPT_DIALECTS.flatMap(({ readSpellLists }) => readSpellLists?.(rows) ?? [])),
  };
}
