// What must be open for a command to apply.
import type { CommandName } from '../../host/api/commands.ts';
import type { Replay } from '../replay/replay.ts';
import { useComparison } from '../state/comparison.ts';
import { useSession } from '../state/session.ts';
import { ROUTE } from '../tools/route.tsx';
import { SIGHT } from '../tools/sight.tsx';

const opened = () => useSession.getState().status?.document;

const NEEDS: [commands: CommandName[], what: string, isMet: (replay: Replay) => unknown][] = [
  [
    ['inputs', 'patch', 'review', 'compareWithContent', 'compareGround'],
    'the files that the recording was made from. Open those',
    () => opened()?.inputs,
  ],
  [
    ['run', 'nextSeed', 'intervene', 'compareWithOriginal', 'changes', 'sweep', 'whyNot', 'redo'],
    'a simulation',
    ({ canFork }) => canFork,
  ],
  [
    ['patch', 'review', 'provoke', 'otherRules', 'edit', 'deletePicked'],
    'simulated SQL',
    ({ canEdit }) => canEdit,
  ],
  [['states'], 'a trace', ({ manifest }) => manifest.trace],
  [['readAgain'], "a trace's own file", () => opened()?.traceOptions],
  [
    ['compareWithContent'],
    'a trace that was opened with its SQL',
    ({ manifest }) => manifest.trace && manifest.loaded.length,
  ],
  [
    ['propose'],
    'a packet capture, or a trace with entries',
    ({ manifest, playhead }) => manifest.trace && playhead.frame?.columns.has('entry'),
  ],
  [['sideBySide'], 'a second run', () => useComparison.getState().ghosts],
  [['inspect', 'profile', 'pickCentre', 'compareGround'], 'ground', ({ ground }) => ground],
  [['exportHeights'], 'a grid, a height map or tiles', ({ ground }) => ground?.surfaceWith([])],
  [['route'], 'ground to walk on', ({ ground }) => ground && (ROUTE.suits?.(ground) ?? true)],
  [['sight'], 'a grid, heights or a level', ({ ground }) => ground && (SIGHT.suits?.(ground) ?? true)],
];

/** The first thing that it lacks, in words. */
export const needOf = (name: CommandName, replay: Replay): string | undefined =>
  NEEDS.find(([commands, , isMet]) => commands.includes(name) && !isMet(replay))?.[1];
