// The package's public API. Whatever is declared here keeps working: add to it, and never change or remove.
// It refers to no internal type, so the rest of Spoor can change freely. docs/library.md describes it.

export type { Me, Unit } from '../../docs/user-code.d.ts';

/** Reads what the command line takes: SQL, table exports, ground, folders, a scenario, or first a `mysql://` address. */
export function load(inputs: readonly string[], options?: LoadOptions): Promise<Content>;

/** Opens a `.spoor` file, whether a run or an import made it. Close it when done. */
export function openRecording(path: string): Promise<Recording>;

/** Makes a recording of a game's trace, a log or a packet capture, as `spoor import` does, and opens it. */
export function importTrace(path: string, options: ImportOptions): Promise<Recording>;

/** Says where two recordings really differ, as `spoor compare` does. */
export function compare(a: Recording, b: Recording, options?: CompareOptions): Promise<Comparison>;

/** A fault in a file, an option or a connection. Its message names the place and the cause. */
export class InputError extends Error {
  private constructor();
}

/** `fraction` runs from 0 to 1 for each job. */
export type ProgressListener = (label: string, fraction: number) => void;

export interface LoadOptions {
  /** The database's. The default is the address's own, then `SPOOR_DB_PASSWORD`, then `MYSQL_PWD`. */
  password?: string;
  onProgress?: ProgressListener;
}

/** What is left out is taken from the trace, or recognised. docs/traces.md describes each setting. */
export interface ImportOptions {
  /** The file to write. */
  output: string;
  /** More of the trace's files, and its level, ground or content. */
  inputs?: readonly string[];
  preset?: 'unity' | 'godot' | 'unreal';
  up?: 'y' | 'z';
  handedness?: 'left' | 'right';
  angles?: 'degrees' | 'radians';
  unit?: string;
  unitsPerYard?: number;
  timeUnit?: 's' | 'ms' | 'us' | 'ns' | '100ns' | 'date';
  rate?: number;
  timeout?: number;
  map?: number;
  /** The trace's own names for Spoor's fields, as in `{ x: 'pos.x' }`. */
  columns?: Readonly<Record<string, string>>;
  /** Bad lines become a notice, and do not stop the import. */
  skipBad?: boolean;
  onProgress?: ProgressListener;
}

export interface CompareOptions {
  /** The distance that is no difference, in the first recording's unit. The default is a yard. */
  within?: number;
  /** The time that is none. The default is 1. */
  withinSeconds?: number;
  /** Columns to compare too, each with its tolerance. */
  columns?: Readonly<Record<string, number>>;
  onProgress?: ProgressListener;
}

export interface Comparison {
  agree: boolean;
  /** The worst first. */
  differences: Difference[];
  /** Those that chance explains. They do not count against agreement. */
  byChance: Difference[];
  /** Entities' ids, with their distance from each other. That is null for two that are never there at one time. */
  pairs: { a: string; b: string; median: number | null; p95: number | null }[];
  onlyA: string[];
  onlyB: string[];
  unchecked: { what: string; reason: string }[];
}

export interface Difference {
  kind: string;
  message: string;
  /** Who and when, in each recording that has the entity. */
  a?: { id: string; tick: number };
  b?: { id: string; tick: number };
  file?: string;
  line?: number;
}

/** Loaded inputs, which can be run any number of times. */
export interface Content {
  /** What loading came across, such as statements that could not be run. */
  readonly notices: Notice[];
  /** A modelled table's rows in key order, under its own column names. */
  rows(table: string): Record<string, number | string | null>[];
  /** Simulates on the calling thread. */
  run(options?: RunOptions): Promise<Recording>;
}

/** What is left out falls to the scenario, and then to the defaults. */
export interface RunOptions {
  /** The file to write. Without it the recording stays in memory. */
  output?: string;
  seconds?: number;
  seed?: number;
  map?: number;
  rules?: 'documented' | 'server';
  /** They join any that the scenario gives the same creatures. */
  tasks?: readonly Task[];
  /** By `script_name`, the path of the JavaScript that stands for it. */
  scripts?: Readonly<Record<string, string>>;
  onProgress?: ProgressListener;
}

/** A priority task of your own. Give one of `guid`, `entry` and `actor`. */
export interface Task {
  /** The path of JavaScript that defines `getPriority`, `start`, `update` and `stop`. */
  file: string;
  guid?: number;
  entry?: number;
  actor?: string;
  /** Given to it as `me.options`. */
  with?: Readonly<Record<string, number | string | boolean>>;
}

export interface Recording {
  /** The last tick. The first is 0. */
  readonly ticks: number;
  readonly tickMs: number;
  /** Equal runs have equal hashes. A release that changes behaviour may change them. */
  readonly hash: string;
  /** False for a file that is cut off or still being written. */
  readonly complete: boolean;
  /** What was wrong with the inputs, assumed or unsupported. */
  readonly notices: Notice[];
  /** Everything that is in the world at a tick, alive or dead. */
  stateAt(tick: number): Promise<Entity[]>;
  /** In the order that they happened, read as they are asked for. */
  events(): AsyncIterable<RecordedEvent>;
  /** What `spoor check` finds, and what the given detectors do. */
  check(options?: CheckOptions): Promise<CheckResult>;
  close(): void;
}

/** In the axes and units of the game that it came from, as `spoor state` prints it. */
export interface Entity {
  /** Such as `creature:90`, or a trace's own id. It stays the same through a recording. */
  id: string;
  /** Such as `creature`, `gameobject` or `player`. */
  kind: string;
  guid?: number;
  entry?: number;
  name: string;
  x: number;
  y: number;
  z: number;
  /** Radians, unless a trace gives degrees. */
  heading: number;
  alive: boolean;
  /** Such as `patrol` or `chase`. */
  state: string;
  /** Whether it means to move. */
  moving: boolean;
  /** From 0 to 1. */
  health?: number;
  ai?: string;
  /** The id of the entity that it targets. */
  target?: string;
  /** A spawn group's id, or a trace's name for its group. */
  group?: number | string;
  /** In its formation. 0 is the current leader. */
  slot?: number;
}

export interface RecordedEvent {
  id: string;
  tick: number;
  /** An entity's id, or another such as `group:12`. */
  subject: string;
  type: string;
  /** A sentence for people, whose wording may change. */
  text: string;
  /** The id of the event that led to it. */
  cause?: string;
}

export interface CheckOptions {
  detectors?: readonly Detector[];
}

export type Severity = 'error' | 'warning' | 'note';

/** A check of your own. */
export interface Detector {
  /** Names its findings. It must not be a built-in rule's name. */
  rule: string;
  /** The default is `warning`. */
  severity?: Severity;
  /** Called for each tick in turn. All reports on one entity become one finding, whose message is its name and then `says`. */
  look(moment: Moment, report: (entityId: string, says: string) => void): void;
}

export interface Moment {
  readonly tick: number;
  /** Since tick 0. */
  readonly seconds: number;
  readonly entities: Entity[];
  /** Those of this tick. */
  readonly events: RecordedEvent[];
}

export interface CheckResult {
  /** The most severe first. */
  findings: Finding[];
  /** Checks that could not be made, and so have not passed. */
  unchecked: { what: string; reason: string }[];
}

export interface Finding {
  rule: string;
  severity: Severity;
  message: string;
  /** The guids, group ids or trace ids concerned. */
  ids: (number | string)[];
  file?: string;
  line?: number;
  /** When it first began, and when that time ended. A mistake in content has neither. */
  tick?: number;
  endTick?: number;
}

export interface Notice {
  level: 'error' | 'warning' | 'assumed' | 'unsupported';
  title: string;
  count: number;
  /** The first cases. */
  cases: { text: string; file?: string; line?: number }[];
}
