// References into tables that people often do not load.
import type { RuleTable } from '../base/findings.ts';
import { ACTION_SLOTS } from '../content/behaviour/rule.ts';
import { buddyOf } from '../content/dialects/cmangos-commands.ts';
import { allSteps } from '../content/map/coverage.ts';
import { usesOfEntries } from '../content/map/entry-uses.ts';
import type { ContentRow } from '../content/rows/rows.ts';
import type { LintCheck, Linter } from './linter.ts';

const RULES = {
  'bad-condition': [
    'error',
    'A condition has a bad operator, or an operand that is not below it',
    'What depends on it is dropped too. Mend the row.',
  ],
} satisfies RuleTable;
type Lint = Linter<keyof typeof RULES>;

/** A table that answers fewer of its references than this is taken to be a fragment. */
const WHOLE_TABLE_FRACTION = 0.8;
const CONDITION = { not: -3, any: -2, all: -1, worldState: 42 };
const SUMMON_AT_POINT = 32;
const LAST_OPERATOR = 7;
const GUID_TABLES = [
  'creature_spawn_entry',
  'pool_creature',
  'game_event_creature',
  'creature_addon',
  'creature_spawn_data',
  'creature_conditional_spawn',
];

interface Use {
  id: number;
  row: ContentRow;
}

const usesIn = (rows: ContentRow[], column: string): Use[] =>
  rows.map((row) => ({ id: row.number(column), row })).filter(({ id }) => id > 0);

/** `key` is the `table.column` that the uses name. */
function checkUses(lint: Lint, noun: string, key: string, uses: Use[]): void {
  const [table, column] = key.split('.');
  const skip = (reason: string): void => lint.skip(`References to ${table}`, reason);
  const ids = new Set(uses.map(({ id }) => id));
  const missing = new Set([...ids].filter((id) => lint.rows.where(table, column, id).length === 0));
  if (missing.size === 0) return;
  if (1 - missing.size / ids.size < WHOLE_TABLE_FRACTION)
    return skip(
      `the inputs lack ${missing.size} of the ${ids.size} that are named, so that table is not whole`,
    );
  // A file that adds to a table counts on the world for the rows before its own.
  const first = lint.rows.table(table)[0].number(column);
  const earlier = [...missing].filter((id) => id < first && missing.delete(id));
  if (earlier.length > 0) skip(`the inputs start at ${first}, and ${earlier.join(', ')} may be in the world`);
  for (const { id, row } of uses) {
    // Each is reported once, at the first row that names it.
    if (missing.delete(id)) lint.report('unknown-reference', row, [id], `${row.ref} names ${noun} ${id}`);
  }
}

function operandsOf(row: ContentRow): Use[] {
  const type = row.number('type');
  const count = type === CONDITION.not ? 1 : type === CONDITION.any || type === CONDITION.all ? 4 : 0;
  return Array.from({ length: count }, (_, i) => usesIn([row], `value${i + 1}`)).flat();
}

function checkCondition(lint: Lint, row: ContentRow): void {
  const [id, operator] = [row.number('condition_entry'), row.number('value2')];
  const later = operandsOf(row).find((operand) => operand.id >= id);
  const lacksOperator = row.number('type') === CONDITION.worldState && operator > LAST_OPERATOR;
  const fault =
    (later && `its operand ${later.id} is not below it`) ||
    (lacksOperator && `there is no operator ${operator}`);
  if (fault) lint.report('bad-condition', row, [id], `condition ${id} is dropped: ${fault}`);
}

function lintReferences(lint: Lint): void {
  const { rows, definitions } = lint;
  const [groups, conditions] = [rows.table('spawn_group'), rows.table('conditions')];
  const nodes = [...definitions.paths.values()].flatMap((path) =>
    path.nodes.flatMap(({ source }) => rows.find(source) ?? []),
  );
  const entries = usesOfEntries(rows).map(({ entry, row }) => ({ id: entry, row }));
  const variables = conditions.filter((row) => row.number('type') === CONDITION.worldState);
  const scripts = nodes.some((row) => row.spells('ScriptId'))
    ? 'dbscripts_on_creature_movement'
    : 'creature_movement_scripts';
  const guids = [
    ...usesIn(rows.table('creature_movement'), 'Id'),
    ...GUID_TABLES.flatMap((table) => usesIn(rows.table(table), 'guid')),
  ];
  const steps = Object.keys(rows.stored.tables).flatMap((table) =>
    table.startsWith('dbscripts_on_') ? rows.table(table) : [],
  );
  const buddies = usesIn(
    steps.filter((row) => buddyOf(row)?.pick === 'guid'),
    'search_radius',
  );
  const relays = allSteps(definitions).flatMap(({ action, source }): Use[] => {
    const row = action.do === 'script' && action.table === 'relay' && rows.find(source);
    return row ? action.choices.flatMap(({ value: id }) => (id > 0 ? { id, row } : [])) : [];
  });
  const summonPoints = rows
    .table('creature_ai_scripts')
    .flatMap((row) =>
      ACTION_SLOTS.flatMap((slot) =>
        row.number(`action${slot}_type`) === SUMMON_AT_POINT ? usesIn([row], `action${slot}_param3`) : [],
      ),
    );
  const pathOwners = usesIn(rows.table('creature_movement_template'), 'Entry');
  const operands = conditions.flatMap(operandsOf);

  checkUses(lint, 'entry', 'creature_template.entry', [...entries, ...pathOwners]);
  checkUses(lint, 'guid', 'creature.guid', [...guids, ...buddies]);
  checkUses(lint, 'relay script', 'dbscripts_on_relay.id', relays);
  checkUses(lint, 'summon point', 'creature_ai_summons.id', summonPoints);
  checkUses(
    lint,
    'spell list',
    'creature_spell_list.Id',
    usesIn(rows.table('creature_template'), 'SpellList'),
  );
  checkUses(
    lint,
    'spawn data',
    'creature_spawn_data_template.Entry',
    usesIn(rows.table('creature_spawn_data'), 'Id'),
  );
  checkUses(lint, 'condition', 'conditions.condition_entry', [...usesIn(groups, 'WorldState'), ...operands]);
  checkUses(lint, 'expression', 'worldstate_expression.Id', usesIn(groups, 'WorldStateExpression'));
  checkUses(lint, 'string id', 'string_id.Id', usesIn(groups, 'StringId'));
  checkUses(lint, 'variable', 'worldstate_name.Id', usesIn(variables, 'value1'));
  checkUses(lint, 'script', `${scripts}.id`, usesIn(nodes, 'ScriptId'));
  checkUses(lint, 'path name', 'waypoint_path_name.PathId', usesIn(rows.table('waypoint_path'), 'PathId'));
  for (const row of conditions) checkCondition(lint, row);
}

export const REFERENCE_CHECKS: LintCheck = { rules: RULES, run: lintReferences };
