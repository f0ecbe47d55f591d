import type { Frame } from '../../core/recording/frame.ts';
import type { Status } from '../../host/api/status.ts';
import type { Replay } from '../replay/replay.ts';
import { createStore } from './store.ts';

export interface Session {
  /** Undefined until the service has answered. */
  status?: Status;
  replay?: Replay;
  /** A copy of the playhead for panels, refreshed a few times a second. */
  transport: { frame?: Frame; direction: number; speed: number };
}

export const useSession = createStore<Session>({ transport: { direction: 0, speed: 1 } });
