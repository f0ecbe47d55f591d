import type { Match } from '../../core/analysis/search/find.ts';
import { lastIndexAtOrBefore } from '../../core/base/collections.ts';
import type { Responses } from '../../host/api/api.ts';
import type { Replay } from '../replay/replay.ts';
import { keepAsking } from './latest.ts';
import { onRefresh } from './refresh.ts';
import { select, visit } from './selection.ts';
import { useSession } from './session.ts';
import { createStore } from './store.ts';

/** The expression in the search box, and what was found for it. */
export const useSearch = createStore<{
  expression: string;
  found?: Responses['find'] & { expression: string };
  /** The match that was last gone to. Several may begin at one tick. */
  visited?: Match;
}>({ expression: '' }, { run: ['found', 'visited'], world: ['expression'] });

const matchesFound = (): Match[] => useSearch.getState().found?.matches ?? [];

/** The place of the first match that begins after a position, or of the last that begins before it. */
function indexBeyond(position: number, direction: number): number {
  const matches = matchesFound();
  const before = direction > 0 ? position : Math.ceil(position) - 1;
  return lastIndexAtOrBefore(matches.length, (i) => matches[i].tick, before) + Number(direction > 0);
}

export const isSameMatch = (a: Match, b: Match | undefined): boolean =>
  a.tick === b?.tick && a.subject === b.subject;

export function visitMatch(match: Match): void {
  useSearch.setState({ visited: match });
  visit(match.tick, match.subject);
}

export function goToMatch({ playhead: { tick } }: Replay, direction: 1 | -1): void {
  const [matches, { visited }] = [matchesFound(), useSearch.getState()];
  const current = visited?.tick === tick ? matches.findIndex((match) => isSameMatch(match, visited)) : -1;
  const match =
    matches[current < 0 ? indexBeyond(tick - Number(direction > 0), direction) : current + direction];
  if (match) visitMatch(match);
}

/** Playback stops where a match begins, in either direction. */
function stopAtMatch(from: number, to: number): number | undefined {
  const match = to === from ? undefined : matchesFound()[indexBeyond(from, to - from)];
  if (!match || match.tick < Math.min(from, to) || match.tick > Math.max(from, to)) return undefined;
  select(match.subject);
  useSearch.setState({ visited: match });
  return match.tick;
}

export function followSearch(): void {
  keepAsking(
    ({ status }) => {
      const { expression, found } = useSearch.getState();
      const unfinished = found && found.fraction < 1 && !found.isStopped && found;
      return [expression, status?.document?.lastTick, unfinished];
    },
    async ({ replay }) => {
      const { expression } = useSearch.getState();
      if (!replay?.hasTicks || replay.isClosed) return;
      replay.playhead.breakpoint = stopAtMatch;
      const found = expression.trim()
        ? { ...(await replay.ask('find', { expression })), expression }
        : void (await replay.ask('abandon', { job: 'find' }));
      onRefresh(() => useSession.getState().replay === replay && useSearch.setState({ found }));
    },
  );
}
