import { z } from 'zod';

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
});
export type Space = z.infer<typeof spaceSchema>;
