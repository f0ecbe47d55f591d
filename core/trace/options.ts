import * as z from 'zod';
import { placementSchema } from '../ground/levels/placement.ts';

export const PRESETS = ['unity', 'godot', 'unreal'] as const;

export const TIME_UNITS = ['s', 'ms', 'us', 'ns', '100ns', 'date'] as const;
export type TimeUnit = (typeof TIME_UNITS)[number];

/** What the trace format gives a meaning to. Any other field is kept as it is. */
export const ROLES = [
  't',
  'tick',
  'id',
  'x',
  'y',
  'z',
  'heading',
  'name',
  'kind',
  'group',
  'state',
  'target',
  'moving',
  'candidates',
  'event',
  'shapes',
] as const;
export type Role = (typeof ROLES)[number];

/** How to read a trace. It may say this itself, in a first line `{"spoor": {…}}`. */
export const traceSettingsSchema = z.strictObject({
  title: z.string().max(200).optional(),
  preset: z.enum(PRESETS).optional(),
  up: z.enum(['y', 'z']).optional(),
  handedness: z.enum(['left', 'right']).optional(),
  angles: z.enum(['degrees', 'radians']).optional(),
  unit: z.string().min(1).max(20).optional(),
  unitsPerYard: z.number().min(1e-3).max(1e6).optional(),
  timeUnit: z.enum(TIME_UNITS).optional(),
  /** Ticks a second. */
  rate: z.number().min(0.01).max(1000).optional(),
  /** Seconds of silence after which an entity has left. */
  timeout: z.number().positive().optional(),
  /** The map, when a capture, the content or the ground's tiles have several. */
  map: z.int().min(0).optional(),
  /** The trace's own names for the format's fields. */
  columns: z.partialRecord(z.enum(ROLES), z.string().min(1)).optional(),
});
export type TraceSettings = z.infer<typeof traceSettingsSchema>;

/** These win over what the trace says. */
export const traceOptionsSchema = traceSettingsSchema.extend({
  skipBad: z.boolean().optional(),
  /** They are what the user chose for another log like it. */
  isRemembered: z.boolean().optional(),
  /** How a level lies in the trace's world. What it leaves open is fitted to the trace. */
  level: placementSchema.optional(),
});
export type TraceOptions = z.infer<typeof traceOptionsSchema>;

export const DEFAULT_LIVE_PORT = 7667;

export const liveOptionsSchema = traceOptionsSchema.extend({
  /** 0 is any free one. */
  port: z.int().min(0).max(65_535).optional(),
  /** Loopback, unless given. */
  host: z.string().min(1).optional(),
  /** Web origins that may connect, besides this machine's own. */
  origins: z.array(z.string()).optional(),
  /** Goes on listening when the last sender has left. */
  stay: z.boolean().optional(),
});
export type LiveOptions = z.infer<typeof liveOptionsSchema>;

/** The start of a log, and what comes of it. */
export interface TracePreview {
  names: string[];
  rows: string[][];
  /** The column that has each role. */
  columns: Partial<Record<Role, string>>;
  /** Seen from above, for each entity. */
  tracks: [x: number, y: number][][];
  isMirrored: boolean;
  rowCount: number;
  seconds: number;
  /** What was recognised, and why it would not open. */
  remarks: string[];
  fault?: string;
}

/** The title of the notice that positions came faster than ticks. */
export const THINNED = 'Of two positions for one tick, the later is kept';
