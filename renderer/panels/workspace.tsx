import { Group, Panel, Separator } from 'react-resizable-panels';
import { useApp } from '../state/store.ts';
import { GoTo } from './go-to.tsx';
import { Inspector } from './inspector/inspector.tsx';
import { Layers } from './layers.tsx';
import { Outline } from './outline.tsx';
import { useReplay } from './replay-context.ts';
import { TimePanel } from './time-panel.tsx';
import { World } from './world.tsx';

function Sidebar() {
  const { hasTicks, ground } = useReplay();
  if (!hasTicks) return <Layers />;
  return (
    <Group orientation="vertical">
      <Panel minSize={80}>
        <Outline />
      </Panel>
      <Separator />
      <Panel defaultSize={ground ? 350 : 130} minSize={30}>
        <Layers />
      </Panel>
    </Group>
  );
}

/** The panels around the world. Ground that was opened alone has none for a simulation. */
export function Workspace() {
  const { hasTicks } = useReplay();
  const goToOpen = useApp((app) => app.goToOpen);
  return (
    <main className="workspace">
      <Group orientation="vertical">
        <Panel minSize={160}>
          <Group>
            <Panel defaultSize={280} minSize={160} collapsible groupResizeBehavior="preserve-pixel-size">
              <Sidebar />
            </Panel>
            <Separator />
            <Panel minSize={240}>
              <World />
            </Panel>
            <Separator />
            <Panel defaultSize={350} minSize={220} collapsible groupResizeBehavior="preserve-pixel-size">
              <Inspector />
            </Panel>
          </Group>
        </Panel>
        {hasTicks && <Separator />}
        {hasTicks && (
          <Panel defaultSize={245} minSize={82} groupResizeBehavior="preserve-pixel-size">
            <TimePanel />
          </Panel>
        )}
      </Group>
      {goToOpen && <GoTo />}
    </main>
  );
}
