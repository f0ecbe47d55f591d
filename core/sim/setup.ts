import type { Armies } from '../ai/groups/armies.ts';
import type { UserCode } from '../ai/user/user-code.ts';
import type { Definitions } from '../content/world/definitions.ts';
import type { Ground } from '../ground/ground.ts';
import type { Settings } from '../scenario/settings.ts';

/** What the rows come to. */
export interface Content {
  definitions: Definitions;
  armies?: Armies;
}

/** All that a run depends on. The same setup gives the same bits. */
export interface Setup extends Content {
  ground: Ground | undefined;
  settings: Settings;
  /** The user's own tasks and scripts. */
  code?: UserCode;
  /** The content after each edit that comes during the run, in order. */
  edits?: (Content & { intervention: number; tick: number })[];
}
