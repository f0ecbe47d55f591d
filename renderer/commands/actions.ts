import { clamp } from '../../core/math/geometry.ts';
import { type CommandName, COMMANDS } from '../../host/api/commands.ts';
import { showError } from '../base/error.ts';
import { type Playhead, SPEEDS } from '../replay/playhead.ts';
import type { Replay } from '../replay/replay.ts';
import { service } from '../service/connection.ts';
import { chooseFiles, showSaveDialog } from '../service/files.ts';
import { propose, useComparison } from '../state/comparison.ts';
import { saveHeights, savePicture } from '../state/downloads.ts';
import { deletePicked, pick, setMode, stepHistory, toggleEditing, useEditor } from '../state/editor.ts';
import { stepToFinding } from '../state/findings.ts';
import { fork } from '../state/intervene.ts';
import { type Layout, showDialog, useLayout } from '../state/layout.ts';
import { addBookmark, restoreNote, saveClip, saveReport, saveTable, useNotes } from '../state/notes.ts';
import { provoke } from '../state/provoke.ts';
import { goToMatch } from '../state/search.ts';
import { openMenu, select, useSelection } from '../state/selection.ts';
import { useSession } from '../state/session.ts';
import { setTheme } from '../state/theme.ts';
import { type CameraMode, frameSelection, useView } from '../state/view.ts';
import { INSPECT } from '../tools/inspect.tsx';
import { PROFILE } from '../tools/profile.tsx';
import { chooseTool, pickPlace } from '../tools/registry.ts';
import { ROUTE } from '../tools/route.tsx';
import { SIGHT } from '../tools/sight.tsx';
import type { Tool } from '../tools/tool.ts';
import { moveCamera } from './move-camera.ts';
import { needOf } from './needs.ts';

/** Goes to the selection's neighbouring decision, or with no selection to anyone's. `routine` stops at every event. */
function stepToEvent(replay: Replay, which: 'previous' | 'next', routine = false): void {
  const { selection } = useSelection.getState();
  const filter = { subjects: selection ? replay.lookup.subjectsOf(selection) : undefined, routine };
  replay
    .ask('locateTick', { filter, tick: replay.playhead.tick })
    .then(({ [which]: tick }) => tick !== undefined && replay.playhead.goTo(tick))
    .catch(showError);
}

const step = (playhead: Playhead, ticks: number): void => playhead.goTo(playhead.tick + ticks);

function changeSpeed(playhead: Playhead, steps: number): void {
  playhead.setSpeed(SPEEDS[clamp(SPEEDS.indexOf(playhead.speed) + steps, 0, SPEEDS.length - 1)]);
}

function interveneOnSelection(): void {
  const { selection } = useSelection.getState();
  if (selection) openMenu({ clientX: innerWidth / 2, clientY: innerHeight / 3 }, selection);
}

/** One step back at a time: out of placing or drawing, out of the selection, out of editing. */
function deselect(): void {
  const { mode, picked } = useEditor.getState();
  if (mode) setMode(mode === 'select' && picked.length === 0 ? undefined : 'select');
  if (mode === 'place' || mode === 'draw') return;
  select(undefined);
  pick([]);
}

const set = (changes: Partial<Layout>) => (): void => useLayout.setState(changes);
const setCamera = (cameraMode: CameraMode) => (): void => useView.setState({ cameraMode });

const takeUp = (tool: Tool) => (): void => (setMode(undefined), chooseTool(tool));

function pickCentre(): void {
  const point = useView.getState().scene?.groundAtCentre;
  if (point) pickPlace(point);
}

const ALWAYS = {
  open: () => chooseFiles('open'),
  openFolder: () => chooseFiles('open', 'folder'),
  database: set({ dialog: 'database' }),
  listen: set({ dialog: 'listen' }),
  recover: () =>
    useSession.getState().status?.recoverable?.length
      ? useLayout.setState({ postponedWork: [] })
      : showError('No unsaved work is left from earlier.'),
  lightTheme: () => setTheme('light'),
  darkTheme: () => setTheme('dark'),
  systemTheme: () => setTheme('system'),
  goTo: set({ palette: '' }),
  palette: set({ palette: '>' }),
  shortcuts: set({ dialog: 'shortcuts' }),
};

const WHEN_OPEN = {
  save: () => showSaveDialog(),
  inputs: set({ dialog: 'inputs' }),
  readAgain: set({ dialog: 'trace' }),
  savePicture,
  exportHeights: () => saveHeights('tif'),
  compareGround: () => chooseFiles('compare'),
  inspect: takeUp(INSPECT),
  profile: takeUp(PROFILE),
  route: takeUp(ROUTE),
  sight: takeUp(SIGHT),
  pickCentre,
  close: () => void service.call('close', {}),
  deselect,
  frame: frameSelection,
  orbit: setCamera('orbit'),
  top: setCamera('top'),
  nearer: () => moveCamera({ zoom: 1 }),
  further: () => moveCamera({ zoom: -1 }),
  turnLeft: () => moveCamera({ turn: 1 }),
  turnRight: () => moveCamera({ turn: -1 }),
  panUp: () => moveCamera({ ahead: 1 }),
  panDown: () => moveCamera({ ahead: -1 }),
  panLeft: () => moveCamera({ right: -1 }),
  panRight: () => moveCamera({ right: 1 }),
};

type TimedCommand = Exclude<CommandName, keyof typeof ALWAYS | keyof typeof WHEN_OPEN>;

const WITH_TICKS: Record<TimedCommand, (replay: Replay) => void> = {
  patch: () => chooseFiles('patch'),
  review: () => showDialog('review'),
  provoke,
  compare: () => chooseFiles('compare'),
  compareWithContent: () => void service.call('compareWithContent', {}),
  propose: (replay) => propose(replay, useSelection.getState().selection),
  run: set({ dialog: 'run' }),
  nextSeed: ({ manifest }) => fork({ seed: (manifest.simulation?.settings.seed ?? 0) + 1 }),
  otherRules: ({ manifest }) =>
    fork({ rules: manifest.simulation?.settings.rules === 'server' ? 'documented' : 'server' }),
  nextFinding: () => stepToFinding(1),
  previousFinding: () => stepToFinding(-1),
  sideBySide: () => useComparison.setState(({ isBeside }) => ({ isBeside: !isBeside })),
  report: saveReport,
  clip: (replay) => saveClip(replay, { name: 'clip', tick: replay.playhead.tick }),
  exportStates: (replay) => saveTable(replay, 'states', 'csv'),
  exportStateLines: (replay) => saveTable(replay, 'states', 'jsonl'),
  exportEvents: (replay) => saveTable(replay, 'events', 'csv'),
  exportEventLines: (replay) => saveTable(replay, 'events', 'jsonl'),
  search: () => document.querySelector<HTMLInputElement>('[role=search] input')?.select(),
  nextMatch: (replay) => goToMatch(replay, 1),
  previousMatch: (replay) => goToMatch(replay, -1),
  nextDecision: (replay) => stepToEvent(replay, 'next'),
  previousDecision: (replay) => stepToEvent(replay, 'previous'),
  nextEvent: (replay) => stepToEvent(replay, 'next', true),
  previousEvent: (replay) => stepToEvent(replay, 'previous', true),
  bookmark: () => addBookmark(),
  restoreNote,
  // A deleted note is the last thing done while its list is in view.
  undo: () =>
    useLayout.getState().bottomTab === 'notes' && useNotes.getState().deletedNotes.length > 0
      ? restoreNote()
      : stepHistory('undo'),
  redo: () => stepHistory('redo'),
  edit: toggleEditing,
  deletePicked,
  compareWithOriginal: () => void service.call('compareWithOriginal', {}),
  changes: set({ bottomTab: 'changes' }),
  intervene: interveneOnSelection,
  toggle: ({ playhead }) => (playhead.direction === 0 ? playhead.play(1) : playhead.pause()),
  backwards: ({ playhead }) => playhead.play(-1),
  pause: ({ playhead }) => playhead.pause(),
  forwards: ({ playhead }) => playhead.play(1),
  stepBack: ({ playhead }) => step(playhead, -1),
  step: ({ playhead }) => step(playhead, 1),
  secondBack: ({ playhead }) => step(playhead, -playhead.ticksIn(1)),
  second: ({ playhead }) => step(playhead, playhead.ticksIn(1)),
  start: ({ playhead }) => playhead.goTo(playhead.firstTick),
  end: ({ playhead }) => playhead.goTo(playhead.lastTick),
  slower: ({ playhead }) => changeSpeed(playhead, -1),
  faster: ({ playhead }) => changeSpeed(playhead, 1),
  follow: setCamera('follow'),
  timeline: set({ bottomTab: 'timeline' }),
  events: set({ bottomTab: 'events' }),
  findings: set({ bottomTab: 'findings' }),
  notes: set({ bottomTab: 'notes' }),
  notices: set({ bottomTab: 'notices' }),
  states: set({ bottomTab: 'states' }),
  sweep: set({ bottomTab: 'sweep' }),
  why: set({ inspectorTab: 'why' }),
  whyNot: set({ inspectorTab: 'whyNot' }),
  state: set({ inspectorTab: 'state' }),
  source: set({ inspectorTab: 'source' }),
};

/** What a command does now, or undefined while it does not apply. */
export function actionOf(name: CommandName): (() => void) | undefined {
  const { replay } = useSession.getState();
  if (replay && needOf(name, replay)) return undefined;
  const plain: Partial<Record<CommandName, () => void>> = { ...ALWAYS, ...(replay && WHEN_OPEN) };
  const timed: Partial<Record<CommandName, (replay: Replay) => void>> = WITH_TICKS;
  return plain[name] ?? (replay?.hasTicks ? timed[name]?.bind(undefined, replay) : undefined);
}

/** The menus list every command, so one that does not apply says why. */
export function runCommand(name: CommandName): void {
  const [action, { replay }] = [actionOf(name), useSession.getState()];
  if (action) return action();
  const title = COMMANDS.find((each) => each.name === name)?.title.replace('…', '');
  showError(
    `"${title}" needs ${replay ? (needOf(name, replay) ?? 'a run or a trace') : 'something to be open'}.`,
  );
}
