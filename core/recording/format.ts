// What a .spoor file holds. docs/recording-format.md describes it for other readers.

import * as z from 'zod';
import { checksSchema } from '../base/checks.ts';
import { columnInfoSchema } from '../base/columns.ts';
import { InputError } from '../base/errors.ts';
import { noticeSchema } from '../base/notices.ts';
import { spaceSchema } from '../base/space.ts';
import { treeSchema } from './trees.ts';

export const FORMAT_VERSION = 2;
export const MCAP_PROFILE = 'spoor';
export const MCAP_MAGIC = '\x89MCAP0\r\n';

/** A channel's MCAP id is its place here. Only ever append. */
export const CHANNELS = ['manifest', 'catalogue', 'files', 'events', 'frames', 'checkpoints'] as const;
export type Channel = (typeof CHANNELS)[number];

/** Where one message lies in the file. Each has an MCAP chunk to itself. */
export interface ChunkEntry {
  channel: Channel;
  timeMs: number;
  offset: number;
  length: number;
}

const point = z.object({ x: z.number(), y: z.number(), z: z.number() });

const pathNodes = z.array(point.extend({ point: z.int(), waitMs: z.number() }));

export const manifestSchema = z.object({
  format: z.int(),
  title: z.string(),
  tickMs: z.number().positive(),
  /** How many ticks the run set out to record. Absent for ground that was opened alone. */
  plannedTicks: z.int().optional(),
  /** A clip begins here, and keeps its parent's tick numbers. */
  firstTick: z.int().min(0).optional(),
  /** A clip knows the columns and labels of its whole run, so that what is asked of that can be asked of it. */
  wholeColumns: z.array(columnInfoSchema).optional(),
  space: spaceSchema,
  simulation: z
    .object({
      revision: z.int(),
      /** A fork's ticks up to `until` are copies of its parent's, which an earlier revision simulated. */
      inherited: z.object({ revision: z.int(), until: z.int().min(0) }).optional(),
      settings: z.looseObject({ map: z.int(), seed: z.int(), rules: z.string() }),
      /** The user's JavaScript that the run used. The recording does not hold it. */
      code: z.array(z.object({ name: z.string(), hash: z.string() })).optional(),
    })
    .optional(),
  /** Where an imported or live recording came from. `start` is that source's time at tick 0, in seconds. */
  trace: z
    .object({
      file: z.string(),
      start: z.number(),
      isCapture: z.boolean().optional(),
      map: z.int().optional(),
    })
    .optional(),
  /** One for each message of the `files` channel, in order. */
  files: z.array(z.object({ role: z.string(), name: z.string() })),
  /** Overlays that take effect during the run, in order. The other embedded ones apply from the start. */
  groundChanges: z.array(z.object({ tick: z.int(), overlay: z.string() })),
  /** The size of a cell of the defence matrix, and the metal spots. */
  skirmish: z.object({ cell: z.number().positive(), spots: z.array(point) }).optional(),
  notices: z.array(noticeSchema),
  /** Scripts that the run never starts, and how many waiting groups each would free. */
  suggestions: z.array(z.object({ script: z.int(), table: z.string(), groups: z.int() })),
  /** How its scenario wants it judged. */
  checks: checksSchema.optional(),
  /** The patch under review, or the change since the git ref `base`, and those whose rows it touches. */
  patch: z
    .object({
      file: z.string(),
      base: z.string().optional(),
      subjects: z.array(z.string()),
      wholeMap: z.boolean(),
    })
    .optional(),
  /** The user's changes, with those that are off or do not fit. The others are the last of its interventions. */
  changes: z.array(z.looseObject({})).optional(),
  /** The recording that it was forked from. */
  parent: z.object({ hash: z.string() }).optional(),
  /** What each content file did to the tables. */
  loaded: z.array(
    z.object({
      file: z.string(),
      tables: z.record(z.string(), z.object({ added: z.int(), changed: z.int(), deleted: z.int() })),
      unmatched: z.array(
        z.object({ line: z.int(), verb: z.string(), table: z.string(), ids: z.array(z.number()).optional() }),
      ),
    }),
  ),
});
export type Manifest = z.infer<typeof manifestSchema>;

export const tickOfChunk = ({ timeMs }: ChunkEntry, { tickMs }: Manifest): number =>
  Math.round(timeMs / tickMs);

/** Who and what the frames refer to. Later messages append to its lists. */
const catalogueSchema = z.object({
  entities: z.array(
    z.object({
      id: z.string(),
      kind: z.string(),
      guid: z.int().optional(),
      /** Its id as a trace gave it. */
      traceId: z.string().optional(),
      /** The behaviour tree that it first runs. */
      tree: z.string().optional(),
      name: z.string().optional(),
      group: z.int().optional(),
      home: point.optional(),
      wanderRadius: z.number().optional(),
      source: z.string().optional(),
      /** For a transient, its first tick. */
      since: z.int().optional(),
      /** Where slots are shared, how many entities came before it, unless that is its index. */
      ordinal: z.int().optional(),
      /** As it was before each edit in mid-run. */
      earlier: z
        .array(z.object({ before: z.int(), home: point.optional(), wanderRadius: z.number().optional() }))
        .optional(),
    }),
  ),
  groups: z.array(
    z.object({
      id: z.int(),
      name: z.string(),
      maxCount: z.int().optional(),
      aggroTogether: z.boolean().optional(),
      respawnTogether: z.boolean().optional(),
      stringId: z.string().optional(),
      /** Without a source, no input defined it. */
      condition: z.object({ title: z.string(), source: z.string().optional() }).optional(),
      formation: z
        .object({ shape: z.string(), spread: z.number(), path: z.string().optional(), source: z.string() })
        .optional(),
      source: z.string().optional(),
    }),
  ),
  paths: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      loops: z.boolean(),
      flies: z.boolean(),
      nodes: pathNodes,
      earlier: z.array(z.object({ before: z.int(), nodes: pathNodes })).optional(),
    }),
  ),
  entries: z.array(
    z.object({
      entry: z.int(),
      name: z.string().optional(),
      flies: z.boolean().optional(),
      source: z.string().optional(),
    }),
  ),
  trees: z.array(treeSchema).optional(),
  shapeCategories: z.array(z.string()).optional(),
});
export type Catalogue = z.infer<typeof catalogueSchema>;

/** A trace may name an entity after it has mentioned it, and its faults only show as it is read. */
export const catalogueMessageSchema = catalogueSchema.extend({
  /** Each replaces the entity at that index. */
  amended: z.array(z.tuple([z.int().min(0), catalogueSchema.shape.entities.element])).optional(),
  /** They replace the manifest's. */
  notices: z.array(noticeSchema).optional(),
});
export type CatalogueMessage = z.infer<typeof catalogueMessageSchema>;

export const entityInfoSchema = catalogueSchema.shape.entities.element;
export type EntityInfo = Catalogue['entities'][number];
export type GroupInfo = Catalogue['groups'][number];

/** Recordings travel between people, so nothing in one is trusted to have the right shape. */
export function checked<Shape>(schema: z.ZodType<Shape>, value: unknown, what: string, file: string): Shape {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new InputError(`${what} is damaged at "${path.join('.')}": ${message}`, { file });
}
