import type { Departure } from '../../core/analysis/compare/result.ts';
import type { SubjectId } from '../../core/base/ids.ts';
import type { Responses } from '../../host/api/api.ts';
import { showError } from '../base/error.ts';
import { type Question, Replay } from '../replay/replay.ts';
import { Twins } from '../replay/twins.ts';
import { keepAsking } from './latest.ts';
import { useLayout } from './layout.ts';
import { betweenClicks } from './refresh.ts';
import { useSelection, visit } from './selection.ts';
import { useSession } from './session.ts';
import { createStore, watch } from './store.ts';

/** `diff` is exact, and `compare` is within a tolerance. */
type Method = 'diff' | 'compare';

interface Comparison {
  /** How the other recording is held against this one, if it is. */
  comparing?: Method;
  /** That recording, once it has loaded. */
  ghosts?: Replay;
  /** It has a view of its own, in place of ghosts. */
  isBeside?: boolean;
  diff?: Responses['diff'];
  tolerances: Question<'compare'>;
  twins?: Twins;
  /** The difference that the user has clicked. */
  chosen?: Departure;
  /** The other recording is a run of these rows. */
  proposal?: Responses['propose'];
}

export const useComparison = createStore<Comparison>(
  { tolerances: {} },
  { run: ['diff', 'twins', 'chosen', 'proposal'], world: ['comparing', 'tolerances', 'isBeside'] },
);

export function compare(comparing: Method | undefined): void {
  useComparison.setState({ comparing });
  useLayout.setState({ bottomTab: comparing ?? 'timeline' });
}

export function choose(chosen: Departure): void {
  const { replay } = useSession.getState();
  useComparison.setState({ chosen });
  visit(chosen.a?.tick ?? replay?.playhead.ticksIn(chosen.at), chosen.a?.subject);
  if (!chosen.a) useSelection.setState({ selection: undefined });
}

export const canPropose = ({ manifest, lookup, playhead }: Replay, subject: SubjectId): boolean =>
  !!manifest.trace &&
  lookup.catalogue.entities[lookup.entityOf(subject) ?? -1]?.kind === 'creature' &&
  playhead.frame?.columns.get('entry')?.info.type === 'number';

/** For a creature and those who walk with it, or else for all. */
export function propose(replay: Replay, subject: SubjectId | undefined): void {
  replay
    .ask('propose', { subject })
    .then((proposal) => proposal && useComparison.setState({ proposal }), showError);
}

/** How many seconds later the ghosts are shown. Each patrol has an offset of its own, so the selection decides. */
export function shownOffset({ playhead }: Replay): number {
  const [{ twins, chosen }, { selection }] = [useComparison.getState(), useSelection.getState()];
  const seconds = (playhead.position * playhead.tickMs) / 1000;
  return (
    twins?.offsetOfDeparture(chosen?.a?.subject === selection ? chosen : undefined) ??
    twins?.offsetOf(selection, seconds) ??
    0
  );
}

/** Keeps the other recording's playhead with the one on screen. */
function shadow(replay: Replay, ghosts: Replay, until: AbortSignal): void {
  const { playhead } = replay;
  const follow = (): void => {
    const position =
      (playhead.position * playhead.tickMs + 1000 * shownOffset(replay)) / ghosts.playhead.tickMs;
    ghosts.playhead.shadow(playhead.direction === 0 ? Math.round(position) : position);
  };
  playhead.addEventListener('change', follow, { signal: until });
  watch(() => [useComparison.getState(), useSelection.getState().selection], follow, until);
  until.addEventListener('abort', () => ghosts.close());
  follow();
}

async function showResult(replay: Replay, ghosts: Replay, until: AbortSignal): Promise<void> {
  const { comparing, tolerances } = useComparison.getState();
  const abandon = (): unknown => replay.isClosed || replay.ask('abandon', { job: 'diff' }).catch(showError);
  until.addEventListener('abort', abandon);
  const question: Promise<Partial<Comparison> | undefined> =
    comparing === 'diff'
      ? replay.ask('diff', {}).then(
          (diff) =>
            diff && {
              diff,
              ...(diff.unrelated && !useComparison.getState().isBeside && { ghosts: undefined }),
            },
        )
      : replay
          .ask('compare', tolerances)
          .then((result) => result && { twins: new Twins(result, replay, ghosts) });
  const result = await question.catch((error: unknown) => void (until.aborted || showError(error)));
  until.removeEventListener('abort', abandon);
  await betweenClicks();
  if (until.aborted) return;
  if (result) return useComparison.setState(result);
  useComparison.setState({ tolerances: {} });
  compare(undefined);
}

export function followComparison(): void {
  let life = new AbortController();
  let offered: number | undefined;
  watch(useSession.getState, ({ status, replay }) => {
    const { other, document } = status ?? {};
    if (!other?.isChosen || other.id === offered || replay?.id !== document?.id) return;
    offered = other.id;
    const isExact = !other.isTrace && !document?.isTrace && useComparison.getState().comparing !== 'compare';
    compare(isExact ? 'diff' : 'compare');
    if (other.isProposal) useLayout.setState({ bottomTab: 'proposal' });
    else if (replay?.manifest.patch?.base !== undefined) {
      useComparison.setState({ isBeside: true });
      useLayout.setState({ bottomTab: 'findings' });
    }
  });
  keepAsking(
    ({ status }) => [
      useComparison.getState().comparing,
      useComparison.getState().tolerances,
      status?.other?.id,
      status?.other?.growing,
      status?.document?.growing,
    ],
    async ({ replay, status }) => {
      const { comparing } = useComparison.getState();
      const { other, document } = status ?? {};
      life.abort();
      const { signal } = (life = new AbortController());
      useComparison.setState({ ghosts: undefined, diff: undefined, twins: undefined, chosen: undefined });
      if (!comparing || !other || !replay || replay.id !== document?.id) return;
      const ghosts = await Replay.load(other.id, { beside: replay });
      if (signal.aborted) return;
      ghosts.playhead.setExtent(other.lastTick, false);
      shadow(replay, ghosts, signal);
      useComparison.setState({ ghosts });
      if (other.growing || document.growing) return;
      // Not awaited, so that the user can stop comparing meanwhile.
      showResult(replay, ghosts, signal).catch(showError);
    },
  );
}
