import { ENDED } from '../../sim/script-queue.ts';
import type { RunningScript } from '../../sim/state.ts';
import { required, type World } from '../../sim/world.ts';
import { runStep } from '../actions/steps.ts';

/** Returns whether it has steps left. */
function runDueSteps(world: World, script: RunningScript): boolean {
  const steps = required(world.definitions.scripts, script.key);
  while (steps[script.next] && script.startedAt + world.ticksIn(steps[script.next].delayMs) <= world.tick) {
    const step = steps[script.next++];
    if (!runStep(world, step, script, script.cause, step.delayMs > 0 ? 0 : script.depth + 1) && step.aborts)
      return false;
  }
  return script.next in steps;
}

/** A script that one of these starts begins at the next tick, so none can loop within one. */
export function runScripts(world: World): void {
  if (world.runningScripts.length === 0) return;
  for (const script of world.runningScripts.slice())
    if (script.next !== ENDED && !runDueSteps(world, script)) script.next = ENDED;
  world.runningScripts = world.runningScripts.filter(({ next }) => next !== ENDED);
}
