import { useVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useEffect, useMemo, useRef, useState } from 'react';
import { plural } from '../../core/base/text.ts';
import { useAnswer } from '../service/latest.ts';
import { useApp } from '../state/store.ts';
import { Checkbox, Hint } from './controls.tsx';
import { SourceLink, SubjectLink, TextWithLinks, TickLink } from './links.tsx';
import { useFrame, useReplay } from './replay-context.ts';

const ROW_HEIGHT = 22;
/** Three pages are fetched around what is in view. */
const PAGE = 50;

export function Events() {
  const replay = useReplay();
  const selection = useApp((app) => app.selection);
  const lastTick = useApp((app) => app.status?.document?.lastTick);
  const tick = useFrame()?.tick ?? 0;
  const [routine, setRoutine] = useState(true);
  const [offset, setOffset] = useState(0);
  const filter = useMemo(() => {
    const { cast } = replay;
    const members = cast.entitiesOf(selection).map((entity) => cast.catalogue.entities[entity].id);
    return { subjects: selection ? [...new Set([selection, ...members])] : undefined, routine };
  }, [replay, selection, routine]);

  const page = useAnswer(
    useCallback(
      async () => ({
        offset,
        lastTick,
        ...(await replay.ask('listEvents', { filter, offset, limit: 3 * PAGE })),
      }),
      [replay, filter, offset, lastTick],
    ),
  );
  const passed =
    useAnswer(useCallback(() => replay.ask('locateTick', { filter, tick }), [replay, filter, tick]))?.count ??
    0;
  const total = page?.total ?? 0;
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: total,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    onChange: ({ range }) => setOffset(Math.max(0, Math.floor((range?.startIndex ?? 0) / PAGE) - 1) * PAGE),
  });
  const hasRows = total > 0;
  useEffect(() => {
    if (hasRows) list.scrollToIndex(Math.max(0, passed - 1));
  }, [list, passed, hasRows]);

  return (
    <div className="panel">
      <div className="bar">
        <span className="aside">
          {plural(total, 'event')} of {selection ? <SubjectLink subject={selection} /> : 'everyone'}
        </span>
        <Checkbox label="Waypoints and wandering" checked={routine} onChange={setRoutine} />
      </div>
      {page && !hasRows && <Hint>No events match.</Hint>}
      <div ref={scroller} className="scroll" aria-label="Events">
        <div className="virtual" style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index, start }) => {
            const event = page?.events[index - page.offset];
            const when = index >= passed ? 'future' : index === passed - 1 && 'latest';
            return (
              event && (
                <div key={event.id} className={`event-row ${when || ''}`} style={{ top: start }}>
                  <TickLink tick={event.tick} />
                  <SubjectLink subject={event.subject} />
                  <span className="name">
                    <TextWithLinks text={event.text} />
                  </span>
                  {event.source && <SourceLink source={event.source} />}
                </div>
              )
            );
          })}
        </div>
      </div>
    </div>
  );
}
