// Makes samples of a stream's rows. Lines of one time are gathered into a crowd.
import { type Columns, rowOf } from './crowd-line.ts';
import { Gathering } from './gathering.ts';
import type { Layout, Row } from './layout.ts';
import { CrowdReader } from './read-crowd.ts';
import { SampleReader } from './read-sample.ts';
import type { TraceReading } from './reading.ts';
import type { Sample } from './sample.ts';
import { PLAIN_NOTATION } from './values.ts';

const MIN_CROWD = 6;

export class RowReader {
  private readonly samples: SampleReader;
  private readonly crowds: CrowdReader;
  private gathered: Gathering | undefined;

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
    if (this.gathered?.join(record, line)) return;
    this.flush();
    this.gathered = Gathering.from(record, line, this.crowds);
    if (!this.gathered) this.takeRow({ entries: Object.entries(record), notation: PLAIN_NOTATION, line });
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
    this.takeColumns(gathered.end());
  }
}
