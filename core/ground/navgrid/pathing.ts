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
