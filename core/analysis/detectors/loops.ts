import type { RecordedEvent } from '../../base/events.ts';
import type { RowRef, SubjectId } from '../../base/ids.ts';
import type { Frame } from '../../recording/frame.ts';
import { asClause } from '../explain.ts';
import type { Moment } from '../moments.ts';
import type { Detector, DetectorContext, DetectorSet } from './detector.ts';
import { Bursts, evading, eventDetector, valuesOf } from './signs.ts';

const EVADE_SECONDS = 60;
const FLAP_SECONDS = 5;
const RETRY_SECONDS = 10;
const FAILURE = /^script-skip$|fail|refused/i;
const SWITCHES = ['task', 'pre-empt', 'resume'];

function loops(context: DetectorContext): Detector {
  const evades = new Bursts(context, 'evadeLoops', EVADE_SECONDS);
  const switches = new Bursts(context, 'flaps', FLAP_SECONDS);
  const failures = new Bursts(context, 'retries', RETRY_SECONDS);

  function noteEvade(frame: Frame, subject: SubjectId, source?: RowRef): void {
    const burst = evades.add(subject, frame.tick);
    if (!burst) return;
    const says = `evades ${burst.measured} times within ${EVADE_SECONDS} s`;
    context.report(frame, { rule: 'evade-loop', subjects: [subject], source, says, ...burst });
  }

  function noteSwitch(frame: Frame, subject: SubjectId, what: string, source?: RowRef): void {
    const burst = switches.add(subject, frame.tick);
    if (!burst) return;
    const says = `changes its ${what} ${burst.measured} times within ${FLAP_SECONDS} s`;
    context.report(frame, { rule: 'flapping', subjects: [subject], source, says, ...burst });
  }

  function hear(frame: Frame, event: RecordedEvent): void {
    const { type, subject, source, data } = event;
    if (context.isSimulated && type === 'evade') noteEvade(frame, subject, source);
    if (context.isSimulated && SWITCHES.includes(type))
      noteSwitch(frame, subject, type === 'task' ? 'task' : 'module', source);
    const burst =
      FAILURE.test(type) && data?.simulated !== 0 && failures.add(`${subject} ${source ?? type}`, frame.tick);
    if (!burst) return;
    const says = `fails ${burst.measured} times within ${RETRY_SECONDS} s: ${asClause(event)}`;
    context.report(frame, {
      rule: 'failing-retry',
      subjects: [subject],
      key: source,
      source,
      says,
      ...burst,
    });
  }

  /** A trace may have no events, and then its states tell the same. */
  function lookAtStates({ frame, before }: Moment): void {
    const [states, former, evadesNow] = [valuesOf(frame, 'state'), valuesOf(before, 'state'), evading(frame)];
    for (let entity = 0; entity < former.length; entity++) {
      if (states[entity] === former[entity] || frame.isNewcomer(entity)) continue;
      if (evadesNow(entity)) noteEvade(frame, context.idOf(entity));
      noteSwitch(frame, context.idOf(entity), 'state');
    }
  }

  return {
    columns: ['state'],
    look(moment) {
      for (const event of moment.events) hear(moment.frame, event);
      if (!context.isSimulated) lookAtStates(moment);
    },
  };
}

/** Passes on the faults that the simulation has recorded. */
const recordedFaults = eventDetector((event) =>
  event.type === 'finding'
    ? { rule: String(event.data?.rule ?? event.type), says: asClause(event) }
    : undefined,
);

export const LOOPS: DetectorSet = {
  detectors: [loops, recordedFaults],
  rules: {
    'evade-loop': [
      'warning',
      'It evades and aggroes again and again',
      'It runs in, gives up and heals. Check its leash, and whether it can reach its enemy.',
    ],
    flapping: ['warning', 'It keeps changing between tasks'],
    'failing-retry': ['warning', 'It keeps trying an action that fails'],
    // The simulation reports these itself, as events.
    'lua-fault': ['error', 'A Lua module fails'],
    'user-code': ['error', 'A task or script in JavaScript fails'],
    'no-module': ['error', 'No Lua module suits a unit'],
    'mod-version': ['warning', "A mod's modules are for other versions"],
    'script-loop': ['warning', 'Scripts start each other without end'],
    'event-loop': ['warning', 'Events set each other off without end'],
    'summon-loop': ['warning', 'Summons summon without end'],
    'intervention-skipped': ['warning', 'An intervention could not be carried out'],
  },
};
