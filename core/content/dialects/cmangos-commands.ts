// CMaNGOS's `dbscripts_on_*`.
import {
  type Action,
  changeFaction,
  type Choice,
  equalChoices,
  flagsIn,
  type FormationChange,
  note,
  type Selector,
  spellNameIn,
  type Step,
  UNIT_FIELD,
  unsupported,
} from '../behaviour/action.ts';
import { placeIn, readScriptRow, type ScriptRow } from '../behaviour/script-row.ts';
import type { ContentRow, ContentRows } from '../rows/rows.ts';
import { FORMATION_SHAPES, formationOptions } from '../world/groups.ts';
import { MOVEMENT_TYPES } from '../world/spawns.ts';

export const CMANGOS_DATA_FLAGS = {
  buddyAsTarget: 1,
  swap: 2,
  targetsItself: 4,
  option: 8,
  buddyByGuid: 0x10,
  buddyIsPet: 0x20,
  buddyIsDead: 0x40,
  buddyByPool: 0x80,
  buddyByGroup: 0x100,
  allBuddies: 0x200,
  buddyIsObject: 0x400,
  buddyByStringId: 0x800,
};
export const ALL_DATA_FLAGS = 0xfff;
/** All that the first revision read. */
const FIRST = { flags: 0x81f, commands: [0, 1, 3, 10, 15, 18, 20, 25, 32, 36, 45, 51, 53] };
/** Their buddy is a gameobject. */
const OBJECT_COMMANDS = [9, 11, 12, 13, 27, 40, 43];
const END_BY_NEIGHBOUR = 31;
const MOVEMENT = { jump: 15, fall: 18 };
const FLAG_MODES = ['clear', 'set', 'toggle'] as const;
const FORMATION_ACTION = { shape: 100, spread: 101, options: 102, create: 150, remove: 151 };
const DROPS_PATH = 1;
const TEMPLATE_TYPE = { text: 0, relay: 1 };

export function randomTemplate(rows: ContentRows, type: keyof typeof TEMPLATE_TYPE, id: number): Choice[] {
  return rows
    .where('dbscript_random_templates', 'id', id)
    .filter((row) => row.number('type') === TEMPLATE_TYPE[type])
    .map((row) => ({ value: row.number('target_id'), chance: row.number('chance') }));
}

const hasOption = ({ row }: ScriptRow): boolean =>
  (row.number('data_flags') & CMANGOS_DATA_FLAGS.option) !== 0;

function formationChange({ row, longs, ints, place }: ScriptRow): FormationChange | undefined {
  const [action, value] = longs;
  if (action === FORMATION_ACTION.remove) return null;
  if (action === FORMATION_ACTION.spread) return { spread: place.x };
  if (action === FORMATION_ACTION.options) return formationOptions(value);
  if (action === FORMATION_ACTION.shape) return FORMATION_SHAPES[value] && { shape: FORMATION_SHAPES[value] };
  const shape = FORMATION_SHAPES[ints[0]];
  if (action !== FORMATION_ACTION.create || !shape) return undefined;
  const options = formationOptions(ints[1]);
  return { create: { shape, spread: place.x, ...options, movement: 'stand', pathId: '', source: row.ref } };
}

/** The parameter is a radius or a path, whichever the type has use for. */
export function changeMovement([type, parameter]: number[], aroundHere: boolean): Action {
  if (!MOVEMENT_TYPES[type]) return unsupported(`movement type ${type}`);
  return {
    do: 'movement',
    type: MOVEMENT_TYPES[type],
    radius: parameter,
    aroundHere,
    path: { id: parameter },
  };
}

export function buddyOf(row: ContentRow): Selector | undefined {
  const [command, bits, entry, radius] = row.numbers('command', 'data_flags', 'buddy_entry', 'search_radius');
  const flags = flagsIn(bits, CMANGOS_DATA_FLAGS);
  if (entry === 0 && !flags.buddyByGuid && !flags.buddyByPool) return undefined;
  if (flags.buddyIsObject || OBJECT_COMMANDS.includes(command)) return NEEDS_OBJECTS;
  if (flags.buddyByGuid) return { pick: 'guid', kind: 'creature', guid: radius };
  if (flags.buddyByPool) return { pick: 'member', of: 'pool', id: radius, radius: 0 };
  if (flags.buddyByGroup) return { pick: 'member', of: 'group', id: entry, radius };
  if (flags.buddyByStringId) return { pick: 'stringId', id: entry, radius };
  return flags.buddyIsDead
    ? { pick: 'corpse', entry, radius }
    : { pick: 'entry', kind: 'creature', entry, radius };
}

const NEEDS_OBJECTS: Selector = { pick: 'unknown', needs: 'the gameobjects around it' };

function neighbourOf({ row, longs: [entry, radius, pool] }: ScriptRow): Selector {
  const buddy = buddyOf(row);
  if (row.number('data_flags') & CMANGOS_DATA_FLAGS.buddyIsObject) return NEEDS_OBJECTS;
  if (buddy?.pick === 'guid') return { ...buddy, alive: true };
  if (entry > 0) return { pick: 'entry', kind: 'creature', entry, radius };
  return pool > 0 ? { pick: 'member', of: 'pool', id: pool, radius } : (buddy ?? { pick: 'self' });
}

const onObject =
  (verb: string) =>
  ({ row, longs: [guid] }: ScriptRow): Action =>
    guid > 0 && row.number('command') !== 13 && row.number('command') < 27
      ? note(`${verb} gameobject`, guid)
      : note(`${verb} a gameobject of entry`, row.number('buddy_entry'));
const changeField =
  (mode: 'assign' | 'set' | 'clear') =>
  ({ longs: [field, value] }: ScriptRow): Action => ({ do: 'field', field, value, mode });
const cast = (script: ScriptRow): Action => ({
  do: 'cast',
  spell: script.longs[0],
  name: spellNameIn(script.row.text('comments')),
  flags: { triggered: hasOption(script) },
});

export type Commands = Record<number, (script: ScriptRow, rows: ContentRows) => Action>;

export const CMANGOS_COMMANDS: Commands = {
  0: ({ ints }) => note('Says text', ...ints),
  1: ({ longs }) => note('Plays emote', longs[0]),
  2: changeField('assign'),
  3: (script) =>
    placeIn(script)
      ? { do: 'moveTo', frame: 'map', place: script.place, facing: script.o, teleports: hasOption(script) }
      : { do: 'face', towards: script.o, endsRoute: true },
  4: changeField('set'),
  5: changeField('clear'),
  7: ({ longs }) => ({ do: 'credit', what: `quest ${longs[0]}` }),
  8: ({ longs }) => ({ do: 'credit', what: `killing entry ${longs[0]}` }),
  9: onObject('Respawns'),
  10: (script) => {
    const [entry, ms, path] = script.longs;
    return {
      do: 'summon',
      entry,
      place: placeIn(script),
      lifetime: ms > 0 ? { ms, idle: true } : null,
      path,
    };
  },
  11: onObject('Opens'),
  12: onObject('Closes'),
  13: onObject('Uses'),
  14: ({ longs }) => ({ do: 'removeAura', spell: longs[0] }),
  15: cast,
  16: ({ longs }) => note('Plays sound', longs[0]),
  17: ({ longs }) => note('Gives item', longs[0]),
  18: ({ longs }) => ({ do: 'despawn', delayMs: longs[0] }),
  19: ({ longs }) => note('Plays movie', longs[0]),
  20: (script, rows) => {
    if (script.longs[0] === MOVEMENT.jump && rows.have('allCommands'))
      return { do: 'moveTo', frame: 'map', place: script.place, facing: script.o };
    if (script.longs[0] === MOVEMENT.fall && rows.have('allCommands'))
      return note('Takes movement type', MOVEMENT.fall);
    const [change, ms] = [changeMovement(script.longs, hasOption(script)), script.longs[2]];
    if (change.do !== 'movement') return change;
    const isOverlay = change.type === 'wander' && !(script.ints[1] & DROPS_PATH);
    return { ...change, overlaysMs: isOverlay ? ms : undefined, isForWalkers: true };
  },
  21: ({ longs }) => note('Sets whether it stays active to', longs[0]),
  22: ({ longs }) => changeFaction(longs),
  23: ({ longs }) => note('Takes the look of', longs[0]),
  24: ({ longs }) => note('Takes mount', longs[0]),
  25: ({ longs }) => ({ do: 'switch', what: 'running', on: longs[0] !== 0, waitsForRoute: true }),
  26: () => ({ do: 'attack' }),
  27: onObject('Changes the lock of'),
  28: ({ longs }) => note('Takes stand state', longs[0]),
  29: ({ longs }) => note('Changes NPC flags', longs[0]),
  31: (script) => ({
    do: 'endScript',
    test: neighbourOf(script),
    when: hasOption(script),
    pauseMs: script.ints[0],
  }),
  32: ({ longs }) => ({ do: 'pauseWaypoints', on: longs[0] !== 0, resumesAfterMs: 1000 }),
  34: (script) => ({
    do: 'endScript',
    test: { conditionId: script.longs[0] },
    when: !hasOption(script),
    pauseMs: 0,
  }),
  35: ({ longs: [kind, radius] }) => ({ do: 'aiEvent', kind, radius, toTarget: radius === 0 }),
  36: ({ longs }) => ({ do: 'face', towards: longs[0] === 0 ? 'target' : 'spawn', endsRoute: true }),
  37: ({ longs: [most, least, fixed] }) => ({
    do: 'moveTo',
    frame: 'nearTarget',
    place: { x: most > 0 ? (most + least) / 2 : fixed, y: 0, z: 0 },
    facing: 0,
  }),
  38: ({ longs }) => note('Sends mail', longs[0]),
  39: ({ longs }) => note('Sets whether it hovers to', longs[0]),
  40: onObject('Despawns'),
  41: () => ({ do: 'respawn', withGroup: false }),
  42: ({ ints }) => note('Equips item', ints[0]),
  43: onObject('Resets'),
  44: ({ longs }) => ({ do: 'template', entry: longs[0] }),
  45: ({ longs: [id, template] }, rows) => ({
    do: 'script',
    table: 'relay',
    choices: id === 0 ? randomTemplate(rows, 'relay', template) : equalChoices(id),
  }),
  46: cast,
  47: ({ longs }) => note('Interrupts its spells of type', longs[0]),
  48: ({ longs: [value, mode] }) => ({
    do: 'field',
    field: UNIT_FIELD.flags,
    value,
    mode: FLAG_MODES[mode] ?? 'toggle',
  }),
  49: ({ longs }) => ({ do: 'store', key: `instance guid ${longs[0]}`, value: 'target' }),
  50: () => ({ do: 'fightInstance' }),
  51: (script) => {
    const [[action, group], change] = [script.longs, formationChange(script)];
    return change === undefined
      ? unsupported(`formation action ${action}`)
      : { do: 'formation', group: action >= FORMATION_ACTION.create ? group : 0, change };
  },
  52: ({ longs }) => note('Takes gossip menu', longs[0]),
  53: ({ ints: [variable, value] }) => ({ do: 'worldstate', variable, value }),
  54: ({ longs }) => note('Takes sheath state', longs[0]),
  55: ({ longs: [id, on] }) => ({ do: 'stringId', id, on: on !== 0 }),
};

export function readCmangosStep(row: ContentRow, rows: ContentRows, commands = CMANGOS_COMMANDS): Step {
  const [command, bits, entry] = row.numbers('command', 'data_flags', 'buddy_entry');
  const [flags, type, isToday] = [
    flagsIn(bits, CMANGOS_DATA_FLAGS),
    `command ${command}`,
    rows.have('allCommands'),
  ];
  const read = isToday || FIRST.commands.includes(command) ? commands[command] : undefined;
  const action = read?.(readScriptRow(row), rows) ?? unsupported(type);
  const strangeFlags = action.do === 'unsupported' ? 0 : bits & ~(isToday ? ALL_DATA_FLAGS : FIRST.flags);
  // These do not act on their buddy, or only name it.
  const isBuddyless =
    (!isToday && entry === 0) ||
    OBJECT_COMMANDS.includes(command) ||
    (command === END_BY_NEIGHBOUR && (!!flags.buddyByGuid || row.number('datalong') === 0));
  return {
    action: strangeFlags ? unsupported(`data_flags 0x${strangeFlags.toString(16)}`) : action,
    roles: {
      find: isBuddyless ? undefined : buddyOf(row),
      findsSource: !flags.buddyAsTarget,
      forAll: flags.allBuddies,
      swap: flags.swap,
      targetsItself: flags.targetsItself,
    },
    type,
    source: row.ref,
    delayMs: row.number('delay'),
    conditionId: row.number('condition_id'),
    aborts: false,
    stopsWalker:
      row.number('delay') === 0 &&
      (command === 20 || command === 25 || (command === 18 && row.number('datalong') === 0)),
  };
}
