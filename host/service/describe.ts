import type { Recording } from '../../core/recording/recording.ts';
import { describeIntervention, tickOfIntervention } from '../../core/scenario/interventions.ts';
import { settingsSchema } from '../../core/scenario/settings.ts';
import type { Responses } from './api.ts';

/** What the window must know of a recording before it shows a tick. */
export async function describeRecording(recording: Recording): Promise<Responses['describe']> {
  const { manifest, lastTick } = recording;
  const last = manifest.trace && lastTick >= 0 ? await recording.lastSoundFrame() : undefined;
  // A recording from a later Spoor may have interventions that this one cannot read. It still opens.
  const { data = [] } = settingsSchema.shape.interventions.safeParse(
    manifest.simulation?.settings.interventions,
  );
  return {
    manifest,
    catalogue: recording.catalogue,
    catalogueRevision: recording.catalogueRevision,
    interventions: data
      .map((each) => ({ tick: tickOfIntervention(each, manifest.tickMs), text: describeIntervention(each) }))
      .sort((a, b) => a.tick - b.tick),
    states: last?.columns.get('state')?.info.labels ?? [],
  };
}
