// The parts of an entity's state that most never need. Each is null until one does.
import type { Unit } from '../ai/groups/state.ts';
import type { EventId, RowRef } from '../base/events.ts';
import type { Lifetime } from '../content/behaviour/action.ts';
import type { Stance } from '../content/world/combat-stats.ts';
import type { Point } from '../math/geometry.ts';
import type { State } from './columns.ts';

export type Pose = Point & { heading: number };

export interface Threat {
  enemy: number;
  amount: number;
}

export interface Flight {
  from: number;
  until: number;
  pausedUntil: number;
  /** Whom it runs to for help, or -1. */
  helper: number;
  cause: EventId;
}

export interface Fight {
  /** Highest first. Whoever is on a list has its owner on their own. */
  threats: Threat[];
  cause: EventId;
  /** The event that chose its target. */
  targetCause: EventId;
  startedAt: number;
  origin: Point;
  /** When the soft leash was last extended, and where it was then. */
  extendedAt: number;
  extendedFrom: Point;
  /** Whose call it answered, and so whose leash clock it shares, or -1. */
  caller: number;
  standingSince: number;
  unreachableSince: number;
  replanAt: number;
  swingAt: number;
  taunt: { enemy: number; until: number } | null;
  flight: Flight | null;
  /** When each slot of its spell list is next ready. */
  spellsReadyAt: number[] | null;
  /** The state and target that it last reported. */
  reportedState: State | null;
  reportedEnemy: number;
}

/** What scripts can change about the way that a creature fights and moves. */
export interface Conduct {
  stance: Stance;
  unitFlags: number;
  melees: boolean;
  chases: boolean;
  follows: boolean;
  rooted: boolean;
  stays: boolean;
  /** It has left its group. */
  detached: boolean;
  healthFloor: number;
  rangedMode: number;
  rangedDistance: number;
  spellList: number;
  home: Pose | null;
  /** For the despawn that a script has ordered. */
  respawnSeconds: number | null;
  /** What goes back to how it was when its fight ends. */
  temporary: ('faction' | 'rooted')[];
  /** Fields that nothing simulated reads, and credits that it has been given. */
  marks: Record<string, number>;
}

export interface RuleState {
  enabled: boolean;
  /** It counts down at each poll, unless the phase blocks the row. */
  waitMs: number;
  /** The roll that last used up a firing to no effect, or 0. */
  failedRoll: number;
}

/** EventAI's state. It lasts through death, so that rows can fire then. */
export interface Mind {
  /** The entry whose rows it runs. A change of template leaves this alone. */
  entry: number;
  rules: RuleState[];
}

export interface Aura {
  spell: number;
  stacks: number;
  until: number;
}

export interface Magic {
  casting: { spell: number; target: number; endsAt: number; cause: EventId } | null;
  auras: Aura[];
  readyAt: Record<number, number>;
}

export interface Summoning {
  /** The spawn that the chain of summons began with, or -1. Only its summons reuse this entity. */
  root: number;
  summoner: number;
  entry: number;
  place: Pose;
  lifetime: Lifetime | null;
  pathId: string | null;
  source: RowRef;
  /** When it was last removed. */
  endedAt: number;
}

export interface UnitState {
  fight: Fight | null;
  /** It has evaded, and is on its way home. */
  homing: { facing: number | null; cause: EventId } | null;
  conduct: Conduct | null;
  mind: Mind | null;
  magic: Magic | null;
  summoning: Summoning | null;
  unit: Unit | null;
  /** What a user's script remembers, as JSON. Null also once the script has failed. */
  memory: string | null;
}
