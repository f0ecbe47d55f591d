// The SQL that turns one version of a map's rows into another. Running it again changes nothing.
import { groupBy } from '../../base/collections.ts';
import { layoutsOf, SIDE_TABLES } from '../dialects/registry.ts';
import { literal, quotedName } from '../map/row-edits.ts';
import type { StoredRows, StoredTable } from '../rows/rows.ts';
import { type Cell, defaultOf } from '../tables/values.ts';
import type { Habits, IdKind } from './habits.ts';
import { findColumn, type Shape, shapeOf } from './table-shape.ts';

type Row = StoredTable['rows'][number];

/** By `table.column`, the kind of id that it holds, and the variables that files count those from. */
const IDS: Record<IdKind, [columns: RegExp, variables: RegExp]> = {
  guid: [
    /^creature_movement\.id$|^(?!gameobject|pool_gameobject|game_event_gameobject).*\.(master_|leader_?|member_?)?guid$/i,
    /^(C_?|NPC_?|CREATURE_?)?GUID$/i,
  ],
  group: [/^spawn_group\w*\.(linked)?id$/i, /GROUP|^SGG?UID$/i],
  path: [/^(waypoint_path\w*|spawn_group_formation|creature_addon)\.path_?id$|^waypoint_data\.id$/i, /PATH/i],
};
/** An id that is further than this from a variable's value has nothing to do with it. */
const SPAN = 10_000;
/** They are listed even where they have their default. */
const ALWAYS_LISTED =
  /^(id\d?|map|position_?.|orientation|waittime|movement_?type|spawntimesecs\w*|slotid|flags?|type)$/i;

export const asComment = (text: string): string => `-- ${text.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, ' ')}`;

class PatchWriter {
  readonly used = new Map<string, number>();

  constructor(private readonly variables: Habits['variables']) {}

  /** A path's points and a script's steps stand or fall together, as their files write them. */
  table(shape: Shape, before: Row[], after: Row[]): string[] {
    const point = Math.max(findColumn(shape, 'Point'), findColumn(shape, 'NodeId'));
    const unit =
      shape.key.length > 0 ? shape.key.filter((column) => column !== point) : [findColumn(shape, 'id')];
    const valuesIn =
      (columns: number[]) =>
      ({ cells }: Row): string =>
        columns.map((column) => cells[column]).join('/');
    const [old, now] = [groupBy(before, valuesIn(unit)), groupBy(after, valuesIn(unit))];
    const differing = (a: Row, b: Row): number[] =>
      b.cells.flatMap((cell, i) => (cell === (a.cells[i] ?? null) ? [] : i));
    const [deleted, inserted, updates]: [Row[], Row[], string[]] = [[], [], []];
    for (const id of new Set([...old.keys(), ...now.keys()])) {
      const [was = [], is = []] = [old.get(id), now.get(id)];
      const changed = was.length === is.length ? is.map((row, i) => differing(was[i], row)) : undefined;
      if (changed?.every(({ length }) => length === 0)) continue;
      if (changed && shape.key.length > 0 && !changed.flat().some((column) => shape.key.includes(column)))
        updates.push(
          ...is.flatMap((row, i) => (changed[i].length > 0 ? this.update(shape, row, changed[i]) : [])),
        );
      else {
        // Only a part of a side table is read, so a row that looks new may well be there, with more in it.
        if (is.length === 0 || !SIDE_TABLES.includes(shape.name)) deleted.push(is[0] ?? was[0]);
        inserted.push(...is);
      }
    }
    return [...this.deletes(shape, deleted, unit), ...this.insert(shape, inserted), ...updates];
  }

  private value({ name, columns }: Shape, column: number, cell: Cell): string {
    const [, names] =
      Object.values(IDS).find(([holds]) => holds.test(`${name}.${columns[column].name}`)) ?? [];
    const [nearest] = Object.entries(this.variables)
      .filter(
        ([variable, base]) =>
          names?.test(variable) && typeof cell === 'number' && base > 0 && cell >= base && cell < base + SPAN,
      )
      .sort(([, a], [, b]) => b - a);
    if (!nearest) return literal(cell);
    this.used.set(...nearest);
    return `@${nearest[0]}+${Number(cell) - nearest[1]}`;
  }

  private pairs(shape: Shape, { cells }: Row, columns: number[]): string[] {
    return columns.map(
      (column) => `${quotedName(shape.columns[column].name)} = ${this.value(shape, column, cells[column])}`,
    );
  }

  private update(shape: Shape, row: Row, columns: number[]): string {
    return `UPDATE ${quotedName(shape.name)} SET ${this.pairs(shape, row, columns).join(', ')} WHERE ${this.pairs(shape, row, shape.key).join(' AND ')};`;
  }

  private deletes(shape: Shape, rows: Row[], unit: number[]): string[] {
    const [leading, last] = [unit.slice(0, -1), unit[unit.length - 1]];
    return [...groupBy(rows, (row) => this.pairs(shape, row, leading).join(' AND '))].map(([shared, own]) => {
      const list = own.map(({ cells }) => this.value(shape, last, cells[last])).join(', ');
      const test = `${quotedName(shape.columns[last].name)} ${own.length > 1 ? `IN (${list})` : `= ${list}`}`;
      return `DELETE FROM ${quotedName(shape.name)} WHERE ${shared && `${shared} AND `}${test};`;
    });
  }

  /** A column that all rows leave at its default is left out, since older servers may not have it. */
  private insert(shape: Shape, rows: Row[]): string[] {
    if (rows.length === 0) return [];
    const listed = shape.columns.flatMap((column, i) => {
      const isNeeded =
        column.default === undefined || shape.key.includes(i) || ALWAYS_LISTED.test(column.name);
      return rows.some(({ cells }) => cells[i] !== defaultOf(column) || (isNeeded && cells[i] !== null))
        ? i
        : [];
    });
    const names = listed.map((column) => quotedName(shape.columns[column].name));
    const end = SIDE_TABLES.includes(shape.name)
      ? ` ON DUPLICATE KEY UPDATE ${names.map((name) => `${name} = VALUES(${name})`).join(', ')};`
      : ';';
    const spell = (column: number, cell: Cell): string =>
      cell === null && shape.columns[column].type.kind === 'unknown'
        ? 'DEFAULT'
        : this.value(shape, column, cell);
    return [
      `INSERT INTO ${quotedName(shape.name)} (${names.join(', ')}) VALUES`,
      ...rows.map(({ cells, comment }, i) => {
        const line = `(${listed.map((column) => spell(column, cells[column])).join(', ')})${i < rows.length - 1 ? ',' : end}`;
        return comment ? `${line} ${asComment(comment)}` : line;
      }),
    ];
  }
}

/** Empty if they are the same. */
export function patchSql(before: StoredRows, after: StoredRows): string {
  const writer = new PatchWriter(before.habits?.variables ?? {});
  const blocks = [...new Set([...Object.keys(before.tables), ...Object.keys(after.tables)])]
    .filter((name) => layoutsOf(name).length > 0 && before.tables[name] !== after.tables[name])
    .sort()
    .map((name) =>
      writer.table(
        shapeOf(after.tables[name] ? after : before, name),
        before.tables[name]?.rows ?? [],
        after.tables[name]?.rows ?? [],
      ),
    );
  const variables = [...writer.used].map(([name, value]) => `SET @${name} := ${value};`);
  return [variables, ...blocks]
    .flatMap((lines) => (lines.length > 0 ? `${lines.join('\n')}\n` : []))
    .join('\n');
}
