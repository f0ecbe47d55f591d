import type { RowRef } from '../base/events.ts';
import type { StoredRows } from '../content/world/rows.ts';
import type { Scenario } from './scenario.ts';

const TABLE = 'scenario_task';

export const taskRef = (list: number, position: number): RowRef => `${TABLE}/${list}/${position}`;

/** Adds a scenario's tasks as rows, so that a decision can cite one just as it cites SQL. */
export function withTaskRows(rows: StoredRows, scenario: Scenario): StoredRows {
  const file = rows.files.length;
  const taskRows = scenario.values.tasks.flatMap(({ guid, entry, run }, list) =>
    run.map(({ task, priority, ...options }, position) => ({
      cells: [list, position, guid ?? null, entry ?? null, task, priority, JSON.stringify(options)],
      created: [file, scenario.lineOf(['tasks', list, 'run', position])] satisfies [number, number],
    })),
  );
  const columns = ['list', 'position', 'guid', 'entry', 'task', 'priority', 'options'];
  return {
    files: [...rows.files, scenario.file],
    tables: { ...rows.tables, [TABLE]: { columns, key: [0, 1], rows: taskRows } },
  };
}
