// A steady creature's AI is passed over (core/ai/steady.ts). Whatever could change its mind must stir it.
import type { World } from './world.ts';

export const STIRRED = 0;

export function stir(world: World, entity: number): void {
  world.columns.steadyUntil[entity] = STIRRED;
}

/** For a change that its enemies could care about too. `entity` may be -1. */
export function stirWithEnemies(world: World, entity: number): void {
  if (entity < 0) return;
  stir(world, entity);
  for (const { enemy } of world.entities[entity].fight?.threats ?? []) stir(world, enemy);
}

export function stirEveryone(world: World): void {
  world.columns.steadyUntil.fill(STIRRED);
}
