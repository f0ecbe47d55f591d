import { isRecord } from '../base/collections.ts';
import { BadRowError, type DelimitedHeader, DelimitedReader } from '../base/delimited.ts';
import { InputError } from '../base/errors.ts';
import { BadLineError, quoted, refuse } from './bad-line.ts';
import { FieldNames } from './field-names.ts';
import { TRACE_LIMITS } from './limits.ts';
import { ROLES } from './options.ts';
import { type Notation, SampleReader } from './read-sample.ts';
import type { TraceReading } from './reading.ts';
import type { Sample } from './sample.ts';

const JSON_NOTATION: Notation = (text) =>
  /^\s*[-+]?\d+(\.\d+)?(e[-+]?\d+)?\s*$/i.test(text) ? Number(text) : undefined;
const COMMENT = /^\s*(#|\/\/)/;
const WANTED = '"t" or "tick", and "id" (--column t=NAME names others)';

/** Reads one stream of lines. The first that starts with a brace makes it JSON Lines, and a header row CSV. */
export class TraceParser {
  private format: 'json' | 'csv' | undefined;
  private samples: SampleReader | undefined;
  private readonly csv: DelimitedReader;
  /** Lines that will be a title if a header follows. */
  private readonly undecided: number[] = [];
  private lineCount = 0;

  constructor(private readonly reading: TraceReading) {
    const isHeader = (keys: string[]): boolean => {
      const names = new FieldNames(reading, keys);
      return (names.has(keys, 't') || names.has(keys, 'tick')) && names.has(keys, 'id');
    };
    this.csv = new DelimitedReader(reading.file, isHeader, WANTED);
  }

  /** The number of the next line. */
  get line(): number {
    return this.lineCount + 1;
  }

  /** Takes each line in turn, without its ending. */
  take(text: string): Sample | undefined {
    const line = ++this.lineCount;
    try {
      if (text.length > TRACE_LIMITS.lineLength)
        refuse(`the line is longer than ${TRACE_LIMITS.lineLength} characters`);
      const sample = this.format === 'csv' ? this.takeRow(text, line) : this.takeOther(text, line);
      if (sample) this.reading.lines++;
      return sample;
    } catch (error) {
      if (!(error instanceof BadLineError)) throw error;
      return void this.reading.reject(error.reason, error.place?.line ?? line);
    }
  }

  /** Whether text that no line ending has followed is a whole line all the same. A row's last cell could be cut. */
  isWhole(text: string): boolean {
    return this.format !== 'csv' && isRecord(objectIn(text));
  }

  /** Call it after the last line. */
  end(): void {
    if (this.format === 'json' || (!this.format && this.undecided.length === 0)) return;
    try {
      this.csv.end();
    } catch (error) {
      if (!(error instanceof BadRowError)) throw error;
      this.reading.reject(error.reason, error.place?.line ?? this.lineCount);
    }
  }

  private takeOther(text: string, line: number): Sample | undefined {
    const start = text.trimStart()[0];
    if (start === undefined || (start !== '{' && COMMENT.test(text) && (this.format || !/[,;\t]/.test(text))))
      return undefined;
    if (start === '{' || this.format) return this.takeJson(text, line);
    if (/^\s*\[\s*(\{|$)/.test(text))
      throw new InputError(
        'this is a JSON array, and a trace has one object on each line. `jq -c ".[]"` makes one of it',
        { file: this.reading.file, line },
      );
    this.csv.take(text.replace(COMMENT, ''), line);
    if (this.csv.header) this.beginCsv(this.csv.header);
    else if (!COMMENT.test(text)) this.undecided.push(line);
    return undefined;
  }

  private takeJson(text: string, line: number): Sample | undefined {
    const record = objectIn(text);
    if (isRecord(record) && 'spoor' in record) return void this.reading.declare(record.spoor);
    this.format = 'json';
    for (const above of this.undecided.splice(0)) this.reading.reject('it is not a JSON object', above);
    if (!isRecord(record)) return refuse(`it is not a whole JSON object: ${describeJsonFault(text)}`);
    this.samples ??= new SampleReader(
      this.reading,
      new FieldNames(
        this.reading,
        Object.keys(record).map((key) => key.toLowerCase()),
      ),
    );
    return this.samples.read(Object.entries(record), JSON_NOTATION, line);
  }

  private beginCsv({ keys, names, titles, line }: DelimitedHeader): void {
    const { reading } = this;
    const meanings = new FieldNames(reading, keys);
    const needed = ROLES.filter(
      (role) => reading.space.axes.slice(0, 2).includes(role) || reading.settings.columns?.[role],
    );
    const missing = needed.find((role) => !meanings.has(keys, role));
    if (missing) {
      const reason = `the header has no column "${reading.settings.columns?.[missing] ?? missing}", only ${names.join(', ')}. --column ${missing}=NAME says which it is`;
      throw new InputError(reason, { file: reading.file, line });
    }
    for (const title of titles)
      reading.note('assumed', 'Lines above the header are a title', quoted(title.text), title.line);
    this.format = 'csv';
    this.samples = new SampleReader(reading, meanings);
  }

  private takeRow(text: string, line: number): Sample | undefined {
    let start = line;
    try {
      const row = this.csv.take(text, line);
      const { names = [], keys = [] } = this.csv.header ?? {};
      // Files that have been joined repeat their header.
      if (!row || row.cells.every((cell, i) => cell.trim().toLowerCase() === keys[i])) return undefined;
      start = row.line;
      const entries = row.cells.map((cell, i): [string, string] => [
        names[i] || `column ${i + 1}`,
        cell.trim(),
      ]);
      return this.samples?.read(entries, (cell) => this.csv.number(cell, start), start);
    } catch (error) {
      if (error instanceof BadLineError)
        throw new BadLineError(error.reason, { file: this.reading.file, line: start });
      throw error instanceof BadRowError ? new BadLineError(error.reason, error.place) : error;
    }
  }
}

function objectIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The ways in which hand-written JSON writers go wrong. */
function describeJsonFault(text: string): string {
  if (/:\s*-?(nan|inf)/i.test(text)) return 'JSON has no NaN or Infinity';
  if (/:\s*-?\d+,\d/.test(text))
    return "a number has a decimal comma. Format numbers without the user's locale";
  if (text.trimStart().startsWith('{') && !text.includes('}'))
    return 'it is cut off, or goes on in the next line';
  return `it reads ${text.trim().slice(0, 80)}`;
}
