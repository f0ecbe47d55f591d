import type { SubjectId } from '../../core/base/events.ts';
import type { Request } from '../../host/service/api.ts';
import { service } from '../service/connection.ts';
import { reportError, useApp } from './store.ts';

type Action = Omit<NonNullable<Request<'rerun'>['intervention']>, 'at'>;

let resumption: { tick: number; selection: SubjectId | undefined } | undefined;

/** Where the next run should pick up, if it is one that `intervene` asked for. */
export function takeResumption(): typeof resumption {
  const taken = resumption;
  resumption = undefined;
  return taken;
}

/** Runs the inputs again with one more intervention, at the playhead unless a tick is given. */
export function intervene(action: Action, tick?: number): void {
  const { replay, selection } = useApp.getState();
  if (!replay) return;
  resumption = { tick: tick ?? replay.playhead.tick, selection };
  const at = (resumption.tick * replay.manifest.tickMs) / 1000;
  service.call('rerun', { intervention: { ...action, at } }).catch(reportError);
}
