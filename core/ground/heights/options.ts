import * as z from 'zod';
import { spaceSchema } from '../../base/space.ts';

export const ORIENTATIONS = ['picture', 'map', 'unity'] as const;
export const COLOUR_MEANINGS = ['red', 'terrain-rgb', 'terrarium'] as const;
export const RAW_FORMATS = ['u16le', 'u16be', 'u8', 'f32'] as const;
/** The largest texture that every WebGL 2 device in use takes, and one sample to close it. */
export const MAX_SIDE = 8193;

const length = z.number().min(1e-6).max(1e6);
const coordinate = z.number().min(-1e8).max(1e8);

/** What a height map's file does not say, or says wrongly. */
export const heightOptionsSchema = z.strictObject({
  spacing: z
    .union([length, z.tuple([length, length])])
    .optional()
    .describe('From one sample to the next: one number, or one for each axis.'),
  heightRange: z
    .tuple([coordinate, coordinate])
    .optional()
    .describe("The heights of the format's least and greatest value, or of 0 and 1."),
  origin: z
    .tuple([coordinate, coordinate])
    .optional()
    .describe('Where the sample with the least coordinates lies.'),
  orientation: z
    .enum(ORIENTATIONS)
    .optional()
    .describe(
      'picture: y runs down from the first row. map: y runs up from the last row. unity: z runs up from the first row.',
    ),
  unit: z.string().min(1).max(20).optional().describe('Of all its lengths, such as m.'),
  colours: z.enum(COLOUR_MEANINGS).optional().describe("What a coloured picture's pixels mean."),
  rawWidth: z
    .int()
    .min(2)
    .max(MAX_SIDE)
    .optional()
    .describe('Samples in a row of a RAW file that is not square.'),
  rawFormat: z.enum(RAW_FORMATS).optional().describe("Of a RAW file's samples."),
});
export type HeightOptions = z.infer<typeof heightOptionsSchema>;

/** Spoor's own exports say this much more, so that they come back as they were. */
export const scaleSchema = heightOptionsSchema.extend({
  space: spaceSchema.optional(),
  /** The value that stands for no ground. */
  missing: z.number().optional(),
  /** Where it lies on the Earth: an EPSG code and, for degrees, the top left corner and the size of a pixel. */
  geo: z
    .object({ code: z.int(), degrees: z.tuple([z.number(), z.number(), z.number(), z.number()]).optional() })
    .optional(),
});
export type Scale = z.infer<typeof scaleSchema>;

export const withoutUndefined = <Values extends object>(values: Values): Values =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as Values;
