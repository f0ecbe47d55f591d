import { useState } from 'react';
import { SubjectMenu } from './subject-menu.tsx';
import { ModuleEditor } from './inspector/editing.tsx';
import { Group, type GroupProps, type Layout, Panel, Separator } from 'react-resizable-panels';
import { useApp } from '../state/store.ts';
import { GoTo } from './go-to.tsx';
import { Inspector } from './inspector/inspector.tsx';
import { Layers } from './layers.tsx';
import { Outline } from './outline.tsx';
import { useReplay } from './replay-context.ts';
import { TimePanel } from './time-panel.tsx';
import { World } from './world.tsx';

const layouts = new Map<string, Layout>();

/** A sequel takes over the sizes that the user gave to the panels. */
function KeptGroup({ name, ...props }: GroupProps & { name: string }) {
  const { isSequel } = useReplay();
  const [opening] = useState(() => (isSequel ? layouts.get(name) : undefined));
  return <Group {...props} defaultLayout={opening} onLayoutChanged={(layout) => layouts.set(name, layout)} />;
}

function Sidebar() {
  const { hasTicks, ground } = useReplay();
  if (!hasTicks) return <Layers />;
  return (
    <KeptGroup name="sidebar" orientation="vertical">
      <Panel id="outline" minSize={80}>
        <Outline />
      </Panel>
      <Separator />
      <Panel id="layers" defaultSize={ground ? 350 : 130} minSize={30}>
        <Layers />
      </Panel>
    </KeptGroup>
  );
}

/** The panels around the world. Ground that was opened alone has none for a simulation. */
export function Workspace() {
  const { hasTicks } = useReplay();
  const goToOpen = useApp((app) => app.goToOpen);
  const menu = useApp((app) => app.menu);
  const editedModule = useApp((app) => app.editedModule);
  return (
    <main className="workspace">
      <KeptGroup name="rows" orientation="vertical">
        <Panel id="upper" minSize={160}>
          <KeptGroup name="columns">
            <Panel
              id="sidebar"
              defaultSize={280}
              minSize={160}
              collapsible
              groupResizeBehavior="preserve-pixel-size"
            >
              <Sidebar />
            </Panel>
            <Separator />
            <Panel id="world" minSize={240}>
              <World />
            </Panel>
            <Separator />
            <Panel
              id="inspector"
              defaultSize={350}
              minSize={220}
              collapsible
              groupResizeBehavior="preserve-pixel-size"
            >
              <Inspector />
            </Panel>
          </KeptGroup>
        </Panel>
        {hasTicks && <Separator />}
        {hasTicks && (
          <Panel id="time" defaultSize={245} minSize={82} groupResizeBehavior="preserve-pixel-size">
            <TimePanel />
          </Panel>
        )}
      </KeptGroup>
      {goToOpen && <GoTo />}
      {menu && <SubjectMenu menu={menu} />}
      {editedModule && <ModuleEditor name={editedModule} />}
    </main>
  );
}
