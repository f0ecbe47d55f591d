import { Database, FolderOpen, Radio } from 'lucide-react';
import { baseName } from '../../core/base/text.ts';
import { EXAMPLE_NAMES, EXAMPLES } from '../../host/api/examples.ts';
import { useError } from '../base/error.ts';
import icon from '../base/icon.svg';
import { CommandButton } from '../commands/command-button.tsx';
import { service } from '../service/connection.ts';
import { useSession } from '../state/session.ts';

const LARGE = { className: 'raised', showLabel: true };

function Entry({
  purpose,
  title,
  about,
  onClick,
}: {
  purpose?: string;
  title: string;
  about: string;
  onClick(): void;
}) {
  return (
    <button type="button" className={purpose ? 'entry featured' : 'entry'} title={about} onClick={onClick}>
      {purpose && <span className="purpose">{purpose}</span>}
      <strong className="name">{title}</strong>
      <span className={purpose ? undefined : 'name'}>{about}</span>
    </button>
  );
}

function Choices() {
  const recent = useSession((state) => state.status?.preferences?.recent) ?? [];
  return (
    <>
      <p>See why a creature did what it did, at any tick.</p>
      <div className="drop-place">
        <p>Drop files here: SQL, a game's log, a recording, a level or a height map.</p>
        <div className="choices">
          <CommandButton runs="open" icon={FolderOpen} label="Open files…" keys="" {...LARGE} />
          <CommandButton runs="database" icon={Database} label="Open a database…" {...LARGE} />
          <CommandButton runs="listen" icon={Radio} label="Listen to a game…" {...LARGE} />
        </div>
      </div>
      <div className="openings">
        <section aria-label="Examples">
          <h3>Examples</h3>
          <div className="examples">
            {EXAMPLE_NAMES.map((name) => (
              <Entry
                key={name}
                {...EXAMPLES[name]}
                onClick={() => void service.call('openExample', { name })}
              />
            ))}
          </div>
        </section>
        <section aria-label="Recent">
          <h3>Recent</h3>
          {recent.length === 0 && <p className="aside">What you open will be listed here.</p>}
          {recent.map(({ paths }, index) => (
            <Entry
              key={paths.join()}
              title={paths.map(baseName).join(', ')}
              about={paths[0]}
              onClick={() => void service.call('openRecent', { index })}
            />
          ))}
        </section>
      </div>
    </>
  );
}

export function StartScreen() {
  const hasFailed = useError(({ error }) => !!error);
  const busy = useSession(({ status }) => !hasFailed && (!status || !!status.job || !!status.document));
  const listening = useSession(({ status }) => status?.listening);
  return (
    <main className="start-screen">
      <img src={icon} alt="" width={56} height={56} />
      <h2>Spoor</h2>
      {busy ? (
        <p>
          {listening ? `Waiting for a game to connect to ${listening.host}:${listening.port}…` : 'Opening…'}
        </p>
      ) : (
        <Choices />
      )}
    </main>
  );
}
