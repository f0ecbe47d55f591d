import { toUtf8 } from '../base/text.ts';
import type { RecordedEvent } from '../base/events.ts';
import type { Space } from '../base/space.ts';
import type { ChunkEntry } from '../recording/format.ts';
import { type ByteSink, type EmbeddedFile, RecordingWriter } from '../recording/writer.ts';
import { groundChangesOf, tickCountOf } from '../scenario/settings.ts';
import { Simulation, SIMULATION_REVISION } from '../sim/simulation.ts';
import { catalogueOf, entitiesSince } from './catalogue.ts';
import type { Plan } from './plan.ts';

export const CHECKPOINT_TICKS = 600;

export interface RecordHooks {
  /** Asked after each tick. Lets a host with a clock bound how much a crash can lose. It changes no hash. */
  flushDue?(): boolean;
  /** Hears of each fault that the run comes across, such as a script that fails. */
  onFinding?(event: RecordedEvent): void;
  /** The chunks are on their way to the sink, and hold everything up to `tick`. */
  onFlush?(chunks: ChunkEntry[], tick: number): void | Promise<void>;
}

export interface RunSummary {
  ticks: number;
  tickMs: number;
  entities: number;
  hash: string;
}

function spaceOf({ hasContent, setup }: Plan): Space {
  const own = setup.ground?.space;
  return own && !hasContent ? own : { north: 'x', ...own, axes: ['x', 'y', 'z'], unit: 'yd' };
}

function filesOf({ hasTicks, rows, groundFiles, scenario }: Plan): EmbeddedFile[] {
  const files = groundFiles.map((file): EmbeddedFile => ({ role: 'ground', ...file }));
  if (hasTicks) files.push({ role: 'rows', name: 'rows.json', bytes: toUtf8(JSON.stringify(rows)) });
  if (scenario) files.push({ role: 'scenario', name: scenario.file, bytes: toUtf8(scenario.text) });
  return files;
}

async function recordTicks(plan: Plan, writer: RecordingWriter, hooks: RecordHooks): Promise<RunSummary> {
  const { definitions, settings } = plan.setup;
  const ticks = tickCountOf(settings);
  const simulation = Simulation.start(plan.setup);
  let count = definitions.spawns.size;
  await writer.extendCatalogue(catalogueOf(definitions));
  for (; ; simulation.step()) {
    const { tick, hash, events, recordedColumns: columns } = simulation;
    if (simulation.world.entities.length > count)
      await writer.extendCatalogue(entitiesSince(simulation.world, count));
    count = simulation.world.entities.length;
    if (tick % CHECKPOINT_TICKS === 0) await writer.addCheckpoint(tick, simulation.snapshot());
    for (const event of events) if (event.type === 'finding') hooks.onFinding?.(event);
    const full = writer.addTick({ hash, count, columns, events });
    if (full || tick === ticks || hooks.flushDue?.()) {
      const chunks = await writer.flush();
      await hooks.onFlush?.(chunks, tick);
    }
    if (tick === ticks) return { ticks, tickMs: settings.tickMs, entities: count, hash };
  }
}

/** Simulates the plan, and writes its recording as it goes. */
export async function record(plan: Plan, sink: ByteSink, hooks: RecordHooks = {}): Promise<RunSummary> {
  const { title, notices, suggestions, hasTicks } = plan;
  const { settings, ground, code } = plan.setup;
  if (hasTicks) await Promise.all([ground?.prepare(), code?.prepare()]);
  const { tickMs } = settings;
  const run = hasTicks && {
    plannedTicks: tickCountOf(settings),
    simulation: { revision: SIMULATION_REVISION, settings, code: code?.files },
  };
  const loaded = plan.reports.map(({ file, tables, unmatched }) => ({ file, tables, unmatched }));
  const manifest = {
    title,
    tickMs,
    space: spaceOf(plan),
    groundChanges: groundChangesOf(settings),
    skirmish: settings.skirmish && {
      cell: settings.skirmish.spacing,
      spots: settings.skirmish.spots.map(([x, y]) => ({ x, y, z: 0 })),
    },
    notices,
    suggestions,
    loaded,
    ...run,
  };
  const writer = await RecordingWriter.begin(sink, manifest, filesOf(plan));

  const summary = hasTicks
    ? await recordTicks(plan, writer, hooks)
    : { ticks: 0, tickMs, entities: 0, hash: '' };
  const rest = await writer.flush();
  if (rest.length > 0) await hooks.onFlush?.(rest, 0);
  await writer.end();
  return summary;
}
