import { formatPlace, type Place } from '../../../core/base/errors.ts';
import type { RowRef } from '../../../core/base/ids.ts';
import { shortPlace } from '../../../core/base/text.ts';
import type { RowChanges } from '../../../core/content/rows/rows.ts';
import type { Responses } from '../../../host/api/api.ts';
import { Chip, Fields, Hint } from '../../controls/controls.tsx';
import { useAsk, useFrame, useReplay } from '../../controls/replay-context.ts';
import { draftRow, useDrafts } from '../../state/drafts.ts';
import { editModule } from '../../state/layout.ts';
import { CellField, ForkChoices } from './editing.tsx';
import { YourDrafts } from './your-drafts.tsx';

function Origin({ verb, place }: { verb: string; place: Place }) {
  return (
    <p title={formatPlace(place)}>
      {verb} <code>{shortPlace(place)}</code>
    </p>
  );
}

function Excerpt({ row, line }: { row: RowRef; line?: number }) {
  const excerpt = useAsk('readExcerpt', { ref: row });
  if (!excerpt) return null;
  const { isEdited, lines, firstLine } = excerpt;
  return (
    <>
      {isEdited && <p className="patched">As edited. Events from before the edit count the old lines.</p>}
      <ol className="excerpt" aria-label="In its file">
        {lines.map((text, i) => (
          <li key={firstLine + i} aria-current={firstLine + i === line}>
            <span>{firstLine + i}</span>
            {text}
          </li>
        ))}
      </ol>
    </>
  );
}

function RowCard({ row }: { row: Responses['readRows'][number] }) {
  const { ref, table, fields, created, changed, comment } = row;
  const { canFork } = useReplay();
  const draft = useDrafts(({ drafts }): RowChanges | undefined => drafts.rows[ref]);
  const setDraft = (changes: RowChanges): void => draftRow(ref, changes);
  const role = table === 'lua' && fields.find(({ name }) => name === 'role')?.value;
  return (
    <article className="card" aria-label={table}>
      <h3>
        <strong>{table}</strong>
      </h3>
      <Origin verb="Made at" place={created} />
      {changed && <Origin verb="Last changed at" place={changed} />}
      {comment && <p className="comment">-- {comment}</p>}
      <Excerpt row={ref} line={(changed ?? created).line} />
      {(role === 'generic' || role === 'mod') && (
        <div className="choices">
          <Chip onClick={() => editModule(String(fields[0].value), created.line)}>Edit the module…</Chip>
        </div>
      )}
      <Fields
        rows={fields.map(({ name, value, meaning }, i) => [
          name,
          <>
            {canFork && row.isEditable && !row.key.includes(name) ? (
              <CellField name={name} value={value} draft={draft ?? {}} onChange={setDraft} />
            ) : (
              (value ?? 'NULL')
            )}{' '}
            {row.original && row.original.fields[i].value !== value && (
              <span className="patched unbroken">was {row.original.fields[i].value ?? 'NULL'} </span>
            )}
            {meaning && <span className="meaning">{meaning}</span>}
          </>,
        ])}
      />
      {draft && <ForkChoices action={{ edit: ref, set: draft }} onDiscard={() => draftRow(ref)} />}
    </article>
  );
}

/** As they are at the playhead. */
export function Source({ refs, isAside }: { refs: (RowRef | undefined)[]; isAside?: boolean }) {
  const { canFork, changes } = useReplay();
  const now = useFrame()?.tick ?? 0;
  const tick = Math.max(0, ...changes.map((change) => change.tick).filter((each) => each <= now));
  const rows = useAsk('readRows', { refs: [...new Set(refs)].flatMap((ref) => ref || []), tick });
  if (rows?.length === 0) return !isAside && <Hint>The recording has no source rows for this.</Hint>;
  return (
    <>
      <YourDrafts except={refs} />
      {canFork && !isAside && rows?.some(({ isEditable }) => isEditable) && (
        <p className="aside lead">Type over a value to try a change.</p>
      )}
      {rows?.map((row) => (
        <RowCard key={row.ref} row={row} />
      ))}
    </>
  );
}
