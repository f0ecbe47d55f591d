import type { PathingClass } from '../../../core/ground/navgrid/pathing.ts';

export const PATHING_COLOURS: Record<PathingClass, string> = {
  Walkable: '#565d54',
  Brush: '#2a7443',
  Wall: '#272b33',
  'Brush wall': '#24523a',
  'Transparent wall': '#4d8794',
  Structure: '#a58f5a',
  'Always visible': '#9a9a7c',
  'Blue gate': '#3f7dff',
  'Red gate': '#f0504a',
};
