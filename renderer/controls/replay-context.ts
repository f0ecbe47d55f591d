import { createContext, use, useCallback } from 'react';
import type { Frame } from '../../core/recording/frame.ts';
import type { DocumentMethod } from '../../host/api/api.ts';
import type { Question, Replay } from '../replay/replay.ts';
import { useAnswer } from '../state/latest.ts';
import { useSession } from '../state/session.ts';

export const ReplayContext = createContext<Replay | undefined>(undefined);

export function useReplay(): Replay {
  const replay = use(ReplayContext);
  // A panel draws again when the recording gains entities.
  useSession(() => replay?.lookup);
  if (!replay) throw new Error('This panel needs an open recording');
  return replay;
}

/** The frame at the playhead, a few times a second. */
export const useFrame = (): Frame | undefined => useSession(({ transport }) => transport.frame);

/** The recording's latest answer. An equal request is not asked again, unless `revision` is new. */
export function useAsk<Name extends DocumentMethod>(
  method: Name,
  request: Question<Name>,
  revision?: unknown,
) {
  const replay = useReplay();
  const text = JSON.stringify(request);
  const ask = useCallback(
    () => replay.ask(method, JSON.parse(text) as Question<Name>),
    [replay, method, text],
  );
  return useAnswer(ask, revision);
}
