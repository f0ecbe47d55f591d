import type { SubjectId, Tick } from '../../base/ids.ts';
import type { Recording } from '../../recording/recording.ts';
import { isSlot } from '../../recording/transients.ts';
import { Pass } from '../moments.ts';
import { compileSearch, inScope, type Predicate } from './compile.ts';
import { vocabularyOf } from './fields.ts';

export interface Match {
  subject: SubjectId;
  tick: Tick;
  endTick: Tick;
}

interface Matches {
  /** The stretches in which it holds for anybody, each with the first for whom it does. */
  ranges: Match[];
  /** Each entity's own stretches, in order of their start. Only the first are kept. */
  matches: Match[];
  /** How many of those there are. */
  total: number;
}

export const MAX_MATCHES = 100_000;

/** Looks for where an expression holds, a block at a time, and can go on when the recording has grown. */
export class Search {
  readonly found: Matches = { ranges: [], matches: [], total: 0 };
  private readonly latest: (Match | undefined)[] = [];
  private readonly pass: Pass;

  private constructor(
    private readonly recording: Recording,
    private readonly predicate: Predicate,
  ) {
    this.pass = new Pass(recording, predicate.columns);
  }

  static async begin(recording: Recording, text: string): Promise<Search> {
    return new Search(recording, compileSearch(text, await vocabularyOf(recording)));
  }

  get fraction(): number {
    return this.pass.fraction;
  }

  /** Looks at one more block. Returns whether there was one. */
  async advance(): Promise<boolean> {
    const { found, latest, recording } = this;
    const moments = await this.pass.next();
    for (const moment of moments ?? []) {
      const [holds, { tick, count, transients }] = [inScope(this.predicate, moment), moment.frame];
      for (let entity = 0; entity < count; entity++) {
        if (!holds(entity)) continue;
        const [own, range] = [latest[entity], found.ranges.at(-1)];
        const info = transients?.get(entity) ?? recording.catalogue.entities[entity];
        if (isSlot(info)) continue;
        const subject = info.id;
        if (range && range.endTick >= tick - 1) range.endTick = tick;
        else found.ranges.push({ subject, tick, endTick: tick });
        if (own?.endTick === tick - 1) own.endTick = tick;
        else {
          const match = (latest[entity] = { subject, tick, endTick: tick });
          if (found.total++ < MAX_MATCHES) found.matches.push(match);
        }
      }
    }
    return !!moments;
  }
}

/** Where in a recording an expression holds. */
export async function find(
  recording: Recording,
  text: string,
  onProgress?: (fraction: number) => void,
): Promise<Matches> {
  const search = await Search.begin(recording, text);
  while (await search.advance()) onProgress?.(search.fraction);
  return search.found;
}
