// The one API between a window and the service. It names no paths: only the shell around the window,
// which the user controls, can make the service open or write a file.
import * as z from 'zod';
import type { Comparison } from '../../core/analysis/compare/result.ts';
import type { Diff } from '../../core/analysis/diff.ts';
import type { Explanation, Outlook } from '../../core/analysis/explain.ts';
import type { Marker, Span } from '../../core/analysis/lanes.ts';
import type { Series } from '../../core/analysis/plots.ts';
import type { Match } from '../../core/analysis/search/find.ts';
import type { HeatSquare } from '../../core/analysis/search/heat-map.ts';
import type { Extent } from '../../core/analysis/search/syntax.ts';
import type { FieldValue } from '../../core/analysis/source-state.ts';
import type { Transition } from '../../core/analysis/state-machine.ts';
import type { SeedResult } from '../../core/analysis/sweep-summary.ts';
import type { TreeState } from '../../core/analysis/trees.ts';
import { type Checks, checksSchema } from '../../core/base/checks.ts';
import type { Place } from '../../core/base/errors.ts';
import type { RecordedEvent } from '../../core/base/events.ts';
import type { CheckResult, Finding } from '../../core/base/findings.ts';
import type { Tick } from '../../core/base/ids.ts';
import { draftsSchema, type Notebook, noteSchema } from '../../core/base/notes.ts';
import type { SourceRow } from '../../core/content/rows/rows.ts';
import { commandSchema } from '../../core/edit/commands.ts';
import type { Handles } from '../../core/edit/handles.ts';
import { heightOptionsSchema } from '../../core/ground/heights/options.ts';
import type { Catalogue, Manifest } from '../../core/recording/format.ts';
import type { PackedBlock } from '../../core/recording/open-block.ts';
import type { Preview } from '../../core/review/preview.ts';
import type { ProposedRows } from '../../core/review/try-proposals.ts';
import { interventionSchema } from '../../core/scenario/interventions.ts';
import { settingsSchema } from '../../core/scenario/settings.ts';
import type { LuaView } from '../../core/sim/systems/skirmish/inspect.ts';
import { liveOptionsSchema, traceOptionsSchema, type TracePreview } from '../../core/trace/options.ts';
import { EXAMPLE_NAMES } from './examples.ts';
import { appearanceSchema } from './preferences.ts';
import type { Status } from './status.ts';

export const purposeSchema = z.enum(['open', 'add', 'compare', 'patch']);
/** What files are chosen for: to replace what is open, to join it, to be compared with it, or to be reviewed on top of it. */
export type Purpose = z.infer<typeof purposeSchema>;

const document = z.int();
const tick = z.int().min(0);
const subject = z.string().max(1000);
const filter = z.object({
  subjects: z.array(subject).max(10_000).optional(),
  type: subject.optional(),
  routine: z.boolean(),
});
/** The positions of the inputs to keep, in their new order. */
const order = z.array(z.int().min(0)).min(1);
const window = z.object({ from: z.number(), to: z.number(), pixels: z.int().min(1).max(20_000) });

const tolerance = z.number().min(0);

export const REQUESTS = {
  describe: z.object({ document }),
  readBlock: z.object({ document, tick }),
  /** A slice of an embedded file as it is packed, by its place in the manifest. Whole, a large one would be held four times. */
  readPackedFile: z.object({ document, file: z.int().min(0), from: z.int().min(0) }),
  readRows: z.object({ document, refs: z.array(z.string()).max(100), tick: tick.optional() }),
  readExcerpt: z.object({ document, ref: z.string() }),
  explain: z.object({ document, subject, tick }),
  explainEvent: z.object({ document, event: subject }),
  whyNot: z.object({ document, subject, tick }),
  lua: z.object({ document, subject, tick }),
  /** With `steps`, after only that many of the tick's changes. */
  tree: z.object({ document, subject, tick, steps: z.int().min(0).optional() }),
  /** Everyone's, without a subject. */
  transitions: z.object({ document, subject: subject.optional(), tick }),
  heatMap: z.object({
    document,
    expression: z.string().max(10_000),
    size: z.number().positive(),
    countsTimes: z.boolean().optional(),
  }),
  fieldsAt: z.object({ document, subject, tick }),
  detail: z.object({ document, subject, plots: z.array(subject).max(50), window }),
  lanes: z.object({ document, subjects: z.array(subject).max(500), window }),
  listEvents: z.object({ document, filter, offset: z.int().min(0), limit: z.int().min(0).max(1000) }),
  locateTick: z.object({ document, filter, tick }),
  /** Works for a moment, and gives what has been found so far. */
  findings: z.object({ document }),
  /** Replaces what the user has added to the scenario's own checks. */
  setChecks: z.object({ document, checks: checksSchema }),
  /** Works for a moment too. The same expression goes on from where it had got. */
  find: z.object({ document, expression: z.string().max(10_000) }),
  /** Against the other recording. */
  diff: z.object({ document }),
  /** Against the other recording, within a tolerance. */
  compare: z.object({
    document,
    within: tolerance.optional(),
    withinSeconds: tolerance.optional(),
    columns: z.record(subject, tolerance).optional(),
  }),
  /** Simulates the content that the open trace was read with, as the other recording. */
  compareWithContent: z.object({}),
  /** The rows are then simulated, as the other recording. Without a subject, they are everyone's. */
  propose: z.object({ document, subject: subject.optional() }),
  /** Ends a search or a comparison that the window no longer wants. */
  abandon: z.object({ document, job: z.enum(['find', 'diff']) }),
  /** Goes on with the indexing and the findings. */
  resume: z.object({ document }),
  readModule: z.object({ document, name: subject }),
  /** A scenario that fails when this run gains a finding. */
  checkScenario: z.object({ document }),
  readNotes: z.object({ document }),
  /** Adds a note, or replaces the one with its id. */
  putNote: z.object({ document, note: noteSchema }),
  removeNote: z.object({ document, id: subject }),
  setDrafts: z.object({ document, drafts: draftsSchema }),
  /** A self-contained recording that opens at the note. */
  clip: z.object({
    document,
    around: z.object({ tick, endTick: tick.optional() }),
    opensAt: subject.optional(),
  }),
  report: z.object({
    document,
    withComparison: z.boolean().optional(),
    pictures: z.record(z.string(), z.string().regex(/^data:image\/(png|jpeg);base64,[\w+/=]*$/)),
  }),
  exportTable: z.object({ document, of: z.enum(['states', 'events']), format: z.enum(['csv', 'jsonl']) }),
  /** Opens files that a browser has read for us. Paths are relative to each other. */
  openUpload: z.object({
    files: z.array(z.object({ path: z.string(), bytes: z.instanceof(Uint8Array) })).min(1),
    purpose: purposeSchema.default('open'),
  }),
  openExample: z.object({ name: z.enum(EXAMPLE_NAMES) }),
  /** By its place in the list. */
  openRecent: z.object({ index: z.int().min(0) }),
  setAppearance: appearanceSchema.partial(),
  /** Goes on with what was held back because it would lose unsaved work. */
  discard: z.object({}),
  restoreWork: z.object({ id: subject }),
  discardWork: z.object({ id: subject }),
  openDatabase: z.object({
    address: z.string().max(2000),
    password: z.string().max(2000).optional(),
    map: z.int().min(0).optional(),
  }),
  /** Records what is sent to a port on loopback, over the ground that is open if that is wanted. */
  listen: z.object({
    options: liveOptionsSchema.omit({ host: true, origins: true }),
    keepsGround: z.boolean(),
  }),
  /** Opens the inputs that are open, with something changed. */
  reopen: z.object({
    wholeMap: z.boolean().optional(),
    /** A git ref, to review the change since. */
    base: z.string().max(1000).optional(),
    trace: traceOptionsSchema.optional(),
    order: order.optional(),
    heights: heightOptionsSchema.optional(),
    /** Without the ground that it is held against. */
    isAlone: z.boolean().optional(),
  }),
  /** The start of the trace that is open, or of the one that failed. */
  previewTrace: z.object({ options: traceOptionsSchema, hasFailed: z.boolean() }),
  close: z.object({}),
  /** Opens the inputs that failed, with a remedy. */
  retry: z.object({
    map: z.int().min(0).optional(),
    order: order.optional(),
    /** By its place among those offered. */
    scenario: z.int().min(0).optional(),
    /** Whether the inputs go on top of those that are open. */
    join: z.boolean().optional(),
    trace: traceOptionsSchema.optional(),
    password: z.string().max(2000).optional(),
    heights: heightOptionsSchema.optional(),
  }),
  /** Simulates the open recording again with changes, into a new one. */
  fork: z.object({
    seed: z.int().optional(),
    seconds: settingsSchema.shape.seconds.unwrap().optional(),
    rules: z.enum(['documented', 'server']).optional(),
    /** Added to those that the run has. An overlay must be one that it has loaded. */
    intervention: interventionSchema.optional(),
    /** The position of an intervention to take out. */
    without: z.int().min(0).optional(),
  }),
  /** Adds a change of rows, and forks. It gives the rows that it has changed or made. */
  edit: z.object({ command: commandSchema }),
  switchChange: z.object({ position: z.int().min(0), to: z.enum(['on', 'off', 'reverted']) }),
  undo: z.object({}),
  redo: z.object({}),
  /** These two are of the latest changes, even while their run is on its way. */
  handles: z.object({}),
  preview: z.object({ refs: z.array(z.string()), tick }),
  changesAsSql: z.object({ document }),
  compareWithOriginal: z.object({}),
  swap: z.object({}),
  sweep: z.object({ seeds: z.string().max(1000) }),
  sweepResults: z.object({}),
  provoke: z.object({}),
  provokedFindings: z.object({}),
  /** Opens the trial of a provoked finding, or without one the run that was provoked. */
  replayTrial: z.object({ trial: z.int().min(0).optional() }),
  /** Stops the job that the status shows. What has been recorded stays open. */
  cancel: z.object({}),
  dismissFailure: z.object({}),
};

interface Results {
  describe: {
    manifest: Manifest;
    catalogue: Catalogue;
    catalogueRevision: number;
    /** What its scenario and the user have done to the run, in words. Only the user's own have a position. */
    changes: {
      tick: Tick;
      text: string;
      position?: number;
      isOff?: boolean;
      conflict?: string;
      script?: number;
      module?: { name: string; text: string };
    }[];
    /** A trace's own states, in the order that they first came. */
    states: readonly string[];
  };
  readBlock: PackedBlock;
  readPackedFile: { bytes: Uint8Array; length: number; place: Place };
  /** As the run's edits leave them. */
  readRows: (SourceRow & { isEditable: boolean; original?: SourceRow })[];
  /** The lines around a row, for a run whose files are still there. */
  readExcerpt: { firstLine: number; lines: string[]; isEdited?: boolean } | undefined;
  explain: Explanation;
  explainEvent: RecordedEvent[];
  whyNot: { outlooks: Outlook[]; unavailable?: string };
  lua: LuaView | undefined;
  tree: TreeState | undefined;
  transitions: Transition[];
  heatMap: HeatSquare[] | undefined;
  /** Nothing for one that is not in the world. */
  fieldsAt: { tick: Tick; fields?: Record<string, FieldValue> } | undefined;
  previewTrace: TracePreview | undefined;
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
  readNotes: Notebook;
  /** These give nothing if they are cancelled. */
  clip: { bytes: Uint8Array; leftOut: string[] } | undefined;
  report: Uint8Array | undefined;
  exportTable: Uint8Array | undefined;
  edit: string[] | undefined;
  handles: Handles;
  preview: Preview | undefined;
  changesAsSql: string;
  sweepResults: SeedResult[];
  provokedFindings: (Finding & { trial: number })[];
  findings: Required<CheckResult> & {
    checks: Checks;
    added: Checks;
    fraction: number;
    isDone: boolean;
    /** What the change under review does, in sentences. */
    change?: string[];
  };
  find: {
    ranges: Match[];
    matches: Match[];
    total: number;
    fraction: number;
    isStopped: boolean;
    fault?: Extent & { message: string };
  };
  /** These too. */
  diff: Diff | undefined;
  compare: Comparison | undefined;
  propose: ProposedRows | undefined;
  readModule: string;
  /** Its inputs are named as from the folder of `beside`. */
  checkScenario: { name: string; command: string; text: string; beside: string; lacksEdits: boolean };
}

export type Method = keyof typeof REQUESTS;
/** A method that has no result answers with nothing. */
export type Responses = Results & Record<Exclude<Method, keyof Results>, void>;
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

/** Those that ask about one document. */
export type DocumentMethod = {
  [Name in Method]: Request<Name> extends { document: number } ? Name : never;
}[Method];
