import { Focus, HeartPulse, type LucideIcon, Skull, Swords, Waypoints } from 'lucide-react';
import { type Entity, groupId, type SubjectId } from '../../../core/base/ids.ts';
import type { Frame } from '../../../core/recording/frame.ts';
import { isSlot } from '../../../core/recording/transients.ts';
import { CommandButton } from '../../commands/command-button.tsx';
import { Hint, IconButton, StateBadge, Tabs } from '../../controls/controls.tsx';
import { SubjectLink } from '../../controls/links.tsx';
import { useFrame, useReplay } from '../../controls/replay-context.ts';
import { canPropose, propose } from '../../state/comparison.ts';
import { useEditor } from '../../state/editor.ts';
import { type Action, intervene, nameInScenarios } from '../../state/intervene.ts';
import { useLayout } from '../../state/layout.ts';
import { useSelection } from '../../state/selection.ts';
import { useView } from '../../state/view.ts';
import { GroundInspector } from '../ground/ground-inspector.tsx';
import { Blackboard } from './blackboard.tsx';
import { EditPanel } from './edit-panel.tsx';
import { Lua } from './lua.tsx';
import { RunSummary } from './run-summary.tsx';
import { Source } from './source.tsx';
import { ArmyFields, EntityFields, GroupFields, PlotChoices } from './state.tsx';
import { Tree } from './tree.tsx';
import { Why, WhyNot } from './why.tsx';

const TABS = { why: 'Why', whyNot: 'Why not', lua: 'Lua', tree: 'Tree', state: 'State', source: 'Source' };

function Interventions({ entity, frame }: { entity: Entity; frame: Frame }) {
  const replay = useReplay();
  const { kind, id } = replay.lookup.catalogue.entities[entity];
  const who = nameInScenarios(replay, id);
  if (canPropose(replay, id))
    return (
      <IconButton icon={Waypoints} label="Propose its spawn and path" onClick={() => propose(replay, id)} />
    );
  if (!replay.canFork || who === undefined) return null;
  const button = (icon: LucideIcon, verb: string, action: Action) => (
    <IconButton icon={icon} label={`${verb} it now, and run again`} onClick={() => intervene(action)} />
  );
  if (!frame.number('alive', entity)) return button(HeartPulse, 'Respawn', { respawn: who });
  return (
    <>
      {kind === 'creature' && button(Swords, 'Pull', { pull: who })}
      {button(Skull, 'Kill', { kill: who })}
    </>
  );
}

function Subject({ subject, frame }: { subject: SubjectId; frame: Frame }) {
  const { lookup, manifest } = useReplay();
  const wanted = useLayout((state) => state.inspectorTab);
  const pinnedRow = useSelection((state) => state.pinnedRow);
  const [entity, group] = [lookup.entityOf(subject), lookup.groupOf(subject)];
  const info = lookup.catalogue.entities[entity ?? -1];
  const tabs = {
    ...TABS,
    whyNot: !manifest.trace && TABS.whyNot,
    lua: !!manifest.skirmish && TABS.lua,
    tree: info?.tree !== undefined && TABS.tree,
  };
  const tab = tabs[wanted] ? wanted : 'why';
  const owner = info?.group === undefined ? group : lookup.groupOf(groupId(info.group));
  const hasBody = info?.kind !== 'team' && info?.kind !== 'squad';
  const OwnFields = manifest.trace ? Blackboard : hasBody ? EntityFields : ArmyFields;
  const squad = lookup.catalogue.entities[frame.number('squad', entity ?? Infinity, -1)];
  const template = entity === undefined ? undefined : lookup.templateRowOf(entity, frame);
  const traceId = info?.traceId === undefined ? undefined : `id ${info.traceId}`;
  const guid = info?.guid === undefined ? undefined : `guid ${info.guid}`;
  const groupRows = [owner?.source, owner?.formation?.source, owner?.condition?.source];
  return (
    <>
      <header className="subject">
        <div>
          <h2>
            {entity === undefined ? (group?.name ?? lookup.titleOf(subject)) : lookup.nameOf(entity, frame)}
          </h2>
          <p>
            {entity !== undefined && hasBody && <StateBadge state={frame.label('state', entity)} />}
            {info && (
              <span>{traceId ?? guid ?? (frame.label('team', entity ?? -1) || subject.split(':')[0])}</span>
            )}
            {squad && <SubjectLink subject={squad.id} />}
            {group && <span>{lookup.titleOf(subject)}</span>}
            {info?.group !== undefined && <SubjectLink subject={groupId(info.group)} />}
          </p>
        </div>
        <div className="actions">
          {entity !== undefined && <Interventions entity={entity} frame={frame} />}
          <CommandButton runs="frame" icon={Focus} label="Frame it" />
        </div>
      </header>
      <Tabs tabs={tabs} current={tab} onChange={(inspectorTab) => useLayout.setState({ inspectorTab })} />
      <div key={`${subject} ${tab} ${pinnedRow}`} className="scroll padded" role="tabpanel">
        {!info && !group && lookup.catalogue.entities.some(isSlot) && (
          <Hint>
            It is a transient, and is not there at this tick. Its marks on the timeline show when it is.
          </Hint>
        )}
        {tab === 'why' && <Why subject={subject} tick={frame.tick} />}
        {tab === 'whyNot' && <WhyNot subject={subject} tick={frame.tick} />}
        {tab === 'tree' && <Tree subject={subject} tick={frame.tick} />}
        {tab === 'lua' && <Lua subject={subject} tick={frame.tick} />}
        {tab === 'state' && entity !== undefined && <OwnFields entity={entity} frame={frame} />}
        {tab === 'state' && group && <GroupFields group={group} frame={frame} />}
        {tab === 'state' && (
          <WhyNot subject={subject} tick={frame.tick} only={(measure) => !!group || measure === 'threat'} />
        )}
        {tab === 'state' && !(manifest.trace && info) && <PlotChoices frame={frame} />}
        {tab === 'source' && <Source refs={[pinnedRow, info?.source, template, ...groupRows]} />}
      </div>
    </>
  );
}

export function Inspector() {
  const selection = useSelection((state) => state.selection);
  const pinnedRow = useSelection((state) => state.pinnedRow);
  const frame = useFrame();
  const { groundModel, hasTicks } = useReplay();
  const usesTool = useView(({ ground }) => ground.tool !== undefined || ground.picks.length > 0);
  const isEditing = useEditor((state) => !!state.mode);
  if (isEditing) return <EditPanel />;
  if (groundModel && (usesTool || !hasTicks)) return <GroundInspector model={groundModel} />;
  if (selection) return frame && <Subject subject={selection} frame={frame} />;
  if (!pinnedRow) return <RunSummary frame={frame} />;
  return (
    <div className="scroll padded">
      <Source refs={[pinnedRow]} />
    </div>
  );
}
