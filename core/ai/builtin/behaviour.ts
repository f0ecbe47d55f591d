import type { Sighting } from '../../sim/combat/senses.ts';
import type { World } from '../../sim/world.ts';

/** What a built-in AI does. EventAI's rows, and a user's script, run between `decide` and `act`. */
export interface Behaviour {
  /** Without this, it never starts a fight on sight. */
  watch?: {
    /** Why it is not looking out just now. */
    obstacle(world: World, entity: number): string | undefined;
    sight(world: World, entity: number, other: number): Sighting;
  };
  /** It has something to do at every tick, even out of combat. */
  restless?: boolean;
  /** Picks a target, or ends the fight. */
  decide(world: World, entity: number): void;
  act(world: World, entity: number): void;
}
