import { withRoom } from '../../base/collections.ts';
import { length3 } from '../../math/geometry.ts';
import type { Frame } from '../../recording/frame.ts';
import type { Detector, DetectorContext, DetectorSet } from './detector.ts';
import { BODY, forSeconds, flagLabelled, livingIn, placesIn, valuesOf, waypointRowOf } from './signs.ts';

/** In the simulation, one that has no route at all still wants to move in these states, unless a task has stopped it. */
const TRAVELLING = /^(patrol|chase|catch-up|evade)$/;
/** What a trace without a `moving` field might call wanting to move. */
const SOUNDS_LIKE_TRAVEL = /^(patrol|chas|pursu|mov|walk|run|flee|evad|seek)/i;

/** By entity, whether it wants to move. */
function intents(context: DetectorContext, frame: Frame): Uint8Array {
  const [wants, moving, tasks] = [
    new Uint8Array(frame.count),
    valuesOf(frame, 'moving'),
    valuesOf(frame, 'task'),
  ];
  if (!frame.columns.has('moving')) flagLabelled(wants, 1, frame, 'state', SOUNDS_LIKE_TRAVEL);
  else if (context.isSimulated) flagLabelled(wants, 1, frame, 'state', TRAVELLING);
  for (let entity = 0; entity < moving.length; entity++)
    if (moving[entity] === 1) wants[entity] = 1;
    else if (entity < tasks.length && tasks[entity]) wants[entity] = 0;
  return wants;
}

function stalls(context: DetectorContext): Detector {
  /** Where each last made progress, and when. */
  let kept = { anchors: new Float64Array(0), since: new Int32Array(0), wanted: new Uint8Array(0) };
  const progress = context.limit('stallDistance');
  const patience = context.ticksIn(context.limit('stallSeconds'));
  return {
    columns: [...BODY, 'moving', 'task', 'path', 'waypoint', 'leader'],
    look({ frame }) {
      if (!context.isSample(frame)) return;
      if (!frame.columns.has('moving'))
        context.skip('Stalls in states that do not sound like travel', 'the recording has no "moving" field');
      const [wants, alive, places] = [intents(context, frame), livingIn(frame), placesIn(frame)];
      const { anchors, since, wanted } = (kept = {
        anchors: withRoom(kept.anchors, 3 * frame.count),
        since: withRoom(kept.since, frame.count),
        wanted: withRoom(kept.wanted, frame.count),
      });
      for (let entity = 0; entity < frame.count; entity++) {
        const wantedBefore = wanted[entity];
        if (!(wanted[entity] = wants[entity] & alive[entity])) continue;
        const x = places.x[entity];
        const y = places.y[entity];
        const z = places.z[entity];
        const at = 3 * entity;
        if (!wantedBefore || length3(anchors[at] - x, anchors[at + 1] - y, anchors[at + 2] - z) > progress) {
          anchors[at] = x;
          anchors[at + 1] = y;
          anchors[at + 2] = z;
          since[entity] = frame.tick;
        } else if (frame.tick - since[entity] >= patience) {
          const measured = context.secondsIn(frame.tick - since[entity]);
          // Followers who are stuck with their leader are one finding with it.
          const leader = frame.number('leader', entity, -1);
          context.report(frame, {
            rule: 'stalled',
            subjects: [entity],
            key: wanted[leader] && since[leader] <= frame.tick - patience ? leader : entity,
            since: since[entity],
            measured,
            limit: 'stallSeconds',
            source: waypointRowOf(context, frame, entity),
            says: `wants to move, and stays within ${context.length(progress)} ${forSeconds(measured)}`,
          });
        }
      }
    },
  };
}

export const STALLS: DetectorSet = {
  detectors: [stalls],
  rules: {
    stalled: [
      'warning',
      'It wants to move, and gets nowhere',
      'It treads on the spot. Check the point that it is heading for.',
    ],
  },
};
