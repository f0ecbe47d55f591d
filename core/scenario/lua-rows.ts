// A scenario's Lua goes into the recording as rows, a line each. An event can then cite a line as it cites SQL.
import { groupBy } from '../base/collections.ts';
import type { RowRef } from '../base/events.ts';
import type { ContentRows, StoredRows } from '../content/world/rows.ts';

export interface LuaFile {
  role: 'units' | 'generic' | 'mod' | 'versions';
  /** Relative to the scenario, with forward slashes. */
  name: string;
  text: string;
}

export const luaRef = (name: string, line: number): RowRef => `lua/${name}/${line}`;

/** `path` is where the file was read from. */
export function withLuaRows(rows: StoredRows, files: (LuaFile & { path: string })[]): StoredRows {
  if (files.length === 0) return rows;
  const lines = files.flatMap(({ role, name, text }, i) =>
    text.split('\n').map((line, at) => ({
      cells: [name, at + 1, role, line],
      created: [rows.files.length + i, at + 1] satisfies [number, number],
    })),
  );
  return {
    files: [...rows.files, ...files.map(({ path }) => path)],
    tables: { ...rows.tables, lua: { columns: ['file', 'line', 'role', 'text'], key: [0, 1], rows: lines } },
  };
}

export function luaFilesIn(rows: ContentRows): LuaFile[] {
  return [...groupBy(rows.table('lua'), (row) => row.text('file'))].map(([name, lines]) => ({
    role: lines[0].text('role') as LuaFile['role'],
    name,
    text: lines.map((line) => line.text('text')).join('\n'),
  }));
}
