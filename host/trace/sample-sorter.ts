import { closeSync, openSync, readSync, writeFileSync } from 'node:fs';
import type { Sample } from '../../core/trace/sample.ts';
import { onFile } from '../files/file-errors.ts';

/** In characters of the lines read. It bounds the memory that an import takes. */
const HELD_TEXT = 16_000_000;
const SAMPLES_PER_PAGE = 256;

const byTime = (a: Sample, b: Sample): number => a.time - b.time || a.line - b.line;

interface Page {
  offset: number;
  length: number;
}

/** Sorts any number of samples by time. What does not fit in memory goes to a file as sorted runs, which are merged. */
export class SampleSorter {
  private held: Sample[] = [];
  private heldText = 0;
  private readonly runs: Page[][] = [];
  private descriptor: number | undefined;
  private size = 0;

  constructor(
    private readonly scratchPath: string,
    private readonly capacity = HELD_TEXT,
  ) {}

  add(sample: Sample, textLength: number): void {
    this.held.push(sample);
    this.heldText += textLength;
    if (this.heldText > this.capacity) this.spill();
  }

  *sorted(): Generator<Sample> {
    const runs: Iterator<Sample, undefined>[] = [
      ...this.runs.map((pages) => this.read(pages)),
      this.held.sort(byTime).values(),
    ];
    const heads = runs.flatMap((run) => {
      const { value: sample } = run.next();
      return sample ? { run, sample } : [];
    });
    heads.sort((a, b) => byTime(a.sample, b.sample));
    while (heads.length > 0) {
      const [head] = heads;
      yield head.sample;
      const { value: sample } = head.run.next();
      if (!sample) {
        heads.shift();
        continue;
      }
      head.sample = sample;
      for (let i = 1; i < heads.length && byTime(heads[i].sample, sample) < 0; i++)
        [heads[i - 1], heads[i]] = [heads[i], head];
    }
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
  }

  private spill(): void {
    const { scratchPath, held } = this;
    const descriptor = (this.descriptor ??= onFile(scratchPath, 'write', () => openSync(scratchPath, 'w+')));
    const pages: Page[] = [];
    held.sort(byTime);
    for (let i = 0; i < held.length; i += SAMPLES_PER_PAGE) {
      const bytes = Buffer.from(JSON.stringify(held.slice(i, i + SAMPLES_PER_PAGE)));
      onFile(scratchPath, 'write', () => writeFileSync(descriptor, bytes));
      pages.push({ offset: this.size, length: bytes.length });
      this.size += bytes.length;
    }
    this.runs.push(pages);
    [this.held, this.heldText] = [[], 0];
  }

  private *read(pages: Page[]): Generator<Sample, undefined> {
    for (const { offset, length } of pages) {
      const bytes = Buffer.allocUnsafe(length);
      onFile(this.scratchPath, 'read', () => readSync(this.descriptor ?? -1, bytes, 0, length, offset));
      yield* JSON.parse(bytes.toString()) as Sample[];
    }
  }
}
