import type { DocumentStatus, Status } from '../../host/service/api.ts';
import { openingSettings } from '../ground/ground-settings.ts';
import type { Playhead } from '../replay/playhead.ts';
import { Replay } from '../replay/replay.ts';
import { connect } from '../service/connection.ts';
import { takeResumption } from './intervene.ts';
import { reportError, useApp } from './store.ts';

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
  await replay.extendCast(status.document.entities).catch(reportError);
  if (useApp.getState().status === status)
    replay.playhead.setExtent(status.document.lastTick, status.document.growing);
  else await syncExtent();
}

async function showDocument(opened: DocumentStatus): Promise<void> {
  const { id, origin } = opened;
  const isStillOpen = (): boolean => useApp.getState().status?.document?.id === id;
  useApp.getState().replay?.close();
  const replay = await Replay.load(opened).catch(
    (error: unknown) => void (isStillOpen() && reportError(error)),
  );
  if (!replay || !isStillOpen()) return;
  const { transport, overlays, ground } = useApp.getInitialState();
  const resumption = takeResumption();
  const homes = replay.cast.catalogue.entities.flatMap(({ home }) => home ?? []);
  const isEmpty =
    homes.length === 0 && !replay.manifest.skirmish && replay.manifest.groundChanges.length === 0;
  useApp.setState({
    replay,
    transport,
    error: undefined,
    selection: resumption?.selection,
    pinnedRow: undefined,
    pinnedEvent: undefined,
    overlays: { ...overlays, grid: !replay.ground },
    ground: replay.ground ? openingSettings(replay.ground, homes) : ground,
    cameraMode: 'orbit',
    bottomTab: isEmpty ? 'notices' : 'timeline',
  });
  document.title = `${replay.manifest.title} – Spoor`;
  mirrorToPanels(replay.playhead);
  await syncExtent();
  if (resumption) replay.playhead.seekWhenRecorded(resumption.tick);
  if (origin === 'run' && !isEmpty) replay.playhead.play(1);
}

function hear(status: Status): void {
  const before = useApp.getState().status?.document;
  useApp.setState({ status });
  if (status.failure) takeResumption();
  if (status.document && status.document.id !== before?.id) void showDocument(status.document);
  else void syncExtent();
}

/** Keeps the window showing whatever the service has open. */
export function followService(): void {
  connect(hear, () =>
    reportError('The connection to spoor has closed. Start it again, and open the address that it prints.'),
  );
}
