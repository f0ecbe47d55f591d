import { concatBytes } from '../base/bytes.ts';
import type { SimulationEvent } from '../base/event-types.ts';
import type { Tick } from '../base/ids.ts';
import { SIMULATION_REVISION } from '../content/rows/revision.ts';
import { memorySource } from '../recording/chunk-index.ts';
import { copyTicks } from '../recording/copy-ticks.ts';
import type { ChunkEntry, Manifest } from '../recording/format.ts';
import type { Packer } from '../recording/packer.ts';
import { Recording } from '../recording/recording.ts';
import { type ByteSink, type EmbeddedFile, RecordingWriter } from '../recording/writer.ts';
import { groundChangesOf, tickCountOf } from '../scenario/settings.ts';
import type { Setup } from '../sim/setup.ts';
import { Simulation } from '../sim/simulation.ts';
import { catalogueOfRun, entitiesSince } from './catalogue.ts';
import { isOutdatedAt, revisionAt } from './revisions.ts';

export const CHECKPOINT_TICKS = 600;

/** A run, and all else that its recording holds. */
export interface Recordable {
  setup: Setup;
  /** Ground alone has no time, unless a scenario changes it. */
  hasTicks: boolean;
  about: Pick<
    Manifest,
    'title' | 'space' | 'notices' | 'suggestions' | 'loaded' | 'checks' | 'patch' | 'parent' | 'changes'
  >;
  files: EmbeddedFile[];
  /** It is only looked through once, so it needs no checkpoints. */
  isBare?: boolean;
  /** Ticks that are taken from another recording, up to the checkpoint from which the run goes on. */
  past?: { parent: Recording; until: Tick; snapshot: Uint8Array };
}

export interface RecordHooks {
  packer?: Packer;
  /** Asked after each tick. Lets a host with a clock bound how much a crash can lose. It changes no hash. */
  flushDue?(): boolean;
  /** Hears of each fault that the run comes across, such as a script that fails. */
  onFinding?(event: SimulationEvent & { type: 'finding' }): void;
  /** The chunks are on their way to the sink, and hold everything up to `tick`. */
  onFlush?(chunks: ChunkEntry[], tick: Tick): void | Promise<void>;
}

export interface RunSummary {
  ticks: number;
  tickMs: number;
  entities: number;
  hash: string;
}

/** A clip's first checkpoint lies before its first tick. */
const firstTickOf = ({ parent, until }: NonNullable<Recordable['past']>): Tick =>
  Math.min(parent.firstTick, until + 1);

async function recordTicks(
  plan: Recordable,
  writer: RecordingWriter,
  hooks: RecordHooks,
): Promise<RunSummary> {
  const { settings } = plan.setup;
  const ticks = tickCountOf(settings);
  const { past } = plan;
  const simulation = past ? Simulation.restore(plan.setup, past.snapshot) : Simulation.start(plan.setup);
  const catalogue = catalogueOfRun(plan.setup);
  let count = catalogue.entities.length;
  await writer.extendCatalogue(catalogue);
  const listNewcomers = async (): Promise<void> => {
    await writer.extendCatalogue(entitiesSince(simulation.world, count));
    count = simulation.world.entities.length;
  };
  const earlier =
    past && firstTickOf(past) > 0
      ? (await past.parent.eventsOf(0)).filter(({ tick }) => tick < firstTickOf(past))
      : [];
  if (past) {
    await listNewcomers();
    await copyTicks(
      past.parent,
      writer,
      [firstTickOf(past), past.until],
      earlier,
      hooks.onFlush,
      !isOutdatedAt(past.parent, 0),
    );
    simulation.step();
  }
  for (; ; simulation.step()) {
    const { tick, hash, events, recordedColumns: columns } = simulation;
    if (simulation.world.entities.length > count) await listNewcomers();
    if (tick % CHECKPOINT_TICKS === 0 && !plan.isBare)
      await writer.addCheckpoint(tick, simulation.snapshot());
    for (const event of events) if (event.type === 'finding') hooks.onFinding?.(event);
    const full = await writer.addTick({
      hash,
      count,
      columns,
      events: earlier.length > 0 ? [...earlier.splice(0), ...events] : events,
    });
    const isDue = hooks.flushDue?.();
    if (full || tick === ticks || isDue) await writer.flush((chunks) => hooks.onFlush?.(chunks, tick));
    if (isDue) await writer.drain();
    if (tick === ticks) return { ticks, tickMs: settings.tickMs, entities: count, hash };
  }
}

/** Simulates the plan, and writes its recording as it goes. */
export async function record(plan: Recordable, sink: ByteSink, hooks: RecordHooks = {}): Promise<RunSummary> {
  const { hasTicks, about, files, past } = plan;
  const { settings, ground, code } = plan.setup;
  if (hasTicks) await Promise.all([ground?.prepare(), code?.prepare()]);
  const { tickMs, skirmish } = settings;
  const inherited =
    past && isOutdatedAt(past.parent, 0)
      ? {
          revision: revisionAt(past.parent, 0),
          until: Math.min(past.until, past.parent.manifest.simulation?.inherited?.until ?? Infinity),
        }
      : undefined;
  const run = hasTicks && {
    plannedTicks: tickCountOf(settings),
    firstTick: (past && firstTickOf(past)) || undefined,
    simulation: { revision: SIMULATION_REVISION, inherited, settings, code: code?.files },
  };
  const manifest = {
    ...about,
    tickMs,
    groundChanges: groundChangesOf(settings),
    skirmish: skirmish && { cell: skirmish.spacing, spots: skirmish.spots.map(([x, y]) => ({ x, y, z: 0 })) },
    ...run,
  };
  const writer = await RecordingWriter.begin(sink, manifest, files, hooks.packer);
  try {
    const summary = hasTicks
      ? await recordTicks(plan, writer, hooks)
      : { ticks: 0, tickMs, entities: 0, hash: '' };
    await writer.flush((chunks) => hooks.onFlush?.(chunks, 0));
    await writer.end();
    return summary;
  } finally {
    await writer.settle();
  }
}

/** For a run that is only needed for a moment. */
export async function recordInMemory(plan: Recordable, hooks?: RecordHooks): Promise<Recording> {
  const parts: Uint8Array[] = [];
  await record(plan, (bytes) => parts.push(bytes.slice()), hooks);
  return Recording.open(memorySource(concatBytes(parts), plan.about.title));
}
