import { InputError, type Place } from '../../core/base/errors.ts';
import { TRACE_LIMITS } from '../../core/trace/limits.ts';
import { REFERENCES } from '../../core/trace/read-fields.ts';
import type { Sample } from '../../core/trace/sample.ts';

/** One is short-lived if its lines span no more than these seconds, and no more than this share of the trace. */
const [SHORT_SECONDS, SHORT_SHARE] = [30, 0.1];
/** Fewer cost too little to be worth their place in the outline and their lanes. */
const MIN_TRANSIENTS = 5000;

/** When each id has its first and its last line. */
export class Lifetimes {
  private readonly indexes = new Map<string, number>();
  private readonly firsts: number[] = [];
  private readonly lasts: number[] = [];
  /** A column that points to one would point to the next in its slot. */
  private readonly referenced = new Set<unknown>();
  private crowd: { ids: string[]; indexes: number[] } = { ids: [], indexes: [] };

  constructor(private readonly placeOf: (line: number) => Place) {}

  get count(): number {
    return this.indexes.size;
  }

  add({ id, time, line, fields, crowd }: Sample): void {
    if (id !== undefined) this.extend(this.indexOf(id, line), time);
    for (const [name, value] of fields)
      if (value !== null && REFERENCES.includes(name)) this.referenced.add(value);
    if (!crowd) return;
    const { ids, lineStep } = crowd;
    const known = this.crowd;
    if (known.ids !== ids) {
      const indexOf = (each: string, i: number): number =>
        each === known.ids[i] ? known.indexes[i] : this.indexOf(each, line + i * lineStep);
      this.crowd = { ids, indexes: ids.map(indexOf) };
    }
    for (const index of this.crowd.indexes) this.extend(index, time);
    for (const [name, field] of crowd.fields)
      if (REFERENCES.includes(name) && 'codes' in field)
        for (const value of field.values) this.referenced.add(value);
  }

  /** Those who share slots, in a trace that lasts so long. */
  transients(seconds: number): { count: number; lastTimeOf(id: string): number | undefined } | undefined {
    const longest = Math.min(SHORT_SECONDS, SHORT_SHARE * seconds);
    const lastTimeOf = (id: string): number | undefined => {
      const index = this.indexes.get(id) ?? -1;
      return this.lasts[index] - this.firsts[index] <= longest && !this.referenced.has(id)
        ? this.lasts[index]
        : undefined;
    };
    let count = 0;
    for (const id of this.indexes.keys()) count += Number(lastTimeOf(id) !== undefined);
    return count > MIN_TRANSIENTS ? { count, lastTimeOf } : undefined;
  }

  private indexOf(id: string, line: number): number {
    const known = this.indexes.get(id);
    if (known !== undefined) return known;
    if (this.count === TRACE_LIMITS.ids)
      throw new InputError(
        `the trace has more than ${TRACE_LIMITS.ids} different ids, which is the limit`,
        this.placeOf(line),
      );
    this.indexes.set(id, this.count);
    this.firsts.push(Infinity);
    return this.lasts.push(-Infinity) - 1;
  }

  private extend(index: number, time: number): void {
    if (time < this.firsts[index]) this.firsts[index] = time;
    if (time > this.lasts[index]) this.lasts[index] = time;
  }
}
