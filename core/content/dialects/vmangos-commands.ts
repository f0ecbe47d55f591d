// VMaNGOS's script tables, which all share one set of commands.
import {
  type Action,
  type ActionOf,
  type CastFlags,
  changeFaction,
  changeStance,
  type Choice,
  equalChoices,
  flagsIn,
  note,
  phasesBetween,
  spellNameIn,
  type Step,
  turn,
  unsupported,
} from '../behaviour/action.ts';
import { placeIn, readScriptRow, type ScriptRow } from '../behaviour/script-row.ts';
import type { ContentRow } from '../rows/rows.ts';
import { VMANGOS_TARGETS } from './vmangos-targets.ts';

export const VMANGOS_DATA_FLAGS = {
  swapFirst: 0x1,
  swap: 0x2,
  targetsItself: 0x4,
  aborts: 0x8,
  silent: 0x10,
};
export const VMANGOS_CAST_FLAGS = {
  interrupts: 0x1,
  triggered: 0x2,
  forced: 0x4,
  keepsAway: 0x8,
  needsUnreachable: 0x10,
  needsAuraAbsent: 0x20,
  needsMelee: 0x40,
  needsDistance: 0x80,
  needsCasting: 0x100,
} satisfies { [Flag in keyof CastFlags]: number };

const FLEE_MS = 7000;
const SUMMON_RUNS = 0x1;
/** The despawn types whose timer runs only out of combat, and those whose timer always runs. */
const IDLE_LIFETIMES = [1, 2, 4];
const FIXED_LIFETIMES = [3, 9, 10];
const MOVE_FRAMES = ['map', 'target', 'nearTarget', 'random'] as const;
const MOVEMENTS: Record<number, ActionOf<'movement'>['type']> = {
  0: 'stand',
  1: 'wander',
  2: 'loop',
  3: 'spline',
  6: 'chase',
  7: 'home',
  15: 'follow',
};
const FLEE_MOVEMENT = 10;
const PET_COMMANDS = ['stay', 'follow', 'attack', 'dismiss'] as const;
const FIELD_MODES = ['toggle', 'set', 'clear'] as const;
const GAMEOBJECT_STATE_FIELD = 14;

type Reader = (script: ScriptRow) => Action;

/** What the chances leave of 100 goes to 0, which is nothing. */
const chanced = ({ longs, ints }: ScriptRow): Choice[] => [
  ...longs.map((value, i) => ({ value, chance: ints[i] })).filter(({ chance }) => chance > 0),
  ...equalChoices(0),
];
/** Mode 0 assigns the value, 1 adds it and 2 takes it away. */
const signed = (value: number, mode: number): number => (mode === 2 ? -value : value);

function store(key: string, value: number, mode: number): Action {
  return { do: 'store', key, value: signed(value, mode), adds: mode !== 0 };
}

const summon: Reader = (script) => {
  const [[entry, ms, count, radius], [flags, scriptId, target, despawnType]] = [script.longs, script.ints];
  const idle = IDLE_LIFETIMES.includes(despawnType);
  return {
    do: 'summon',
    entry,
    place: placeIn(script),
    lifetime: idle || FIXED_LIFETIMES.includes(despawnType) ? { ms, idle } : null,
    attacks: target === 0 ? { pick: 'given' } : VMANGOS_TARGETS[target]?.(0, 0),
    limit: count > 0 ? { count, radius } : undefined,
    script: scriptId > 0 ? `generic/${scriptId}` : undefined,
    runs: (flags & SUMMON_RUNS) !== 0,
  };
};

const changeMovement: Reader = ({ longs: [type, option], place, o }) => {
  if (type === FLEE_MOVEMENT) return { do: 'flee', ms: FLEE_MS, seeksHelp: false };
  if (!MOVEMENTS[type]) return unsupported(`movement type ${type}`);
  return { do: 'movement', type: MOVEMENTS[type], radius: place.x, angle: o, aroundHere: option !== 0 };
};

const COMMANDS: Record<number, Reader> = {
  0: ({ ints }) => note('Says text', ...ints),
  1: ({ longs }) => note('Plays emote', ...longs),
  3: ({ longs: [frame], ints: [pointId], place, o }) =>
    MOVE_FRAMES[frame]
      ? { do: 'moveTo', frame: MOVE_FRAMES[frame], place, facing: Math.max(0, o), pointId }
      : unsupported(`coordinate type ${frame}`),
  4: ({ longs: [field, value, mode] }) => ({
    do: 'field',
    field,
    value,
    mode: FIELD_MODES[mode] ?? 'toggle',
  }),
  7: ({ longs }) => ({ do: 'credit', what: `quest ${longs[0]}` }),
  8: ({ longs }) => ({ do: 'credit', what: `killing entry ${longs[0]}` }),
  10: summon,
  14: ({ longs }) => ({ do: 'removeAura', spell: longs[0] }),
  15: ({ row, longs: [spell, bits] }) => ({
    do: 'cast',
    spell,
    name: spellNameIn(row.text('comments')),
    flags: flagsIn(bits, VMANGOS_CAST_FLAGS),
  }),
  16: ({ longs }) => note('Plays sound', longs[0]),
  18: ({ longs }) => ({ do: 'despawn', delayMs: longs[0], respawnSeconds: longs[1] || undefined }),
  19: ({ ints }) => note('Equips item', ints[0]),
  20: changeMovement,
  22: ({ longs }) => changeFaction(longs),
  23: ({ longs }) => note('Takes the look of', longs[0]),
  24: ({ longs }) => note('Takes mount', longs[0]),
  25: ({ longs }) => turn('running', longs[0]),
  26: () => ({ do: 'attack' }),
  27: ({ longs }) => ({ do: 'template', entry: longs[0] }),
  28: ({ longs }) => note('Takes stand state', longs[0]),
  33: () => ({ do: 'evade' }),
  34: ({ longs: [mode], place, o }) => ({
    do: 'setHome',
    to: mode === 0 ? { ...place, heading: o } : mode === 1 ? 'here' : 'spawn',
  }),
  35: ({ longs: [toAngle], o }) => ({ do: 'face', towards: toAngle ? o : 'target' }),
  37: ({ longs: [field, value, mode] }) => store(`instance data ${field}`, value, mode),
  38: ({ longs }) => ({ do: 'store', key: `instance guid ${longs[0]}`, value: 'target' }),
  39: (script) => ({ do: 'script', table: 'generic', choices: chanced(script) }),
  42: ({ longs }) => turn('melees', longs[0]),
  43: ({ longs }) => turn('chases', longs[0]),
  44: ({ longs: [value, mode] }) => ({ do: 'phase', choices: [signed(value, mode)], adds: mode !== 0 }),
  45: ({ longs }) => ({ do: 'phase', choices: longs.filter((phase, i) => i < 2 || phase !== 0) }),
  46: ({ longs: [least, most] }) => ({ do: 'phase', choices: phasesBetween(least, most) }),
  47: ({ longs }) => ({ do: 'flee', ms: FLEE_MS, seeksHelp: longs[0] !== 0 }),
  49: () => ({ do: 'fightInstance' }),
  50: ({ place }) => ({ do: 'callForHelp', radius: place.x }),
  51: ({ longs }) => note('Takes sheath state', longs[0]),
  52: ({ longs: [amount, isPercent] }) => ({ do: 'healthFloor', amount, isPercent: isPercent !== 0 }),
  55: (script) => ({ do: 'spellList', choices: chanced(script) }),
  56: ({ longs }) => ({ do: 'dismiss', entry: longs[0] }),
  59: ({ longs }) => changeStance(longs[0]),
  60: ({ longs: [, firstPoint, , repeats], ints: [guid, entry] }) => ({
    do: 'movement',
    type: repeats ? 'loop' : 'once',
    path: { guid, entry },
    firstPoint,
  }),
  62: ({ longs: [id, success] }) => ({ do: 'store', key: `success of map event ${id}`, value: success }),
  65: ({ longs: [id, index, value, mode] }) => store(`data ${index} of map event ${id}`, value, mode),
  67: ({ longs: [type, , radius] }) =>
    MOVEMENTS[type]
      ? { do: 'movement', type: MOVEMENTS[type], radius }
      : unsupported(`movement type ${type}`),
  68: ({ longs: [id, , entry, radius] }) => ({
    do: 'script',
    table: 'generic',
    choices: equalChoices(id),
    on: { entry, radius },
  }),
  71: () => ({ do: 'respawn', withGroup: false }),
  73: () => ({ do: 'stopCombat' }),
  78: ({ longs: [flags], place, o }) => ({ do: 'joinGroup', flags, distance: place.x, angle: o }),
  79: () => ({ do: 'leaveGroup' }),
  80: ({ longs }) => ({ do: 'field', field: GAMEOBJECT_STATE_FIELD, value: longs[0], mode: 'assign' }),
  81: ({ longs }) => ({ do: 'despawn', delayMs: 0, respawnSeconds: longs[1] || undefined }),
  83: () => ({ do: 'credit', what: 'the quest of its source' }),
  85: ({ longs: [id, data] }) => ({ do: 'scriptEvent', id, data }),
  88: ({ longs: [command] }) =>
    PET_COMMANDS[command]
      ? { do: 'petCommand', command: PET_COMMANDS[command] }
      : unsupported(`pet command ${command}`),
  90: (script) => ({ do: 'script', table: 'generic', choices: chanced(script), on: 'group' }),
  91: ({ longs: [, withGroup] }) => ({ do: 'respawn', withGroup: withGroup !== 0 }),
};

/** These name what they act on by its guid, in the first parameter. */
const GUID_COMMANDS: Record<number, 'creature' | 'gameobject'> = { 81: 'gameobject', 91: 'creature' };

export function readVmangosStep(row: ContentRow): Step {
  const [command, targetType, bits] = row.numbers('command', 'target_type', 'data_flags');
  const [script, type] = [readScriptRow(row), `command ${command}`];
  const { swapFirst, swap, targetsItself, aborts = false } = flagsIn(bits, VMANGOS_DATA_FLAGS);
  const find = VMANGOS_TARGETS[targetType]?.(row.number('target_param1'), row.number('target_param2'));
  const [kind, [guid]] = [GUID_COMMANDS[command], script.longs];
  return {
    action:
      targetType !== 0 && !find
        ? unsupported(`target_type ${targetType}`)
        : (COMMANDS[command]?.(script) ?? unsupported(type)),
    roles:
      kind && guid > 0
        ? { find: { pick: 'guid', kind, guid }, findsSource: true }
        : { swapFirst, find, swap, targetsItself },
    type,
    source: row.ref,
    delayMs: 1000 * row.number('delay'),
    conditionId: row.number('condition_id'),
    aborts,
  };
}
