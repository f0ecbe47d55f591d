// The state that does not fit in columns. It is plain JSON, so snapshots take it whole. Use null and
// never undefined: JSON drops such keys, and their order is part of the state hash.
import type { RunnerState } from '../ai/tasks/runner.ts';
import type { EventId, RowRef, SubjectId } from '../base/events.ts';
import type { Point } from '../math/geometry.ts';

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
  pattern: 'loop' | 'outAndBack' | 'spline';
  /** The index of the node that it is going to, or waiting to go to. */
  next: number;
  /** The index of the last node reached, or -1. */
  reached: number;
  step: 1 | -1;
  /** The route to `next` falls short of it. */
  blocked: boolean;
}

export interface FollowingLeader {
  kind: 'follow';
  /** The leader's bearing as this follower has eased towards it. */
  bearing: number;
  /** The share of a bend that it takes up at each planned point. */
  easing: number;
  skipsRouting: boolean;
}

/** Under `none`, a creature stands, or its tasks move it. */
export type Movement = { kind: 'none' } | Wandering | FollowingPath | FollowingLeader;

export interface EntityState extends Subject {
  guid: number;
  /** The points still to be reached, the current leg's end first. */
  route: Point[];
  movement: Movement;
  /** The event that began its current movement or tasks. */
  cause: EventId | null;
  /** Entity indexes, when it leads a formation. */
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
  /** Guids that take up a place, whether or not an entry was found for them. */
  placed: number[];
  drifts: Drift[];
}
