import type { EventId } from '../base/events.ts';
import { parseScriptKey } from '../content/world/scripts.ts';
import type { World } from './world.ts';

/** Scripts can start each other without end. */
const MAX_RUNNING_SCRIPTS = 10_000;

/** Starts a database script, if there is one. `source` and `target` are entities, or -1. */
export function startScript(
  world: World,
  key: string,
  source: number,
  target: number,
  cause: EventId | null,
): void {
  const [first] = world.definitions.scripts.get(key) ?? [];
  if (!first) return;
  const { starter, id } = parseScriptKey(key);
  const subject = world.subjectFor(source);
  if (world.runningScripts.length >= MAX_RUNNING_SCRIPTS) {
    const text = `Does not start ${starter} script ${id}: ${MAX_RUNNING_SCRIPTS} scripts are running already`;
    world.emit(subject, { type: 'script-refused', text, cause, source: first.ref });
    return;
  }
  const event = world.emit(subject, {
    type: 'script',
    text: `Starts ${starter} script ${id}`,
    data: { key },
    cause,
    source: first.ref,
  });
  world.runningScripts.push({ key, startedAt: world.tick, next: 0, source, target, cause: event });
}
