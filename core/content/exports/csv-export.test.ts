import { expect, test } from 'vitest';
import { readCsvExport } from './csv-export.ts';

const cellsIn = (text) => readCsvExport(text, 'spawn_group.csv').rows.map(({ cells }) => cells);

test('spaces after separators are dropped only when the header has them too', () => {
  expect(cellsIn('Id, Name, Type, MaxCount\n1, Camp, 0, 2\n')).toEqual([['1', 'Camp', '0', '2']]);
  expect(cellsIn('Id,Name,Type,MaxCount\n1, Camp,0,2\n')).toEqual([['1', ' Camp', '0', '2']]);
});
