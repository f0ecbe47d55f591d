import { Command } from 'cmdk';
import { useState } from 'react';
import { baseName } from '../../core/base/text.ts';
import { COMMANDS } from '../../host/api/commands.ts';
import { EXAMPLE_NAMES, EXAMPLES } from '../../host/api/examples.ts';
import { actionOf } from '../commands/actions.ts';
import { type Destination, destinations } from '../commands/destinations.ts';
import { showKeys } from '../commands/keys.ts';
import { service } from '../service/connection.ts';
import { useLayout } from '../state/layout.ts';
import { useSession } from '../state/session.ts';

const close = (): void => useLayout.setState({ palette: undefined });

const hasWords = (text: string, query: string): boolean =>
  query.split(' ').every((word) => text.toLowerCase().includes(word));

function commandsMatching(query: string): Destination[] {
  return COMMANDS.flatMap(({ name, title, keys = '', menu }) => {
    const go = actionOf(name);
    return go && name !== 'palette' && hasWords(`${menu} ${title}`, query)
      ? { key: name, title, aside: showKeys(keys), go }
      : [];
  });
}

function recentMatching(query: string): Destination[] {
  return (useSession.getState().status?.preferences?.recent ?? []).flatMap(({ paths }, index) => {
    const title = `Open recent: ${paths.map(baseName).join(', ')}`;
    const go = (): void => void service.call('openRecent', { index });
    return hasWords(title, query) ? { key: `recent ${index}`, title, aside: '', go } : [];
  });
}

const examplesMatching = (query: string): Destination[] =>
  EXAMPLE_NAMES.flatMap((name) => {
    const title = `Open an example: ${EXAMPLES[name].title}`;
    const go = (): void => void service.call('openExample', { name });
    return hasWords(title, query) ? { key: `example ${name}`, title, aside: '', go } : [];
  });

/** Finds creatures, places and commands. After ">", only commands. */
export function Palette({ opening }: { opening: string }) {
  const replay = useSession((state) => state.replay);
  const [text, setText] = useState(opening);
  const query = text.replace(/^>/, '').trim().toLowerCase();
  const found = [
    ...(replay && !text.startsWith('>') ? destinations(query, replay) : []),
    ...commandsMatching(query),
    ...recentMatching(query),
    ...examplesMatching(query),
  ];
  return (
    <Command
      className="go-to"
      label="Go to"
      shouldFilter={false}
      vimBindings={false}
      onKeyDown={({ key }) => key === 'Escape' && close()}
    >
      <Command.Input
        autoFocus
        placeholder="Guid, name, coordinate or command"
        value={text}
        onValueChange={setText}
        onBlur={close}
      />
      <Command.List onMouseDown={(event) => event.preventDefault()}>
        <Command.Empty className="hint">
          Nothing matches. Try a guid, part of a name, two coordinates, or a word of a command.
        </Command.Empty>
        {found.map(({ key, title, aside, go }) => (
          <Command.Item key={key} value={key} className="option" onSelect={() => (close(), go())}>
            <span className="name">{title}</span>
            <span className="aside">{aside}</span>
          </Command.Item>
        ))}
      </Command.List>
    </Command>
  );
}
