import type { Responses } from '../../host/api/api.ts';
import { showError } from '../base/error.ts';
import type { Replay } from '../replay/replay.ts';
import { service } from '../service/connection.ts';
import { useComparison } from './comparison.ts';
import { showFinding } from './findings.ts';
import { useLayout } from './layout.ts';

export type Provoked = Responses['provokedFindings'][number];

/** It is shown once its trial is on screen. */
let awaited: Provoked | undefined;

export function provoke(): void {
  useLayout.setState({ bottomTab: 'findings', findingsView: 'provoked' });
  service.call('provoke', {}).catch(showError);
}

/** Without a finding, it goes back to the whole run. */
export function replayTrial(finding?: Provoked): void {
  awaited = finding;
  useComparison.setState({ comparing: undefined });
  service.call('replayTrial', { trial: finding?.trial }).catch(showError);
}

/** Whether the run is a trial that the user has asked for. */
export function openAtProvoked({ manifest, playhead }: Replay): boolean {
  const finding = awaited;
  awaited = undefined;
  if (!finding || !manifest.simulation?.settings.only) return false;
  showFinding(finding, 0);
  playhead.seekWhenRecorded(finding.tick ?? 0);
  return true;
}
