import type { SubjectId, Tick } from '../base/ids.ts';
import { type Instant, LineQueue } from './line-queue.ts';
import type { RunningTree } from './running-tree.ts';
import type { Sample } from './sample.ts';

/** What is kept of an entity's last line with a position. */
interface Placing extends Instant {
  line: number;
  x: number;
  y: number;
  play: number | undefined;
}

/** Without a timeout of the user's, an entity may be silent for this many seconds, or for several of its own gaps. */
const PATIENCE_SECONDS = 1;
const PATIENCE_GAPS = 3;
/** Until its second line, nothing says how often it reports. */
export const FIRST_PATIENCE_SECONDS = 5;
/** A pause of the whole game is nobody's absence. */
const MIN_MISSED_FRAMES = 3;

/** One entity's lines that are still to come, and when it was last heard of. */
export class Track extends LineQueue {
  /** Its index and its id in the recording, once its first line has been recorded. */
  entity = -1;
  subject: SubjectId = '';
  /** The last line with a position, while it is in the world. */
  last: Placing | undefined;
  /** For a transient, the first tick at which its slot may go to another. */
  expiresAt: Tick | undefined;
  /** What its lines have said, and the columns cannot hold while it is absent. */
  state = 'present';
  isDead = false;
  alive: boolean | undefined;
  name: string | undefined;
  group: string | undefined;
  hasHeading = false;
  hasMoved = false;
  tree: RunningTree | undefined;
  private gap: number | undefined;
  private heardAt: number | undefined;

  constructor(readonly id: string) {
    super();
  }

  /** How many ticks of silence its own gaps make usual. */
  get patience(): number {
    return PATIENCE_GAPS * (this.gap ?? 0);
  }

  /** The line that was last taken has placed it. */
  hear(tick: Tick, { line, x = 0, y = 0, play }: Sample): void {
    const gap = tick - (this.heardAt ?? tick);
    if (gap > 0 && (this.last || this.gap === undefined)) this.gap = Math.max(gap, this.gap ?? 0);
    const last = (this.last ??= { tick, frame: 0, line, x, y, play });
    last.tick = this.heardAt = tick;
    last.frame = this.frame;
    last.line = line;
    last.x = x;
    last.y = y;
    last.play = play;
  }

  /** Whether its silence means that it has left by `tick`. `latest` is how far the trace has been read. */
  hasLeft(
    tick: Tick,
    latest: Instant,
    rule: { ticksPerSecond: number; timeout?: number; isOver: boolean },
  ): boolean {
    const { last, gap, next } = this;
    if (!last) return false;
    if (rule.timeout !== undefined) return tick - last.tick > rule.timeout * rule.ticksPerSecond;
    if (tick - last.tick < (gap ?? 1)) return false;
    const until = next ?? latest;
    const [silence, missed] = [until.tick - last.tick, until.frame - last.frame];
    if (rule.isOver && !next) return silence > (gap ?? 1) && missed > 1;
    const patience =
      gap === undefined
        ? FIRST_PATIENCE_SECONDS * rule.ticksPerSecond
        : Math.max(PATIENCE_SECONDS * rule.ticksPerSecond, this.patience);
    return silence > patience && missed > MIN_MISSED_FRAMES;
  }
}
