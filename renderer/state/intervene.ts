import type { SubjectId, Tick } from '../../core/base/ids.ts';
import type { Request } from '../../host/api/api.ts';
import { showError } from '../base/error.ts';
import type { Replay } from '../replay/replay.ts';
import { service } from '../service/connection.ts';
import { useSession } from './session.ts';

export type Action = Omit<NonNullable<Request<'fork'>['intervention']>, 'at'>;

export const fork = (changes: Request<'fork'>): void => void service.call('fork', changes).catch(showError);

/** Forks the run with one more intervention, at the playhead unless a tick is given. */
export function intervene(action: Action, tick?: Tick): void {
  const { replay } = useSession.getState();
  if (!replay) return;
  const at = ((tick ?? replay.playhead.tick) * replay.manifest.tickMs) / 1000;
  fork({ intervention: { ...action, at } });
}

/** What a scenario calls an entity or a group. */
export function nameInScenarios({ lookup }: Replay, subject: SubjectId): number | string | undefined {
  const { kind, guid, name } = lookup.catalogue.entities[lookup.entityOf(subject) ?? -1] ?? {};
  if (lookup.groupOf(subject)) return subject;
  if (/^(summon|unit):/.test(subject)) return subject;
  return kind === 'creature' || kind === 'player' ? (guid ?? name) : undefined;
}
