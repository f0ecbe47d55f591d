import { DIFFERENCE_LAYER } from '../../core/ground/layers/layers.ts';
import type { DocumentStatus, Status } from '../../host/api/status.ts';
import { showError, useError } from '../base/error.ts';
import { openingSettings } from '../ground/ground-settings.ts';
import type { Playhead } from '../replay/playhead.ts';
import { Replay } from '../replay/replay.ts';
import { connect } from '../service/connection.ts';
import { followComparison } from './comparison.ts';
import { draftsFor, useDrafts } from './drafts.ts';
import { followEditor } from './editor.ts';
import { followFindings, openAtTopFinding } from './findings.ts';
import { showDialog, useLayout } from './layout.ts';
import { followNotes, openAtBookmark } from './notes.ts';
import { openAtProvoked } from './provoke.ts';
import { betweenClicks, onRefresh, refresh } from './refresh.ts';
import { followSearch } from './search.ts';
import { useSession } from './session.ts';
import { resetStores, watch } from './store.ts';
import { changeGround, useView } from './view.ts';

function mirrorToPanels(playhead: Playhead): void {
  const mirror = (): void => {
    const { frame, direction, speed } = playhead;
    const { transport, replay } = useSession.getState();
    const isSame =
      frame === transport.frame && direction === transport.direction && speed === transport.speed;
    if (replay?.playhead === playhead && !isSame)
      useSession.setState({ transport: { frame, direction, speed } });
  };
  playhead.addEventListener('change', () => {
    const { frame, direction, speed } = useSession.getState().transport;
    onRefresh(mirror);
    if (playhead.direction !== direction || playhead.speed !== speed || (playhead.frame && !frame)) refresh();
  });
}

async function syncExtent(): Promise<void> {
  const { status, replay } = useSession.getState();
  if (!replay || status?.document?.id !== replay.id) return;
  // No frame may be shown before everyone in it is known.
  await replay.refreshLookup(status.document.catalogueRevision).catch(showError);
  if (useSession.getState().status === status)
    replay.playhead.setExtent(status.document.lastTick, status.document.growing);
  else await syncExtent();
}

/** Resolves when `holds` does, or at once. */
function when(holds: () => boolean): Promise<void> {
  const life = new AbortController();
  return new Promise((resolve) =>
    holds()
      ? resolve()
      : watch(
          () => [holds()],
          () => (life.abort(), resolve()),
          life.signal,
        ),
  );
}

/** The run before stays on screen until this one has a picture of the same moment. */
async function catchUp(
  replay: Replay,
  { playhead: shown }: Replay,
  isStillOpen: () => boolean,
): Promise<void> {
  const document = (): DocumentStatus | undefined => useSession.getState().status?.document;
  const hasMoment = (): boolean =>
    !isStillOpen() || !document()?.growing || (document()?.lastTick ?? 0) >= shown.tick;
  await when(hasMoment);
  const { lastTick = -1, growing = false, catalogueRevision = 0 } = document() ?? {};
  if (!isStillOpen() || lastTick < 0) return;
  await Promise.race([replay.refreshLookup(catalogueRevision), when(() => !isStillOpen())]);
  replay.playhead.setExtent(lastTick, growing);
  replay.playhead.setSpeed(shown.speed);
  replay.playhead.seek(shown.tick);
  await Promise.race([
    new Promise<void>((resolve) => replay.playhead.whenShown(resolve)),
    when(() => !isStillOpen()),
  ]);
}

/** Suits the window to a world that it has not shown before. */
function fitWindowTo({ manifest: { skirmish, groundChanges, simulation }, lookup, ground }: Replay): void {
  const homes = lookup.catalogue.entities.flatMap(({ home }) => home ?? []);
  if (ground) useView.setState({ ground: openingSettings(ground, homes) });
  if (simulation && homes.length === 0 && !skirmish && groundChanges.length === 0)
    useLayout.setState({ bottomTab: 'notices' });
}

/** A ground at another scale is another world, where the camera would look at nothing. */
const extentOf = ({ ground }: Replay): string =>
  JSON.stringify([ground?.space, ground?.parts.base?.grid.bounds]);

/** How the playhead was moving when the recording on screen was closed. */
let closedDirection: Playhead['direction'] = 0;

async function showDocument({ id, origin, rerunKind, unsaved }: DocumentStatus): Promise<void> {
  const isStillOpen = (): boolean => useSession.getState().status?.document?.id === id;
  const before = useSession.getState().replay;
  if (before && !before.isClosed) closedDirection = before.playhead.direction;
  before?.close();
  const giveUp = (error: unknown): undefined => void (isStillOpen() && showError(error));
  const replay = await Replay.load(id, {
    parent: rerunKind === 'fork' || rerunKind === 'seed' ? before : undefined,
  }).catch(giveUp);
  const drafts = await (replay &&
    draftsFor(replay, !!before && !!rerunKind && rerunKind !== 'swap').catch(giveUp));
  if (replay && before && rerunKind) await catchUp(replay, before, isStillOpen).catch(giveUp);
  await betweenClicks();
  if (!replay || !drafts || !isStillOpen()) return replay?.close();

  replay.isRerun =
    !!rerunKind && !!before && (rerunKind !== 'ground' || extentOf(replay) === extentOf(before));
  resetStores(replay.isRerun, () => {
    if (before && replay.isRerun) replay.worldId = before.worldId;
    const { frame, direction, speed } = replay.playhead;
    useSession.setState({ replay, transport: { frame, direction, speed } });
    useDrafts.setState({ drafts });
    useError.setState({ error: undefined });
    if (!replay.isRerun) fitWindowTo(replay);
    else if (replay.ground?.other && !before?.ground?.other)
      changeGround({ layer: DIFFERENCE_LAYER, range: undefined });
  });
  const hasCreatures = useLayout.getState().bottomTab === 'timeline';
  mirrorToPanels(replay.playhead);
  await syncExtent();
  if (openAtProvoked(replay)) return;
  if (replay.isRerun) return void (closedDirection !== 0 && replay.playhead.play(closedDirection));
  if (origin === 'file' || unsaved === 'notes') await openAtBookmark(replay);
  else if (useSession.getState().status?.listening) replay.playhead.goLive();
  else if (replay.manifest.trace) openAtTopFinding(replay);
  else if (hasCreatures) replay.playhead.play(1);
}

function show(status: Status): void {
  const { document: before, failure } = useSession.getState().status ?? {};
  useSession.setState({ status });
  if (status.failure?.trace?.isUnclear && status.failure.id !== failure?.id) showDialog('failedTrace');

  if (status.document && status.document.id !== before?.id) void showDocument(status.document);
  else if (status.document || !before) void syncExtent();
  else useSession.setState({ replay: void useSession.getState().replay?.close() });
}

function hear(status: Status): void {
  const { document, other } = useSession.getState().status ?? {};
  onRefresh(() => show(status));
  // Questions about a recording that has closed would fail.
  if (status.document?.id !== document?.id || status.other?.id !== other?.id) refresh();
}

/** Keeps the window showing whatever the service has open. */
export function followService(): void {
  followFindings();
  followEditor();
  followNotes();
  followSearch();
  followComparison();
  connect(hear, () =>
    showError('The connection to spoor has closed. Start it again, and open the address that it prints.'),
  );
}
