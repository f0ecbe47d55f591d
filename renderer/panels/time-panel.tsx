import { useApp } from '../state/store.ts';
import { Tabs } from './controls.tsx';
import { Events } from './events.tsx';
import { NoticeList } from './notices.tsx';
import { useReplay } from './replay-context.ts';
import { Timeline } from './timeline/timeline.tsx';
import { Transport } from './timeline/transport.tsx';

export function TimePanel() {
  const { notices } = useReplay().manifest;
  const tab = useApp((app) => app.bottomTab);
  const tabs = {
    timeline: 'Timeline',
    events: 'Events',
    notices: (
      <>
        Notices {notices.length > 0 && <span className={`count ${notices[0].level}`}>{notices.length}</span>}
      </>
    ),
  };
  return (
    <section className="panel" aria-label="Time">
      <div className="time-bar">
        <Tabs tabs={tabs} current={tab} onChange={(bottomTab) => useApp.setState({ bottomTab })} />
        <Transport />
      </div>
      {tab === 'timeline' && <Timeline />}
      {tab === 'events' && <Events />}
      {tab === 'notices' && <NoticeList />}
    </section>
  );
}
