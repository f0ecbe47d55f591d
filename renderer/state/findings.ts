import type { Checks } from '../../core/base/checks.ts';
import { TaskQueue } from '../../core/base/collections.ts';
import type { Finding } from '../../core/base/findings.ts';
import { isSlot } from '../../core/recording/transients.ts';
import type { Responses } from '../../host/api/api.ts';
import { showError } from '../base/error.ts';
import type { Replay } from '../replay/replay.ts';
import { keepAsking } from './latest.ts';
import { useLayout } from './layout.ts';
import { onRefresh } from './refresh.ts';
import { showRow, useSelection, visit } from './selection.ts';
import { useSession } from './session.ts';
import { createStore, watch } from './store.ts';

/** As far as they have been found. */
export const useFindings = createStore<{ findings?: Responses['findings'] }>({}, { run: ['findings'] });

/** Has the service look for findings in the background, for as long as there is more to look at. */
export function followFindings(): void {
  keepAsking(
    ({ status, transport }) => {
      const { findings } = useFindings.getState();
      const { isHalted, lastTick, growing, revision } = status?.document ?? {};
      const unfinished = findings && findings.fraction < 1 && !isHalted && findings;
      return [!transport.frame, isHalted, lastTick, growing, revision, unfinished];
    },
    async ({ replay, transport }) => {
      // The first picture comes first.
      if (!replay?.hasTicks || replay.isClosed || !transport.frame) return;
      const findings = await replay.ask('findings', {});
      onRefresh(() => useSession.getState().replay === replay && useFindings.setState({ findings }));
    },
  );
}

const keyOf = ({ rule, ids, source }: Finding): string => JSON.stringify([rule, ids[0], source]);

/** Findings are sent anew as they grow, so it is known by what it is about. */
let lastShown: string | undefined;

export function showFinding(finding: Finding, at = finding.tick): void {
  const { subjects = [], source } = finding;
  lastShown = keyOf(finding);
  const { replay } = useSession.getState();
  const known =
    subjects.find((subject) => replay?.lookup.entitiesOf(subject).length) ??
    (replay?.lookup.catalogue.entities.some(isSlot) || replay?.playhead.frame?.transients
      ? subjects[0]
      : undefined);
  visit(at, known);
  if (at === undefined && source) showRow(source);
  else useLayout.setState({ inspectorTab: 'why' });
}

/** Round and round the list. */
export function stepToFinding(step: 1 | -1): void {
  const all = useFindings.getState().findings?.findings ?? [];
  const from = all.findIndex((each) => keyOf(each) === lastShown);
  const next = all.at(from < 0 ? Math.min(0, step) : (from + step) % all.length);
  useLayout.setState({ bottomTab: 'findings', findingsView: 'findings' });
  if (next) showFinding(next);
}

/** Unless the user has begun to look around by the time that it is found. */
export function openAtTopFinding(replay: Replay): void {
  const life = new AbortController();
  const isUntouched = (): boolean =>
    !replay.isClosed &&
    !useSelection.getState().selection &&
    useLayout.getState().bottomTab === 'timeline' &&
    replay.playhead.position === replay.playhead.firstTick;
  const open = ([mayOpen, findings]: readonly [boolean, Responses['findings'] | undefined]): void => {
    if (mayOpen && !findings?.isDone) return;
    life.abort();
    const top = mayOpen ? findings?.findings.find(({ tick }) => tick !== undefined) : undefined;
    if (!top) return;
    useLayout.setState({ bottomTab: 'findings' });
    showFinding(top);
  };
  watch(() => [isUntouched(), useFindings.getState().findings] as const, open, life.signal);
}

const checkChanges = new TaskQueue();

/** Each change builds on the service's own checks, since the findings on screen may be from before the last one. */
export function changeChecks(change: (added: Checks) => Partial<Checks>): void {
  const { replay } = useSession.getState();
  if (!replay) return;
  checkChanges
    .run(async () => {
      const { checks } = await replay.ask('readNotes', {});
      await replay.ask('setChecks', { checks: { ...checks, ...change(checks) } });
    })
    .catch(showError);
}
