import { useVirtualizer } from '@tanstack/react-virtual';
import { ChevronDown, ChevronRight } from 'lucide-react';
import { type KeyboardEvent, useEffect, useMemo, useRef, useState } from 'react';
import { type Entity, groupId, type SubjectId } from '../../core/base/ids.ts';
import { stateColour, teamColour } from '../base/colours.ts';
import { Hint, Swatch } from '../controls/controls.tsx';
import { useFrame, useReplay } from '../controls/replay-context.ts';
import { openMenu, reveal, select, useSelection } from '../state/selection.ts';
import { type OutlineRow, outlineRows } from './outline-rows.ts';

const ROW_HEIGHT = 24;

function EntityLabel({ entity }: { entity: Entity }) {
  const { lookup, manifest } = useReplay();
  const frame = useFrame();
  const state = frame && entity < frame.count ? frame.label('state', entity) : 'absent';
  const team = frame?.number('team', entity) ?? 0;
  const { guid, id, name } = lookup.catalogue.entities[entity];
  const shownName = lookup.nameOf(entity, frame);
  const turn = ['emergency', 'reactive', 'proactive'].map((lane) => frame?.label(lane, entity)).find(Boolean);
  return (
    <>
      <Swatch colour={state === '' ? teamColour(team) : stateColour(state)} />
      <span className={state === 'absent' ? 'name absent' : 'name'} title={`${shownName}: ${state}`}>
        {shownName}
      </span>
      {manifest.patch?.subjects.includes(id) && <span className="patched">patched</span>}
      <span className="aside">{guid ?? (name ? turn : id.split(':')[1])}</span>
    </>
  );
}

/** Groups' names often differ only in their end, such as "Patrol 002". */
function CutInTheMiddle({ text }: { text: string }) {
  const [, start = text, end] = /^(.{15,}?)((?: \S{1,8}){1,2})$/.exec(text) ?? [];
  return (
    <span className="name cut-in-the-middle" title={text}>
      <span className="name">{start}</span>
      {end}
    </span>
  );
}

function RowContent({ row, onToggle }: { row: OutlineRow; onToggle(id: SubjectId): void }) {
  if (row.kind === 'entity') return <EntityLabel entity={row.entity} />;
  return (
    <>
      {row.kind === 'group' && (
        <button
          type="button"
          className="twisty"
          tabIndex={-1}
          aria-label={row.open ? 'Collapse' : 'Expand'}
          onClick={(event) => (event.stopPropagation(), onToggle(row.id))}
        >
          {row.open ? <ChevronDown size={13} /> : <ChevronRight size={13} />}
        </button>
      )}
      <CutInTheMiddle text={row.title} />
      <span className="aside">{row.kind === 'group' ? row.number >= 0 && row.number : row.count}</span>
    </>
  );
}

export function Outline() {
  const { lookup, playhead } = useReplay();
  const selection = useSelection((state) => state.selection);
  const [query, setQuery] = useState('');
  const [opened, setOpened] = useState<ReadonlySet<SubjectId>>(new Set());
  const selectedGroup = lookup.catalogue.entities[lookup.entityOf(selection) ?? -1]?.group;
  const rows = useMemo(() => {
    const open = selectedGroup === undefined ? opened : new Set([...opened, groupId(selectedGroup)]);
    return outlineRows(lookup, open, query.trim().toLowerCase(), playhead.frame);
  }, [lookup, opened, selectedGroup, query, playhead]);

  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
  });
  const selectedRow = rows.findIndex(({ id }) => id === selection);
  useEffect(() => {
    if (selectedRow >= 0) list.scrollToIndex(selectedRow);
  }, [list, selectedRow]);

  const toggle = (id: SubjectId): void =>
    setOpened(new Set(opened.has(id) ? [...opened].filter((other) => other !== id) : [...opened, id]));
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && selection)
      return lookup.groupOf(selection) ? toggle(selection) : reveal(selection);
    if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
    event.preventDefault();
    const onwards =
      event.key === 'ArrowDown'
        ? rows.slice(selectedRow + 1)
        : rows.slice(0, Math.max(0, selectedRow)).toReversed();
    select(onwards.find(({ kind }) => kind !== 'heading')?.id ?? selection);
  };

  return (
    <section className="panel" aria-label="Outline">
      <input
        type="search"
        className="filter"
        placeholder="Filter by name or guid"
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      {rows.length === 0 && (
        <Hint>
          {query
            ? 'Nothing matches. Try a guid, an entry or part of a name.'
            : 'Nothing spawns. Notices says why.'}
        </Hint>
      )}
      <div ref={scroller} className="scroll" role="tree" tabIndex={0} onKeyDown={onKeyDown}>
        <div className="virtual" style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index, start }) => {
            const row = rows[index];
            const selectable = row.kind !== 'heading';
            return (
              <div
                key={row.id}
                role={selectable ? 'treeitem' : undefined}
                aria-selected={selectable ? row.id === selection : undefined}
                className={`outline-row ${row.kind} ${row.kind === 'entity' && row.nested ? 'nested' : ''}`}
                style={{ top: start }}
                onClick={() => selectable && select(row.id)}
                onContextMenu={(event) => selectable && (event.preventDefault(), openMenu(event, row.id))}
                onDoubleClick={() => selectable && reveal(row.id)}
              >
                <RowContent row={row} onToggle={toggle} />
              </div>
            );
          })}
        </div>
      </div>
    </section>
  );
}
