import { pointToward } from '../../math/bearings.ts';
import { distance, flatDistance } from '../../math/geometry.ts';
import { evading, fighting, forSeconds, labelled, lasting, living, Streaks, valuesOf } from './signs.ts';
import { groupId, type RowRef } from '../../base/events.ts';
import type { GroupInfo } from '../../recording/format.ts';
import { Frame } from '../../recording/frame.ts';
import { type Detector, Watch } from './watch.ts';

/** Pairs are compared, so a larger group is a crowd and not a formation. */
const MAX_PAIRED = 100;
/** Without slots, a member has strayed when it is this many slot errors from all the others, having been within one. */
const STRAY_FACTOR = 3;

/** How far a follower is from its slot, beyond the slot's own distance. A bend or a wall can move it by that much. */
function slotError(frame: Frame, entity: number, leader: number): number {
  const reach = frame.number('slotDistance', entity);
  const slot = pointToward(
    frame.position(leader),
    frame.number('heading', leader) + frame.number('slotAngle', entity),
    reach,
  );
  return flatDistance(frame.position(entity), slot) - Math.abs(reach);
}

export function formations(watch: Watch): Detector {
  const [lost, strayed, piled, headless] = [1, 2, 3, 4].map(() => new Streaks(watch, 'formationSeconds'));
  const [led, joined] = [new Set<number>(), new Set<number>()];
  const [slack, touching] = [watch.limit('slotError'), watch.limit('overlapDistance')];
  const rowOf = (entity: number): RowRef | undefined => watch.cast.groupOfEntity(entity)?.formation?.source;

  const reportStray = (
    frame: Frame,
    entity: number,
    other: number,
    error: number,
    limit: number,
    text: string,
  ): void => {
    const since = strayed.since(entity, frame.tick, error > limit);
    if (since === undefined) return;
    watch.report(frame, {
      rule: 'out-of-slot',
      subjects: [watch.idOf(entity), watch.idOf(other)],
      key: watch.idOf(other),
      since,
      measured: error,
      limit,
      unit: watch.recording.manifest.space.unit,
      source: rowOf(entity),
      says: `is ${watch.length(error)} ${text} ${watch.mention(other)}`,
    });
  };

  function lookAtFollower(
    frame: Frame,
    entity: number,
    isAtEase: (entity: number) => boolean,
    isAlive: (entity: number) => boolean,
  ): void {
    const leader = frame.number('leader', entity, -1);
    const follows = leader >= 0 && leader !== entity && isAtEase(entity);
    const since = lost.since(entity, frame.tick, follows && !isAlive(leader));
    if (since !== undefined) {
      const facts = lasting(watch, frame, since, 'formationSeconds');
      const says = `follows ${watch.mention(leader)}, which is dead or gone, ${forSeconds(facts)}`;
      watch.report(frame, {
        rule: 'leaderless',
        subjects: [entity, leader].map((each) => watch.idOf(each)),
        key: watch.idOf(leader),
        source: rowOf(entity),
        says,
        ...facts,
      });
    }
    reportStray(
      frame,
      entity,
      leader,
      follows && isAtEase(leader) ? slotError(frame, entity, leader) : 0,
      slack,
      'out of its slot by',
    );
  }

  function lookAtLeadership(
    frame: Frame,
    { id, formation }: GroupInfo,
    index: number,
    members: number[],
  ): void {
    const hasLeader = watch.cast.membersOf(id).some((entity) => frame.number('slot', entity, -1) === 0);
    const [slots, states] = [valuesOf(frame, 'slot'), labelled(frame, 'state', /^idle$/)];
    for (const entity of members) if (slots[entity] > 0) led.add(entity);
    const waiting = hasLeader
      ? []
      : members.filter((entity) => led.has(entity) && slots[entity] < 0 && states(entity));
    const isLeaderDead =
      waiting.length > 0 &&
      watch.cast.membersOf(id).some((entity) => frame.label('state', entity) === 'dead');
    const since = headless.since(index, frame.tick, isLeaderDead);
    if (since === undefined) return;
    const facts = lasting(watch, frame, since, 'formationSeconds');
    const subjects = [groupId(id), ...waiting.map((entity) => watch.idOf(entity))];
    watch.report(frame, {
      rule: 'leaderless',
      subjects,
      source: formation?.source,
      says: `stands without a leader ${forSeconds(facts)}`,
      ...facts,
    });
  }

  function lookAtPairs(frame: Frame, { id, formation, source }: GroupInfo, members: number[]): void {
    const places = members.map((entity) => frame.position(entity));
    members.forEach((entity, i) => {
      let [nearest, gap] = [-1, Infinity];
      for (let j = 0; j < members.length; j++) {
        const away = j === i ? Infinity : distance(places[i], places[j]);
        if (away < gap) [nearest, gap] = [members[j], away];
      }
      if (!frame.columns.has('leader') && nearest >= 0) {
        if (gap <= slack) joined.add(entity);
        reportStray(
          frame,
          entity,
          nearest,
          joined.has(entity) ? gap : 0,
          STRAY_FACTOR * slack,
          'from the nearest of its group,',
        );
      }
      // The slots of a random formation drift through each other.
      const since = piled.since(entity, frame.tick, gap < touching && formation?.shape !== 'random');
      if (since === undefined) return;
      const facts = lasting(watch, frame, since, 'formationSeconds');
      const says = `is within ${watch.length(touching)} of ${watch.mention(nearest)} ${forSeconds(facts)}`;
      watch.report(frame, {
        rule: 'overlap',
        subjects: [watch.idOf(entity), watch.idOf(nearest)],
        key: groupId(id),
        source: formation?.source ?? source,
        says,
        ...facts,
      });
    });
  }

  return {
    columns: [
      'x',
      'y',
      'z',
      'heading',
      'state',
      'alive',
      'combat',
      'target',
      'slot',
      'leader',
      'slotAngle',
      'slotDistance',
    ],
    look({ frame }) {
      if (!watch.isSample(frame)) return;
      const [isAlive, fights, evades] = [living(frame), fighting(frame), evading(frame)];
      const isAtEase = (entity: number): boolean => isAlive(entity) && !fights(entity) && !evades(entity);
      if (frame.columns.has('leader'))
        for (let entity = 0; entity < frame.count; entity++) lookAtFollower(frame, entity, isAtEase, isAlive);
      watch.cast.catalogue.groups.forEach((group, index) => {
        const all = watch.cast.membersOf(group.id);
        const members = all.filter(isAtEase);
        if (members.length < all.length)
          for (const entity of all) if (!isAtEase(entity)) piled.since(entity, frame.tick, false);
        if (group.formation) lookAtLeadership(frame, group, index, members);
        if (members.length <= MAX_PAIRED) lookAtPairs(frame, group, members);
        else watch.skip('Overlaps in crowds', `a group has more than ${MAX_PAIRED} members`);
      });
    },
  };
}
