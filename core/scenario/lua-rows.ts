// A scenario's Lua goes into the recording as rows, a line each. An event can then cite a line as it cites SQL.

import { groupBy } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';
import type { RowRef } from '../base/ids.ts';
import { didYouMean } from '../base/text.ts';
import type { ContentRows, StoredRows, StoredTable } from '../content/rows/rows.ts';
import type { Cell } from '../content/tables/values.ts';

export interface LuaFile {
  role: 'units' | 'generic' | 'mod' | 'versions';
  /** Relative to the scenario, with forward slashes. */
  name: string;
  text: string;
}

export const luaRef = (name: string, line: number): RowRef => `lua/${name}/${line}`;

/** `file` is an index into the rows' files. */
const rowsOf = (lines: string[], name: string, role: Cell, file: number): StoredTable['rows'] =>
  lines.map((line, at) => ({ cells: [name, at + 1, role, line], created: [file, at + 1] }));

/** `path` is where the file was read from. */
export function withLuaRows(rows: StoredRows, files: (LuaFile & { path: string })[]): StoredRows {
  if (files.length === 0) return rows;
  const lines = files.flatMap(({ role, name, text }, i) =>
    rowsOf(text.split('\n'), name, role, rows.files.length + i),
  );
  return {
    ...rows,
    files: [...rows.files, ...files.map(({ path }) => path)],
    tables: { ...rows.tables, lua: { columns: ['file', 'line', 'role', 'text'], key: [0, 1], rows: lines } },
  };
}

/** The rows with one module's source replaced. */
export function withModuleChanged(rows: StoredRows, name: string, text: string): StoredRows {
  const table = rows.tables.lua;
  const modules = (table?.rows ?? []).filter(({ cells: [, , role] }) => role === 'generic' || role === 'mod');
  const first = modules.find(({ cells: [file] }) => file === name);
  if (!first)
    throw new InputError(
      `the run has no module ${name}${didYouMean(name, new Set(modules.map(({ cells }) => String(cells[0]))))}`,
    );
  const lines = rowsOf(text.split(/\r\n?|\n/), name, first.cells[2], first.created[0]);
  const changed = table.rows.flatMap((row) => (row === first ? lines : row.cells[0] === name ? [] : row));
  return { ...rows, tables: { ...rows.tables, lua: { ...table, rows: changed } } };
}

export function luaFilesIn(rows: ContentRows): LuaFile[] {
  return [...groupBy(rows.table('lua'), (row) => row.text('file'))].map(([name, lines]) => ({
    role: lines[0].text('role') as LuaFile['role'],
    name,
    text: lines.map((line) => line.text('text')).join('\n'),
  }));
}
