import { NEVER } from '../base/columns.ts';
import { startAttack } from '../sim/combat/fight.ts';
import { emptyEntity } from '../sim/empty-state.ts';
import { startScript } from '../sim/script-queue.ts';
import type { SummonRequest } from '../sim/signals.ts';
import type { World } from '../sim/world.ts';
import { spawn } from './life.ts';

/** Summons can summon in turn, without end. */
const MAX_SUMMONS_PER_SPAWN = 50;

/** An entity for one more summon of a spawn, or -1. One that is reused has been gone for a whole tick. */
function entityFor(world: World, root: number): number {
  const idOf = (ordinal: number): string => `summon:${world.subjectFor(root).id.split(':')[1]}.${ordinal}`;
  for (let ordinal = 1; ordinal <= MAX_SUMMONS_PER_SPAWN; ordinal++) {
    const entity = world.findEntity(idOf(ordinal));
    if (entity === undefined) return world.addEntity(emptyEntity(idOf(ordinal)));
    if (!world.columns.alive[entity] && (world.entities[entity].summoning?.endedAt ?? 0) < world.tick - 1)
      return entity;
  }
  return -1;
}

export function summon(world: World, { cause, enemy, script, runs, ...request }: SummonRequest): void {
  const { summoner, entry, lifetime, source } = request;
  const root = world.entities[summoner]?.summoning?.root ?? summoner;
  const entity = entityFor(world, root);
  if (entity < 0) {
    const text = `Summons nothing: ${world.mention(root)} and its summons have ${MAX_SUMMONS_PER_SPAWN} already`;
    return void world.report(summoner, {
      type: 'finding',
      text,
      data: { rule: 'summon-loop' },
      cause,
      source,
      aside: true,
    });
  }
  world.setSummoning(entity, { ...request, root, endedAt: NEVER });
  spawn(world, entity, { entry }, cause);
  world.columns.running[entity] = Number(runs ?? false);
  if (lifetime) world.columns.despawnAt[entity] = world.tickAfter(Math.max(1, lifetime.ms));
  if (summoner >= 0) world.signals.push({ what: 'summoned', entity: summoner, other: entity, event: cause });
  if (script) startScript(world, script, { source: entity, target: summoner, cause });
  if (enemy >= 0)
    startAttack(world, entity, enemy, {
      how: 'script',
      from: summoner,
      text: `Is sent against ${world.mention(enemy)}`,
      cause,
      source,
    });
}
