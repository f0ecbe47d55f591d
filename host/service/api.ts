// The one API between a window and the service. It names no paths: only the shell around the window,
// which the user controls, can make the service open or write a file.
import { z } from 'zod';
import type { LuaView } from '../../core/ai/groups/inspect.ts';
import type { Explanation, Outlook } from '../../core/analysis/explain.ts';
import type { Marker, Span } from '../../core/analysis/lanes.ts';
import type { Series } from '../../core/analysis/plots.ts';
import type { RecordedEvent } from '../../core/base/events.ts';
import type { SourceRow } from '../../core/content/world/rows.ts';
import type { GroundFile } from '../../core/ground/load-ground.ts';
import type { Catalogue, Manifest } from '../../core/recording/format.ts';
import type { PackedChunk } from '../../core/recording/recording.ts';
import { interventionSchema } from '../../core/scenario/interventions.ts';

/** The open recording. It may still be growing. */
export interface DocumentStatus {
  /** Requests carry it, so that a late one is never answered from the next document. */
  id: number;
  /** `run` was made just now from the user's inputs. */
  origin: 'run' | 'file';
  lastTick: number;
  hash: string;
  /** It grows when something is summoned. */
  entities: number;
  growing: boolean;
  complete: boolean;
}

export interface Failure {
  id: number;
  message: string;
  /** Present when choosing one of these would let the inputs open. */
  maps?: { map: number; holds: string }[];
}

/** Pushed to every window whenever it changes. */
export interface Status {
  document?: DocumentStatus;
  job?: { label: string; share: number };
  failure?: Failure;
}

const document = z.int();
const tick = z.int().min(0);
const subject = z.string().max(1000);
const filter = z.object({
  subjects: z.array(subject).max(10_000).optional(),
  type: subject.optional(),
  routine: z.boolean(),
});
const window = z.object({ from: z.number(), to: z.number(), pixels: z.int().min(1).max(20_000) });

export const REQUESTS = {
  describe: z.object({ document }),
  readBlock: z.object({ document, tick }),
  readGround: z.object({ document }),
  readRows: z.object({ document, refs: z.array(z.string()).max(100) }),
  readExcerpt: z.object({ document, ref: z.string() }),
  explain: z.object({ document, subject, tick }),
  explainEvent: z.object({ document, event: subject }),
  whyNot: z.object({ document, subject, tick }),
  lua: z.object({ document, subject, tick }),
  detail: z.object({ document, subject, plots: z.array(subject).max(50), window }),
  lanes: z.object({ document, subjects: z.array(subject).max(500), window }),
  listEvents: z.object({ document, filter, offset: z.int().min(0), limit: z.int().min(0).max(1000) }),
  locateTick: z.object({ document, filter, tick }),
  /** Opens files that a browser has read for us. Paths are relative to each other. */
  openUpload: z.object({
    files: z.array(z.object({ path: z.string(), bytes: z.instanceof(Uint8Array) })).min(1),
  }),
  openDemo: z.object({}),
  /** Opens the last inputs again with other settings. */
  rerun: z.object({
    map: z.int().min(0).optional(),
    seed: z.int().optional(),
    rules: z.enum(['documented', 'server']).optional(),
    /** Added to those that the run has. An overlay must be one that it has loaded. */
    intervention: interventionSchema.optional(),
  }),
  /** Stops loading or recording. What has been recorded stays open. */
  cancel: z.object({}),
  dismissFailure: z.object({}),
};

export interface Responses {
  describe: { manifest: Manifest; catalogue: Catalogue };
  readBlock: PackedChunk;
  readGround: GroundFile[];
  readRows: SourceRow[];
  /** The lines around a row, for a run whose files are still there. */
  readExcerpt: { firstLine: number; lines: string[] } | undefined;
  explain: Explanation;
  explainEvent: RecordedEvent[];
  whyNot: { outlooks: Outlook[]; unavailable?: string };
  lua: LuaView | undefined;
  /** The lanes that a subject has any use for, and its plots. */
  detail: { lanes: { column: string; spans: Span[] }[]; plots: { title: string; series: Series[] }[] };
  lanes: {
    lanes: { subject: string; spans: Span[]; markers: Marker[] }[];
    routine: number[];
    notable: number[];
  };
  listEvents: { total: number; types: string[]; events: RecordedEvent[] };
  /** How many matching events lie at or before the tick, and the ticks of the nearest ones on either side. */
  locateTick: { count: number; previous?: number; next?: number };
  openUpload: void;
  openDemo: void;
  rerun: void;
  cancel: void;
  dismissFailure: void;
}

export type Method = keyof typeof REQUESTS;
export type Request<Name extends Method> = z.infer<(typeof REQUESTS)[Name]>;
export type Handlers = {
  [Name in Method]: (request: Request<Name>) => Promise<Responses[Name]> | Responses[Name];
};

export interface Call {
  id: number;
  method: Method;
  request: unknown;
}

export type ServiceMessage = { status: Status } | { id: number; result?: unknown; error?: string };
