import type { Point } from '../../math/geometry.ts';
import type { TaskOptions } from '../../scenario/settings.ts';
import type { State } from '../../sim/columns.ts';
import type { Actor } from './actor.ts';
import type { PriorityTask, TaskSlot } from './runner.ts';

type OptionsOf<Name> = Extract<TaskOptions, { task: Name }>;

interface Round {
  priority: number;
  speed: number | undefined;
  restSeconds: number;
  state: State;
  restState: State;
  onStart?(): void;
  onArrival?(): void;
  nextGoal(): Point;
}

const NOT_RESTING = -1;

/** Walks to a goal, rests, and repeats. */
function walkAndRest(actor: Actor, { memory }: TaskSlot, round: Round): PriorityTask {
  const setOff = (): void => {
    memory.restUntil = NOT_RESTING;
    actor.show(round.state);
    actor.walkTo(round.nextGoal(), round.speed);
  };
  return {
    getPriority: () => round.priority,
    start() {
      round.onStart?.();
      setOff();
    },
    update() {
      if (actor.moving) return;
      if (memory.restUntil === NOT_RESTING) {
        round.onArrival?.();
        memory.restUntil = actor.tickAfter(round.restSeconds);
        actor.show(round.restState);
      }
      if (actor.tick >= memory.restUntil) setOff();
    },
    stop: () => actor.halt(),
  };
}

/** Goals lie in a square centred on where the task started. */
function wander(options: OptionsOf<'wander'>, actor: Actor, slot: TaskSlot): PriorityTask {
  const { memory } = slot;
  return walkAndRest(actor, slot, {
    priority: options.priority,
    speed: options.wanderSpeed,
    restSeconds: options.waitTime,
    state: 'wander',
    restState: 'wander',
    onStart: () => Object.assign(memory, actor.position),
    nextGoal() {
      const random = actor.random('wander');
      const offset = (): number => options.wanderRadius * random.between(-0.5, 0.5);
      const { x, y, z } = memory;
      return actor.withinReach({ x, y, z }, { x: x + offset(), y: y + offset(), z });
    },
  });
}

/** After an interruption it goes on to the point that it had not reached. */
function patrol(options: OptionsOf<'patrol'>, actor: Actor, slot: TaskSlot): PriorityTask {
  const { memory } = slot;
  return walkAndRest(actor, slot, {
    priority: options.priority,
    speed: options.speed,
    restSeconds: options.waitTime,
    state: 'patrol',
    restState: 'wait',
    onStart: () => (memory.next ??= 0),
    onArrival: () => (memory.next = (memory.next + 1) % options.points.length),
    nextGoal() {
      const [x, y, z = actor.position.z] = options.points[memory.next];
      return { x, y, z };
    },
  });
}

/** Its cooldown runs from its last stop, interruptions included. */
function wait(options: OptionsOf<'wait'>, actor: Actor, slot: TaskSlot): PriorityTask {
  const { memory } = slot;
  const stop = (): void => {
    if (slot.status !== 'ACTIVE') return;
    slot.status = 'INACTIVE';
    memory.readyAt =
      options.cooldownTime === undefined ? Number.MAX_SAFE_INTEGER : actor.tickAfter(options.cooldownTime);
  };
  return {
    getPriority: () =>
      slot.status === 'ACTIVE' || actor.tick > (memory.readyAt ?? -1) ? options.priority : -1,
    start() {
      memory.until = actor.tickAfter(options.duration);
      actor.show('wait');
    },
    update() {
      // This tick is spent waiting too.
      if (actor.tick + 1 >= memory.until) stop();
    },
    stop,
  };
}

export function bindTask(options: TaskOptions, actor: Actor, slot: TaskSlot): PriorityTask {
  switch (options.task) {
    case 'wander':
      return wander(options, actor, slot);
    case 'patrol':
      return patrol(options, actor, slot);
    case 'wait':
      return wait(options, actor, slot);
  }
}
