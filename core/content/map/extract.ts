import { getOrAdd } from '../../base/collections.ts';
import type { SubjectId } from '../../base/ids.ts';
import { ACTION_SLOTS } from '../behaviour/rule.ts';
import { DIALECTS } from '../dialects/registry.ts';
import { SIMULATION_REVISION } from '../rows/revision.ts';
import type { StoredRows } from '../rows/rows.ts';
import type { Database } from '../sql/database.ts';
import type { Origin, ReadColumn, Row, Table } from '../tables/table.ts';
import { toDisplayCell } from '../tables/values.ts';
import { TEMPLATE_PATH_FACTOR } from '../world/paths.ts';
import { entriesMadeBy, isScriptTable, pathsNamedBy, spellListsNamedBy } from './script-references.ts';

/** How many creatures each map spawns, in map order. */
export function spawnsByMap(database: Database): Map<number, number> {
  const counts = new Map<number, number>();
  const table = database.find('creature');
  const column = table?.columnIndex('map') ?? -1;
  for (const { cells } of table?.rows ?? []) {
    const map = Number(cells[column] ?? 0);
    counts.set(map, (counts.get(map) ?? 0) + 1);
  }
  return new Map([...counts].sort(([a], [b]) => a - b));
}

type Test = (value: ReadColumn) => boolean;

/** Narrows tables one after another, so that each choice can build on the rows already chosen. */
class Narrowing {
  readonly kept = new Map<string, Row[]>();

  constructor(private readonly database: Database) {}

  keep(name: string, test: Test): void {
    this.kept.set(name, this.filter(name, test));
  }

  /** Keeps the rows whose column holds one of the values. */
  keepIn(name: string, column: string, values: Set<number>): void {
    this.keep(name, (value) => values.has(value(column)));
  }

  keptValues(name: string, ...columns: string[]): number[] {
    return columns.flatMap((column) => this.valuesOf(name, column, this.kept.get(name) ?? []));
  }

  /** What the kept rows give, or all rows of a table that has not been narrowed. */
  collect(name: string, read: (value: ReadColumn) => number[]): number[] {
    const table = this.database.find(name);
    return table ? (this.kept.get(name) ?? [...table.rows]).flatMap((row) => read(table.readerOf(row))) : [];
  }

  /** A column's values among all of the table's rows that pass the test. */
  valuesWhere(name: string, column: string, test: Test): Set<number> {
    return new Set(this.valuesOf(name, column, this.filter(name, test)));
  }

  private valuesOf(name: string, column: string, rows: Row[]): number[] {
    const index = this.database.find(name)?.columnIndex(column) ?? -1;
    return index < 0 ? [] : rows.map(({ cells }) => Number(cells[index]));
  }

  private filter(name: string, test: Test): Row[] {
    const table = this.database.find(name);
    return table ? [...table.rows].filter((row) => test(table.readerOf(row))) : [];
  }
}

/** CMaNGOS's `creature_ai_scripts` holds events. VMaNGOS's holds the scripts that its events name. */
function keepEvents(rows: Narrowing, entries: Set<number>): void {
  const owners = new Set([...entries, ...rows.keptValues('creature', 'guid').map((guid) => -guid)]);
  rows.keepIn('creature_ai_events', 'creature_id', owners);
  const scripts = new Set(
    rows.keptValues('creature_ai_events', ...ACTION_SLOTS.map((slot) => `action${slot}_script`)),
  );
  rows.keep('creature_ai_scripts', (value) =>
    value('creature_id') === 0 ? scripts.has(value('id')) : owners.has(value('creature_id')),
  );
}

/** Other servers have addons too, with no paths in them. */
function keepTrinityRows(rows: Narrowing, entries: Set<number>): void {
  const guids = new Set(rows.keptValues('creature', 'guid'));
  const hasPath: Test = (value) => value('path_id') + value('PathId') > 0;
  rows.keep('creature_addon', (value) => hasPath(value) && guids.has(value('guid')));
  rows.keep('creature_template_addon', (value) => hasPath(value) && entries.has(value('entry')));
  const paths = ['creature_addon', 'creature_template_addon'].flatMap((name) =>
    rows.keptValues(name, 'path_id', 'PathId'),
  );
  rows.keepIn('waypoint_data', 'id', new Set(paths));
  rows.keepIn('waypoint_path_node', 'PathId', new Set(paths));
  rows.keep(
    'smart_scripts',
    (value) =>
      value('source_type') === 0 && (entries.has(value('entryorguid')) || guids.has(-value('entryorguid'))),
  );
}

/**
 * Everything that a run on one map can reach. A run reads only this, so its recording can repeat it. `only` narrows its spawns.
 * Rows that point at nothing are kept, so that they can be reported. Only other maps' rows are left out.
 */
export function extractMap(
  database: Database,
  map: number,
  otherEntries: readonly number[],
  only?: ReadonlySet<SubjectId>,
  knownFiles?: string[],
): StoredRows {
  const rows = new Narrowing(database);
  rows.keepIn('creature_linking_template', 'map', new Set([map]));
  const [creaturesElsewhere, objectsElsewhere] = ['creature', 'gameobject'].map((name) => {
    const isHere: Test = (value) => value('map') === map && (only?.has(`${name}:${value('guid')}`) ?? true);
    rows.keep(name, isHere);
    return rows.valuesWhere(name, 'guid', (value) => !isHere(value));
  });
  const leaveOut = (guids: Set<number>, column: string, ...names: string[]): void => {
    for (const name of names) rows.keep(name, (value) => !guids.has(value(column)));
  };
  leaveOut(creaturesElsewhere, 'guid', 'creature_spawn_entry', 'creature_linking');
  leaveOut(creaturesElsewhere, 'guid', 'pool_creature', 'game_event_creature');
  leaveOut(creaturesElsewhere, 'guid', 'creature_spawn_data', 'creature_conditional_spawn');
  leaveOut(creaturesElsewhere, 'leaderGUID', 'creature_formations');
  leaveOut(creaturesElsewhere, 'Id', 'creature_movement');
  leaveOut(creaturesElsewhere, 'leader_guid', 'creature_groups', 'creature_groups_entry_limit');
  leaveOut(objectsElsewhere, 'guid', 'gameobject_spawn_entry', 'pool_gameobject', 'game_event_gameobject');

  // A group runs on its first member's map.
  const objectGroups = rows.valuesWhere('spawn_group', 'Id', (value) => value('Type') === 1);
  const firstMembers = new Map<number, number>();
  rows.keep('spawn_group_spawn', (value) => {
    firstMembers.set(value('Id'), Math.min(value('Guid'), firstMembers.get(value('Id')) ?? Infinity));
    return true;
  });
  const isElsewhere = (group: number): boolean =>
    (objectGroups.has(group) ? objectsElsewhere : creaturesElsewhere).has(firstMembers.get(group) ?? -1);
  for (const suffix of ['', '_spawn', '_entry', '_formation', '_linked_group', '_squad']) {
    rows.keep(`spawn_group${suffix}`, (value) => !isElsewhere(value('Id')));
  }

  const entries = new Set([
    ...otherEntries,
    ...rows.keptValues('creature', 'id', 'id1', 'id2', 'id3', 'id4', 'id5'),
    ...rows.keptValues('creature_conditional_spawn', 'EntryAlliance'),
    ...['creature_spawn_entry', 'spawn_group_entry', 'spawn_group_squad'].flatMap((name) =>
      rows.keptValues(name, 'entry'),
    ),
  ]);
  const scriptTables = database
    .modelledTables()
    .map(({ name }) => name)
    .filter(isScriptTable);
  // A summoned creature has events of its own, which can summon in turn.
  for (let known = -1; known < entries.size;) {
    known = entries.size;
    keepEvents(rows, entries);
    for (const name of scriptTables)
      for (const entry of rows.collect(name, (value) => entriesMadeBy(name, value))) entries.add(entry);
  }
  rows.keepIn('creature_template', 'entry', entries);
  rows.keepIn(
    'creature_model_info',
    'modelid',
    new Set(rows.keptValues('creature_template', 'DisplayId1', 'ModelId1')),
  );
  const spellLists = new Set([
    ...rows.keptValues('creature_template', 'spell_list_id', 'SpellList'),
    ...scriptTables.flatMap((name) => rows.collect(name, spellListsNamedBy)),
  ]);
  rows.keepIn('creature_spells', 'entry', spellLists);
  for (const name of ['creature_spell_list', 'creature_spell_list_entry'])
    rows.keepIn(name, 'Id', spellLists);
  rows.keepIn('creature_spawn_data_template', 'Entry', new Set(rows.keptValues('creature_spawn_data', 'Id')));
  rows.keepIn('creature_movement_template', 'entry', entries);
  keepTrinityRows(rows, entries);
  const paths = new Set([
    ...rows.keptValues('spawn_group_formation', 'PathId'),
    ...scriptTables.flatMap((name) => rows.collect(name, pathsNamedBy)),
    ...[...entries].map((entry) => entry * TEMPLATE_PATH_FACTOR),
  ]);
  rows.keepIn('waypoint_path', 'PathId', paths);
  rows.keepIn('waypoint_path_name', 'PathId', paths);
  const detours = ['creature_movement', 'creature_movement_template'].flatMap((name) =>
    rows.keptValues(name, 'path_id'),
  );
  rows.keepIn('creature_movement_special', 'id', new Set(detours));
  return storeRows(database, rows.kept, knownFiles);
}

export const extractAll = (database: Database): StoredRows => storeRows(database, new Map());

/** Scripts, events and spell lists, whichever map they are for. */
export function extractBehaviour(database: Database): StoredRows {
  const others = database.modelledTables().filter(({ name }) => !/script|^creature_(ai_|spell)/.test(name));
  return storeRows(database, new Map(others.map(({ name }) => [name, []])));
}

/** A table that `narrowed` does not name is stored whole. */
function storeRows(database: Database, narrowed: Map<string, Row[]>, knownFiles: string[] = []): StoredRows {
  const files = new Map(knownFiles.map((file, i) => [file, i]));
  const storeOrigin = ({ file, line }: Origin): [number, number] => [
    getOrAdd(files, file, () => files.size),
    line,
  ];
  const storeRow = (table: Table, { cells, created, changed, comment }: Row) => ({
    cells: cells.map((cell, i) => toDisplayCell(cell, table.columns[i])),
    created: storeOrigin(created),
    changed: changed && storeOrigin(changed),
    comment,
  });

  const tables: StoredRows['tables'] = {};
  for (const table of database.modelledTables()) {
    const rows = (narrowed.get(table.name) ?? [...table.rows]).sort((a, b) => table.compareKeys(a, b));
    const isNamesake = DIALECTS.some(
      ({ namesakes }) => table.columnIndex(namesakes?.[table.name] ?? '') >= 0,
    );
    if (rows.length === 0 || isNamesake) continue;
    tables[table.name] = {
      columns: table.columns.map(({ name }) => name),
      key: table.keyColumns,
      rows: rows.map((row) => storeRow(table, row)),
    };
  }
  return { revision: SIMULATION_REVISION, files: [...files.keys()], tables };
}
