import { Database, FolderOpen, Play, Radio } from 'lucide-react';
import icon from '../icon.svg';
import { service } from '../service/connection.ts';
import { showOpenDialog } from '../service/files.ts';
import { useApp } from '../state/store.ts';
import { IconButton } from './controls.tsx';

export function StartScreen() {
  const busy = useApp(({ status, error }) => !error && (!status || !!status.job || !!status.document));
  const listening = useApp(({ status }) => status?.listening);
  return (
    <main className="start-screen">
      <img src={icon} alt="" width={56} height={56} />
      <h2>Spoor</h2>
      {busy ? (
        <p>
          {listening ? `Waiting for a game to connect to ${listening.host}:${listening.port}…` : 'Opening…'}
        </p>
      ) : (
        <>
          <p>Drop world SQL, ground files, a scenario or a recording here.</p>
          <div className="choices">
            <IconButton
              icon={FolderOpen}
              label="Open files…"
              className="raised"
              showLabel
              onClick={showOpenDialog}
            />
            <IconButton
              icon={Play}
              label="Play the demo"
              className="raised"
              showLabel
              onClick={() => void service.call('openDemo', {})}
            />
            <IconButton
              icon={Database}
              label="Open a database…"
              className="raised"
              showLabel
              onClick={() => useApp.setState({ dialog: 'database' })}
            />
            <IconButton
              icon={Radio}
              label="Listen to a game…"
              className="raised"
              showLabel
              onClick={() => useApp.setState({ dialog: 'listen' })}
            />
          </div>
        </>
      )}
    </main>
  );
}
