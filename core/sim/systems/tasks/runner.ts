export type TaskStatus = 'INACTIVE' | 'ACTIVE' | 'FINISHED' | 'FAILED';

/** What a task remembers between calls. The engine owns it, so that snapshots have it. */
export type TaskMemory = Record<string, number>;

/** One task of one creature. */
export interface TaskSlot {
  /** Names the task's definition. */
  key: string;
  /** The runner sets ACTIVE and INACTIVE. A task may set any, and ends itself with INACTIVE. */
  status: TaskStatus;
  memory: TaskMemory;
  /** What a user's task remembers, as JSON. */
  userMemory?: string;
}

export interface RunnerState {
  /** Every task ever added. */
  slots: TaskSlot[];
  /** The slots that compete, in the order that breaks ties. */
  listed: number[];
  /** A slot, or -1. It may be one that is no longer listed. */
  current: number;
  /** The event that started it. */
  cause?: string;
}

/** A task bound to its creature. `getPriority` must change nothing, and `stop` must be safe to repeat. */
export interface PriorityTask {
  getPriority(): number;
  start(): void;
  update(): void;
  stop(): void;
}

export interface Bid {
  slot: TaskSlot;
  priority: number;
}

export const emptyRunner = (): RunnerState => ({ slots: [], listed: [], current: -1 });

export function addTask({ slots, listed }: RunnerState, key: string): void {
  listed.push(slots.push({ key, status: 'INACTIVE', memory: {} }) - 1);
}

export function highestBid(bids: Bid[]): Bid | undefined {
  const winner = bids.reduce((best, bid) => (bid.priority > best.priority ? bid : best), bids[0]);
  return winner?.priority >= 0 ? winner : undefined;
}

/** Runs the task with the highest priority. All of its state is in `state`. */
export class TaskRunner {
  constructor(
    private readonly state: RunnerState,
    private readonly taskIn: (slot: TaskSlot) => PriorityTask,
  ) {}

  /**
   * A tie goes to the task listed first, even against the running one. When every priority is negative,
   * the current task is neither stopped nor updated. `onSwitch` hears of a start just before it happens.
   */
  tick(onSwitch?: (winner: Bid, bids: Bid[]) => void, onBids?: (bids: Bid[]) => void): Bid | undefined {
    const { slots, listed } = this.state;
    const bids = listed.map((index) => ({
      slot: slots[index],
      priority: this.taskIn(slots[index]).getPriority(),
    }));
    onBids?.(bids);
    const winner = highestBid(bids);
    if (!winner) return undefined;
    const { slot } = winner;
    if (slot !== this.current || slot.status === 'INACTIVE') {
      onSwitch?.(winner, bids);
      this.dispose();
      this.state.current = slots.indexOf(slot);
      slot.status = 'ACTIVE';
      this.taskIn(slot).start();
    }
    this.taskIn(slot).update();
    return winner;
  }

  /** Stops the current task, whatever its status. */
  dispose(): void {
    if (this.current) this.stop(this.current);
  }

  /** Stops every task that is not INACTIVE, the current one first, and empties the list. */
  stopAll(): void {
    const { slots, listed } = this.state;
    for (const slot of [this.current, ...listed.map((index) => slots[index])]) {
      if (slot && slot.status !== 'INACTIVE') this.stop(slot);
    }
    this.state.listed = [];
  }

  private get current(): TaskSlot | undefined {
    return this.state.slots[this.state.current];
  }

  private stop(slot: TaskSlot): void {
    this.taskIn(slot).stop();
    slot.status = 'INACTIVE';
  }
}
