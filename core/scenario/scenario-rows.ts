import type { RowRef } from '../base/events.ts';
import type { Cell } from '../content/tables/values.ts';
import type { StoredRows, StoredTable } from '../content/world/rows.ts';
import type { Scenario } from './scenario.ts';

export const taskRef = (list: number, position: number): RowRef => `scenario_task/${list}/${position}`;
export const interventionRef = (position: number): RowRef => `scenario_intervention/${position}`;

/** Adds a scenario's tasks and interventions as rows, so that an event can cite one just as it cites SQL. */
export function withScenarioRows(rows: StoredRows, scenario: Scenario): StoredRows {
  const { tasks, interventions } = scenario.values;
  const row = (cells: Cell[], ...path: PropertyKey[]): StoredTable['rows'][number] => ({
    cells,
    created: [rows.files.length, scenario.lineOf(path)],
  });
  const taskRows = tasks.flatMap(({ guid = null, entry = null, run }, list) =>
    run.map(({ task, priority, ...options }, position) =>
      row(
        [list, position, guid, entry, task, priority, JSON.stringify(options)],
        'tasks',
        list,
        'run',
        position,
      ),
    ),
  );
  return {
    files: [...rows.files, scenario.file],
    tables: {
      ...rows.tables,
      scenario_task: {
        columns: ['list', 'position', 'guid', 'entry', 'task', 'priority', 'options'],
        key: [0, 1],
        rows: taskRows,
      },
      scenario_intervention: {
        columns: ['position', 'at', 'action'],
        key: [0],
        rows: interventions.map(({ at, ...action }, position) =>
          row([position, at, JSON.stringify(action)], 'interventions', position),
        ),
      },
    },
  };
}
