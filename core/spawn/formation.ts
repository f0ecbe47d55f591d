import { type EventId, mention } from '../base/events.ts';
import { formatNumber } from '../base/text.ts';
import type { Formation, Group, Member } from '../content/world/groups.ts';
import { PI } from '../math/trig.ts';
import { beginMovement, setMovement } from '../sim/movement/movement.ts';
import type { Drift, GroupState } from '../sim/state.ts';
import { required, type World } from '../sim/world.ts';
import { BODY_WIDTH, PACK_SPACING, type SlotOffset, slotOffset } from './slot-layout.ts';

const EASING = 1 / 5;
const RANDOM_SHAPE_EASING = 1 / 20;
const ANGLE_JITTER = (PI * BODY_WIDTH) / 8;
const MIN_REDRAW_MS = 20_000;
const MAX_REDRAW_MS = 50_000;
/** What is left when the server's keep-compact layout gives up. */
const ABORTED_LAYOUT: SlotOffset = { angle: 0, distance: 1 };

function drawDrift(world: World, entity: number, slot: number, spread: number): Drift {
  const random = world.randomOf(entity, 'formation');
  const jitter = (range: number): number => random.between(range / 100, range) - range / 2;
  const { angle, distance } = slotOffset('random', spread, slot, slot);
  return {
    entity,
    slot,
    targetAngle: angle + jitter(ANGLE_JITTER),
    targetDistance: distance + jitter(PACK_SPACING),
    redrawAt: world.tick + world.ticksIn(random.integer(MIN_REDRAW_MS, MAX_REDRAW_MS)),
  };
}

function lead(world: World, group: Group, formation: Formation, member: Member, cause: EventId): void {
  const entity = world.entityOf(member.guid);
  const original = required(
    world.definitions.spawns,
    (group.members.find(({ slot }) => slot === 0) ?? member).guid,
  );
  const standIn = member.slot > 0 ? `, since no member below its slot ${member.slot} has spawned` : '';
  const event = world.emit(world.entities[entity], {
    type: 'slot',
    text: `Leads ${mention(`group:${group.id}`)}${standIn}`,
    data: { slot: 0 },
    cause,
    source: member.source,
  });
  world.columns.slot[entity] = 0;
  const serverIgnores = formation.movement === 'spline' && world.settings.rules === 'server';
  const order = {
    type: serverIgnores ? 'stand' : formation.movement,
    path: world.definitions.paths.get(formation.pathId),
    centre: original.home,
    radius: original.wanderRadius,
    source: formation.source,
  };
  if (!world.entities[entity].tasks) beginMovement(world, entity, order, event);
}

/** Gives the living members their slots, and sets the leader on its way. */
export function arrangeFormation(world: World, state: GroupState, group: Group, cause: EventId): void {
  const { formation, members } = group;
  const { columns } = world;
  const [first, ...others] = members
    .filter(({ guid, slot }) => slot >= 0 && columns.alive[world.entityOf(guid)])
    .sort((a, b) => a.slot - b.slot);
  if (!formation || !first) return;
  const leader = world.entityOf(first.guid);
  lead(world, group, formation, first, cause);

  const { shape, spread, keepCompact } = formation;
  const followers = others.filter(({ guid }) => !world.entities[world.entityOf(guid)].tasks);
  // On the server, all members outside the formation together count as one more slot.
  const followerSlots = keepCompact ? followers.length : new Set(members.map(({ slot }) => slot)).size - 1;
  const aborted = keepCompact && world.settings.rules === 'server';
  state.drifts = [];
  world.entities[leader].followers = followers.map((member, rank) => {
    const entity = world.entityOf(member.guid);
    const slot = keepCompact && !aborted ? rank + 1 : member.slot;
    let offset = aborted ? ABORTED_LAYOUT : slotOffset(shape, spread, slot, followerSlots);
    if (shape === 'random' && !aborted) {
      const drift = drawDrift(world, entity, slot, spread);
      state.drifts.push(drift);
      offset = { angle: drift.targetAngle, distance: drift.targetDistance };
    }
    columns.slot[entity] = slot;
    columns.leader[entity] = leader;
    columns.slotAngle[entity] = offset.angle;
    columns.slotDistance[entity] = offset.distance;
    const place = `${formatNumber(offset.distance, 1)} yd out at ${formatNumber((offset.angle * 180) / PI, 0)}°`;
    const event = world.emit(world.entities[entity], {
      type: 'slot',
      text: `Follows ${mention(world.entities[leader].id)} in slot ${slot} (${shape}), ${place}`,
      data: { slot, ...offset },
      cause,
      source: member.source,
    });
    const easing = shape === 'random' ? RANDOM_SHAPE_EASING : EASING;
    const skipsRouting = formation.followersSkipRouting;
    setMovement(
      world,
      entity,
      { kind: 'follow', bearing: columns.heading[leader], easing, skipsRouting },
      event,
    );
    return entity;
  });
}

/** Closes a twentieth of a gap upwards. The server snaps to a target that is near, or lower. */
function approach(value: number, target: number, near: number): number {
  return target - value > near ? value + (target - value) / 20 : target;
}

/** Once a second, the slots of a moving random formation drift. */
export function driftFormations(world: World): void {
  if (world.tick % world.ticksIn(1000) !== 0) return;
  const { slotAngle, slotDistance, moving, leader } = world.columns;
  for (const { drifts, groupId } of world.groups) {
    drifts.forEach((drift, i) => {
      const { entity, slot } = drift;
      if (!moving[leader[entity]]) return;
      if (drift.redrawAt <= world.tick) {
        drifts[i] = drawDrift(
          world,
          entity,
          slot,
          required(world.definitions.groups, groupId).formation?.spread ?? 0,
        );
      }
      slotAngle[entity] = approach(slotAngle[entity], drifts[i].targetAngle, 0.01);
      slotDistance[entity] = approach(slotDistance[entity], drifts[i].targetDistance, 0.1);
    });
  }
}
