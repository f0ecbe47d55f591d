import { Check, Minus, X } from 'lucide-react';
import { useCallback } from 'react';
import type { Candidate, Decision, RecordedEvent, SubjectId } from '../../../core/base/events.ts';
import { useAnswer } from '../../service/latest.ts';
import { Hint } from '../controls.tsx';
import { SourceLink, SubjectLink, TextWithLinks, TickLink } from '../links.tsx';
import { useReplay } from '../replay-context.ts';

const VERDICTS = {
  won: { icon: Check, meaning: 'Chosen' },
  lost: { icon: Minus, meaning: 'Possible, but not chosen' },
  blocked: { icon: X, meaning: 'Does not apply' },
  untried: { icon: Minus, meaning: 'Not reached' },
};

function Provenance({ event: { tick, source } }: { event: RecordedEvent }) {
  return (
    <div className="provenance">
      <TickLink tick={tick} />
      {source && <SourceLink source={source} />}
    </div>
  );
}

function CandidateRow({ label, verdict, reason, score, source }: Candidate) {
  const { icon: Icon, meaning } = VERDICTS[verdict];
  const details = [
    score !== undefined && `priority ${score}`,
    reason ?? (verdict === 'untried' && 'not reached'),
  ].filter(Boolean);
  return (
    <li className={`candidate ${verdict}`} title={meaning}>
      <Icon size={13} aria-label={meaning} />
      <span>
        <span className="label">
          <TextWithLinks text={label} />
        </span>{' '}
        <span className="reason">{details.length > 0 && `– ${details.join(', ')}`}</span>{' '}
        {source && <SourceLink source={source} />}
      </span>
    </li>
  );
}

function DecisionCard({ event, decision }: { event: RecordedEvent; decision: Decision }) {
  return (
    <article className="card" aria-label={decision.question}>
      <h3>
        {decision.question} <strong>{decision.winner}</strong>
      </h3>
      <p>
        <TextWithLinks text={event.text} />
      </p>
      <Provenance event={event} />
      <ol>
        {decision.candidates.map((candidate) => (
          <CandidateRow key={`${candidate.label} ${candidate.source}`} {...candidate} />
        ))}
      </ol>
    </article>
  );
}

export function Why({ subject, tick }: { subject: SubjectId; tick: number }) {
  const replay = useReplay();
  const explanation = useAnswer(
    useCallback(() => replay.ask('explain', { subject, tick }), [replay, subject, tick]),
  );
  if (!explanation) return null;
  const { chain, decisions } = explanation;
  if (chain.length === 0) return <Hint>Nothing has happened to it by this tick.</Hint>;
  return (
    <>
      <ol className="chain" aria-label="Causes">
        {chain.map((event, i) => (
          <li key={event.id}>
            {i > 0 && <span className="because">because </span>}
            {i > 0 && (event.subject === subject ? 'it' : <SubjectLink subject={event.subject} />)}{' '}
            <TextWithLinks
              text={i > 0 ? event.text.charAt(0).toLowerCase() + event.text.slice(1) : event.text}
            />
            <Provenance event={event} />
          </li>
        ))}
      </ol>
      {decisions
        .toReversed()
        .map(
          (event) =>
            event.decision && <DecisionCard key={event.id} event={event} decision={event.decision} />,
        )}
    </>
  );
}
