import type { Tick } from '../base/ids.ts';
import type { Cursor } from './crowd.ts';
import { leaves, type Sample } from './sample.ts';

/** A sample, and where it falls. `frame` counts the ticks that have had any line. */
export interface Timed {
  sample: Sample;
  tick: Tick;
  frame: number;
  /** For a crowd. */
  cursor: Cursor | undefined;
  /** The next crowd, if it has the same members. */
  following: Timed | undefined;
}

export type Instant = Pick<Timed, 'tick' | 'frame'>;

/** Lines that have been taken are dropped once there are this many. */
const MAX_TAKEN = 16;

const isLater = (a: Timed, b: Timed): boolean =>
  a.tick > b.tick || (a.tick === b.tick && a.sample.time > b.sample.time);

/** One entity's lines that are still to come, in order of time. */
export class LineQueue {
  /** The frame of the line that was last taken. */
  protected frame = 0;
  private readonly lines: Timed[] = [];
  /** Its place in the crowd, for each line that is one. */
  private readonly members: number[] = [];
  private taken = 0;
  /** That of `lines`, which a steady crowd then never has to fetch. */
  private length = 0;
  /** After those, crowds that follow each other. Their ends are enough, which spares a large crowd most of its memory. */
  private firstCrowd: Timed | undefined;
  private lastCrowd: Timed | undefined;
  private member = 0;

  /** Its next line with a position, if that has been read. */
  get next(): (Instant & Pick<Timed, 'sample'>) | undefined {
    for (let i = this.taken; i < this.length; i++) {
      const { sample, tick, frame, cursor } = this.lines[i];
      if (cursor) return { sample: cursor.at(this.members[i]), tick, frame };
      if (sample.x !== undefined || leaves(sample)) return this.lines[i];
    }
    const crowd = this.firstCrowd;
    return crowd?.cursor && { sample: crowd.cursor.at(this.member), tick: crowd.tick, frame: crowd.frame };
  }

  add(timed: Timed, member: number): void {
    const { lastCrowd } = this;
    if (lastCrowd?.following === timed && member === this.member && !isLater(lastCrowd, timed)) {
      this.lastCrowd = timed;
      return;
    }
    for (let crowd = this.takeCrowd(); crowd; crowd = this.takeCrowd()) this.insert(crowd, this.member);
    if (!timed.cursor || (this.length > 0 && isLater(this.lines[this.length - 1], timed)))
      return this.insert(timed, member);
    this.firstCrowd = this.lastCrowd = timed;
    this.member = member;
  }

  /** A crowd's sample is good only until the next is taken. */
  takeDue(tick: Tick): Sample | undefined {
    const { taken, length } = this;
    const timed = taken < length ? this.lines[taken] : this.firstCrowd;
    if (!timed || timed.tick > tick) return undefined;
    const sample = timed.cursor?.at(taken < length ? this.members[taken] : this.member) ?? timed.sample;
    this.frame = timed.frame;
    if (taken === length) this.takeCrowd();
    else if (++this.taken === length || (this.taken >= MAX_TAKEN && 2 * this.taken >= length))
      this.dropTaken();
    return sample;
  }

  private takeCrowd(): Timed | undefined {
    const { firstCrowd } = this;
    if (firstCrowd === this.lastCrowd) this.firstCrowd = this.lastCrowd = undefined;
    else this.firstCrowd = firstCrowd?.following;
    return firstCrowd;
  }

  private insert(timed: Timed, member: number): void {
    const { lines, members } = this;
    let at = this.length++;
    for (; at > this.taken && isLater(lines[at - 1], timed); at--) {
      lines[at] = lines[at - 1];
      members[at] = members[at - 1];
    }
    lines[at] = timed;
    members[at] = member;
  }

  private dropTaken(): void {
    const { lines, members, taken } = this;
    const left = this.length - taken;
    for (let i = 0; i < left; i++) {
      lines[i] = lines[taken + i];
      members[i] = members[taken + i];
    }
    this.length = lines.length = members.length = left;
    this.taken = 0;
  }
}
