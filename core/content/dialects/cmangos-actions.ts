// CMaNGOS's `creature_ai_scripts`: the actions.
import {
  type Action,
  changeFaction,
  changeStance,
  equalChoices,
  flagsIn,
  note,
  phasesBetween,
  plainStep,
  type Roles,
  type Selector,
  spellNameIn,
  type Step,
  turn,
  UNIT_FIELD,
  unsupported,
} from '../behaviour/action.ts';
import { ACTION_SLOTS } from '../behaviour/rule.ts';
import type { ContentRow, ContentRows } from '../rows/rows.ts';
import { changeMovement, randomTemplate } from './cmangos-commands.ts';

const TARGETS: Record<number, Selector> = {
  0: { pick: 'self' },
  1: { pick: 'victim' },
  2: { pick: 'second' },
  3: { pick: 'last' },
  4: { pick: 'random' },
  5: { pick: 'randomNotTop' },
  6: { pick: 'given' },
  7: { pick: 'givenOwner' },
  8: { pick: 'random', only: 'players' },
  9: { pick: 'randomNotTop', only: 'players' },
  10: { pick: 'sender' },
  11: { pick: 'spawner' },
  12: { pick: 'given' },
  15: { pick: 'nobody' },
  16: { pick: 'random', only: 'mana' },
  17: { pick: 'nearestEnemy' },
  18: { pick: 'farthestEnemy' },
};

export const CMANGOS_CAST_FLAGS = {
  interrupts: 0x1,
  triggered: 0x2,
  forced: 0x4,
  targetCastsOnItself: 0x10,
  needsAuraAbsent: 0x20,
  allowsUnselectable: 0x40,
  swapsCaster: 0x80,
  main: 0x100,
  needsPlayer: 0x200,
  backsAway: 0x400,
  needsCasting: 0x800,
};
const LATER_ACTIONS = [35, 52];
const FLEE_MS = 10_000;

type Read = Action | [Action, Roles];
type Reader = (parameters: number[], row: ContentRow, rows: ContentRows) => Read;

function at(target: number, action: Action, roles: Roles = {}): Read {
  return TARGETS[target] ? [action, { find: TARGETS[target], ...roles }] : unsupported(`target ${target}`);
}
/** The target does it, to the creature. */
const by = (target: number, action: Action): Read => at(target, action, { swap: true });
const changeFlags =
  (mode: 'set' | 'clear'): Reader =>
  ([value, target]) =>
    by(target, { do: 'field', field: UNIT_FIELD.flags, value, mode });

const cast: Reader = ([spell, target, bits], row) => {
  const flags = flagsIn(bits, CMANGOS_CAST_FLAGS);
  const action: Action = { do: 'cast', spell, name: spellNameIn(row.text('comment')), flags };
  return at(target, action, {
    swap: flags.swapsCaster || flags.targetCastsOnItself,
    targetsItself: flags.targetCastsOnItself,
  });
};

const summon = (entry: number, target: number, ms: number): Extract<Action, { do: 'summon' }> => ({
  do: 'summon',
  entry,
  lifetime: { ms, idle: true },
  attacks: target === 0 ? undefined : TARGETS[target],
});

const summonAtPoint: Reader = ([entry, target, id], _, rows) => {
  const point = rows.find(`creature_ai_summons/${id}`);
  if (!point) return unsupported(`a summon at point ${id}, which no input has,`);
  const [x, y, z, heading] = point.numbers('position_x', 'position_y', 'position_z', 'orientation');
  // The column is named for seconds, but the server passes it on as milliseconds.
  return { ...summon(entry, target, point.number('spawntimesecs')), place: { x, y, z, heading } };
};

const ACTIONS: Record<number, Reader> = {
  1: (texts) => note('Says text', ...texts),
  2: changeFaction,
  3: ([entry, model]) => note('Takes the look of', entry || model),
  4: ([sound]) => note('Plays sound', sound),
  5: ([emote]) => note('Plays emote', emote),
  10: (emotes) => ({
    do: 'note',
    verb: 'Plays emote',
    choices: equalChoices(...emotes.filter((emote) => emote >= 0)),
  }),
  11: cast,
  12: ([entry, target, ms]) => summon(entry, target, ms),
  13: ([percent, target]) => at(target, { do: 'threat', percent, ofAll: false }),
  14: ([percent]) => ({ do: 'threat', percent, ofAll: true }),
  15: ([quest, target]) => at(target, { do: 'credit', what: `quest ${quest}` }),
  17: ([field, value, target]) => by(target, { do: 'field', field, value, mode: 'assign' }),
  18: changeFlags('set'),
  19: changeFlags('clear'),
  20: ([on]) => turn('melees', on),
  21: ([on]) => turn('chases', on),
  22: ([phase]) => ({ do: 'phase', choices: [phase] }),
  23: ([step]) => ({ do: 'phase', choices: [step], adds: true }),
  24: ([onlyCombat]) => ({ do: onlyCombat ? 'stopCombat' : 'evade' }),
  25: () => ({ do: 'flee', ms: FLEE_MS, seeksHelp: false }),
  28: ([target, spell]) => by(target, { do: 'removeAura', spell }),
  30: (choices) => ({ do: 'phase', choices }),
  31: ([least, most]) => ({ do: 'phase', choices: phasesBetween(least, most) }),
  32: summonAtPoint,
  33: ([entry, target]) => at(target, { do: 'credit', what: `killing entry ${entry}` }),
  34: ([field, value]) => ({ do: 'store', key: `instance data ${field}`, value }),
  35: ([field, target]) => at(target, { do: 'store', key: `instance guid ${field}`, value: 'target' }),
  36: ([entry]) => ({ do: 'template', entry }),
  37: () => ({ do: 'die' }),
  38: () => ({ do: 'fightInstance' }),
  39: ([radius]) => ({ do: 'callForHelp', radius }),
  40: ([state]) => note('Takes sheath state', state),
  41: ([delayMs]) => ({ do: 'despawn', delayMs }),
  42: ([on]) => ({ do: 'healthFloor', amount: on ? 1 : 0, isPercent: false }),
  43: ([entry, model]) => note('Takes mount', entry || model),
  45: ([kind, radius, invoker]) => at(invoker, { do: 'aiEvent', kind, radius }),
  47: ([state]) => note('Takes stand state', state),
  48: (parameters) => changeMovement(parameters, true),
  50: ([state]) => changeStance(state),
  51: ([on]) => ({ do: 'pauseWaypoints', on: on !== 0 }),
  52: ([type]) => note('Interrupts its spells of type', type),
  53: ([id, target], _, rows) => {
    const choices = id < 0 ? randomTemplate(rows, 'relay', -id) : equalChoices(id);
    return by(target, { do: 'script', table: 'relay', choices });
  },
  54: ([text, , template], _, rows) => {
    const choices = randomTemplate(rows, 'text', template);
    if (choices.length > 0) return { do: 'note', verb: 'Says text', choices };
    return template === 0 ? note('Says text', text) : note('Says a text of random template', template);
  },
  55: ([target]) => at(target, { do: 'attack' }),
  56: ([entry]) => ({ do: 'dismiss', entry }),
  57: ([mode, distance]) => ({ do: 'rangedMode', mode, distance }),
  // The even modes run, and the odd ones walk.
  58: ([mode]) => ({ do: 'switch', what: 'running', on: mode % 2 === 0 }),
  59: ([target, resets]) =>
    resets ? { do: 'face', towards: 'spawn' } : at(target, { do: 'face', towards: 'target' }),
  61: ([on, forCombat]) => ({ do: 'switch', what: 'rooted', on: on !== 0, untilCombatEnds: forCombat !== 0 }),
  64: ([on]) => turn('follows', on),
};

export function readActions(row: ContentRow, rows: ContentRows): Step[] {
  return ACTION_SLOTS.flatMap((slot) => {
    const number = row.number(`action${slot}_type`);
    if (number === 0) return [];
    const type = `action ${number}`;
    const parameters = [1, 2, 3].map((n) => row.number(`action${slot}_param${n}`));
    const isKnown = rows.have('allCommands') || !LATER_ACTIONS.includes(number);
    const read = (isKnown ? ACTIONS[number] : undefined)?.(parameters, row, rows) ?? unsupported(type);
    const [action, roles] = Array.isArray(read) ? read : [read, {}];
    return plainStep(row.ref, type, action, roles);
  });
}
