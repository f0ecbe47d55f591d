import { CircleHelp } from 'lucide-react';
import { useCallback, useMemo, useState } from 'react';
import type { RecordedEvent } from '../../core/base/events.ts';
import { formatClock, plural } from '../../core/base/text.ts';
import { Checkbox, Hint, IconButton, Options } from '../controls/controls.tsx';
import { SourceLink, SubjectLink, TextWithLinks, TickLink } from '../controls/links.tsx';
import { LongList } from '../controls/long-list.tsx';
import { useAsk, useFrame, useReplay } from '../controls/replay-context.ts';
import { useAnswer, useIndexRevision } from '../state/latest.ts';
import { onRefresh } from '../state/refresh.ts';
import { showEvent, useSelection } from '../state/selection.ts';
import { useSession } from '../state/session.ts';

const ROW_HEIGHT = 22;
/** Three pages are fetched around what is in view. */
const PAGE = 50;

function EventRow({ event, when }: { event: RecordedEvent; when: string }) {
  const { lookup } = useReplay();
  return (
    <div className={`event-row ${when}`}>
      <IconButton icon={CircleHelp} label="Why did this happen?" onClick={() => showEvent(event)} />
      <TickLink tick={event.tick} />
      <SubjectLink subject={event.subject} />
      <span className="name" title={lookup.spell(event.text)}>
        <TextWithLinks text={event.text} />
      </span>
      {event.source && <SourceLink source={event.source} />}
    </div>
  );
}

export function Events() {
  const replay = useReplay();
  const selection = useSelection((state) => state.selection);
  const lastTick = useSession((state) => state.status?.document?.lastTick);
  const indexedTick = useSession((state) => state.status?.document?.indexedTick);
  const [routine, setRoutine] = useState(false);
  const [type, setType] = useState('');
  const [offset, setOffset] = useState(0);
  const filter = useMemo(
    // Whoever asks for one type wants all of it.
    () => ({
      subjects: selection ? replay.lookup.subjectsOf(selection) : undefined,
      type: type || undefined,
      routine: routine || type !== '',
    }),
    [replay, selection, type, routine],
  );
  const revision = useIndexRevision();
  const readPage = useCallback(
    async () => ({ offset, ...(await replay.ask('listEvents', { filter, offset, limit: 3 * PAGE })) }),
    [replay, filter, offset],
  );
  const page = useAnswer(readPage, `${lastTick} ${revision}`);
  // How many of the events lie at or before the playhead.
  const passed = useAsk('locateTick', { filter, tick: useFrame()?.tick ?? 0 }, revision)?.count ?? 0;
  const turnPage = useCallback(
    (first: number) => onRefresh(() => setOffset(Math.max(0, Math.floor(first / PAGE) - 1) * PAGE)),
    [],
  );
  const row = (index: number) => {
    const event = page?.events[index - page.offset];
    const when = index >= passed ? 'future' : index === passed - 1 ? 'latest' : '';
    if (!event) return <div key={index} className="event-row" />;
    return <EventRow key={event.id} event={event} when={when} />;
  };

  return (
    <div className="panel">
      <div className="bar">
        <span className="aside">
          {plural(page?.total ?? 0, 'event')} of{' '}
          {selection ? <SubjectLink subject={selection} /> : 'everyone'}
          {indexedTick !== undefined &&
            `, up to ${formatClock(Math.max(0, indexedTick) * replay.playhead.tickMs)}`}
        </span>
        <select aria-label="Type of event" value={type} onChange={({ target }) => setType(target.value)}>
          <option value="">Every type</option>
          <Options of={page?.types ?? []} />
        </select>
        {type === '' && (
          <Checkbox
            label="Routine ones, such as waypoints and swings"
            value={routine}
            onChange={setRoutine}
          />
        )}
      </div>
      {page?.total === 0 && (
        <Hint>
          No events match. Choose another type, add the routine ones, or deselect to see everyone's.
        </Hint>
      )}
      <LongList
        label="Events"
        count={page?.total ?? 0}
        rowHeight={ROW_HEIGHT}
        follow={Math.max(0, passed - 1)}
        onScroll={turnPage}
        row={row}
      />
    </div>
  );
}
