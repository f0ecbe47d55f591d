import { withRoom } from '../../base/collections.ts';
import { type Entity, groupId, type RowRef } from '../../base/ids.ts';
import { length2 } from '../../math/geometry.ts';
import { cos, sin } from '../../math/trig.ts';
import type { GroupInfo } from '../../recording/format.ts';
import type { Frame } from '../../recording/frame.ts';
import type { EntityLookup } from '../entity-lookup.ts';
import type { Detector, DetectorContext, DetectorSet } from './detector.ts';
import {
  atEaseIn,
  BODY,
  forSeconds,
  labelled,
  livingIn,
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
  const [leaders, headings, slotAngles, slotDistances] = SLOT_COLUMNS.map((name) => frame.columns.get(name));
  const [places, alive, slots] = [placesIn(frame), livingIn(frame), valuesOf(frame, 'slot')];
  const [atEase, isIdle] = [atEaseIn(frame, alive), labelled(frame, 'state', /^idle$/)];
  return { frame, places, alive, atEase, isIdle, leaders, headings, slotAngles, slotDistances, slots };
}
type Sample = ReturnType<typeof sampleOf>;

/** Says how far followers are from their slots, beyond the slots' own distances. A bend or a wall can move one by that much. */
class SlotErrors {
  /** Each one's last angle, with its cosine and sine. It changes only at a bend. */
  private directions = new Float64Array(0);

  of({ places, headings, slotAngles, slotDistances }: Sample, entity: Entity, leader: Entity): number {
    const reach = numberIn(slotDistances, entity);
    const angle = numberIn(headings, leader) + numberIn(slotAngles, entity);
    const at = 3 * entity;
    const directions = (this.directions = withRoom(this.directions, at + 3));
    if (directions[at] !== angle || angle === 0) {
      directions[at] = angle;
      directions[at + 1] = cos(angle);
      directions[at + 2] = sin(angle);
    }
    const dx = places.x[leader] + reach * directions[at + 1] - places.x[entity];
    const dy = places.y[leader] + reach * directions[at + 2] - places.y[entity];
    return length2(dx, dy) - Math.abs(reach);
  }
}

function formations(context: DetectorContext): Detector {
  const [lost, strayed, piled, headless] = [1, 2, 3, 4].map(() => new Streaks(context, 'formationSeconds'));
  const slotErrors = new SlotErrors();
  let rosters: { lookup: EntityLookup; members: Entity[][] } | undefined;
  let led = new Uint8Array(0);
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
    const { frame, alive, atEase } = sample;
    const leader = numberIn(sample.leaders, entity, -1);
    const follows = leader >= 0 && leader !== entity && atEase[entity] === 1;
    const facts = lost.note(entity, frame.tick, follows && alive[leader] !== 1);
    if (facts) {
      const says = `follows ${context.mention(leader)}, which is dead or gone, ${forSeconds(facts.measured)}`;
      const [subjects, source] = [[entity, leader], rowOf(entity)];
      context.report(frame, { rule: 'leaderless', subjects, key: leader, source, says, ...facts });
    }
    // The error is never more than the distance to the leader, which is far cheaper to know.
    const mayStray = follows && sample.places.distance(entity, leader) > slack && atEase[leader] === 1;
    const error = mayStray ? slotErrors.of(sample, entity, leader) : 0;
    noteGap(frame, entity, leader, error, slack, 'out of its slot by');
  }

  function lookAtLeadership(
    { frame, slots, isIdle }: Sample,
    { id, formation }: GroupInfo,
    index: number,
    all: number[],
    members: number[],
  ): void {
    for (const entity of members) if (slots[entity] > 0) led[entity] = 1;
    for (const entity of all) if (slots[entity] === 0) return void headless.note(index, frame.tick, false);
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
    const xs = places.x;
    for (let i = 0; i < members.length; i++) {
      const entity = members[i];
      let nearest = -1;
      let gap = Infinity;
      const x = xs[entity];
      for (let j = 0; j < members.length; j++) {
        // With slots, only those who touch matter.
        if (leaders && Math.abs(x - xs[members[j]]) >= touching) continue;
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
      const [subjects, source] = [[entity, nearest], formation?.source ?? group.source];
      context.report(frame, { rule: 'overlap', subjects, key: groupId(id), source, says, ...facts });
    }
  }

  return {
    columns: [...BODY, ...SLOT_COLUMNS, 'slot', 'combat', 'target'],
    look({ frame }) {
      for (const entity of frame.newcomers) {
        joined.delete(entity);
        strayed.note(entity, frame.tick, false);
        piled.note(entity, frame.tick, false);
        if (entity < led.length) led[entity] = 0;
      }
      if (!context.isSample(frame)) return;
      const sample = sampleOf(frame);
      led = withRoom(led, frame.count);
      const isAtEase = (entity: Entity): boolean => sample.atEase[entity] === 1;
      if (sample.leaders) for (let entity = 0; entity < frame.count; entity++) lookAtFollower(sample, entity);
      const { lookup } = context;
      if (rosters?.lookup !== lookup)
        rosters = { lookup, members: lookup.catalogue.groups.map(({ id }) => lookup.membersOf(id)) };
      rosters.members.forEach((all, index) => {
        const group = lookup.catalogue.groups[index];
        const members = all.every(isAtEase) ? all : all.filter(isAtEase);
        if (members.length < all.length)
          for (const entity of all) if (!isAtEase(entity)) piled.note(entity, frame.tick, false);
        if (group.formation) lookAtLeadership(sample, group, index, all, members);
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
