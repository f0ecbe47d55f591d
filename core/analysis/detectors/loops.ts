import type { RecordedEvent, RowRef, SubjectId } from '../../base/events.ts';
import type { Frame } from '../../recording/frame.ts';
import { asClause } from '../explain.ts';
import type { Moment } from '../moments.ts';
import { Bursts, evading, valuesOf } from './signs.ts';
import type { Detector, Watch } from './watch.ts';

const EVADE_SECONDS = 60;
const FLAP_SECONDS = 5;
const RETRY_SECONDS = 10;
const FAILURE = /^script-skip$|fail|refused/i;
const SWITCHES = ['task', 'pre-empt', 'resume'];

export function loops(watch: Watch): Detector {
  const evades = new Bursts(watch, 'evadeLoops', EVADE_SECONDS);
  const switches = new Bursts(watch, 'flaps', FLAP_SECONDS);
  const failures = new Bursts(watch, 'retries', RETRY_SECONDS);

  function noteEvade(frame: Frame, subject: SubjectId, source?: RowRef): void {
    const burst = evades.add(subject, frame.tick);
    if (burst)
      watch.report(frame, {
        rule: 'evade-loop',
        subjects: [subject],
        source,
        says: `evades ${burst.measured} times within ${EVADE_SECONDS} s`,
        ...burst,
      });
  }

  function noteSwitch(frame: Frame, subject: SubjectId, what: string, source?: RowRef): void {
    const burst = switches.add(subject, frame.tick);
    if (burst)
      watch.report(frame, {
        rule: 'flapping',
        subjects: [subject],
        source,
        says: `changes its ${what} ${burst.measured} times within ${FLAP_SECONDS} s`,
        ...burst,
      });
  }

  function hear(frame: Frame, event: RecordedEvent): void {
    const { type, subject, source, data } = event;
    if (watch.isSimulated && type === 'evade') noteEvade(frame, subject, source);
    if (watch.isSimulated && SWITCHES.includes(type))
      noteSwitch(frame, subject, type === 'task' ? 'task' : 'module', source);
    const burst =
      FAILURE.test(type) && data?.simulated !== 0 && failures.add(`${subject} ${source ?? type}`, frame.tick);
    if (burst)
      watch.report(frame, {
        rule: 'failing-retry',
        subjects: [subject],
        key: source,
        source,
        says: `fails ${burst.measured} times within ${RETRY_SECONDS} s: ${asClause(event)}`,
        ...burst,
      });
  }

  /** A trace may have no events, and then its states tell the same. */
  function lookAtStates({ frame, before }: Moment): void {
    const [states, former, evadesNow] = [valuesOf(frame, 'state'), valuesOf(before, 'state'), evading(frame)];
    for (let entity = 0; entity < former.length; entity++) {
      if (states[entity] === former[entity]) continue;
      if (evadesNow(entity)) noteEvade(frame, watch.idOf(entity));
      noteSwitch(frame, watch.idOf(entity), 'state');
    }
  }

  return {
    columns: ['state'],
    look(moment) {
      for (const event of moment.events) hear(moment.frame, event);
      if (!watch.isSimulated) lookAtStates(moment);
    },
  };
}

/** Passes on the faults that the simulation has recorded. */
export const recordedFaults = (watch: Watch): Detector => ({
  columns: [],
  look({ frame, events }) {
    for (const event of events) {
      const { type, subject, source, data } = event;
      if (type === 'finding')
        watch.report(frame, {
          rule: String(data?.rule ?? type),
          subjects: [subject],
          key: source,
          source,
          says: asClause(event),
        });
    }
  },
});
