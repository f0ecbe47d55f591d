import type { EventId } from '../base/events.ts';
import type { Happening } from '../content/behaviour/rule.ts';
import type { Summoning } from './unit-state.ts';

/**
 * News for a creature's AI, group and links. Systems raise signals and never call each other, and all are
 * handled before the tick ends.
 */
export interface Signal {
  what: Happening;
  entity: number;
  /** The enemy, killer, caster, summon or invoker, or -1. */
  other: number;
  event: EventId;
  /** The spell, emote, kind of event, or kind of movement. */
  value?: number;
  detail?: number;
  sender?: number;
}

/** VMaNGOS's numbers for the movements whose end an event can wait for. */
export const MOTION = { waypoints: 2, point: 9 };

/** A summon adds an entity, which can only be done while no system is running. */
export interface SummonRequest extends Omit<Summoning, 'root' | 'endedAt'> {
  cause: EventId;
  /** Whom it attacks, or -1. */
  enemy: number;
  script?: string;
  runs?: boolean;
}
