import type { RecordedEvent, SubjectId } from '../base/events.ts';
import type { EventIndex } from './event-index.ts';

export interface Explanation {
  /** The subject's latest event, then its cause, then that one's cause. */
  chain: RecordedEvent[];
  /** Its latest decision of each type. */
  decisions: RecordedEvent[];
}

/** Also ends the walk in a damaged recording whose causes form a loop. */
const MAX_CHAIN_LENGTH = 32;

export async function explain(index: EventIndex, subject: SubjectId, tick: number): Promise<Explanation> {
  const positions = index.positions({ subjects: [subject], routine: true });
  const latest = positions[index.countUpTo(positions, tick) - 1];
  const chain: RecordedEvent[] = [];
  let event = latest === undefined ? undefined : await index.at(latest);
  while (event && chain.push(event) < MAX_CHAIN_LENGTH) {
    event = event.cause === undefined ? undefined : await index.find(event.cause);
  }
  const decisions = await Promise.all(
    index.latestDecisions(subject, tick).map((position) => index.at(position)),
  );
  return { chain, decisions };
}
