// Everything that a subject could be doing as a tick ends, and what stops each. Nothing here changes the world.
import type { Candidate, Decision } from '../base/events.ts';
import type { Entity, SubjectId } from '../base/ids.ts';
import type { Frozen } from './kernel/system.ts';
import { spellOptions } from './systems/ai/builtin/spell-list.ts';
import { perceptionBlocker, sightingOf, unitsInReach } from './systems/ai/look-around.ts';
import { driverOf, hasScriptAi } from './systems/ai/state.ts';
import { EVADE_OPTION } from './systems/combat/evade.ts';
import { attackOption, pacifism } from './systems/combat/fight.ts';
import { helpOptions } from './systems/combat/help.ts';
import { attitudeOf } from './systems/combat/hostility.ts';
import { leashesOf } from './systems/combat/leash.ts';
import type { Fight } from './systems/combat/state.ts';
import { describeTargets, targetByThreat } from './systems/combat/threat.ts';
import { isCmangos, isTaskDriven } from './systems/creature/attributes.ts';
import { movementOptions } from './systems/movement/movement-options.ts';
import { ruleOptions } from './systems/scripts/rule-options.ts';
import { stackOptions } from './systems/skirmish/inspect.ts';
import { describeGroupGates, describeSpawnGates } from './systems/spawn/gates.ts';
import type { TaskWorld } from './systems/tasks/state.ts';
import { weighTasks } from './systems/tasks/task-system.ts';

const MAX_UNITS_LISTED = 8;

function ask(question: string, candidates: Candidate[]): Decision[] {
  const winners = candidates.filter(({ verdict }) => verdict === 'won').map(({ label }) => label);
  return candidates.length > 0 ? [{ question, winner: winners.join(', ') || 'None', candidates }] : [];
}

/** Gates must all be passed, so the answer is the first that is not. */
function askGates(question: string, candidates: Candidate[]): Decision[] {
  const winner = candidates.find(({ verdict }) => verdict === 'blocked')?.label ?? 'Nothing stops it';
  return candidates.length > 0 ? [{ question, winner, candidates }] : [];
}

/** Players at any distance, and whoever else is near and not a friend. */
function aggroOptions(world: TaskWorld, entity: Entity): Candidate[] {
  const isFought = (other: Entity): boolean =>
    world.entities[entity].fight?.threats.some(({ enemy }) => enemy === other) ?? false;
  const players = world.actorEntities.filter(
    (other) => world.isPlayer(other) && world.columns.alive[other] && other !== entity && !isFought(other),
  );
  const strangers = unitsInReach(world, entity).filter(
    (other) => attitudeOf(world, entity, other) !== 'friendly',
  );
  const isOfInterest = (other: Entity): boolean =>
    world.spawnOf(other).actor !== undefined ||
    world.isPlayer(entity) ||
    sightingOf(world, entity, other).sees ||
    attitudeOf(world, entity, other) === 'hostile';
  return [...new Set([...players, ...strangers.filter(isOfInterest)])]
    .slice(0, MAX_UNITS_LISTED)
    .map((other) => {
      const [blocker, { sees, text }] = [perceptionBlocker(world, entity), sightingOf(world, entity, other)];
      const reason =
        blocker ??
        (sees
          ? `within its radius, but it looks only ${isCmangos(world, entity) ? 'a second after either has moved' : 'once a second'}`
          : text);
      return {
        label: world.mention(other),
        verdict: sees && !blocker ? 'lost' : 'blocked',
        reason,
        option: attackOption(world, other),
      };
    });
}

function fightOptions(world: TaskWorld, entity: Entity, fight: Frozen<Fight>): Decision[] {
  const enemy = world.columns.target[entity];
  const byThreat = targetByThreat(world, entity, fight);
  const targets = describeTargets(
    world,
    entity,
    fight,
    byThreat.enemy === enemy ? byThreat : { enemy, why: 'is its target' },
  );
  const pacifist = pacifism(world, entity);
  if (pacifist) for (const candidate of targets.candidates) candidate.reason = pacifist;
  const isLeashed = enemy >= 0 && !pacifist && world.columns.owner[entity] < 0 && !world.isPlayer(entity);
  const leashes = (isLeashed ? leashesOf(world, entity) : []).map(
    ({ name, isBroken, describe }): Candidate => ({
      label: name,
      verdict: isBroken(world, entity, fight, enemy) ? 'lost' : 'blocked',
      reason: describe(world, entity, fight, enemy),
      option: EVADE_OPTION,
    }),
  );
  return [targets, ...ask('Does it give up?', leashes)];
}

function scriptOptions(world: TaskWorld, entity: Entity): Candidate[] {
  const { scriptName, source } = world.templateOf(entity);
  const isCpp = hasScriptAi(world, entity) && !Object.hasOwn(world.settings.scripts, scriptName);
  return isCpp
    ? [{ label: scriptName, verdict: 'unknown', reason: 'a C++ script, not simulated', source }]
    : [];
}

function entityOptions(world: TaskWorld, entity: Entity): Decision[] {
  const { fight } = world.entities[entity];
  const tasks = isTaskDriven(world, entity) && world.entities[entity].tasks;
  const rows =
    world.columns.generation[entity] > 0
      ? ask(
          'Which EventAI rows fire?',
          ruleOptions(world, entity, driverOf(world, entity)?.name ?? 'A player'),
        )
      : [];
  if (!world.columns.alive[entity])
    return [...askGates('Why is it not here?', describeSpawnGates(world, entity)), ...rows];
  if (world.isObject(entity)) return [];
  return [
    ...(tasks ? [weighTasks(world, entity, tasks)] : []),
    ...rows,
    ...ask('Which spells does it cast?', spellOptions(world, entity)),
    ...(fight ? fightOptions(world, entity, fight) : []),
    ...ask(
      fight ? 'Whom else does it attack?' : 'Whom does it attack?',
      tasks ? [] : aggroOptions(world, entity),
    ),
    ...ask('Whom does it help?', fight || tasks || world.isPlayer(entity) ? [] : helpOptions(world, entity)),
    ...ask('Where does it go?', tasks ? [] : movementOptions(world, entity)),
    ...ask('What does its script do?', scriptOptions(world, entity)),
  ];
}

export function optionsOf(world: TaskWorld, subject: SubjectId): Decision[] {
  const entity = world.findEntity(subject);
  if (entity !== undefined) return stackOptions(world, entity) ?? entityOptions(world, entity);
  const group =
    subject.startsWith('group:') && world.definitions.groups.get(Number(subject.slice('group:'.length)));
  return group ? askGates('Why does it spawn no more?', describeGroupGates(world, group)) : [];
}
