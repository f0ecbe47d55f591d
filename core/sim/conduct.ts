import { type Profile, usualConduct } from './profile.ts';
import type { Conduct } from './unit-state.ts';
import type { World } from './world.ts';

/** Its template's, until something changes it. */
export const conductOf = (world: World, entity: number): Readonly<Conduct> =>
  world.entities[entity].conduct ?? world.profileOf(entity).conduct;

export const changeConduct = (world: World, entity: number): Conduct =>
  (world.entities[entity].conduct ??= usualConduct(world.templateOf(entity)));

/** Whose AI selection and combat rules apply to it. */
export const coreOf = (world: World, entity: number): Profile['core'] => world.profileOf(entity).core;
