import { vocabularyOf } from './fields.ts';
import { compileSearch, inScope } from './compile.ts';
import type { SubjectId } from '../../base/events.ts';
import { Recording } from '../../recording/recording.ts';
import { Pass } from '../moments.ts';

export interface Match {
  subject: SubjectId;
  tick: number;
  endTick: number;
}

export interface Matches {
  /** The stretches in which it holds for anybody, each with the first for whom it does. */
  ranges: Match[];
  /** Each entity's own stretches, in order of their start. Only the first are kept. */
  matches: Match[];
  /** How many of those there are. */
  total: number;
}

export const MAX_MATCHES = 100_000;

/** Where in a recording an expression holds. `isWanted` is asked between blocks, and can end the search early. */
export async function find(
  recording: Recording,
  text: string,
  isWanted = (): boolean => true,
): Promise<Matches> {
  const predicate = compileSearch(text, await vocabularyOf(recording));
  const found: Matches = { ranges: [], matches: [], total: 0 };
  const latest: (Match | undefined)[] = [];
  const pass = new Pass(recording, predicate.columns);
  for (let moments = await pass.next(); moments && isWanted(); moments = await pass.next()) {
    for (const moment of moments) {
      const [holds, { tick, count }] = [inScope(predicate, moment), moment.frame];
      for (let entity = 0; entity < count; entity++) {
        if (!holds(entity)) continue;
        const [own, range] = [latest[entity], found.ranges.at(-1)];
        const subject = recording.catalogue.entities[entity].id;
        if (range && range.endTick >= tick - 1) range.endTick = tick;
        else found.ranges.push({ subject, tick, endTick: tick });
        if (own?.endTick === tick - 1) own.endTick = tick;
        else {
          const match = (latest[entity] = { subject, tick, endTick: tick });
          if (found.total++ < MAX_MATCHES) found.matches.push(match);
        }
      }
    }
  }
  return found;
}
