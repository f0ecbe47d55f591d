import { type Entity, groupId, type RowRef } from '../../base/ids.ts';
import { length2 } from '../../math/geometry.ts';
import { cos, sin } from '../../math/trig.ts';
import type { GroupInfo } from '../../recording/format.ts';
import type { Frame } from '../../recording/frame.ts';
import type { Detector, DetectorContext, DetectorSet } from './detector.ts';
import {
  BODY,
  evading,
  fighting,
  forSeconds,
  labelled,
  living,
  numberIn,
  placesIn,
  Streaks,
  valuesOf,
} from './signs.ts';

/** Pairs are compared, so a larger group is a crowd and not a formation. */
const MAX_PAIRED = 100;
/** Without slots, a member has strayed when it is this many slot errors from all the others, having been within one. */
const STRAY_FACTOR = 3;
const SLOT_COLUMNS = ['leader', 'heading', 'slotAngle', 'slotDistance'];

/** What is read of a frame for every entity and group. */
function sampleOf(frame: Frame) {
  const [places, isAlive, fights, evades] = [placesIn(frame), living(frame), fighting(frame), evading(frame)];
  const [leaders, headings, slotAngles, slotDistances] = SLOT_COLUMNS.map((name) => frame.columns.get(name));
  const atEase = new Uint8Array(frame.count);
  for (let entity = 0; entity < frame.count; entity++)
    atEase[entity] = Number(isAlive(entity) && !fights(entity) && !evades(entity));
  const isAtEase = (entity: Entity): boolean => atEase[entity] === 1;
  const isIdle = labelled(frame, 'state', /^idle$/);

  /** How far a follower is from its slot, beyond the slot's own distance. A bend or a wall can move it by that much. */
  function slotError(entity: Entity, leader: number): number {
    const reach = numberIn(slotDistances, entity);
    const angle = numberIn(headings, leader) + numberIn(slotAngles, entity);
    const dx = places.x[leader] + reach * cos(angle) - places.x[entity];
    const dy = places.y[leader] + reach * sin(angle) - places.y[entity];
    return length2(dx, dy) - Math.abs(reach);
  }
  return { frame, places, isAlive, isAtEase, isIdle, leaders, slots: valuesOf(frame, 'slot'), slotError };
}
type Sample = ReturnType<typeof sampleOf>;

function formations(context: DetectorContext): Detector {
  const [lost, strayed, piled, headless] = [1, 2, 3, 4].map(() => new Streaks(context, 'formationSeconds'));
  const led: boolean[] = [];
  const joined = new Set<number>();
  const [slack, touching] = [context.limit('slotError'), context.limit('overlapDistance')];
  const rowOf = (entity: Entity): RowRef | undefined =>
    context.lookup.groupOfEntity(entity)?.formation?.source;

  function noteGap(
    frame: Frame,
    entity: Entity,
    other: number,
    error: number,
    limit: number,
    text: string,
  ): void {
    const since = strayed.note(entity, frame.tick, error > limit)?.since;
    if (since === undefined) return;
    context.report(frame, {
      rule: 'out-of-slot',
      subjects: [entity, other],
      key: other,
      since,
      measured: error,
      limit,
      unit: context.recording.manifest.space.unit,
      source: rowOf(entity),
      says: `is ${context.length(error)} ${text} ${context.mention(other)}`,
    });
  }

  function lookAtFollower(sample: Sample, entity: Entity): void {
    const { frame, isAlive, isAtEase } = sample;
    const leader = numberIn(sample.leaders, entity, -1);
    const follows = leader >= 0 && leader !== entity && isAtEase(entity);
    const facts = lost.note(entity, frame.tick, follows && !isAlive(leader));
    if (facts) {
      const says = `follows ${context.mention(leader)}, which is dead or gone, ${forSeconds(facts.measured)}`;
      const [subjects, source] = [[entity, leader], rowOf(entity)];
      context.report(frame, { rule: 'leaderless', subjects, key: leader, source, says, ...facts });
    }
    // The error is never more than the distance to the leader, which is far cheaper to know.
    const mayStray = follows && sample.places.distance(entity, leader) > slack && isAtEase(leader);
    const error = mayStray ? sample.slotError(entity, leader) : 0;
    noteGap(frame, entity, leader, error, slack, 'out of its slot by');
  }

  function lookAtLeadership(
    { frame, slots, isIdle }: Sample,
    { id, formation }: GroupInfo,
    index: number,
    members: number[],
  ): void {
    const all = context.lookup.membersOf(id);
    for (const entity of members) if (slots[entity] > 0) led[entity] = true;
    if (all.some((entity) => slots[entity] === 0)) return void headless.note(index, frame.tick, false);
    const waiting = members.filter((entity) => led[entity] && slots[entity] < 0 && isIdle(entity));
    const isLeaderDead = waiting.length > 0 && all.some((entity) => frame.label('state', entity) === 'dead');
    const facts = headless.note(index, frame.tick, isLeaderDead);
    if (!facts) return;
    const subjects = [groupId(id), ...waiting];
    const says = `stands without a leader ${forSeconds(facts.measured)}`;
    context.report(frame, { rule: 'leaderless', subjects, source: formation?.source, says, ...facts });
  }

  function lookAtPairs({ frame, places, leaders }: Sample, group: GroupInfo, members: number[]): void {
    const { id, formation } = group;
    const source = formation?.source ?? group.source;
    for (let i = 0; i < members.length; i++) {
      const entity = members[i];
      let nearest = -1;
      let gap = Infinity;
      for (let j = 0; j < members.length; j++) {
        // With slots, only those who touch matter.
        if (leaders && Math.abs(places.x[entity] - places.x[members[j]]) >= touching) continue;
        const away = j === i ? Infinity : places.distance(entity, members[j]);
        if (away >= gap) continue;
        nearest = members[j];
        gap = away;
      }
      if (!leaders && nearest >= 0) {
        if (gap <= slack) joined.add(entity);
        const error = joined.has(entity) ? gap : 0;
        noteGap(frame, entity, nearest, error, STRAY_FACTOR * slack, 'from the nearest of its group,');
      }
      // The slots of a random formation drift through each other.
      const facts = piled.note(entity, frame.tick, gap < touching && formation?.shape !== 'random');
      if (!facts) continue;
      const says = `is within ${context.length(touching)} of ${context.mention(nearest)} ${forSeconds(facts.measured)}`;
      const subjects = [entity, nearest];
      context.report(frame, { rule: 'overlap', subjects, key: groupId(id), source, says, ...facts });
    }
  }

  return {
    columns: [...BODY, ...SLOT_COLUMNS, 'slot', 'combat', 'target'],
    look({ frame }) {
      if (!context.isSample(frame)) return;
      const sample = sampleOf(frame);
      while (led.length < frame.count) led.push(false);
      const { isAtEase } = sample;
      if (sample.leaders) for (let entity = 0; entity < frame.count; entity++) lookAtFollower(sample, entity);
      context.lookup.catalogue.groups.forEach((group, index) => {
        const all = context.lookup.membersOf(group.id);
        const members = all.filter(isAtEase);
        if (members.length < all.length)
          for (const entity of all) if (!isAtEase(entity)) piled.note(entity, frame.tick, false);
        if (group.formation) lookAtLeadership(sample, group, index, members);
        if (members.length <= MAX_PAIRED) lookAtPairs(sample, group, members);
        else context.skip('Overlaps in crowds', `a group has more than ${MAX_PAIRED} members`);
      });
    },
  };
}

export const FORMATIONS: DetectorSet = {
  detectors: [formations],
  rules: {
    leaderless: [
      'warning',
      'A formation has no living leader',
      'The pack stands, or trails a corpse. Give every member a slot.',
    ],
    'out-of-slot': [
      'warning',
      'A follower stays far from its place',
      'It trails behind its pack. Check its speed, and where it spawns.',
    ],
    overlap: [
      'warning',
      'Members of a group stand in each other',
      'Players see them as one. Widen the spread, or move the spawns apart.',
    ],
  },
};
