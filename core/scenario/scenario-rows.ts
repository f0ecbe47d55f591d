import type { RowRef } from '../base/ids.ts';
import type { StoredRows, StoredTable } from '../content/rows/rows.ts';
import type { Scenario } from './scenario.ts';

export const taskRef = (list: number, position: number): RowRef => `scenario_task/${list}/${position}`;
export const interventionRef = (position: number): RowRef => `scenario_intervention/${position}`;
export const teamRef = (position: number): RowRef => `scenario_team/${position}`;
export const actorRef = (position: number): RowRef => `scenario_actor/${position}`;

interface Entry {
  key: number[];
  values: object;
  line: number;
}

function asText([name, value]: [string, unknown]): [string, string] {
  return [name, typeof value === 'string' ? value : JSON.stringify(value)];
}

/** A column for each key that any entry has. */
function tableOf(file: number, keyColumns: string[], entries: Entry[]): StoredTable {
  const texts = entries.map(({ values }) => new Map(Object.entries(values).map(asText)));
  const columns = [...new Set(texts.flatMap((text) => [...text.keys()]))];
  return {
    columns: [...keyColumns, ...columns],
    key: [...keyColumns.keys()],
    rows: entries.map(({ key, line }, i) => ({
      cells: [...key, ...columns.map((name) => texts[i].get(name) ?? null)],
      created: [file, line],
    })),
  };
}

/** Adds a scenario's actors, tasks and interventions as rows, so that an event can cite one just as it cites SQL. */
export function withScenarioRows(rows: StoredRows, { file, values: scenario, lineOf }: Scenario): StoredRows {
  const listed = (list: object[], ...path: string[]): StoredTable => {
    const entries = list.map((values, i) => ({ key: [i], values, line: lineOf([...path, i]) }));
    return tableOf(rows.files.length, ['number'], entries);
  };
  const tasks = scenario.tasks.flatMap(({ run }, list) =>
    run.map((values, i) => ({ key: [list, i], values, line: lineOf(['tasks', list, 'run', i]) })),
  );
  return {
    ...rows,
    files: [...rows.files, file],
    tables: {
      ...rows.tables,
      scenario_actor: listed(scenario.actors, 'actors'),
      scenario_team: listed(scenario.skirmish?.teams ?? [], 'skirmish', 'teams'),
      scenario_task: tableOf(rows.files.length, ['list', 'number'], tasks),
      scenario_intervention: listed(scenario.interventions, 'interventions'),
      scenario_expectation: listed(scenario.expect, 'expect'),
    },
  };
}
