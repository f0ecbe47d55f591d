import { groupBy } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';
import type { RecordedEvent } from '../base/events.ts';
import type { Tick } from '../base/ids.ts';
import { SIMULATION_REVISION } from '../content/rows/revision.ts';
import { quantise } from '../recording/column-codec.ts';
import { Frame } from '../recording/frame.ts';
import type { Recording } from '../recording/recording.ts';
import type { Setup } from '../sim/setup.ts';
import { Simulation } from '../sim/simulation.ts';
import { describeRevision, revisionAt } from './revisions.ts';
import { type Runtime, setupOf } from './setup.ts';

interface Verification {
  equal: boolean;
  /** The last tick that was compared. */
  ticks: number;
  /** The first, if those before it were inherited from an earlier revision. */
  from?: Tick;
  firstTick?: Tick;
  difference?: string;
}

function frameDifference(
  simulation: Simulation,
  frame: Frame,
  events: RecordedEvent[] | undefined,
): string | undefined {
  if (frame.isLost) return undefined;
  const { entities } = simulation.world;
  if (frame.count !== entities.length) return `it has ${frame.count} entities, not ${entities.length}`;
  for (const { info, values } of simulation.recordedColumns) {
    const recorded = frame.columns.get(info.name);
    const [theirs, ours] = [recorded?.info.labels, info.labels];
    const entity =
      recorded?.values.findIndex((value, i) =>
        theirs && ours
          ? theirs[value] !== ours[values[i]]
          : value !== quantise(values[i], recorded.info.quantum),
      ) ?? -1;
    if (entity >= 0) return `${info.name} of ${entities[entity].id} differs`;
  }
  const outline = (list: readonly RecordedEvent[]): string => list.map(({ id, type }) => id + type).join();
  if (events && outline(events) !== outline(simulation.events)) return 'the events differ';
  return frame.hash === simulation.hash ? undefined : `the hash is ${frame.hash}, not ${simulation.hash}`;
}

async function checkpointDifference(
  simulation: Simulation,
  recording: Recording,
): Promise<string | undefined> {
  const checkpoint = recording.checkpoints.latestAt(simulation.tick);
  if (checkpoint?.tick !== simulation.tick) return undefined;
  const recorded = await checkpoint.read();
  if (!recorded || revisionAt(recording, simulation.tick) !== SIMULATION_REVISION) return undefined;
  const fresh = simulation.snapshot();
  return recorded.length === fresh.length && fresh.every((byte, i) => byte === recorded[i])
    ? undefined
    : 'the checkpoint differs';
}

/** A fork's inherited ticks are not today's to make, so it starts where they end. */
async function startOf(recording: Recording, setup: Setup): Promise<Simulation> {
  const until = recording.manifest.simulation?.inherited?.until;
  if (until === undefined) return Simulation.start(setup);
  const checkpoint = recording.checkpoints.latestAt(until);
  const snapshot = checkpoint?.tick === until && (await checkpoint.read());
  if (!snapshot)
    throw new InputError(`it goes on from its checkpoint at tick ${until}, which is damaged`, {
      file: recording.name,
    });
  const simulation = Simulation.restore(setup, snapshot);
  simulation.step();
  return simulation;
}

/** Simulates the recording's inputs again, and compares every column, event, hash and checkpoint. */
export async function verify(
  recording: Recording,
  { onProgress, ...runtime }: Runtime & { onProgress?(fraction: number): void } = {},
): Promise<Verification> {
  const simulation = await startOf(recording, await setupOf(recording, runtime));
  const [revision, from] = [revisionAt(recording, simulation.tick), simulation.tick];
  const aside = revision === SIMULATION_REVISION ? '' : `, because ${describeRevision(revision)}`;
  while (simulation.tick < recording.firstTick) simulation.step();
  for (let index = recording.blockIndexAt(simulation.tick); index < recording.blockCount; index++) {
    const block = await recording.block(index);
    const byTick = groupBy(await recording.eventsOf(index), ({ tick }) => tick);
    const events = recording.hasLostEvents(index) ? undefined : byTick;
    for (let tick = simulation.tick; tick <= block.lastTick; tick++, simulation.step()) {
      const difference =
        frameDifference(simulation, new Frame(block, tick), events && (events.get(tick) ?? [])) ??
        (await checkpointDifference(simulation, recording));
      if (difference) return { equal: false, ticks: tick, firstTick: tick, difference: difference + aside };
    }
    onProgress?.(block.lastTick / Math.max(1, recording.lastTick));
  }
  return { equal: true, ticks: recording.lastTick, ...(from > 0 && { from }) };
}
