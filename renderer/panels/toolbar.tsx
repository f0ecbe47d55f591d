import {
  Dices,
  FileDiff,
  FolderOpen,
  GitCompare,
  FileClock,
  Swords,
  Keyboard,
  ListOrdered,
  Save,
  Search,
  X,
} from 'lucide-react';
import { useEffect } from 'react';
import { baseName, formatClock, plural } from '../../core/base/text.ts';
import { lostPart } from '../../core/recording/damage.ts';
import { THINNED } from '../../core/trace/options.ts';
import type { Status } from '../../host/api/status.ts';
import { runCommand } from '../commands/actions.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { showKeys } from '../commands/keys.ts';
import { Chip, IconButton } from '../controls/controls.tsx';
import type { Replay } from '../replay/replay.ts';
import { service } from '../service/connection.ts';
import { useLayout } from '../state/layout.ts';
import { useSession } from '../state/session.ts';

/** Runs of one world share their title, so a file goes by its name. */
function Title({ replay: { id, manifest } }: { replay: Replay }) {
  const opened = useSession((state) => state.status?.document);
  // The service names the next recording while the panels still show this one.
  const name = (opened?.id === id && opened.fileName) || manifest.title;
  useEffect(() => void (document.title = `${name} – Spoor`), [name]);
  return <h1 title={manifest.title}>{name}</h1>;
}

function RunFacts({ replay: { manifest } }: { replay: Replay }) {
  const { simulation, patch } = manifest;
  const hasInputs = useSession((state) => !!state.status?.document?.inputs);
  const isReadable = useSession((state) => !!state.status?.document?.traceOptions);
  if (isReadable)
    return (
      <Chip title="Read it another way" onClick={() => runCommand('readAgain')}>
        Trace, in {manifest.space.unit}
      </Chip>
    );
  if (!simulation) return null;
  const { map, seed, seconds, rules } = simulation.settings;
  const hasContent = manifest.loaded.length > 0;
  const otherRules = rules === 'server' ? 'documented' : 'server';
  return (
    <>
      {hasContent && <span className="chip">Map {map}</span>}
      <Chip title="Run again for longer, or with another seed" onClick={() => runCommand('run')}>
        Seed {seed} · {formatClock(1000 * Number(seconds)).replace(/\.0$/, '')}
      </Chip>
      {hasContent && (
        <Chip title={`Run again under ${otherRules} rules`} onClick={() => runCommand('otherRules')}>
          {rules === 'server' ? 'Server rules' : 'Documented rules'}
        </Chip>
      )}
      <CommandButton runs="nextSeed" icon={Dices} label="Run with the next seed" />
      {patch && (
        <span className="chip patched" title={patch.file}>
          {patch.base ? patch.file : baseName(patch.file)} touches {plural(patch.subjects.length, 'spawn')}
        </span>
      )}
      {hasInputs && patch && !patch.wholeMap && (
        <Chip onClick={() => void service.call('reopen', { wholeMap: true })}>Simulate the whole map</Chip>
      )}
      {hasInputs && !patch && hasContent && (
        <CommandButton runs="patch" icon={FileDiff} label="Review a patch…" />
      )}
      {hasInputs && hasContent && (!patch || patch.base) && (
        <CommandButton runs="review" icon={FileClock} label="Review the change since a git commit…" />
      )}
      {hasContent && (
        <CommandButton runs="provoke" icon={Swords} label="Provoke each pack, patrol and link" />
      )}
    </>
  );
}

function Job({ label, fraction }: NonNullable<Status['job']>) {
  return (
    <output className="job">
      {label}
      {fraction !== undefined && <progress value={fraction} />}
      <IconButton icon={X} label="Stop" onClick={() => void service.call('cancel', {})} />
    </output>
  );
}

export function Toolbar() {
  const replay = useSession((state) => state.replay);
  // A live trace gains notices.
  useSession((state) => state.replay?.manifest);
  const { document, job } = useSession((state) => state.status) ?? {};
  return (
    <header className="toolbar">
      <CommandButton runs="open" icon={FolderOpen} label="Open…" showLabel />
      {replay && (
        <>
          <CommandButton runs="save" icon={Save} label="Save recording…" />
          <Title replay={replay} />
          {document?.inputs && (
            <CommandButton runs="inputs" icon={ListOrdered} label="Add, remove or reorder inputs…" />
          )}
          <RunFacts replay={replay} />
          {replay.hasTicks && (
            <CommandButton runs="compare" icon={GitCompare} label="Compare with another run…" />
          )}
          {replay.manifest.firstTick !== undefined && (
            <span className="chip" title="A stretch that was cut from a longer recording">
              Clip
            </span>
          )}
          {replay.manifest.notices.some(({ title }) => title === THINNED) && (
            <Chip
              className="chip warning"
              title="Positions came faster than its ticks, and some were left out"
              onClick={() => useLayout.setState({ bottomTab: 'notices' })}
            >
              Thinned
            </Chip>
          )}
          {document && !document.complete && !document.growing && (
            <span className="chip warning" title="The recording was stopped or cut off before its end">
              Incomplete
            </span>
          )}
          {document && document.damage.length > 0 && (
            <span className="chip warning" title={`Lost: ${document.damage.map(lostPart).join('; ')}`}>
              Damaged
            </span>
          )}
        </>
      )}
      <span className="spacer" />
      {job && <Job {...job} />}
      {document?.isHalted && (
        <Chip onClick={() => void service.call('resume', { document: document.id })}>
          Go on indexing and checking
        </Chip>
      )}
      <button
        type="button"
        className="go-to-button"
        aria-label="Go to, or run a command"
        onClick={() => runCommand('goTo')}
      >
        <Search size={13} /> <span>{replay ? 'Go to, or command' : 'Commands'}</span>{' '}
        <kbd>{showKeys('Ctrl+K')}</kbd>
      </button>
      <CommandButton runs="shortcuts" icon={Keyboard} label="Keyboard shortcuts" />
    </header>
  );
}
