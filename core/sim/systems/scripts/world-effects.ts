// Actions that reach beyond the creature: to other creatures, to scripts, and to what the map remembers.
import type { Entity } from '../../../base/ids.ts';
import { formatNumber } from '../../../base/text.ts';
import type { ActionOf, Selector } from '../../../content/behaviour/action.ts';
import { scriptKey } from '../../../content/behaviour/script-keys.ts';
import { pointToward } from '../../../math/directions.ts';
import { wrapAngle } from '../../../math/trig.ts';
import type { Pose } from '../../kernel/state.ts';
import { playerBehind } from '../combat/hostility.ts';
import { changeAttributes } from '../creature/attributes.ts';
import { withinReach } from '../movement/travel.ts';
import { testCondition, type Verdict } from '../spawn/conditions.ts';
import { setWorldstate } from '../spawn/facts.ts';
import { remove } from '../spawn/life.ts';
import { forceSpawn } from '../spawn/population.ts';
import { requestSummon } from '../spawn/summons.ts';
import { choose, type Effects, type StepContext } from './effect.ts';
import { pathNamed } from './movement-effects.ts';
import { startScript } from './script-queue.ts';
import type { ScriptWorld } from './state.ts';
import { describeMiss, findAll, stringIdMark } from './targets.ts';

const SUMMON_DISTANCE = 2;

function groupmatesOf(world: ScriptWorld, entity: Entity): number[] {
  const members = world.definitions.groupOf.get(world.entities[entity].id)?.members;
  return members?.map(({ id }) => world.entityOf(id)) ?? [entity];
}

const creaturesNear = (world: ScriptWorld, entity: Entity, radius: number): number[] =>
  world.neighbours.within(world.positionOf(entity), radius).filter((other) => world.isCreature(other));

function beside(world: ScriptWorld, entity: Entity): Pose {
  const [here, heading] = [world.positionOf(entity), world.columns.heading[entity]];
  return { ...withinReach(world, here, pointToward(here, heading, SUMMON_DISTANCE)), heading };
}

function summon(
  { entry, place, lifetime, attacks, limit, path, script, runs }: ActionOf<'summon'>,
  step: StepContext,
): string | void {
  const { world, source, record, reason } = step;
  if (!world.definitions.templates.has(entry)) return `there is no entry ${entry}`;
  if (source < 0 && !place) return 'it has no place to summon at';
  const present =
    limit && source >= 0
      ? creaturesNear(world, source, limit.radius).filter((other) => world.columns.entry[other] === entry)
          .length
      : 0;
  if (limit && present >= limit.count)
    return `${present} of entry ${entry} are within ${limit.radius} yd already`;
  const { x, y, z, heading } = place ?? beside(world, source);
  const enemies = attacks ? findAll(world, attacks, step).filter((enemy) => enemy !== source) : [];
  const name = world.definitions.templates.get(entry)?.name;
  requestSummon(world, {
    summoner: source,
    entry,
    place: { x: x + 0, y: y + 0, z: z + 0, heading: wrapAngle(heading) },
    lifetime,
    pathId: pathNamed(world, 0, entry, { id: path })?.id ?? null,
    source: reason.source,
    cause: record(`Summons ${name ? `${name} (${entry})` : `entry ${entry}`}`),
    enemy: enemies.length > 1 ? world.randomOf(source, 'target').pick(enemies) : (enemies[0] ?? -1),
    script,
    runs,
  });
}

function callScript({ table, choices, on }: ActionOf<'script'>, step: StepContext): string | void {
  const { world, source, target, record, depth } = step;
  if (choices.length === 0) return 'no input has its random template';
  const { value = 0, rolled = '' } = choose(step, choices) ?? {};
  const key = scriptKey(table, value);
  if (value === 0) return void record(`Calls no script${rolled}`);
  if (!world.definitions.scripts.has(key)) return `no input has ${table} script ${value}`;
  const cause = record(`Calls a ${table} script${rolled}`);
  if (!on || source < 0) return startScript(world, key, { source, target, cause, depth });
  const reached =
    on === 'group'
      ? groupmatesOf(world, source)
      : creaturesNear(world, source, on.radius).filter(
          (other) => on.entry === 0 || world.columns.entry[other] === on.entry,
        );
  for (const each of reached)
    if (world.columns.alive[each]) startScript(world, key, { source: each, target, cause, depth });
}

function endScript({ test, when, pauseMs }: ActionOf<'endScript'>, step: StepContext): string | void {
  const { world, source, target, record } = step;
  if ('pick' in test && test.pick === 'unknown') return describeMiss(test);
  const searcher = world.isPlayer(source) && target >= 0 ? target : source;
  const search = (selector: Selector): Verdict => {
    const [found] = findAll(world, selector, { source: searcher, target });
    return {
      holds: found !== undefined,
      text: found === undefined ? describeMiss(selector) : `${world.mention(found)} is there`,
    };
  };
  const { holds, text, unknown } = 'pick' in test ? search(test) : testCondition(world, test.conditionId);
  // A guess must not hide the rest of a script.
  if (unknown && 'conditionId' in test)
    return `nothing says whether condition ${test.conditionId} holds, so the script goes on`;
  record(`${holds === when ? 'Ends' : 'Goes on with'} its script: ${text}`);
  if (holds !== when) return;
  step.endScript();
  const movement = world.entities[source]?.movement;
  if (pauseMs === 0 || movement?.kind !== 'path' || movement.waitsUntil <= world.tick) return;
  movement.waitsUntil = Math.max(
    world.tick + 1,
    movement.waitsUntil + Math.sign(pauseMs) * world.ticksIn(Math.abs(pauseMs)),
  );
  world.columns.wakeAt[source] = world.tick;
}

export const WORLD_EFFECTS: Effects<
  | 'note'
  | 'store'
  | 'credit'
  | 'despawn'
  | 'respawn'
  | 'summon'
  | 'dismiss'
  | 'aiEvent'
  | 'scriptEvent'
  | 'script'
  | 'worldstate'
  | 'endScript'
  | 'stringId'
> = {
  endScript,
  stringId({ id, on }, { world, source, record }) {
    changeAttributes(world, source).marks[stringIdMark(id)] = Number(on);
    record(`${on ? 'Takes' : 'Drops'} string id ${id}`);
  },
  summon,
  script: callScript,
  note({ verb, choices }, step) {
    const chosen = choose(step, choices);
    if (chosen) step.record(`${verb} ${chosen.value}${chosen.rolled}`);
  },
  store({ key, value, adds }, { world, target, record }) {
    const { stored } = world.facts;
    stored[key] = value === 'target' ? target : value + (adds ? (stored[key] ?? 0) : 0);
    record(
      `Sets ${key} to ${value === 'target' ? world.mention(target) : stored[key]} (what reads it is not simulated)`,
    );
  },
  credit({ what }, { world, source, target, record }) {
    const player = Math.max(playerBehind(world, target), playerBehind(world, source));
    if (player < 0) return 'no player is there to credit';
    const { marks } = changeAttributes(world, player);
    marks[`credit for ${what}`] = (marks[`credit for ${what}`] ?? 0) + 1;
    return void record(`Gives ${world.mention(player)} credit for ${what}`);
  },
  despawn({ delayMs, respawnSeconds }, { world, source, record }) {
    if (!world.columns.alive[source]) return 'it is not alive';
    if (respawnSeconds) changeAttributes(world, source).respawnSeconds = respawnSeconds;
    world.columns.despawnAt[source] = world.tickAfter(delayMs);
    return void (world.entities[source].respawnCause = record(
      `Is to despawn in ${formatNumber(delayMs / 1000)} s`,
    ));
  },
  respawn({ withGroup }, { world, source, record }) {
    const absent =
      source < 0
        ? []
        : (withGroup ? groupmatesOf(world, source) : [source]).filter((each) => !world.columns.alive[each]);
    if (absent.length === 0) return 'there is nobody to bring back';
    const cause = record('Is brought into the world');
    return absent.forEach((each) => forceSpawn(world, each, cause));
  },
  dismiss({ entry }, { world, source, record, reason }) {
    const cause = record(
      entry === 0 ? 'Dismisses its guardians' : `Dismisses its guardians of entry ${entry}`,
    );
    for (const each of world.actorEntities) {
      const isGuardian =
        world.columns.owner[each] === source && world.spawnOf(each).minion?.role === 'guardian';
      if (isGuardian && (entry === 0 || world.columns.entry[each] === entry))
        remove(world, each, 'despawned', { text: 'on being dismissed', ...reason, cause });
    }
  },
  aiEvent({ kind, radius, toTarget }, { world, source, target, record }) {
    // A player cannot hear one, so the sender does, with the player as its invoker.
    const hearer = target < 0 || world.isPlayer(target) ? source : target;
    const event = record(
      `Sends AI event ${kind} ${toTarget ? `to ${world.mention(hearer)}` : `within ${radius} yd`}`,
    );
    for (const entity of toTarget ? [hearer] : creaturesNear(world, source, radius))
      if (world.entities[entity].eventAi)
        world.signals.push({
          what: 'aiEvent',
          entity,
          other: toTarget && hearer === target ? source : target,
          sender: source,
          event,
          value: kind,
        });
  },
  scriptEvent({ id, data }, { world, source, target, record }) {
    world.signals.push({
      what: 'scriptEvent',
      entity: source,
      other: target,
      event: record(`Gets script event ${id} with data ${data}`),
      value: id,
      detail: data,
    });
  },
  worldstate: ({ variable, value }, { world, record }) =>
    setWorldstate(world, variable, value, record(`Sets worldstate ${variable} to ${value}`)),
};
