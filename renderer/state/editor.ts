// Editing in the world: what is picked, what is being dragged, and the changes that this comes to.
import type { RowRef } from '../../core/base/ids.ts';
import type { Point } from '../../core/math/geometry.ts';
import type { Request, Responses } from '../../host/api/api.ts';
import { showError } from '../base/error.ts';
import { service } from '../service/connection.ts';
import { keepAsking } from './latest.ts';
import { useSelection } from './selection.ts';
import { useSession } from './session.ts';
import { createStore, watch } from './store.ts';
import { changeGround, useView } from './view.ts';

export type Handles = Responses['handles'];
export type Handle = Handles['handles'][number];
export type Command = Request<'edit'>['command'];

/** What the pointer has made of the picked handles so far. It stays until the changed handles have come. */
export interface Drag {
  places?: Map<RowRef, Point>;
  heading?: number;
  radius?: number;
  inserted?: { after: RowRef; at: Point };
  /** On screen. */
  box?: [from: { x: number; y: number }, to: { x: number; y: number }];
}

export interface EditorState {
  /** Without one, the world is only looked at. */
  mode?: 'select' | 'place' | 'draw';
  handles?: Handles;
  picked: RowRef[];
  drag?: Drag;
  /** Where the pointer is on the ground, while it places or draws. */
  cursor?: Point;
  entry?: number;
  drawn: Point[];
  /** Where the last change puts those whom it touches, until its run is on screen. */
  preview?: Responses['preview'];
  /** It goes up with each change that has been asked for. */
  asked: number;
}

export const useEditor = createStore<EditorState>(
  { picked: [], drawn: [], asked: 0 },
  { run: ['preview'], world: ['mode', 'handles', 'picked', 'drag', 'cursor', 'entry', 'drawn'] },
);

const indexes = new WeakMap<Handles, Map<RowRef, Handle>>();

export function handlesOf({ handles }: Pick<EditorState, 'handles'>, refs: RowRef[]): Handle[] {
  if (!handles) return [];
  const index = indexes.get(handles) ?? new Map(handles.handles.map((handle) => [handle.ref, handle]));
  indexes.set(handles, index);
  return refs.flatMap((ref) => index.get(ref) ?? []);
}

export const pickedHandles = (state = useEditor.getState()): Handle[] => handlesOf(state, state.picked);

export function setMode(mode: EditorState['mode']): void {
  if (mode) changeGround({ tool: undefined, picks: [] });
  useEditor.setState({ mode, drawn: [], drag: undefined, cursor: undefined });
}

export function toggleEditing(): void {
  const { replay } = useSession.getState();
  if (!replay?.canEdit) return showError('Editing needs a run of SQL content.');
  setMode(useEditor.getState().mode ? undefined : 'select');
  pickSelection();
}

export const pick = (picked: RowRef[]): void => useEditor.setState({ picked });

/** What is selected elsewhere, as in the outline, is picked too. */
function pickSelection(): void {
  const [{ replay }, { selection, pinnedRow }] = [useSession.getState(), useSelection.getState()];
  const spawns = replay?.lookup
    .entitiesOf(selection)
    .flatMap((entity) => replay.lookup.catalogue.entities[entity].source ?? []);
  pick(pinnedRow ? [pinnedRow] : (spawns ?? []));
}

const noteAsked = (): void => useEditor.setState(({ asked }) => ({ asked: asked + 1 }));

/** Gives the rows that it has changed or made. */
export async function edit(command: Command): Promise<RowRef[]> {
  const { replay } = useSession.getState();
  const refs = (await service.call('edit', { command }).catch(showError)) ?? [];
  noteAsked();
  if (replay && refs.length > 0 && replay.playhead.tick > 0)
    service
      .call('preview', { refs, tick: replay.playhead.tick })
      .then(
        (preview) => useSession.getState().replay === replay && useEditor.setState({ preview }),
        showError,
      );
  return refs;
}

/** For a command that makes something, which is then picked. */
export function editAndPick(command: Command, isWanted: (ref: RowRef) => boolean): void {
  void edit(command).then((refs) => refs.length > 0 && pick(refs.filter(isWanted)));
}

export const isSpawn = (ref: RowRef): boolean => ref.startsWith('creature/');

export function insertPoint(after: RowRef, at: Point): void {
  void edit({ do: 'insertPoint', after, at }).then((refs) => pick(refs.slice(-1)));
}

export function deletePicked(): void {
  const refs = pickedHandles().map(({ ref }) => ref);
  if (useEditor.getState().mode !== 'select' || refs.length === 0) return;
  pick([]);
  void edit({ do: 'delete', refs });
}

export function finishPath(): void {
  const [{ drawn: points }, [walker]] = [
    useEditor.getState(),
    pickedHandles().flatMap(({ spawn }) => spawn ?? []),
  ];
  setMode('select');
  if (walker && points.length > 0) void edit({ do: 'drawPath', guid: walker.guid, points });
}

export function stepHistory(direction: 'undo' | 'redo'): void {
  const { mode, drawn } = useEditor.getState();
  if (mode === 'draw' && direction === 'undo' && drawn.length > 0)
    return useEditor.setState({ drawn: drawn.slice(0, -1) });
  useEditor.setState({ preview: undefined });
  service.call(direction, {}).then(noteAsked, showError);
}

export function switchChange(position: number, to: Request<'switchChange'>['to']): void {
  useEditor.setState({ preview: undefined });
  service.call('switchChange', { position, to }).then(noteAsked, showError);
}

export function followEditor(): void {
  keepAsking(
    ({ status }) => [
      !!useEditor.getState().mode,
      useEditor.getState().asked,
      status?.document?.id,
      status?.failure?.id,
    ],
    async ({ replay, status }) => {
      const { mode, drag } = useEditor.getState();
      if (status?.failure) useEditor.setState({ preview: undefined });
      if (!mode || !replay?.canEdit) return;
      const handles = await service.call('handles', {});
      // A drag that is still going has replaced its state since.
      useEditor.setState((now) => ({ handles, drag: now.drag === drag && !isHeld() ? undefined : now.drag }));
    },
  );
  watch(
    () => [useSelection.getState().selection, useSelection.getState().pinnedRow],
    () => useEditor.getState().mode && pickSelection(),
  );
  watch(
    () => [useView.getState().ground.tool],
    ([tool]) => tool && setMode(undefined),
  );
}

let held = false;
const isHeld = (): boolean => held;

/** While the pointer is down, its drag outlasts whatever handles come. */
export const hold = (isDown: boolean): void => void (held = isDown);
