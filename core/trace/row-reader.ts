import { type Columns, rowOf } from './crowd-line.ts';
// Makes samples of a stream's rows. Lines of one time that have the same keys are gathered into a crowd.
import type { Layout, Row } from './layout.ts';
import { CrowdReader } from './read-crowd.ts';
import { SampleReader } from './read-sample.ts';
import type { TraceReading } from './reading.ts';
import type { Sample } from './sample.ts';
import { PLAIN_NOTATION } from './values.ts';

const [MIN_CROWD, MAX_CROWD] = [6, 100_000];

/** A column that says the time holds its one value. */
interface Gathered extends Columns {
  values: unknown[][];
  isTime: boolean[];
}

/** Whether the record is one more like those that are gathered. It is then added. */
function join(gathered: Gathered, record: Record<string, unknown>, line: number): boolean {
  const { names, values, isTime, count } = gathered;
  if (line !== gathered.line + count || count === MAX_CROWD) return false;
  let i = 0;
  for (const name in record) {
    const value = record[name];
    if (name !== names[i] || (typeof value === 'object' && value !== null)) return false;
    if (!isTime[i]) values[i][count] = value;
    else if (value !== values[i][0]) return false;
    i++;
  }
  if (i === names.length) gathered.count++;
  return i === names.length;
}

export class RowReader {
  private readonly samples: SampleReader;
  private readonly crowds: CrowdReader;
  private gathered: Gathered | undefined;

  constructor(
    private readonly reading: TraceReading,
    private readonly layout: Layout,
    private readonly emit: (sample: Sample) => void,
  ) {
    this.samples = new SampleReader(reading, layout);
    this.crowds = new CrowdReader(reading, this.samples.names);
  }

  takeRow(row: Row): void {
    const sample = row.line === this.layout.unitsLine ? undefined : this.samples.read(row);
    if (sample) this.emit(sample);
  }

  takeRecord(record: Record<string, unknown>, line: number): void {
    if (this.gathered && join(this.gathered, record, line)) return;
    this.flush();
    const [names, values] = [Object.keys(record), Object.values(record)];
    if (values.some((value) => typeof value === 'object' && value !== null))
      return this.takeRow({ entries: Object.entries(record), notation: PLAIN_NOTATION, line });
    const isTime = names.map((name) => /^(t|tick)$/.test(this.samples.names.meaningOf(name).role ?? ''));
    this.gathered = { names, values: values.map((value) => [value]), isTime, count: 1, line, lineStep: 1 };
  }

  takeColumns(columns: Columns): void {
    this.flush();
    const { reading } = this;
    const { count, line, lineStep } = columns;
    const crowd = count >= MIN_CROWD && this.layout.unitsLine !== line && this.crowds.read(columns);
    const time = crowd && this.samples.timeOfCrowd(rowOf(columns, 0));
    if (crowd && typeof time === 'number') {
      this.crowds.noteTypes(crowd, line);
      return this.emit({ line, time, fields: [], crowd });
    }
    for (let member = 0; member < count; member++)
      reading.tryLine(line + member * lineStep, () => this.takeRow(rowOf(columns, member)));
  }

  /** Reads what has been gathered. Call it before anything that must come after that. */
  flush(): void {
    const { gathered } = this;
    if (!gathered) return;
    this.gathered = undefined;
    // A record that did not join may have left some of its values.
    gathered.values.forEach((values, i) => (values.length = gathered.isTime[i] ? 1 : gathered.count));
    this.takeColumns(gathered);
  }
}
