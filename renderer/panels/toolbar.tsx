import { Dices, FolderOpen, Save, Search, X } from 'lucide-react';
import type { Status } from '../../host/service/api.ts';
import type { Replay } from '../replay/replay.ts';
import { service } from '../service/connection.ts';
import { showOpenDialog, showSaveDialog } from '../service/files.ts';
import { useApp } from '../state/store.ts';
import { IconButton } from './controls.tsx';

function RunFacts({ replay: { manifest, canRerun } }: { replay: Replay }) {
  const { simulation } = manifest;
  if (!simulation) return null;
  const { map, seed, rules } = simulation.settings;
  const otherRules = rules === 'server' ? 'documented' : 'server';
  return (
    <>
      <span className="chip">Map {map}</span>
      <span className="chip">Seed {seed}</span>
      <button
        type="button"
        className="chip"
        disabled={!canRerun}
        title={canRerun ? `Run again under ${otherRules} rules` : undefined}
        onClick={() => void service.call('rerun', { rules: otherRules })}
      >
        {rules === 'server' ? 'Server rules' : 'Documented rules'}
      </button>
      {canRerun && (
        <IconButton
          icon={Dices}
          label="Run with the next seed"
          onClick={() => void service.call('rerun', { seed: seed + 1 })}
        />
      )}
    </>
  );
}

function Job({ label, share }: NonNullable<Status['job']>) {
  return (
    <output className="job">
      {label}
      <progress value={share} />
      <IconButton icon={X} label="Stop" onClick={() => void service.call('cancel', {})} />
    </output>
  );
}

export function Toolbar() {
  const replay = useApp((app) => app.replay);
  const { document, job } = useApp((app) => app.status) ?? {};
  return (
    <header className="toolbar">
      <IconButton icon={FolderOpen} label="Open…" keys="Ctrl+O" showLabel onClick={showOpenDialog} />
      {replay && (
        <>
          <IconButton icon={Save} label="Save recording…" keys="Ctrl+S" onClick={showSaveDialog} />
          <h1 title={replay.manifest.title}>{replay.manifest.title}</h1>
          <RunFacts replay={replay} />
          {document && !document.complete && !document.growing && (
            <span className="chip warning" title="The recording was stopped or cut off before its end">
              Incomplete
            </span>
          )}
        </>
      )}
      <span className="spacer" />
      {job && <Job {...job} />}
      {replay && (
        <button type="button" className="go-to-button" onClick={() => useApp.setState({ goToOpen: true })}>
          <Search size={13} /> Go to guid, name or coordinate <kbd>Ctrl+K</kbd>
        </button>
      )}
    </header>
  );
}
