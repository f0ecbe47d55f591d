import { Redo2, Undo2, X } from 'lucide-react';
import { CommandButton } from '../commands/command-button.tsx';
import { Chip, CopyChip, Hint, IconButton } from '../controls/controls.tsx';
import { TickLink } from '../controls/links.tsx';
import { LongList } from '../controls/long-list.tsx';
import { useAsk, useReplay } from '../controls/replay-context.ts';
import type { Replay } from '../replay/replay.ts';
import { service } from '../service/connection.ts';
import { download } from '../service/files.ts';
import { switchChange, toggleEditing } from '../state/editor.ts';
import { editModule } from '../state/layout.ts';
import { useSession } from '../state/session.ts';

const ROW_HEIGHT = 24;

function ChangeRow({
  change: { tick, text, position, isOff, conflict, module },
}: {
  change: Replay['changes'][number];
}) {
  return (
    <div className={`change-row ${isOff || conflict ? 'left-out' : ''}`} role="listitem">
      <input
        type="checkbox"
        aria-label={text}
        checked={!isOff}
        disabled={position === undefined}
        onChange={() => position !== undefined && switchChange(position, isOff ? 'on' : 'off')}
      />
      <span className="name" title={[text, conflict].join('\n').trim()}>
        {text} {conflict && <span className="level error">Conflict: {conflict}</span>}
        {position === undefined && <span className="aside">from the scenario</span>}
      </span>
      {module &&
        (conflict ? (
          <CopyChip text={module.text}>Copy its text</CopyChip>
        ) : (
          <Chip onClick={() => editModule(module.name)}>Edit the module…</Chip>
        ))}
      {tick > 0 && <TickLink tick={tick} />}
      {position !== undefined && (
        <IconButton icon={X} label="Revert it" onClick={() => switchChange(position, 'reverted')} />
      )}
    </div>
  );
}

export function ChangesPanel() {
  const { changes, canEdit } = useReplay();
  const { canUndo, canRedo } = useSession((state) => state.status?.history) ?? {};
  const sql = useAsk('changesAsSql', {});
  return (
    <div className="panel">
      <div className="bar">
        <CommandButton runs="undo" icon={Undo2} label="Undo" disabled={!canUndo} />
        <CommandButton runs="redo" icon={Redo2} label="Redo" disabled={!canRedo} />
        {changes.some(({ position }) => position !== undefined) && (
          <Chip onClick={() => void service.call('compareWithOriginal', {})}>Compare with the original</Chip>
        )}
        <span className="spacer" />
        {sql && <CopyChip text={sql}>Copy as SQL</CopyChip>}
        {sql && <Chip onClick={() => download('changes.sql', new Blob([sql]))}>Save as SQL…</Chip>}
      </div>
      {changes.every(({ position }) => position === undefined) && (
        <Hint>
          Whatever you move, type over, pull or kill is listed here.{' '}
          {canEdit && <Chip onClick={toggleEditing}>Edit in the world</Chip>}
        </Hint>
      )}
      <div className="side-by-side">
        <div className="panel">
          <LongList
            label="Changes"
            count={changes.length}
            rowHeight={ROW_HEIGHT}
            row={(i) => <ChangeRow key={i} change={changes[i]} />}
          />
        </div>
        {sql && (
          <pre className="scroll padded change-sql" aria-label="As SQL">
            {sql}
          </pre>
        )}
      </div>
    </div>
  );
}
