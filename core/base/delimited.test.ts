import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { delimitedLine, DelimitedReader } from './delimited.ts';

function read(text: string) {
  const reader = new DelimitedReader('a.csv', (keys) => keys.includes('id'), 'id');
  const rows = text.split(/\r\n?|\n/).flatMap((line, i) => reader.take(line, i + 1) ?? []);
  return { header: reader.end(), rows, reader };
}

function numbersOf(text: string): (number | undefined)[] {
  const { rows, reader } = read(text);
  const numbers = rows.map(({ cells, line }) => reader.number(cells[1], line));
  reader.end();
  return numbers;
}

describe('delimited text', () => {
  it.each([
    'id,x\n1,1.5\n2,-2000.25\n',
    'ID;X\r\n1;1,5\r\n2;-2.000,25\r\n',
    'id\tx\n1\t1,5\n2\t-2 000,25',
    'sep=;\nid;x;;\n1;1.5;;\n;;;\n2;-2000.25;;',
    'Spawns, by id and place\n\n"id","x"\n1,"1,5"\n\n2,"-2000,25"',
  ])('reads %j', (text) => expect(numbersOf(text)).toEqual([1.5, -2000.25]));

  it('numbers rows by the line on which they start', () => {
    const { header, rows } = read('Title\nid,x\n1,"a\n\nb"\n\n2,c');
    expect(header).toMatchObject({ line: 2, titles: [{ line: 1, text: 'Title' }] });
    expect(rows).toEqual([
      { line: 3, cells: ['1', 'a\n\nb'] },
      { line: 7, cells: ['2', 'c'] },
    ]);
  });

  it('lets a later number settle a doubt', () =>
    expect(numbersOf('id\tx\n1\t1,234\n2\t0,5')).toEqual([1.234, 0.5]));

  it.each([
    ['id,x\n1,"1,234"', /a.csv:2: "1,234" could be .* no other number settles it/],
    ['id;x\n1;1.234\n2;0,5', /a.csv:2: "1.234" could be .* line 3 has a decimal comma/],
    ['id,x\n1,1,5', /a.csv:2: the row has 3 cells, and the header 2. Quote/],
    ['id,x\n1,"open\n2,3', /a.csv:2: a quote opens here/],
    ['id,x,X\n', /a.csv:1: .* two columns named "x"/],
    ['a,b\n1,2', /a.csv:1: no header row with id/],
  ])('names what is wrong with %j', (text, message) => expect(() => numbersOf(text)).toThrow(message));

  it('keeps formulas from running, and numbers as numbers', () =>
    expect(delimitedLine(['=1+1', '@a', '-b', -2, undefined])).toBe("'=1+1,'@a,'-b,-2,\n"));

  it('reads back any text that it writes', () => {
    const text = fc.string({ unit: fc.constantFrom(...'\'"=-+@,; \t\na1') });
    fc.assert(
      fc.property(text, text, (a, b) => {
        expect(read(`id,a,b\n${delimitedLine([1, a, b])}`).rows[0].cells).toEqual(['1', a, b]);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
