// What a scenario can do to one unit.
import type { Entity, EventId } from '../../../base/ids.ts';
import { pointToward } from '../../../math/directions.ts';
import type { Intervention } from '../../../scenario/interventions.ts';
import { setControl } from '../ai/control.ts';
import type { AiWorld } from '../ai/state.ts';
import { hurt } from '../combat/damage.ts';
import { engage } from '../combat/fight.ts';
import { castBlocker, castSpell } from '../combat/spells.ts';
import { changeThreat } from '../combat/threat.ts';
import { CONTROL } from '../creature/state.ts';
import { faceTowards, teleport } from '../movement/locomotion.ts';
import { withinReach } from '../movement/travel.ts';
import { remove } from '../spawn/life.ts';
import { forceSpawn } from '../spawn/population.ts';

/** Records what the scenario did, and returns that event. */
export type Announce = (text: string) => EventId;

const STAND_IN_DISTANCE = 10;
const TAUNT_MS = 3000;

/** Brings it in, a little way in front of the unit that it is there for. */
export function placeStandIn(world: AiWorld, standIn: Entity, entity: Entity, announce: Announce): void {
  forceSpawn(world, standIn, announce(`Brings in a stand-in for ${world.mention(entity)}`));
  const here = world.positionOf(entity);
  teleport(
    world,
    standIn,
    withinReach(world, here, pointToward(here, world.columns.heading[entity], STAND_IN_DISTANCE)),
  );
  faceTowards(world, standIn, entity);
}

function provoke(
  world: AiWorld,
  entity: Entity,
  by: Entity,
  taunts: boolean,
  announce: Announce,
): string | undefined {
  const [verb, name] = [taunts ? 'taunt' : 'pull', world.mention(entity)];
  const cause = announce(`Has ${world.mention(by)} ${verb} ${name}`);
  const blocker = engage(world, by, entity, {
    how: 'pull',
    text: `${taunts ? 'Taunts' : 'Pulls'} ${name}`,
    cause,
  });
  const { fight } = world.change(entity);
  if (blocker || !fight || !taunts) return blocker;
  changeThreat(world, entity, by, () => fight.threats[0].amount);
  fight.taunt = { enemy: by, until: world.tickAfter(TAUNT_MS) };
  return undefined;
}

function castAt(
  world: AiWorld,
  entity: Entity,
  by: Entity,
  spell: number,
  announce: Announce,
): string | undefined {
  const cast = { spell, flags: {} };
  const blocker = castBlocker(world, by, entity, cast);
  if (!blocker)
    castSpell(world, by, entity, cast, { cause: announce(`Has ${world.mention(by)} cast spell ${spell}`) });
  return blocker;
}

function control(
  world: AiWorld,
  entity: Entity,
  by: Entity,
  { charm, release }: Intervention,
  announce: Announce,
): string | undefined {
  if (!world.isCreature(entity) || entity === by) return 'only another creature can be controlled';
  if (release !== undefined && world.columns.control[entity] === CONTROL.none) return 'nobody controls it';
  const [verb, state] =
    release !== undefined
      ? (['Releases', 'none'] as const)
      : charm !== undefined
        ? (['Charms', 'charmed'] as const)
        : (['Possesses', 'possessed'] as const);
  return void setControl(world, entity, state, by, announce(`${verb} ${world.mention(entity)}`));
}

/** `by` may be -1. Returns why it could not be done, if it could not. */
export function actOnUnit(
  world: AiWorld,
  entity: Entity,
  by: Entity,
  intervention: Intervention,
  announce: Announce,
): string | undefined {
  const {
    kill,
    despawn,
    respawn,
    damage,
    drain,
    pull,
    taunt,
    cast,
    emote,
    to,
    amount,
    percent = 0,
  } = intervention;
  const { alive, maxHitPoints, mana, wakeAt } = world.columns;
  const name = world.mention(entity);
  if (respawn !== undefined)
    return alive[entity]
      ? 'it is alive already'
      : void forceSpawn(world, entity, announce(`Respawns ${name}`));
  if (!alive[entity]) return 'it is not alive';
  if (by >= 0 && !alive[by]) return `${world.mention(by)} is not alive`;
  if (pull !== undefined || taunt !== undefined)
    return provoke(world, entity, by, taunt !== undefined, announce);
  if (cast !== undefined) return castAt(world, entity, by, cast, announce);

  if (kill !== undefined)
    remove(world, entity, 'died', { text: 'by intervention', cause: announce(`Kills ${name}`), by });
  else if (despawn !== undefined)
    remove(world, entity, 'despawned', { text: 'by intervention', cause: announce(`Despawns ${name}`) });
  else if (damage !== undefined) {
    hurt(world, by, entity, amount ?? (percent * maxHitPoints[entity]) / 100, {
      text: by < 0 ? 'an intervention' : world.mention(by),
      cause: announce(`Damages ${name}`),
    });
  } else if (drain !== undefined) {
    mana[entity] = Math.max(0, mana[entity] - percent / 100);
    announce(`Drains ${percent}% of the mana of ${name}`);
  } else if (emote !== undefined) {
    world.signals.push({
      what: 'emote',
      entity,
      other: by,
      value: emote,
      event: announce(`Has ${world.mention(by)} make emote ${emote} at ${name}`),
    });
  } else if (to) {
    const [x, y, z = world.columns.z[entity]] = to;
    world.report(entity, {
      type: 'teleport',
      text: `Is moved to ${x}, ${y}`,
      cause: announce(`Teleports ${name}`),
    });
    teleport(world, entity, { x: x + 0, y: y + 0, z: z + 0 });
    wakeAt[entity] = world.tick;
  } else return control(world, entity, by, intervention, announce);
  return undefined;
}
