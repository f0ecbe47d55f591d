import type { Candidate, Decision, EventId, RecordedEvent, SubjectId } from '../base/events.ts';
import type { Recording } from '../recording/recording.ts';
import type { Cast } from './cast.ts';
import type { EventIndex } from './event-index.ts';

export interface Explanation {
  /** The event that set what the subject is doing, then its cause, then that one's cause. */
  chain: RecordedEvent[];
  /** What else it has lately done, the latest first. Each goes back as far as `chain`. */
  lately: RecordedEvent[][];
  /** Its latest decision of each type. */
  decisions: RecordedEvent[];
}

/** A decision as it stands at a tick, with when each candidate was last taken and next is. */
export interface Outlook extends Decision {
  candidates: (Candidate & { last?: number; next?: number })[];
}

/** Also ends the walk in a damaged recording whose causes form a loop. */
const MAX_CHAIN_LENGTH = 32;
const MAX_LATELY = 3;
/** How far back among the subject's events "lately" goes. */
const LATELY_EVENTS = 60;

/** The event, its cause, and so on. */
export async function causesOf(
  index: EventIndex,
  id: EventId | undefined,
  stopsAt: ReadonlySet<EventId> = new Set(),
): Promise<RecordedEvent[]> {
  const chain: RecordedEvent[] = [];
  for (let next = id; next !== undefined && !stopsAt.has(next) && chain.length < MAX_CHAIN_LENGTH;) {
    const event = await index.find(next);
    if (event) chain.push(event);
    next = event?.cause;
  }
  return chain;
}

export async function explain(index: EventIndex, subject: SubjectId, tick: number): Promise<Explanation> {
  const positions = index.positions({ subjects: [subject], routine: true });
  const count = index.countUpTo(positions, tick);
  let latest = count - 1;
  while (latest > 0 && index.isAside(positions[latest])) latest--;
  const chain = count === 0 ? [] : await causesOf(index, (await index.at(positions[latest])).id);

  const told = new Set(chain.map(({ id }) => id));
  const lately: RecordedEvent[][] = [];
  for (const position of positions.slice(Math.max(0, count - LATELY_EVENTS), count).reverse()) {
    if (!index.isAside(position) || index.isRoutine(position) || lately.length === MAX_LATELY) continue;
    const { id, type } = await index.at(position);
    // The choice of AI has a place of its own among the decisions.
    const causes = type === 'ai' ? [] : await causesOf(index, id, told);
    for (const event of causes) told.add(event.id);
    if (causes.length > 0) lately.push(causes);
  }
  const decisions = await Promise.all(
    index.latestDecisions(subject, tick).map((position) => index.at(position)),
  );
  return { chain, lately, decisions };
}

/** Whose decisions they are: a unit's are its group's. */
export async function deciderOf(
  recording: Recording,
  cast: Cast,
  subject: SubjectId,
  tick: number,
): Promise<SubjectId> {
  if (!subject.startsWith('unit:')) return subject;
  const squad = (await recording.frameOrGapAt(tick)).number('squad', cast.entityOf(subject) ?? Infinity, -1);
  return cast.catalogue.entities[squad]?.id ?? subject;
}

export const withHistory = (
  index: EventIndex,
  subject: SubjectId,
  tick: number,
  decisions: Decision[],
): Outlook[] =>
  decisions.map((decision) => ({
    ...decision,
    candidates: decision.candidates.map((candidate) => ({
      ...candidate,
      ...(candidate.option && index.historyOf(subject, candidate.option, tick)),
    })),
  }));

/** An event's text as a clause that follows "because" and its subject. */
export const asClause = ({ text }: RecordedEvent): string => text.charAt(0).toLowerCase() + text.slice(1);
