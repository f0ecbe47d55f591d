// Which revision of the simulation made which ticks of a recording.
import type { Tick } from '../base/ids.ts';
import { SIMULATION_REVISION } from '../content/rows/revision.ts';
import type { Recording } from '../recording/recording.ts';

export function revisionAt({ manifest: { simulation } }: Recording, tick: Tick): number {
  const { revision = SIMULATION_REVISION, inherited } = simulation ?? {};
  return inherited && tick <= inherited.until ? inherited.revision : revision;
}

/** Whether today's rules might not lead to what was recorded. */
export const isOutdatedAt = (recording: Recording, tick: Tick): boolean =>
  revisionAt(recording, tick) < SIMULATION_REVISION;

export const describeRevision = (revision: number): string =>
  `it was recorded by simulation revision ${revision}, and this is revision ${SIMULATION_REVISION}, whose rules differ`;
