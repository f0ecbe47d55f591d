import { ChevronDown, ChevronUp } from 'lucide-react';
import { useState } from 'react';
import { plural } from '../../core/base/text.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { Link } from '../controls/links.tsx';
import { useReplay } from '../controls/replay-context.ts';
import { useLayout } from '../state/layout.ts';
import { goToMatch, useSearch } from '../state/search.ts';

export function SearchBox() {
  const replay = useReplay();
  const expression = useSearch((state) => state.expression);
  const found = useSearch((state) =>
    state.found?.expression === state.expression ? state.found : undefined,
  );
  const [scrolled, setScrolled] = useState(0);
  const fault = found?.fault;
  return (
    <div className="search" role="search">
      <div className="expression">
        <input
          aria-label="Search"
          aria-invalid={!!fault}
          placeholder={'Search: state == "evade"'}
          spellCheck={false}
          value={expression}
          onChange={({ target }) => useSearch.setState({ expression: target.value })}
          onScroll={({ currentTarget }) => setScrolled(currentTarget.scrollLeft)}
          onKeyDown={({ key, shiftKey, currentTarget }) => {
            if (key === 'Enter') goToMatch(replay, shiftKey ? -1 : 1);
            if (key === 'Escape') currentTarget.blur();
          }}
        />
        {fault && (
          <div className="underlay" aria-hidden>
            <span style={{ marginLeft: -scrolled }}>{expression.slice(0, fault.from)}</span>
            <mark>{expression.slice(fault.from, fault.to) || ' '}</mark>
          </div>
        )}
        {fault && <output className="fault">{fault.message}</output>}
      </div>
      {found && !fault && (
        <>
          <output className="aside">
            <Link title="List them" onClick={() => useLayout.setState({ bottomTab: 'matches' })}>
              {plural(found.total, 'match', 'matches')}
            </Link>
            {found.fraction < 1 && ` in the first ${Math.floor(100 * found.fraction)}%`}
          </output>
          <CommandButton runs="previousMatch" icon={ChevronUp} label="Previous match" />
          <CommandButton runs="nextMatch" icon={ChevronDown} label="Next match" />
        </>
      )}
    </div>
  );
}
