import type { DocumentStatus, Status } from '../../host/service/api.ts';
import { openingSettings } from '../ground/ground-settings.ts';
import type { Playhead } from '../replay/playhead.ts';
import { Replay } from '../replay/replay.ts';
import { connect } from '../service/connection.ts';
import { followComparison } from './comparison.ts';
import { followFindings, openAtTopFinding } from './findings.ts';
import { followNotes, openAtBookmark } from './notes.ts';
import { followSearch } from './search.ts';
import { type AppState, reportError, useApp } from './store.ts';

/** Panels follow playback at this pace. Only canvases follow every frame. */
const PANEL_REFRESH_MS = 250;

function mirrorToPanels(playhead: Playhead): void {
  let refreshedAt = 0;
  playhead.addEventListener('change', () => {
    const { frame, direction, speed } = playhead;
    const { transport, replay } = useApp.getState();
    const controlsChanged = direction !== transport.direction || speed !== transport.speed;
    const due = direction === 0 || performance.now() - refreshedAt > PANEL_REFRESH_MS;
    if (replay?.playhead !== playhead || !(controlsChanged || (due && frame !== transport.frame))) return;
    refreshedAt = performance.now();
    useApp.setState({ transport: { frame, direction, speed } });
  });
}

async function syncExtent(): Promise<void> {
  const { status, replay } = useApp.getState();
  if (!replay || status?.document?.id !== replay.id) return;
  // No frame may be shown before everyone in it is known.
  await replay.refreshCast(status.document.catalogueRevision).catch(reportError);
  if (useApp.getState().status === status)
    replay.playhead.setExtent(status.document.lastTick, status.document.growing);
  else await syncExtent();
}

/** What a sequel keeps of the window. The camera is kept by the scene. */
function resume(replay: Replay, before: Replay, direction: Playhead['direction']): void {
  const { playhead } = replay;
  playhead.setSpeed(before.playhead.speed);
  playhead.seekWhenRecorded(before.playhead.tick);
  if (direction !== 0) playhead.play(direction);
}

function openingState(replay: Replay): Partial<AppState> & Pick<AppState, 'bottomTab'> {
  const { overlays, ground } = useApp.getInitialState();
  const { skirmish, groundChanges, simulation } = replay.manifest;
  const homes = replay.cast.catalogue.entities.flatMap(({ home }) => home ?? []);
  const isEmpty = !!simulation && homes.length === 0 && !skirmish && groundChanges.length === 0;
  return {
    selection: undefined,
    pinnedRow: undefined,
    expression: '',
    comparing: false,
    editedModule: undefined,
    overlays: { ...overlays, grid: !replay.ground },
    ground: replay.ground ? openingSettings(replay.ground, homes) : ground,
    cameraMode: 'orbit',
    bottomTab: isEmpty ? 'notices' : 'timeline',
  };
}

/** How the playhead was moving when the recording on screen was closed. */
let closedDirection: Playhead['direction'] = 0;

async function showDocument({ id, origin, sequel }: DocumentStatus): Promise<void> {
  const isStillOpen = (): boolean => useApp.getState().status?.document?.id === id;
  const before = useApp.getState().replay;
  if (before && !before.isClosed) closedDirection = before.playhead.direction;
  before?.close();
  const replay = await Replay.load(id).catch((error: unknown) => void (isStillOpen() && reportError(error)));
  if (!replay || !isStillOpen()) return;

  const opening = sequel && before ? undefined : openingState(replay);
  replay.isSequel = !opening;
  useApp.setState({
    replay,
    transport: useApp.getInitialState().transport,
    error: undefined,
    pinnedEvent: undefined,
    menu: undefined,
    findings: undefined,
    notes: [],
    found: undefined,
    diff: undefined,
    ...opening,
  });
  document.title = `${replay.manifest.title} – Spoor`;
  mirrorToPanels(replay.playhead);
  await syncExtent();
  if (!opening && before) resume(replay, before, closedDirection);
  else if (origin === 'file') await openAtBookmark(replay);
  else if (useApp.getState().status?.listening) replay.playhead.goLive();
  else if (replay.manifest.trace) openAtTopFinding(replay);
  else if (opening?.bottomTab === 'timeline') replay.playhead.play(1);
}

function hear(status: Status): void {
  const before = useApp.getState().status?.document;
  useApp.setState({ status });

  if (status.document && status.document.id !== before?.id) void showDocument(status.document);
  else if (status.document || !before) void syncExtent();
  else useApp.setState({ replay: void useApp.getState().replay?.close() });
}

/** Keeps the window showing whatever the service has open. */
export function followService(): void {
  followFindings();
  followNotes();
  followSearch();
  followComparison();
  connect(hear, () =>
    reportError('The connection to spoor has closed. Start it again, and open the address that it prints.'),
  );
}
