// What a user's task or script is given. Editors can check a file against it: see user-code.md.

export interface Unit {
  id: string;
  x: number;
  y: number;
  z: number;
  /** Radians. */
  heading: number;
  /** From 0 to 1. */
  health: number;
}

export interface Me extends Unit {
  /** Seconds since the start. */
  time: number;
  moving: boolean;
  inCombat: boolean;
  phase: number;
  /** For a task, the nearest of its targets. For a script, the other party of the event, or else its victim. */
  target: (Unit & { distance: number; visible: boolean }) | null;
  /** All that lasts from one call to the next. Any JSON will do, up to 10,000 characters. */
  memory: Record<string, number>;
  /** Tasks only: whether it is running, and the scenario's `with`. */
  active: boolean;
  options: Record<string, number>;

  /** From 0 up to 1, from the run's seed. `getPriority` may not roll. */
  random(): number;
  walkTo(x: number, y: number, speed?: number): void;
  halt(): void;
  /** At `target`, from any distance. The default is a roll of its melee damage. */
  strike(damage?: number): void;
  /** At `target`. */
  cast(spell: number): void;
  say(text: string): void;
  setPhase(phase: number): void;
  callForHelp(radius: number): void;
  /** Scripts only. */
  flee(): void;
  evade(): void;
  /** Tasks only: ends it. */
  finish(): void;
}
