// What is known of a stored table's columns, even of one that has no rows yet.
import { InputError } from '../../base/errors.ts';
import { didYouMean } from '../../base/text.ts';
import type { Dialect } from '../dialects/dialect.ts';
import { DIALECTS, layoutsOf } from '../dialects/registry.ts';
import { plainName, type StoredRows } from '../rows/rows.ts';
import type { Layout } from '../tables/layouts.ts';
import {
  type Cell,
  type Column,
  sameName,
  StatementError,
  toCell,
  toDisplayCell,
  undeclaredColumn,
} from '../tables/values.ts';

export interface Shape {
  name: string;
  columns: Column[];
  key: number[];
}

/** The columns in common count for a layout, and the others against it. */
function fitOf({ columns }: Layout, names: string[]): number {
  const shared = columns.filter((column) => names.some((name) => sameName(name, column.name))).length;
  return shared / (columns.length + names.length - shared);
}

const best = <Item>(items: Item[], score: (item: Item) => number): Item | undefined =>
  items.toSorted((a, b) => score(b) - score(a))[0];

/** By its spawns. */
export const dialectOf = ({ tables }: StoredRows): Dialect =>
  best(DIALECTS, ({ layouts }) =>
    Math.max(-1, ...(layouts.creature ?? []).map((each) => fitOf(each, tables.creature?.columns ?? []))),
  ) ?? DIALECTS[0];

/** Our layouts list only the key of some tables, which then take the `wanted` columns. */
export function shapeOf(rows: StoredRows, name: string, wanted: string[] = []): Shape {
  const [stored, layouts] = [
    Object.hasOwn(rows.tables, name) ? rows.tables[name] : undefined,
    layoutsOf(name),
  ];
  const layout = stored
    ? best(layouts, (each) => fitOf(each, stored.columns))
    : (dialectOf(rows).layouts[name] ?? layouts)[0];
  if (!layout || layouts.length === 0)
    throw new InputError(`Spoor models no table ${name}, so it cannot change one`);
  const own = stored?.columns ?? layout.columns.map((column) => column.name);
  const more =
    layout.certainty === 'open'
      ? wanted.filter((each) => !own.some((other) => plainName(other) === plainName(each)))
      : [];
  const columns = [...own, ...new Set(more)].map((each) => ({
    ...(layout.columns.find((column) => sameName(column.name, each)) ?? undeclaredColumn(each)),
    name: each,
  }));
  return { name, columns, key: stored?.key ?? layout.primaryKey.map((each) => own.indexOf(each)) };
}

export const findColumn = ({ columns }: Shape, name: string): number =>
  columns.findIndex((column) => plainName(column.name) === plainName(name));

export function columnIn(shape: Shape, name: string): number {
  const index = findColumn(shape, name);
  if (index >= 0) return index;
  throw new InputError(
    `${shape.name} has no column ${name}${didYouMean(
      name,
      shape.columns.map((column) => column.name),
    )}`,
  );
}

/** As the column would store it. One that we have no layout for keeps the kind of its `old` value. */
export function cellFor(column: Column, value: Cell, old: Cell = null): Cell {
  const type: Column['type'] =
    column.type.kind !== 'unknown' || old === null
      ? column.type
      : typeof old === 'string'
        ? { kind: 'text' }
        : { kind: 'real', single: false };
  try {
    return toDisplayCell(toCell(value, { ...column, type }), column);
  } catch (error) {
    throw error instanceof StatementError ? new InputError(error.message) : error;
  }
}
