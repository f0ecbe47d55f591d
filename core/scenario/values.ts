import * as z from 'zod';

const WEEK_SECONDS = 7 * 24 * 3600;
const coordinate = z.number().min(-1_000_000).max(1_000_000);

export const seconds = z.number().min(0).max(WEEK_SECONDS);
export const length = z.number().min(0).max(1_000_000);
export const amount = z.number().min(0).max(1_000_000_000);
export const speed = z.number().positive().max(100_000);
export const id = z.int().positive().max(0x7fffffff);
export const place = z.tuple([coordinate, coordinate, coordinate.optional()]);
export type Place = z.infer<typeof place>;

/** A creature's guid, an actor's name, a group's string id, or `group:` and a group's id. */
export const who = z.union([id, z.string().min(1)]);
export type Who = z.infer<typeof who>;

export const byId = <Value extends z.ZodType>(value: Value) =>
  z.record(z.string().regex(/^\d+$/), value).default({});
