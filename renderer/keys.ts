import { clamp } from '../core/math/geometry.ts';
import { type Playhead, SPEEDS } from './replay/playhead.ts';
import type { Replay } from './replay/replay.ts';
import { showOpenDialog, showSaveDialog } from './service/files.ts';
import { addBookmark } from './state/notes.ts';
import { goToMatch } from './state/search.ts';
import { frameSelection, reportError, select, useApp } from './state/store.ts';

const LONG_STEP_SECONDS = 1;

/** Goes to the selection's neighbouring decision, or with no selection to anyone's. `routine` stops at every event. */
export function stepToEvent(replay: Replay, which: 'previous' | 'next', routine = false): void {
  const { selection } = useApp.getState();
  const filter = { subjects: selection ? replay.cast.subjectsOf(selection) : undefined, routine };
  replay
    .ask('locateTick', { filter, tick: replay.playhead.tick })
    .then(({ [which]: tick }) => tick !== undefined && replay.playhead.goTo(tick))
    .catch(reportError);
}

function step(playhead: Playhead, direction: number, long: boolean): void {
  playhead.goTo(playhead.tick + direction * (long ? playhead.ticksIn(LONG_STEP_SECONDS) : 1));
}

function changeSpeed(playhead: Playhead, steps: number): void {
  playhead.setSpeed(SPEEDS[clamp(SPEEDS.indexOf(playhead.speed) + steps, 0, SPEEDS.length - 1)]);
}

const REPLAY_KEYS: Record<string, (replay: Replay, event: KeyboardEvent) => void> = {
  ' ': ({ playhead }) => (playhead.direction === 0 ? playhead.play(1) : playhead.pause()),
  j: ({ playhead }) => playhead.play(-1),
  k: ({ playhead }) => playhead.pause(),
  l: ({ playhead }) => playhead.play(1),
  arrowleft: ({ playhead }, { shiftKey }) => step(playhead, -1, shiftKey),
  arrowright: ({ playhead }, { shiftKey }) => step(playhead, 1, shiftKey),
  home: ({ playhead }) => playhead.goTo(0),
  end: ({ playhead }) => playhead.goTo(playhead.lastTick),
  ',': (replay) => stepToEvent(replay, 'previous'),
  '.': (replay) => stepToEvent(replay, 'next'),
  '<': (replay) => stepToEvent(replay, 'previous', true),
  '>': (replay) => stepToEvent(replay, 'next', true),
  '[': ({ playhead }) => changeSpeed(playhead, -1),
  ']': ({ playhead }) => changeSpeed(playhead, 1),
  f: frameSelection,
  b: () => addBookmark(),
  n: (replay, { shiftKey }) => goToMatch(replay, shiftKey ? -1 : 1),
  escape: () => select(undefined),
  1: () => useApp.setState({ cameraMode: 'orbit' }),
  2: () => useApp.setState({ cameraMode: 'top' }),
  3: () => useApp.setState({ cameraMode: 'follow' }),
};

/** The desktop's menu has Open and Save itself. */
const COMMAND_KEYS: Record<string, () => void> = {
  k: () => useApp.setState({ goToOpen: true }),
  f: () => document.querySelector<HTMLInputElement>('[role=search] input')?.select(),
  ...(!window.desktop && { o: showOpenDialog, s: showSaveDialog }),
};

/** Whether the focused control needs the key more than we do. */
function isForControl({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches('input[type=checkbox], button, summary'))
    return key === ' ' && target.matches(':focus-visible');
  return target.matches('input, select, textarea, [role=separator], [role=menuitem]');
}

export function handleKey(event: KeyboardEvent): void {
  const { replay } = useApp.getState();
  const key = event.key.toLowerCase();
  const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
  if (event.defaultPrevented || (!isCommand && isForControl(event))) return;
  if (isCommand ? !COMMAND_KEYS[key] : !replay || !REPLAY_KEYS[key]) return;
  event.preventDefault();
  if (isCommand) COMMAND_KEYS[key]();
  else if (replay) REPLAY_KEYS[key](replay, event);
}
