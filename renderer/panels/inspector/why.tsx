import { X } from 'lucide-react';
import { asClause } from '../../../core/analysis/explain.ts';
import type { RecordedEvent } from '../../../core/base/events.ts';
import type { EventId, SubjectId, Tick } from '../../../core/base/ids.ts';
import { Hint, IconButton } from '../../controls/controls.tsx';
import { SourceLink, SubjectLink, TextWithLinks, TickLink } from '../../controls/links.tsx';
import { useAsk, useReplay } from '../../controls/replay-context.ts';
import { useIndexRevision } from '../../state/latest.ts';
import { useSelection } from '../../state/selection.ts';
import { useSession } from '../../state/session.ts';
import { DecisionCard } from './decision-card.tsx';
import { TreeWalk } from './tree.tsx';

function Provenance({ event: { tick, source } }: { event: RecordedEvent }) {
  return (
    <div className="provenance">
      <TickLink tick={tick} />
      {source && <SourceLink source={source} />}
    </div>
  );
}

function Chain({ label, events, subject }: { label: string; events: RecordedEvent[]; subject: SubjectId }) {
  return (
    <ol className="chain" aria-label={label}>
      {events.map((event, i) => {
        const isSame = event.subject === (events[i - 1]?.subject ?? subject);
        return (
          <li key={event.id}>
            {i > 0 && <span className="because">because {isSame && 'it '}</span>}
            {!isSame && <SubjectLink subject={event.subject} />}{' '}
            <TextWithLinks text={i === 0 && isSame ? event.text : asClause(event)} />
            <Provenance event={event} />
          </li>
        );
      })}
    </ol>
  );
}

function PinnedEvent({ event, subject }: { event: EventId; subject: SubjectId }) {
  const chain = useAsk('explainEvent', { event });
  const close = (): void => useSelection.setState({ pinnedEvent: undefined });
  return (
    <article className="card pinned">
      <h3>This event</h3>
      <IconButton icon={X} label="Close it" onClick={close} />
      {chain && <Chain label="Causes of the event" events={chain} subject={subject} />}
    </article>
  );
}

export interface Moment {
  subject: SubjectId;
  tick: Tick;
}

export function Why({ subject, tick }: Moment) {
  const pinned = useSelection((state) => state.pinnedEvent);
  const explanation = useAsk('explain', { subject, tick }, useIndexRevision());
  const hasTrees = !!useReplay().lookup.catalogue.trees;
  if (!explanation) return null;
  const { chain, lately, decisions, unread } = explanation;
  return (
    <>
      {pinned && <PinnedEvent event={pinned} subject={subject} />}
      {unread && (
        <Hint>
          What happened from <TickLink tick={unread[0]} /> to <TickLink tick={unread[1]} /> is left out until
          it has been indexed.
        </Hint>
      )}
      {chain.length === 0 && !unread && (
        <Hint>Nothing has happened to it by this tick. The full stop key goes to its next decision.</Hint>
      )}
      {chain.length > 0 && <Chain label="Causes" events={chain} subject={subject} />}
      {hasTrees && <TreeWalk subject={subject} tick={tick} />}
      {lately.length > 0 && <h3>Lately</h3>}
      {lately.map((events) => (
        <Chain key={events[0].id} label="Lately" events={events} subject={subject} />
      ))}
      {decisions.toReversed().map(
        (event) =>
          event.decision &&
          event.type !== 'cast' && (
            <DecisionCard key={event.id} decision={event.decision}>
              <p>
                <TextWithLinks text={event.text} />
              </p>
              <Provenance event={event} />
            </DecisionCard>
          ),
      )}
    </>
  );
}

/** Everything that it could be doing, from the simulation run again to this tick. `only` picks questions. */
export function WhyNot({ subject, tick, only }: Moment & { only?: (measure?: string) => boolean }) {
  const isIndexed = useSession((state) => state.status?.document?.indexedTick === undefined);
  const answer = useAsk('whyNot', { subject, tick }, isIndexed);
  if (!answer) return only ? null : <Hint>Simulating up to this tick again…</Hint>;
  const outlooks = answer.outlooks.filter(({ measure }) => only?.(measure) ?? true);
  if (outlooks.length > 0 || only)
    return outlooks.map((outlook) => <DecisionCard key={outlook.question} decision={outlook} />);
  return (
    <Hint>
      {answer.unavailable
        ? `There is no answer: ${answer.unavailable}.`
        : 'It has nothing else to choose from: no rows, tasks or spells, and nobody near to fight.'}
    </Hint>
  );
}
