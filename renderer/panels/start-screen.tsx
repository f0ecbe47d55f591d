import { FolderOpen, Play } from 'lucide-react';
import icon from '../icon.svg';
import { service } from '../service/connection.ts';
import { showOpenDialog } from '../service/files.ts';
import { useApp } from '../state/store.ts';
import { IconButton } from './controls.tsx';

export function StartScreen() {
  const busy = useApp(({ status, error }) => !error && (!status || !!status.job || !!status.document));
  return (
    <main className="start-screen">
      <img src={icon} alt="" width={56} height={56} />
      <h2>Spoor</h2>
      {busy ? (
        <p>Opening…</p>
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
          </div>
        </>
      )}
    </main>
  );
}
