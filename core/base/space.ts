import * as z from 'zod';

/** How a source's own coordinates relate to Spoor's, in which z is up. */
export const spaceSchema = z.object({
  /** The source's names for Spoor's x, y and z. */
  axes: z.tuple([z.string(), z.string(), z.string()]),
  unit: z.string(),
  /** How many of its units make a yard, if not one. */
  unitsPerYard: z.number().positive().optional(),
  /** Which of Spoor's axes runs up the source's own maps. */
  north: z.enum(['x', 'y']),
  /** y runs down them instead, as in pictures. */
  mirrored: z.boolean().optional(),
  /** How it gives headings, if not in radians from Spoor's x towards y. `zero` is in those radians. */
  heading: z.object({ degrees: z.boolean(), zero: z.number(), reversed: z.boolean() }).optional(),
});
export type Space = z.infer<typeof spaceSchema>;

type Coordinates = Record<'x' | 'y' | 'z', number>;

/** Between Spoor's axes and the source's. It swaps two at most, so it serves both ways. */
export const swapAxes = ({ axes }: Space, { x, y, z: height }: Coordinates): Coordinates =>
  axes[2] === 'y' ? { x, y: height, z: y } : { x, y, z: height };

const radiansPerUnit = ({ heading }: Space): number =>
  (heading?.degrees ? Math.PI / 180 : 1) * (heading?.reversed ? -1 : 1);

export const headingFromSource = (space: Space, heading: number): number =>
  (space.heading?.zero ?? 0) + heading * radiansPerUnit(space);

export const headingInSource = (space: Space, radians: number): number =>
  space.heading ? Number(((radians - space.heading.zero) / radiansPerUnit(space)).toFixed(4)) + 0 : radians;

export const UNITS_PER_YARD = { yd: 1, m: 0.9144, cm: 91.44, ft: 3 };

export const unitsPerYardOf = (unit: string): number | undefined =>
  new Map(Object.entries(UNITS_PER_YARD)).get(unit);
