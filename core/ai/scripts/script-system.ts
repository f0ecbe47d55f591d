import type { ContentRow } from '../../content/world/rows.ts';
import { creatureId } from '../../base/events.ts';
import { distance } from '../../math/geometry.ts';
import type { RunningScript } from '../../sim/state.ts';
import { required, type World } from '../../sim/world.ts';
import { testCondition } from '../../spawn/conditions.ts';
import { COMMANDS } from './commands.ts';

const FLAG = { buddyAsTarget: 1, swap: 2, targetsItself: 4, buddyByGuid: 0x10 };
/** Higher flags are other ways of finding the buddy. */
const KNOWN_FLAGS = 0x1f;

/** The nearest living creature of the entry within the radius, or -1. */
function findBuddy(world: World, row: ContentRow, searcher: number): number {
  const [entry, radius] = [row.number('buddy_entry'), row.number('search_radius')];
  if (row.number('data_flags') & FLAG.buddyByGuid) {
    return world.definitions.spawns.has(creatureId(radius)) ? world.entityOf(creatureId(radius)) : -1;
  }
  let [nearest, reach] = [-1, radius];
  for (let entity = 0; searcher >= 0 && entity < world.entities.length; entity++) {
    if (entity === searcher || !world.columns.alive[entity] || world.columns.entry[entity] !== entry)
      continue;
    const away = distance(world.positionOf(entity), world.positionOf(searcher));
    if (away <= reach && world.spawnOf(entity).kind === 'creature') [nearest, reach] = [entity, away];
  }
  return nearest;
}

/** The source and target of a row, or why it has none. */
function castOf(
  world: World,
  row: ContentRow,
  script: RunningScript,
): { source: number; target: number } | string {
  const flags = row.number('data_flags');
  let { source, target } = script;
  if (flags & ~KNOWN_FLAGS) return `data_flags 0x${(flags & ~KNOWN_FLAGS).toString(16)} is not simulated`;
  if (row.number('buddy_entry') !== 0) {
    const buddy = findBuddy(world, row, source);
    if (buddy < 0) return `no creature of entry ${row.number('buddy_entry')} is there to be its buddy`;
    if (flags & FLAG.buddyAsTarget) target = buddy;
    else source = buddy;
  }
  if (flags & FLAG.swap) [source, target] = [target, source];
  return { source, target: flags & FLAG.targetsItself ? source : target };
}

/** Returns why the row did not run, if it did not. */
function runRow(world: World, row: ContentRow, script: RunningScript): string | void {
  const number = row.number('command');
  const command = COMMANDS.get(number);
  if (!command) return `command ${number} is not simulated`;
  const condition = row.number('condition_id') !== 0 && testCondition(world, row.number('condition_id'));
  if (condition && !condition.holds) return condition.text;
  const cast = castOf(world, row, script);
  if (typeof cast === 'string') return cast;
  const { source } = cast;
  if (command.needsBody && !(world.columns.alive[source] && world.spawnOf(source).kind === 'creature')) {
    return `command ${number} needs a living creature as its source`;
  }
  const record = (text: string) =>
    world.emit(world.subjectFor(source), {
      type: 'script-step',
      text,
      data: { command: number },
      cause: script.cause,
      source: row.ref,
    });
  return command.run({ world, row, ...cast, record });
}

/** Runs every row that is due. A script that one of them starts begins at the next tick, so none can loop. */
export function runScripts(world: World): void {
  if (world.runningScripts.length === 0) return;
  const rowsOf = ({ key }: RunningScript): ContentRow[] => required(world.definitions.scripts, key);
  for (const script of world.runningScripts.slice()) {
    const rows = rowsOf(script);
    while (
      script.next < rows.length &&
      script.startedAt + world.ticksIn(rows[script.next].number('delay')) <= world.tick
    ) {
      const row = rows[script.next++];
      const obstacle = runRow(world, row, script);
      if (!obstacle) continue;
      const text = `Skips a script row: ${obstacle}`;
      world.emit(world.subjectFor(script.source), {
        type: 'script-skip',
        text,
        cause: script.cause,
        source: row.ref,
      });
    }
  }
  world.runningScripts = world.runningScripts.filter((script) => script.next < rowsOf(script).length);
}
