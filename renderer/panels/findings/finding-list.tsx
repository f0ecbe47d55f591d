import { formatClock } from '../../../core/base/text.ts';
import { Chip, Fields, Hint, Tabs } from '../../controls/controls.tsx';
import { LongList } from '../../controls/long-list.tsx';
import { useReplay } from '../../controls/replay-context.ts';
import { useFindings } from '../../state/findings.ts';
import { type Layout, useLayout } from '../../state/layout.ts';
import { provoke } from '../../state/provoke.ts';
import { useSession } from '../../state/session.ts';
import { CheckSettings } from './check-settings.tsx';
import { FindingRow, ROW_HEIGHT } from './finding-row.tsx';
import { ProvokedList } from './provoked-list.tsx';

const show = (findingsView: Layout['findingsView']): void => useLayout.setState({ findingsView });

export function FindingList() {
  const found = useFindings((state) => state.findings);
  const { manifest, playhead, ground } = useReplay();
  const { patch, loaded, simulation } = manifest;
  const canProvoke = !!simulation && loaded.length > 0;
  const lastTick = useSession((state) => state.status?.document?.lastTick ?? 0);
  const wanted = useLayout((state) => state.findingsView) ?? 'findings';
  if (!found) return <Hint>Looking…</Hint>;
  const { findings, silenced, unchecked, fraction, isDone, change } = found;
  const all = [...findings, ...silenced];
  const views = {
    findings: patch ? `New with the ${patch.base ? 'change' : 'patch'}` : 'Found',
    change: !!change && 'What it does',
    provoked: canProvoke && 'Provoked',
    unchecked: unchecked.length > 0 && `Not checked ${unchecked.length}`,
    settings: 'Thresholds and expectations',
  };
  const view = views[wanted] ? wanted : 'findings';
  return (
    <div className="panel">
      <div className="bar flush">
        <Tabs<typeof view> tabs={views} current={view} onChange={show} />
        {!isDone && (
          <span className="aside">Looking…{fraction < 1 && ` ${Math.floor(100 * fraction)}%`}</span>
        )}
      </div>
      {view === 'settings' && <CheckSettings checks={found.checks} added={found.added} />}
      {view === 'provoked' && <ProvokedList />}
      {view === 'change' && (
        <ul className="scroll padded sentences" aria-label="What the change does">
          {change?.map((sentence) => (
            <li key={sentence}>{sentence}</li>
          ))}
        </ul>
      )}
      {view === 'unchecked' && (
        <div className="scroll padded">
          <Fields rows={unchecked.map(({ what, reason }) => [what, reason])} />
        </div>
      )}
      {view === 'findings' && isDone && all.length === 0 && (
        <>
          <Hint>
            Nothing was found. {loaded.length > 0 && 'The rows were checked for mistakes. '}
            {formatClock((lastTick - playhead.firstTick) * playhead.tickMs)} of the run was watched for
            stalls, jumps, flapping, broken formations and contradictory states
            {ground && ', and against the ground'}.{' '}
            {unchecked.length > 0 && <Chip onClick={() => show('unchecked')}>See what was not checked</Chip>}
          </Hint>
          <Hint>
            {canProvoke
              ? 'Many mistakes show only once a player has pulled or killed something.'
              : 'An expectation makes a finding of anything that a search can say.'}{' '}
            {canProvoke ? (
              <Chip onClick={provoke}>Provoke</Chip>
            ) : (
              <Chip onClick={() => show('settings')}>Add an expectation</Chip>
            )}
          </Hint>
        </>
      )}
      {view === 'findings' && (
        <LongList
          label="Findings"
          count={all.length}
          rowHeight={ROW_HEIGHT}
          row={(i) => <FindingRow key={`${i} ${all[i].rule} ${all[i].ids[0]}`} finding={all[i]} />}
        />
      )}
    </div>
  );
}
