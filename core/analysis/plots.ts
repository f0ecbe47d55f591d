import { AsyncCache, lastIndexAtOrBefore } from '../base/collections.ts';
import { unquantise } from '../base/columns.ts';
import type { SubjectId } from '../base/events.ts';
import type { Recording } from '../recording/recording.ts';
import type { EventIndex } from './event-index.ts';
import { ticksPerPixel, type TimeWindow } from './lanes.ts';

/** A value holds from its tick until the next one's. */
export interface Series {
  label: string;
  ticks: number[];
  values: number[];
}

const CACHED_PLOTS = 16;

export function extendSeries({ ticks, values }: Series, tick: number, value: number): void {
  if (values.at(-1) === value) return;
  ticks.push(tick);
  values.push(value);
}

/** Keeps each pixel's least, greatest and last value, so that no spike is lost. */
export function thinned({ label, ticks, values }: Series, window: TimeWindow): Series {
  const thin: Series = { label, ticks: [], values: [] };
  let i = Math.max(
    0,
    lastIndexAtOrBefore(ticks.length, (at) => ticks[at], window.from),
  );
  while (i < ticks.length && ticks[i] <= window.to) {
    const tick = ticks[i];
    let [least, most] = [values[i], values[i]];
    for (i++; ticks[i] < tick + ticksPerPixel(window); i++)
      [least, most] = [Math.min(least, values[i]), Math.max(most, values[i])];
    for (const value of [least, most, values[i - 1]]) extendSeries(thin, tick, value);
  }
  return thin;
}

/** Numbers over time: any numeric column of some entities, and the priorities of a subject's tasks. */
export class Plots {
  private readonly columns = new AsyncCache<string, Series[]>(CACHED_PLOTS);

  constructor(private readonly recording: Recording) {}

  async ofColumn(column: string, entities: number[], window: TimeWindow): Promise<Series[]> {
    const key = `${column} ${entities} ${this.recording.blockCount}`;
    return (await this.columns.get(key, () => this.read(column, entities))).map((series) =>
      thinned(series, window),
    );
  }

  /** A team's stock of each resource, and its income against its usage. */
  async ofEconomy(team: number, window: TimeWindow): Promise<{ title: string; series: Series[] }[]> {
    const one = async (column: string, label: string): Promise<Series> => ({
      ...(await this.ofColumn(column, [team], window))[0],
      label,
    });
    const both = async (resource: string) => [
      { title: resource, series: [await one(resource, 'stock')] },
      {
        title: `${resource} a second`,
        series: [await one(`${resource}Income`, 'income'), await one(`${resource}Usage`, 'usage')],
      },
    ];
    return [...(await both('metal')), ...(await both('energy'))];
  }

  async ofPriorities(index: EventIndex, subject: SubjectId, window: TimeWindow): Promise<Series[]> {
    const positions = index.positions({ subjects: [subject], type: 'bids', routine: true });
    const read = async (): Promise<Series[]> => {
      const all: Series[] = [];
      for (const position of positions) {
        const { tick, data = {} } = await index.at(position);
        Object.entries(data).forEach(([label, value], i) =>
          extendSeries((all[i] ??= { label, ticks: [], values: [] }), tick, Number(value)),
        );
      }
      return all;
    };
    return (await this.columns.get(`${subject} ${positions.length}`, read)).map((series) =>
      thinned(series, window),
    );
  }

  private async read(column: string, entities: number[]): Promise<Series[]> {
    const { recording } = this;
    const all = entities.map((entity): Series => ({
      label: recording.catalogue.entities[entity].id,
      ticks: [],
      values: [],
    }));
    for (let index = 0, count = recording.blockCount; index < count; index++) {
      const { firstTick, columns } = await recording.block(index, [column]);
      const { info, ticks = [] } = columns.get(column) ?? {};
      ticks.forEach((values, offset) =>
        entities.forEach(
          (entity, i) =>
            entity < values.length &&
            extendSeries(all[i], firstTick + offset, unquantise(values[entity], info?.quantum ?? 1)),
        ),
      );
    }
    return all;
  }
}
