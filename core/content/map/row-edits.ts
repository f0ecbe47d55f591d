// Changes one row of a run's content, and says the same in SQL.
import { InputError } from '../../base/errors.ts';
import type { RowRef } from '../../base/ids.ts';
import { didYouMean, toUtf8 } from '../../base/text.ts';
import { layoutsOf } from '../dialects/registry.ts';
import { ContentRows, plainName, type RowChanges, type SourceRow, type StoredRows } from '../rows/rows.ts';
import { type Cell, sameName, StatementError, toCell, toDisplayCell } from '../tables/values.ts';

/** Rows that stand for a scenario's lines, or for Lua's, are not. */
export const isEditable = (table: string): boolean => layoutsOf(table).length > 0;

/** As the column would store it. A column that we have no layout for keeps its kind of value. */
function cellFor(table: string, name: string, value: Cell, old: Cell): Cell {
  const column = layoutsOf(table)
    .flatMap(({ columns }) => columns)
    .find((each) => sameName(each.name, name));
  if (column) return toDisplayCell(toCell(value, column), column);
  if (typeof old === 'string' && value !== null) return String(value);
  return typeof old === 'number'
    ? toCell(value, { name, nullable: true, type: { kind: 'real', single: false } })
    : value;
}

/** The rows with one of them changed. The others are shared, not copied. */
export function withRowChanged(rows: StoredRows, ref: RowRef, changes: RowChanges): StoredRows {
  const [name] = ref.split('/');
  const table = Object.hasOwn(rows.tables, name) && isEditable(name) ? rows.tables[name] : undefined;
  const row = table && new ContentRows({ ...rows, tables: { [name]: table } }).find(ref);
  if (!table || !row) throw new InputError(`the run has no content row ${ref}`);
  const stored = table.rows[row.ordinal];
  const cells = [...stored.cells];
  for (const [given, value] of Object.entries(changes)) {
    const column = table.columns.map(plainName).indexOf(plainName(given));
    if (column < 0) throw new InputError(`${name} has no column ${given}${didYouMean(given, table.columns)}`);
    if (table.key.includes(column))
      throw new InputError(`${given} is part of the key of ${name}. Change it in the SQL`);
    try {
      cells[column] = cellFor(name, table.columns[column], value, cells[column]);
    } catch (error) {
      throw error instanceof StatementError ? new InputError(`${ref}: ${error.message}`) : error;
    }
  }
  const changed = table.rows.map((each) => (each === stored ? { ...stored, cells } : each));
  return { ...rows, tables: { ...rows.tables, [name]: { ...table, rows: changed } } };
}

export const quotedName = (name: string): string => `\`${name.replaceAll('`', '``')}\``;

/** Text that could be read in two ways, depending on the server's sql_mode, is written in hexadecimal. */
export function literal(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? 'NULL');
  if (!/[\\\p{Cc}]/u.test(cell)) return `'${cell.replaceAll("'", "''")}'`;
  return `X'${[...toUtf8(cell)].map((byte) => byte.toString(16).padStart(2, '0')).join('')}'`;
}

type Field = SourceRow['fields'][number];

/** A FLOAT equals no decimal exactly, but lies well within this of the one that it is shown as. */
const FLOAT_TOLERANCE = 0.01;

const pair = ({ name, value }: Field): string => `${quotedName(name)} = ${literal(value)}`;

/** A test that the field passes, and none of the other values. */
function testAgainst(field: Field, others: Cell[]): string {
  const { name, value } = field;
  if (value === null) return `${quotedName(name)} IS NULL`;
  if (typeof value === 'string') return pair(field);
  const gaps = others.map((other) => Math.abs(Number(other) - value) / 2);
  return `ABS(${quotedName(name)} - ${value}) < ${Number(Math.min(FLOAT_TOLERANCE, ...gaps).toPrecision(2))}`;
}

/** For a table without a key: the row's whole numbers, and whatever else it takes to tell it from the rows that share those. */
function testsFor({ ref, table, fields }: SourceRow, versions: ContentRows[]): string[] {
  const isWhole = ({ value }: Field): boolean => Number.isInteger(value);
  let rivals = versions
    .flatMap((rows) => rows.where(table, fields[0].name, Number(fields[0].value)))
    .filter((row) => row.ref !== ref)
    .map((row) => row.describe().fields.map(({ value }) => value))
    .filter((cells) => fields.every((field, i) => !isWhole(field) || cells[i] === field.value));
  const tests = fields.filter(isWhole).map(pair);
  fields.forEach((field, i) => {
    const differing = rivals.map((cells) => cells[i]).filter((cell) => cell !== field.value);
    if (differing.length > 0) tests.push(testAgainst(field, differing));
    rivals = rivals.filter((cells) => cells[i] === field.value);
  });
  return tests;
}

/** The UPDATE that does to a row what edits have, if any have. */
export function updateStatement(original: ContentRows, edited: ContentRows, ref: RowRef): string | undefined {
  const [before, after] = [original, edited].map((rows) => rows.find(ref)?.describe());
  if (!before || !after || !isEditable(before.table)) return undefined;
  const changed = after.fields.filter(({ value }, i) => value !== before.fields[i].value);
  if (changed.length === 0) return undefined;
  const keyed = before.fields.filter(({ name }) => before.key.includes(name)).map(pair);
  // Rows that are alike in everything can stand for each other.
  const where =
    keyed.length > 0 ? keyed.join(' AND ') : `${testsFor(before, [original, edited]).join(' AND ')} LIMIT 1`;
  return `UPDATE ${quotedName(before.table)} SET ${changed.map(pair).join(', ')} WHERE ${where};`;
}
