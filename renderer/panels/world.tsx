import { Camera, Columns2, Focus, Map as MapIcon, Orbit, Video } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../core/base/errors.ts';
import type { Point } from '../../core/math/geometry.ts';
import { BODILESS } from '../../core/recording/frame.ts';
import { showError } from '../base/error.ts';
import { formatPoint } from '../base/format.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { StateBadge } from '../controls/controls.tsx';
import { useFrame, useReplay } from '../controls/replay-context.ts';
import { WorldScene } from '../scene/world-scene.ts';
import { useComparison } from '../state/comparison.ts';
import { useSession } from '../state/session.ts';
import { useView } from '../state/view.ts';
import { FloorHint } from './ground/floor-hint.tsx';
import { WorldTools } from './ground/tools.tsx';
import { RerunBanner } from './rerun-banner.tsx';

const CAMERAS = [
  { runs: 'orbit', icon: Orbit, label: 'Orbit' },
  { runs: 'top', icon: MapIcon, label: 'Top-down' },
  { runs: 'follow', icon: Video, label: 'Follow the selection' },
] as const;

function StateLegend() {
  const states = useFrame()?.columns.get('state');
  const present = new Set(states?.values);
  const shown = (states?.info.labels ?? []).filter((label, i) => !BODILESS.includes(label) && present.has(i));
  return shown.length === 0 ? null : (
    <div className="floating legend state-legend">
      {shown.map((label) => (
        <StateBadge key={label} state={label} />
      ))}
    </div>
  );
}

function GapNotice() {
  return useFrame()?.isLost && <output className="floating legend">The recording has lost this tick</output>;
}

export function World() {
  const replay = useReplay();
  const cameraMode = useView((state) => state.cameraMode);
  const container = useRef<HTMLDivElement>(null);
  const beside = useRef<HTMLCanvasElement>(null);
  const other = useComparison((state) => state.ghosts);
  const isBeside = useComparison((state) => !!state.isBeside && !!state.comparing);
  // After a fork, the other run has the change too.
  const base = other?.manifest.patch ? undefined : replay.manifest.patch?.base;
  const [cursor, setCursor] = useState<Point>();

  // A fork on the same ground keeps the canvas.
  const { groundModel } = replay;
  useEffect(() => {
    try {
      const { replay: shown } = useSession.getState();
      const created =
        container.current &&
        beside.current &&
        shown &&
        shown.groundModel === groundModel &&
        new WorldScene(container.current, beside.current, shown, setCursor);
      useView.setState({ scene: created || undefined });
      return () => (created ? created.dispose() : undefined);
    } catch (error) {
      return showError(`The 3D view needs WebGL 2, and could not start: ${messageOf(error)}`);
    }
  }, [groundModel]);

  return (
    <section className={`world ${isBeside ? 'split' : ''}`} aria-label="World">
      <canvas ref={beside} className="other-view" aria-label="The other run" hidden={!isBeside} />
      <div ref={container} className="world-canvases" />
      {isBeside && (
        <span className="floating side left">{base ? `Before, at ${base}` : 'The other run'}</span>
      )}
      {isBeside && <span className="floating side">{base ? 'After' : 'This run'}</span>}
      <div className="floating cameras">
        {CAMERAS.filter(({ runs }) => replay.hasTicks || runs !== 'follow').map((camera) => (
          <CommandButton key={camera.runs} {...camera} pressed={cameraMode === camera.runs} />
        ))}
        <CommandButton runs="frame" icon={Focus} label="Frame the selection, or everything" />
        {other && <CommandButton runs="sideBySide" icon={Columns2} label="Side by side" pressed={isBeside} />}
        <CommandButton runs="savePicture" icon={Camera} label="Save the view as PNG" />
      </div>
      <WorldTools />
      {replay.ground && <FloorHint ground={replay.ground} />}
      <StateLegend />
      <RerunBanner />
      <GapNotice />
      {cursor && <output className="floating cursor">{formatPoint(cursor, replay.manifest.space)}</output>}
    </section>
  );
}
