// The state that does not fit in columns. It is plain JSON, so snapshots take it whole. Use null and
// never undefined: JSON drops such keys, and their order is part of the state hash.
import type { Skirmish } from '../ai/groups/state.ts';
import type { RunnerState } from '../ai/tasks/runner.ts';
import type { EventId, RowRef, SubjectId } from '../base/events.ts';
import type { Formation } from '../content/world/groups.ts';
import type { Point } from '../math/geometry.ts';
import type { AggroReason } from './columns.ts';
import type { UnitState } from './unit-state.ts';

/** Anything that has events and rolls. */
export interface Subject {
  id: SubjectId;
  /** How far each of its random streams has been read, by purpose. */
  draws: Record<string, number>;
}

export interface Wandering {
  kind: 'wander';
  centre: Point;
  radius: number;
  walksLeft: number;
  restMs: number;
  source: RowRef;
}

export interface FollowingPath {
  kind: 'path';
  pathId: string;
  pattern: 'loop' | 'outAndBack' | 'spline' | 'once';
  /** The index of the node that it is going to, or waiting to go to. */
  next: number;
  /** The index of the last node reached, or -1. */
  reached: number;
  step: 1 | -1;
  /** The route to `next` falls short of it. */
  blocked: boolean;
  paused: boolean;
  /** Until this tick it roams about the node that it has reached. */
  roamsUntil: number;
}

export interface FollowingLeader {
  kind: 'follow';
  /** The leader's bearing as this follower has eased towards it. */
  bearing: number;
  /** The share of a bend that it takes up at each planned point. */
  easing: number;
  skipsRouting: boolean;
  /** Whether its slot swaps sides on the way back along an out-and-back path. */
  mirrors: boolean;
  mirrored: boolean;
  pausedUntil: number;
}

/** Under `none`, a creature stands, or its tasks move it. */
export type Movement = { kind: 'none' } | Wandering | FollowingPath | FollowingLeader;

export interface EntityState extends Subject, UnitState {
  /** The x, y and z of each point in turn. Plain numbers lie together in memory, as points would not. It means nothing while the entity is not moving. */
  route: number[];
  movement: Movement;
  /** The event that began its current movement or tasks. */
  cause: EventId | null;
  /** A script's walk, after which its movement goes on. */
  errand: { facing: number | null; point: number; cause: EventId } | null;
  /** The index of the last waypoint that it reached, or -1. A successor goes on from there. */
  lastNode: number;
  /** Its timer has run out, but something else keeps it from spawning. */
  held: boolean;
  /** The event that its next spawn, or a script's despawn, follows from. */
  respawnCause: EventId | null;
  /** Entity indexes. */
  followers: number[];
  tasks: RunnerState | null;
}

/** A slot of a random formation, which drifts about its place. */
export interface Drift {
  entity: number;
  slot: number;
  targetAngle: number;
  targetDistance: number;
  redrawAt: number;
}

export interface GroupState extends Subject {
  groupId: number;
  /** When it next needs to consider spawning. */
  dueAt: number;
  cooldownUntil: number;
  /** Whether it has been recorded as held back, and has not been free since. */
  held: boolean;
  /** The event that last changed what its condition reads. */
  cause: EventId | null;
  /** Members that take up a place, whether or not an entry was found for them. */
  placed: SubjectId[];
  /** Members that have ever had a place. A dungeon keeps to its first choice. */
  chosen: SubjectId[];
  /** How many members have had their Chance rolled. */
  rolled: number;
  squad: number | null;
  formation: Formation | null;
  /** An entity, or -1. It may be dead until the formation is next arranged. */
  leader: number;
  drifts: Drift[];
  /** The death of its leader, while the others are still too busy to replace it. */
  succession: EventId | null;
}

export interface PoolState extends Subject {
  chosen: SubjectId[];
}

/** What conditions can ask about the map. */
export interface Facts {
  worldstates: Record<number, number>;
  gameEvents: number[];
  holidays: number[];
  /** Instance and map-event data, as far as scripts have set it. */
  stored: Record<string, number>;
}

export interface RunningScript {
  key: string;
  startedAt: number;
  /** The index of its next row. */
  next: number;
  /** Entities, or -1. */
  source: number;
  target: number;
  cause: EventId;
  /** How many scripts in a row have started each other without a delay. */
  depth: number;
}

export interface LifeChange {
  entity: number;
  change: 'spawned' | 'died' | 'despawned';
  event: EventId;
  /** The event's own cause. */
  cause: EventId | null;
}

/** A fight that is on its way to others. */
export interface Call {
  reason: Extract<AggroReason, 'help' | 'group' | 'link'>;
  at: number;
  caller: number;
  enemy: number;
  cause: EventId;
  /** For help, those who heard it. */
  helpers?: number[];
}

/** A creature that a script has put in another's group. The flags are VMaNGOS's. */
export interface Joining {
  entity: number;
  leader: number;
  flags: number;
  source: RowRef;
}

/** All of it. */
export interface PlainState {
  entities: EntityState[];
  groups: GroupState[];
  pools: PoolState[];
  facts: Facts;
  runningScripts: RunningScript[];
  calls: Call[];
  joinings: Joining[];
  skirmish: Skirmish | null;
  /** Changes that groups and links have not yet reacted to. */
  lifeChanges: LifeChange[];
  /** The names of the overlays on the grid, in order. */
  overlays: string[];
}
