// CMaNGOS's `creature_spell_list` and `creature_spawn_data`.
import {
  type Action,
  equalChoices,
  plainStep,
  type Selector,
  type Step,
  UNIT_FIELD,
} from '../behaviour/action.ts';
import { range, type SpellSlot } from '../behaviour/rule.ts';
import { scriptKey } from '../behaviour/script-keys.ts';
import type { ContentRow, ContentRows } from '../rows/rows.ts';

const TARGETING = { builtIn: 0, attack: 1 };
const BUILT_IN = ['nobody', 'victim', 'self'] as const;
const ENEMIES = ['random', 'victim', 'last', 'nearestEnemy', 'farthestEnemy'] as const;
const FRIEND_RADIUS = 30;
const RANGED_ACTION = 2;

/** The server's own rows, which no update has, number enemies from 100 and friends from 200. */
function targetOf(id: number, rows: ContentRows): Selector {
  const row = rows.find(`creature_spell_targeting/${id}`);
  const type = row?.number('Type') ?? Math.floor(id / 100);
  if (type === TARGETING.attack) return { pick: ENEMIES[row?.number('Param1') ?? 0] ?? 'random' };
  return type === TARGETING.builtIn && id < BUILT_IN.length
    ? { pick: BUILT_IN[id] }
    : { pick: 'friend', radius: FRIEND_RADIUS };
}

function readSlot(row: ContentRow, rows: ContentRows): SpellSlot {
  const spell = row.number('SpellId');
  const flags = { main: (row.number('Flags') & RANGED_ACTION) !== 0 };
  const action: Action = { do: 'cast', spell, name: row.text('Comments').split(' - ')[1], flags };
  return {
    slot: row.number('Position'),
    spell,
    step: plainStep(row.ref, 'spell slot', action, { find: targetOf(row.number('TargetId'), rows) }),
    chance: row.number('Availability'),
    initial: range(row.number('InitialMin'), row.number('InitialMax')),
    repeat: range(row.number('RepeatMin'), row.number('RepeatMax')),
    script: scriptKey('relay', row.number('ScriptId')),
  };
}

export const readCmangosSpellLists = (rows: ContentRows): [number, SpellSlot[]][] =>
  [...rows.groupedBy('creature_spell_list', 'Id')].map(([id, slots]) => [
    id,
    slots.map((row) => readSlot(row, rows)),
  ]);

const RUNS_ON_SPAWN = 1;

/** What a template changes of a spawn, as a script that runs when that appears. */
export function readSpawnData(row: ContentRow): Step[] {
  const [faction, stringId, relay] = row.numbers('Faction', 'StringId', 'RelayId');
  const unitFlags = row.has('UnitFlags') ? row.number('UnitFlags') : -1;
  const actions: (Action | false)[] = [
    faction > 0 && { do: 'faction', faction, untilCombatEnds: false },
    unitFlags >= 0 && { do: 'field', field: UNIT_FIELD.flags, value: unitFlags, mode: 'assign' },
    (row.number('SpawnFlags') & RUNS_ON_SPAWN) !== 0 && { do: 'switch', what: 'running', on: true },
    stringId > 0 && { do: 'stringId', id: stringId, on: true },
    relay > 0 && { do: 'script', table: 'relay', choices: equalChoices(relay) },
  ];
  return actions.flatMap((action) => (action ? plainStep(row.ref, 'spawn data', action) : []));
}
