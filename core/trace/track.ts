import type { SubjectId, Tick } from '../base/ids.ts';
import type { Cursor } from './crowd.ts';
import type { RunningTree } from './running-tree.ts';
import { leaves, type Sample } from './sample.ts';

/** A sample, and where it falls. `frame` counts the ticks that have had any line. */
export interface Timed {
  sample: Sample;
  tick: Tick;
  frame: number;
  /** For a crowd. */
  cursor: Cursor | undefined;
}

export type Instant = Pick<Timed, 'tick' | 'frame'>;

/** What is kept of an entity's last line with a position. */
interface Placing extends Instant {
  line: number;
  x: number;
  y: number;
  play: number | undefined;
}

/** Lines that have been taken are dropped from a queue once there are this many. */
const MAX_TAKEN = 16;

/** Without a timeout of the user's, an entity may be silent for this many seconds, or for several of its own gaps. */
const PATIENCE_SECONDS = 1;
const PATIENCE_GAPS = 3;
/** Until its second line, nothing says how often it reports. */
export const FIRST_PATIENCE_SECONDS = 5;
/** A pause of the whole game is nobody's absence. */
const MIN_MISSED_FRAMES = 3;

const isLater = (a: Timed, b: Timed): boolean =>
  a.tick > b.tick || (a.tick === b.tick && a.sample.time > b.sample.time);

/** One entity's lines that are still to come, and when it was last heard of. */
export class Track {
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
  /** The frame of the line that was last taken. */
  private frame = 0;
  private readonly queue: Timed[] = [];
  /** Its place in the crowd, for each in the queue that is one. */
  private readonly members: number[] = [];
  private taken = 0;
  private gap: number | undefined;
  private heardAt: number | undefined;

  constructor(readonly id: string) {}

  /** Its next line with a position, if that has been read. */
  get next(): Omit<Timed, 'cursor'> | undefined {
    for (let i = this.taken; i < this.queue.length; i++) {
      const { sample, tick, frame, cursor } = this.queue[i];
      if (cursor) return { sample: cursor.at(this.members[i]), tick, frame };
      if (sample.x !== undefined || leaves(sample)) return this.queue[i];
    }
    return undefined;
  }

  /** How many ticks of silence its own gaps make usual. */
  get patience(): number {
    return PATIENCE_GAPS * (this.gap ?? 0);
  }

  add(timed: Timed, member: number): void {
    const { queue, members } = this;
    let at = queue.length;
    for (; at > this.taken && isLater(queue[at - 1], timed); at--) {
      queue[at] = queue[at - 1];
      members[at] = members[at - 1];
    }
    queue[at] = timed;
    members[at] = member;
  }

  /** A crowd's sample is good only until the next is taken. */
  takeDue(tick: Tick): Sample | undefined {
    const { queue, members, taken } = this;
    if (taken === queue.length || queue[taken].tick > tick) return undefined;
    const timed = queue[taken];
    const sample = timed.cursor ? timed.cursor.at(members[taken]) : timed.sample;
    this.frame = timed.frame;
    if (++this.taken === queue.length || (this.taken >= MAX_TAKEN && 2 * this.taken >= queue.length))
      this.dropTaken();
    return sample;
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

  private dropTaken(): void {
    const { queue, members, taken } = this;
    const left = queue.length - taken;
    for (let i = 0; i < left; i++) {
      queue[i] = queue[taken + i];
      members[i] = members[taken + i];
    }
    queue.length = members.length = left;
    this.taken = 0;
  }
}
