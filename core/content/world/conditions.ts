import type { RowRef } from '../../base/ids.ts';
import type { ContentRow, ContentRows } from '../rows/rows.ts';

export interface Condition {
  type: number;
  values: number[];
  negated: boolean;
  source: RowRef;
}

const readCondition = (row: ContentRow): Condition => ({
  type: row.number('type'),
  values: row.numbers('value1', 'value2', 'value3', 'value4'),
  negated: (row.number('flags') & 1) !== 0,
  source: row.ref,
});

export const readConditions = (rows: ContentRows): Map<number, Condition> =>
  new Map(rows.table('conditions').map((row) => [row.number('condition_entry'), readCondition(row)]));
