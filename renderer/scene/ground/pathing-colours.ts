import type { PathingClass } from '../../../core/ground/navgrid/pathing.ts';

export const PATHING_COLOURS: Record<PathingClass, string> = {
  Walkable: '#6d7468',
  Brush: '#2f8a4c',
  Wall: '#2c3039',
  'Brush wall': '#24523a',
  'Transparent wall': '#4d8794',
  Structure: '#a58f5a',
  'Always visible': '#9a9a7c',
  'Blue gate': '#3f7dff',
  'Red gate': '#f0504a',
};
