import type { Candidate, EventId } from '../../base/events.ts';
import { plural } from '../../base/text.ts';
import type { TaskOptions } from '../../scenario/settings.ts';
import { taskRef } from '../../scenario/scenario-rows.ts';
import { TASK_LABELS } from '../../sim/columns.ts';
import { setMovement } from '../../sim/movement/movement.ts';
import type { World } from '../../sim/world.ts';
import { Actor } from './actor.ts';
import { bindTask } from './catalogue.ts';
import { type Bid, emptyRunner, type RunnerState, TaskRunner, type TaskSlot } from './runner.ts';

/** A slot's key is the reference to its line of the scenario. */
function optionsOf(world: World, { key }: TaskSlot): TaskOptions {
  const [, list, position] = key.split('/').map(Number);
  return world.settings.tasks[list].run[position];
}

function runnerOf(world: World, entity: number, state: RunnerState): TaskRunner {
  const actor = new Actor(world, entity);
  return new TaskRunner(state, (slot) => bindTask(optionsOf(world, slot), actor, slot));
}

/** Gives a creature that has just spawned the scenario's tasks for it. Returns whether there were any. */
export function assignTasks(world: World, entity: number, cause: EventId): boolean {
  const state = world.entities[entity];
  const keys = world.settings.tasks.flatMap(({ guid, entry, run }, list) =>
    guid === world.spawnOf(entity).guid || entry === world.columns.entry[entity]
      ? run.map((_, i) => taskRef(list, i))
      : [],
  );
  if (keys.length === 0) return false;
  state.tasks = emptyRunner();
  const runner = runnerOf(world, entity, state.tasks);
  for (const key of keys) runner.add(key);
  world.columns.hasTasks[entity] = 1;
  const text = `Takes ${plural(keys.length, 'task')} from the scenario, in place of its own movement`;
  setMovement(
    world,
    entity,
    { kind: 'none' },
    world.emit(state, { type: 'movement', text, cause, source: keys[0] }),
  );
  return true;
}

function judge(bid: Bid, winner: Bid): Pick<Candidate, 'verdict' | 'reason'> {
  if (bid === winner) return { verdict: 'won' };
  if (bid.priority < 0) return { verdict: 'blocked', reason: 'it does not bid' };
  return { verdict: 'lost', reason: bid.priority === winner.priority ? 'tied, and listed later' : 'outbid' };
}

function recordSwitch(world: World, entity: number, winner: Bid, bids: Bid[]): void {
  const state = world.entities[entity];
  const { task } = optionsOf(world, winner.slot);
  const candidates = bids.map((bid) => ({
    label: optionsOf(world, bid.slot).task,
    score: bid.priority,
    source: bid.slot.key,
    ...judge(bid, winner),
  }));
  world.emit(state, {
    type: 'task',
    text: `Starts its ${task} task, at priority ${winner.priority}`,
    data: { task },
    decision: { question: 'Which task runs?', winner: task, candidates },
    cause: state.cause,
    source: winner.slot.key,
  });
}

export function runTasks(world: World): void {
  const { hasTasks, task } = world.columns;
  for (let entity = hasTasks.indexOf(1); entity >= 0; entity = hasTasks.indexOf(1, entity + 1)) {
    const { tasks } = world.entities[entity];
    if (!tasks) continue;
    const running = runnerOf(world, entity, tasks).tick((winner, bids) =>
      recordSwitch(world, entity, winner, bids),
    );
    task[entity] = running ? TASK_LABELS.indexOf(optionsOf(world, running.slot).task) : 0;
    if (!running) world.setState(entity, 'idle');
  }
}
