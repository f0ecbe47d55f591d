import { InputError } from '../../core/base/errors.ts';
import type { Recording } from '../../core/recording/recording.ts';
import { changesOf } from '../../core/run/changes.ts';
import {
  describeIntervention,
  type Intervention,
  tickOfIntervention,
} from '../../core/scenario/interventions.ts';
import type { Responses } from '../api/api.ts';
import type { OpenDocument } from './open-document.ts';

type Listed = Responses['describe']['changes'];

async function listChanges(recording: Recording): Promise<Listed> {
  const describe = (each: Intervention): Listed[number] => ({
    tick: tickOfIntervention(each, recording.manifest.tickMs),
    text: describeIntervention(each),
    script: each.script,
    module: each.module === undefined ? undefined : { name: each.module, text: each.text ?? '' },
  });
  try {
    const { written, changes } = await changesOf(recording);
    const own = changes.map(({ intervention, isOff, conflict }, position) => ({
      ...describe(intervention),
      position,
      isOff,
      conflict,
    }));
    return [...written.map(describe), ...own];
  } catch (error) {
    // A trace has none, and a recording from a later Spoor may have some that this one cannot read. It still opens.
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** What the window must know of a recording before it shows a tick. */
export async function describeRecording({ recording }: OpenDocument): Promise<Responses['describe']> {
  const { manifest, lastTick } = recording;
  const last = manifest.trace && lastTick >= 0 ? await recording.lastSoundFrame() : undefined;
  const changes = await listChanges(recording);
  return {
    manifest,
    catalogue: recording.catalogue,
    catalogueRevision: recording.catalogueRevision,
    changes,
    states: last?.columns.get('state')?.info.labels ?? [],
  };
}
