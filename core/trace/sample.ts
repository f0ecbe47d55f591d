import type { FieldValue } from '../analysis/source-state.ts';
import type { Decision } from '../base/events.ts';
import type { Shape } from '../recording/shapes.ts';
import type { NodeStatus } from '../recording/trees.ts';
import type { Crowd } from './crowd.ts';

export interface TraceEvent {
  type: string;
  text: string;
  data?: Record<string, number | string>;
}

export interface TraceShape extends Shape {
  /** How long it stays. Without this, until its entity's next line. */
  seconds?: number;
}

export interface NodeChange {
  /** Its place in the tree's list. */
  node: number;
  status: NodeStatus;
  reason?: string;
}

/** One line of a trace, in Spoor's axes. It is plain data, so that a long trace can be sorted on disk. */
export interface Sample {
  line: number;
  /** In seconds. */
  time: number;
  /** Absent for an event or a shape of the world's. */
  id?: string;
  x?: number;
  y?: number;
  z?: number;
  heading?: number;
  name?: string;
  kind?: string;
  group?: string;
  state?: string;
  /** A capture may pass through several. */
  map?: number;
  /** By column. Null empties one. */
  fields: [name: string, value: FieldValue][];
  events?: TraceEvent[];
  decision?: Decision;
  shapes?: TraceShape[];
  /** The lists and objects that it gives whole. What they held before is emptied. */
  replaces?: string[];
  /** The behaviour tree that it runs, and the changes of its nodes, in order. */
  tree?: { name: string; changes: NodeChange[] };
  /** How many times the game had started again by then. */
  play?: number;
  /** It stands for many lines of one time, and says nothing itself. `line` is the first. */
  crowd?: Crowd;
}

export const ABSENT = 'absent';

/** A column holds signed 32-bit integers. */
export const MAX_STORED = 0x7fffffff;

/** The kinds that Spoor tells apart. */
export const KINDS = ['creature', 'player', 'gameobject', 'unit', 'squad', 'team'];

const FAREWELL = /^(despawn|destroy|remove)(e?d)?$/i;

export const leaves = ({ state, events }: Sample): boolean =>
  state === ABSENT || (events?.some(({ type }) => FAREWELL.test(type)) ?? false);
