import { FLAG } from './navgrid.ts';

/** What a cell's flags come to for walking and sight. */
export const PATHING_CLASSES = [
  'Walkable',
  'Brush',
  'Wall',
  'Brush wall',
  'Transparent wall',
  'Structure',
  'Always visible',
  'Blue gate',
  'Red gate',
] as const;
export type PathingClass = (typeof PATHING_CLASSES)[number];

export function pathingClassOf(flags: number): PathingClass {
  if (flags & FLAG.blueOnly) return 'Blue gate';
  if (flags & FLAG.redOnly) return 'Red gate';
  if (flags & FLAG.structure) return 'Structure';
  if (flags & FLAG.transparent) return 'Transparent wall';
  if (flags & FLAG.wall) return flags & FLAG.brush ? 'Brush wall' : 'Wall';
  if (flags & FLAG.brush) return 'Brush';
  return flags & FLAG.alwaysVisible ? 'Always visible' : 'Walkable';
}

export const TEAMS = ['none', 'blue', 'red'] as const;
export type Team = (typeof TEAMS)[number];

const GATES = FLAG.blueOnly | FLAG.redOnly;
const OBSTACLES = FLAG.wall | FLAG.structure | FLAG.transparent;
const OWN_GATE: Record<Team, number> = { none: 0, blue: FLAG.blueOnly, red: FLAG.redOnly };

export const isOthersGate = (flags: number, team: Team): boolean =>
  (flags & GATES) !== 0 && (flags & OWN_GATE[team]) === 0;

/** A gate admits only its team. Some maps mark structures without the wall bit, so all three bits count. */
export function isWalkable(flags: number, team: Team): boolean {
  return flags & GATES ? !isOthersGate(flags, team) : (flags & OBSTACLES) === 0;
}
