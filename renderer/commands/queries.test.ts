import { expect, test } from 'vitest';
import { coordinatesIn, subjectIn } from './queries.ts';

test.for([
  '1882.9 -1299.3 48.4',
  '.go xyz 1882.9 -1299.3 48.4 209',
  '(1882.9, -1299.3, 48.4)',
  'x: 1882.9 y: -1299.3 z: 48.4 orientation: 3.1',
  'x 1882.90   y -1299.30   z 48.40',
])('%s is a place', (query) => expect(coordinatesIn(query)).toEqual([1882.9, -1299.3, 48.4]));

test.for(['', '42', 'x 42', 'wolf 42', 'guid 42', 'box 1 2'])('"%s" is no place', (query) =>
  expect(coordinatesIn(query)).toBeUndefined(),
);

test('the words before a number are dropped, and a name is left alone', () => {
  const queries = ['.go creature 42', 'guid: 42', 'entry 42', 'creature of the deep'];
  expect(queries.map(subjectIn)).toEqual(['42', '42', '42', 'creature of the deep']);
});
