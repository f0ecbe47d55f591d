import { isTaskDriven } from '../../sim/combat/fight.ts';
import type { World } from '../../sim/world.ts';
import { AI_NAMES, type AiName } from '../selection/ai-names.ts';
import type { Behaviour } from './behaviour.ts';
import { CRITTER } from './critter.ts';
import { BASIC, INERT } from './fighter.ts';
import { GUARD } from './guard.ts';
import { EVENT_PET, PET } from './pet.ts';
import { PLAYER } from './player.ts';
import { TOTEM } from './totem.ts';
import { UNIT } from './unit.ts';

const BEHAVIOURS: Record<AiName, Behaviour> = {
  BasicAI: BASIC,
  CritterAI: CRITTER,
  EventAI: BASIC,
  GroupAI: UNIT,
  GuardAI: GUARD,
  GuardEventAI: GUARD,
  GuardianAI: EVENT_PET,
  NullAI: INERT,
  PetAI: PET,
  PetEventAI: EVENT_PET,
  PossessedAI: INERT,
  Script: BASIC,
  TotemAI: TOTEM,
};

/** By the value of the driver column, which is 0 for none. */
const BY_DRIVER = [undefined, ...AI_NAMES.map((name) => BEHAVIOURS[name])];

/** Whatever its tasks are doing. */
export const behaviourOfDriver = (world: World, entity: number): Behaviour | undefined =>
  BY_DRIVER[world.columns.driver[entity]];

export function behaviourOf(world: World, entity: number): Behaviour {
  if (isTaskDriven(world, entity)) return INERT;
  return behaviourOfDriver(world, entity) ?? (world.isPlayer(entity) ? PLAYER : INERT);
}
