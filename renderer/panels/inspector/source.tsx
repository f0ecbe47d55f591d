import { useCallback } from 'react';
import { formatPlace, type Place } from '../../../core/base/errors.ts';
import type { RowRef } from '../../../core/base/events.ts';
import type { SourceRow } from '../../../core/content/world/rows.ts';
import { shortPlace } from '../../format.ts';
import { useAnswer } from '../../service/latest.ts';
import { Fields, Hint } from '../controls.tsx';
import { useReplay } from '../replay-context.ts';

function Origin({ verb, place }: { verb: string; place: Place }) {
  return (
    <p title={formatPlace(place)}>
      {verb} <code>{shortPlace(place)}</code>
    </p>
  );
}

function Excerpt({ row, line }: { row: RowRef; line: number }) {
  const replay = useReplay();
  const excerpt = useAnswer(useCallback(() => replay.ask('readExcerpt', { ref: row }), [replay, row]));
  return (
    excerpt && (
      <ol className="excerpt" aria-label="In its file">
        {excerpt.lines
          .map((text, i) => ({ text, number: excerpt.firstLine + i }))
          .map(({ text, number }) => (
            <li key={number} aria-current={number === line}>
              <span>{number}</span>
              {text}
            </li>
          ))}
      </ol>
    )
  );
}

function RowCard({ row: { ref, table, fields, created, changed, comment } }: { row: SourceRow }) {
  return (
    <article className="card" aria-label={table}>
      <h3>
        <strong>{table}</strong>
      </h3>
      <Origin verb="Made at" place={created} />
      {changed && <Origin verb="Last changed at" place={changed} />}
      {comment && <p className="comment">-- {comment}</p>}
      <Excerpt row={ref} line={(changed ?? created).line} />
      <Fields
        rows={fields.map(({ name, value, meaning }) => [
          name,
          <>
            {value ?? 'NULL'} {meaning && <span className="meaning">{meaning}</span>}
          </>,
        ])}
      />
    </article>
  );
}

export function Source({ refs }: { refs: (RowRef | undefined)[] }) {
  const replay = useReplay();
  // One string, so that an equal list does not ask again.
  const wanted = [...new Set(refs)].filter(Boolean).join('\n');
  const rows = useAnswer(
    useCallback(() => replay.ask('readRows', { refs: wanted.split('\n') }), [replay, wanted]),
  );
  if (rows?.length === 0) return <Hint>The recording has no source rows for this.</Hint>;
  return rows?.map((row) => <RowCard key={row.ref} row={row} />);
}
