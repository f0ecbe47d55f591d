import * as z from 'zod';
import { amount, length, place } from './values.ts';

const name = z.string().regex(/^[\w-]{1,40}$/, 'it must be letters, digits, _ and -');
const keys = z.record(z.string(), z.unknown());

export const teamSchema = z.strictObject({
  name,
  metal: amount.default(1000).describe('What it starts with, and can store without buildings.'),
  energy: amount.default(1000),
  units: z
    .array(z.strictObject({ def: z.string(), position: place, count: z.int().min(1).max(5000).default(1) }))
    .min(1),
});

export const skirmishSchema = z.strictObject({
  mod: z
    .strictObject({ name, version: z.coerce.string() })
    .optional()
    .describe('Its modules, in modules/<name>/, replace the generic ones of the same name.'),
  unitFiles: z
    .array(z.string())
    .default([])
    .describe('Spring-style Lua unit definitions: files or folders, relative to this file.'),
  units: z.record(z.string(), keys).default({}).describe('Unit definitions, with the same keys.'),
  moveClasses: z
    .record(z.string(), keys)
    .default({})
    .describe('By name: minWaterDepth, maxWaterDepth and subMarine.'),
  terrainMatch: z
    .enum(['all', 'any'])
    .default('all')
    .describe('Whether a unit needs all of the terrains of a module, or may have no others.'),
  spots: z.array(place).default([]).describe('Where metal can be extracted.'),
  spotMetal: amount.default(2000).describe('An extractor makes this times its extractsMetal a second.'),
  wind: amount.default(10),
  tide: amount.default(15),
  spacing: length
    .positive()
    .default(8)
    .describe('Between buildings. It is also the size of a cell of the defence matrix.'),
  teams: z.array(teamSchema).min(1).max(16),
});
export type SkirmishSettings = z.infer<typeof skirmishSchema>;
