// Changing a row. It touches no file, but forks the run.

import { useState } from 'react';
import { formatClock } from '../../../core/base/text.ts';
import type { RowChanges, SourceRow } from '../../../core/content/rows/rows.ts';
import { clamp } from '../../../core/math/geometry.ts';
import { Chip } from '../../controls/controls.tsx';
import { useFrame, useReplay } from '../../controls/replay-context.ts';
import { type Action, intervene } from '../../state/intervene.ts';

interface ForkChoicesProps {
  action: Action;
  onChosen?(): void;
  onDiscard(): void;
}

export function ForkChoices({ action, onChosen, onDiscard }: ForkChoicesProps) {
  const { playhead } = useReplay();
  const tick = useFrame()?.tick ?? 0;
  return (
    <div className="choices fork-choices">
      <Chip onClick={() => (intervene(action, 0), onChosen?.())}>Fork from the start</Chip>
      {tick > 0 && (
        <Chip onClick={() => (intervene(action), onChosen?.())}>
          Fork from {formatClock(tick * playhead.tickMs)}
        </Chip>
      )}
      <Chip onClick={onDiscard}>Discard the draft</Chip>
    </div>
  );
}

interface CellFieldProps {
  name: string;
  value: SourceRow['fields'][number]['value'];
  draft: RowChanges;
  onChange(draft: RowChanges): void;
}

export function CellField({ name, value, draft, onChange }: CellFieldProps) {
  const shown = String(value ?? 'NULL');
  // Half a number, such as "1.0", must stay as it is typed.
  const [typing, setTyping] = useState<string>();
  const change = (text: string): void => {
    setTyping(text);
    const others = Object.entries(draft).filter(([other]) => other !== name);
    const isNumber = typeof value === 'number' && /^-?\d+([.,]\d+)?$/.test(text);
    const typed = text === 'NULL' ? null : isNumber ? Number(text.replace(',', '.')) : text;
    onChange(Object.fromEntries(text === shown ? others : [...others, [name, typed]]));
  };
  return (
    <input
      className={`cell-field ${name in draft ? 'changed' : ''}`}
      aria-label={name}
      spellCheck={false}
      value={name in draft ? (typing ?? String(draft[name] ?? 'NULL')) : shown}
      size={clamp(shown.length, 6, 24)}
      onChange={({ target }) => change(target.value)}
      onBlur={() => setTyping(undefined)}
    />
  );
}
